package main

import (
	"go/ast"
	"go/constant"
	"go/doc/comment"
	"go/parser"
	"go/token"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// sourceCode reads the definitions and comments that the running program cannot print.
type sourceCode struct {
	t      *testing.T
	files  *token.FileSet
	names  map[string][]string
	parsed map[string][]*ast.File
}

func newSourceCode(t *testing.T) *sourceCode {
	return &sourceCode{t, token.NewFileSet(), productSource(t), map[string][]*ast.File{}}
}

func (c *sourceCode) packageFiles(dir string) []*ast.File {
	if c.parsed[dir] == nil {
		for _, name := range c.names[dir] {
			file, err := parser.ParseFile(c.files, filepath.Join(moduleRoot, name), nil, parser.ParseComments|parser.SkipObjectResolution)
			must(c.t, err)
			c.parsed[dir] = append(c.parsed[dir], file)
		}
	}
	return c.parsed[dir]
}

// declarations returns a package's top-level constants, variables or types.
func declarations[Spec ast.Spec](c *sourceCode, dir string) (specs []Spec) {
	for _, file := range c.packageFiles(dir) {
		for _, declaration := range file.Decls {
			if group, ok := declaration.(*ast.GenDecl); ok {
				for _, spec := range group.Specs {
					if wanted, ok := spec.(Spec); ok {
						specs = append(specs, wanted)
					}
				}
			}
		}
	}
	return specs
}

// resolve returns the folder and the name that an identifier stands for in a package. One from another module has no folder.
func (c *sourceCode) resolve(dir string, e ast.Expr) (folder, name string) {
	selector, qualified := e.(*ast.SelectorExpr)
	if !qualified {
		return dir, e.(*ast.Ident).Name
	}
	for _, file := range c.packageFiles(dir) {
		for _, spec := range file.Imports {
			if folder, ours := strings.CutPrefix(stringOf(spec.Path), ourModule); ours && path.Base(folder) == selector.X.(*ast.Ident).Name {
				return folder, selector.Sel.Name
			}
		}
	}
	return "", selector.Sel.Name
}

// stringOf returns a string literal's value, or "" for any other expression.
func stringOf(e ast.Expr) (value string) {
	if literal, ok := e.(*ast.BasicLit); ok && literal != nil {
		value, _ = strconv.Unquote(literal.Value)
	}
	return value
}

func (c *sourceCode) constant(dir, name string) constant.Value {
	if unit, ok := map[string]time.Duration{"Millisecond": time.Millisecond, "Second": time.Second, "Minute": time.Minute, "Hour": time.Hour}[name]; ok {
		return constant.MakeInt64(int64(unit))
	}
	for _, spec := range declarations[*ast.ValueSpec](c, dir) {
		if i := slices.IndexFunc(spec.Names, func(n *ast.Ident) bool { return n.Name == name }); i >= 0 {
			return c.evaluate(dir, spec.Values[i])
		}
	}
	c.t.Fatalf("the reference names the constant %s, which %s no longer has", name, dir)
	return nil
}

func (c *sourceCode) evaluate(dir string, e ast.Expr) constant.Value {
	switch e := ast.Unparen(e).(type) {
	case *ast.BasicLit:
		return constant.MakeFromLiteral(e.Value, e.Kind, 0)
	case *ast.BinaryExpr:
		x, y := c.evaluate(dir, e.X), c.evaluate(dir, e.Y)
		if bits, _ := constant.Uint64Val(y); e.Op == token.SHL {
			return constant.Shift(x, e.Op, uint(bits))
		}
		return constant.BinaryOp(x, e.Op, y)
	default:
		return c.constant(c.resolve(dir, e))
	}
}

// commentAbove returns the comment that has the lines just above a node to itself.
func (c *sourceCode) commentAbove(dir string, node ast.Node) string {
	at := c.files.Position(node.Pos())
	for _, file := range c.packageFiles(dir) {
		for _, group := range file.Comments {
			if end := c.files.Position(group.End()); end.Filename == at.Filename && end.Line == at.Line-1 && c.files.Position(group.Pos()).Column <= at.Column {
				return group.Text()
			}
		}
	}
	return ""
}

// meaning turns a comment that begins "Name is" into one that stands beside the name.
func meaning(name, comment string) string {
	for _, start := range []string{name + " is ", name + " are ", name + " "} {
		if rest, ok := strings.CutPrefix(comment, start); ok {
			return capitalised(rest)
		}
	}
	return comment
}

// commentOnName explains a counter or a figure, from the first of the packages that has a constant for its name.
func (c *sourceCode) commentOnName(name string, dirs ...string) string {
	for _, dir := range dirs {
		for _, spec := range declarations[*ast.ValueSpec](c, dir) {
			i := slices.IndexFunc(spec.Values, func(e ast.Expr) bool { return stringOf(e) == name })
			if text := c.commentAbove(dir, spec); i >= 0 && text != "" {
				return meaning(spec.Names[i].Name, text)
			}
		}
	}
	c.t.Errorf("the reference needs a comment above the constant for %q in %s", name, dirs)
	return ""
}

// packageComment returns what `go doc` says of a package, as Markdown.
func (c *sourceCode) packageComment(dir string) string {
	var text string
	for _, file := range c.packageFiles(dir) {
		text += file.Doc.Text()
	}
	printer := comment.Printer{HeadingID: func(*comment.Heading) string { return "" }}
	markdown := printer.Markdown(new(comment.Parser).Parse(text))
	// Backticks mark keys in these comments, as they do in the manual.
	return strings.TrimSpace(strings.NewReplacer("\\`", "`", `\_`, "_").Replace(string(markdown)))
}
