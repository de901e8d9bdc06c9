package main

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	ourModule  = "github.com/synclab-dev/synclab/"
	moduleRoot = "../.."
	// anyModel stands for every unlisted folder outside cmd and internal, so that a new model needs no line here.
	anyModel = "a model"
	// anyGame stands for every folder in game but bot.
	anyGame  = "a game"
	examples = "docs/examples"
)

// testHelpers are for tests alone, so they may import models and games as tests do.
var testHelpers = []string{"reports/internal/reporttest", "clients/internal/fixture", "clients/internal/browsertest"}

// layer is a folder and all below it.
type layer struct {
	folder        string
	deterministic bool
	// only, if not nil, holds the only layers that it may import.
	only []string
}

// layers runs from the top down, and imports point down it.
var layers = []layer{
	{folder: examples, only: []string{"lab", anyModel, "netcode", anyGame, "game"}},
	{folder: "cmd/synclab"},
	{folder: "lab"},
	{folder: "clients"},
	{folder: "reports"},
	{folder: "internal/soak"},
	{folder: "internal/room"},
	{folder: "internal/live"},
	{folder: "internal/proxy"},
	{folder: "internal/survey"},
	{folder: "internal/recording"},
	{folder: "internal/measure"},
	{folder: "internal/match", deterministic: true},
	{folder: "internal/quicsim", deterministic: true, only: []string{}},
	{folder: "internal/scenario"},
	{folder: "internal/trace", only: []string{"netsim"}},
	{folder: anyModel, deterministic: true, only: []string{"netcode", "game"}},
	{folder: "netcode", deterministic: true, only: []string{"game"}},
	{folder: anyGame, deterministic: true, only: []string{"game"}},
	{folder: "game", deterministic: true, only: []string{}},
	{folder: "netsim/realtime", only: []string{"netsim"}},
	{folder: "netsim", deterministic: true, only: []string{}},
	{folder: "internal/histogram", deterministic: true},
	{folder: "internal/systemfont", only: []string{}},
	{folder: "internal/workers", only: []string{}},
	{folder: "internal/wholefile", only: []string{}},
}

// floatsAllowed names the functions, besides each node's Counters, whose floats cannot change a match.
var floatsAllowed = []string{
	"game.numberOf", "game.fillNumber", // They only pass on the bits of a user's floats.
	"game.Units", "game/spear.checkTraits", "game/fighter.Report", // For output.
	"game.root", // A first guess, which integers then make exact.
}

func isBelow(name, folder string) bool { return strings.HasPrefix(name+"/", folder+"/") }

// depthOf returns a package's index in layers, or -1.
func depthOf(dir string) int {
	if strings.HasPrefix(dir, "game/") && dir != "game/bot" {
		return depthOf(anyGame)
	}
	depth := slices.IndexFunc(layers, func(l layer) bool { return isBelow(dir, l.folder) })
	if depth < 0 && !isBelow(dir, "internal") && !isBelow(dir, "cmd") {
		return depthOf(anyModel)
	}
	return depth
}

// importFault says why the package in dir may not import another, or is empty.
func importFault(dir, imported string) string {
	from := layers[depthOf(dir)]
	target, ours := strings.CutPrefix(imported, ourModule)
	host, _, _ := strings.Cut(imported, "/")
	depth := depthOf(target)
	assembles := isBelow(dir, examples) || dir == "lab" || dir == "lab/labtest" || slices.Contains(testHelpers, dir)
	switch {
	case isBelow(imported, "github.com/hajimehoshi/ebiten") && dir != "clients/internal/window":
		return "only clients/internal/window imports Ebitengine"
	case !ours && from.folder == anyModel && strings.Contains(host, "."):
		return "a model imports no other module"
	case !ours || depth < 0: // An unlisted package is reported by itself.
		return ""
	case slices.Contains(testHelpers, target):
		return "only tests import a test helper"
	case layers[depth].folder == anyModel && !assembles && from.folder != anyModel:
		return "only lab imports a model"
	case layers[depth].folder == anyGame && !assembles && dir != "reports": // Its Report was released with the spear game implied.
		return "only lab imports a game"
	case depth < depthOf(dir):
		return "imports point down the layers only"
	case from.only != nil && depth != depthOf(dir) && !slices.Contains(from.only, layers[depth].folder):
		return fmt.Sprintf("of our packages, %s imports only %v", from.folder, from.only)
	}
	return ""
}

// useFault says why a deterministic package may not use a name from another package, or is empty.
func useFault(object types.Object) string {
	if object == nil || object.Pkg() == nil || object.Parent() != object.Pkg().Scope() {
		return ""
	}
	_, isFunc := object.(*types.Func)
	switch from, name := object.Pkg().Path(), object.Name(); {
	case from == "time" && slices.Contains([]string{"Now", "Since", "Until", "Sleep", "After", "AfterFunc", "Tick", "NewTimer", "NewTicker"}, name):
		return "the wall clock"
	case from == "crypto/rand", isBelow(from, "math/rand") && isFunc && !strings.HasPrefix(name, "New"):
		return "global randomness"
	case from == "sync": // WaitGroup.Go starts one without a go statement.
		return "goroutines"
	case from == "maps" && slices.Contains([]string{"All", "Keys", "Values"}, name):
		return "the order of a map"
	}
	return ""
}

// computesInFloats reports whether a node calculates with a float at run time. Handing one on is harmless.
func computesInFloats(node ast.Node, info *types.Info) bool {
	var operands []ast.Expr
	switch n := node.(type) {
	case *ast.BinaryExpr:
		operands = []ast.Expr{n.X, n.Y}
	case *ast.CallExpr:
		operands = append([]ast.Expr{n}, n.Args...)
	case *ast.IncDecStmt:
		operands = []ast.Expr{n.X}
	case *ast.AssignStmt:
		if n.Tok != token.ASSIGN && n.Tok != token.DEFINE {
			operands = n.Lhs
		}
	}
	return slices.ContainsFunc(operands, func(operand ast.Expr) bool {
		basic, isBasic := info.TypeOf(operand).Underlying().(*types.Basic)
		return isBasic && basic.Info()&(types.IsFloat|types.IsComplex) != 0 && info.Types[operand].Value == nil
	})
}

// determinismFault says what a node depends on that differs between runs or machines, or is empty.
func determinismFault(node ast.Node, info *types.Info, mayFloat bool) string {
	switch n := node.(type) {
	case *ast.Ident:
		return useFault(info.Uses[n])
	case *ast.GoStmt, *ast.SelectStmt:
		return "goroutines"
	case *ast.RangeStmt:
		if _, isMap := info.TypeOf(n.X).Underlying().(*types.Map); isMap {
			return "the order of a map"
		}
	}
	if !mayFloat && computesInFloats(node, info) {
		return "floating point"
	}
	return ""
}

// inspector holds packages to the rules above.
type inspector struct {
	files    *token.FileSet
	compiled types.Importer
}

// newInspector can follow imports of the listed packages and of their dependencies.
func newInspector(t *testing.T, packages ...string) inspector {
	t.Helper()
	list := exec.Command("go", append([]string{"list", "-export", "-deps", "-f", "{{.ImportPath}}={{.Export}}"}, packages...)...)
	list.Stderr = t.Output()
	listing, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	exports := map[string]string{}
	for line := range strings.Lines(string(listing)) {
		name, file, _ := strings.Cut(strings.TrimSpace(line), "=")
		exports[name] = file
	}
	files := token.NewFileSet()
	return inspector{files, importer.ForCompiler(files, "gc", func(name string) (io.ReadCloser, error) { return os.Open(exports[name]) })}
}

func (in inspector) parse(t *testing.T, name, text string) *ast.File {
	t.Helper()
	file, err := parser.ParseFile(in.files, name, text, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// faults checks one package. Determinism needs types, so it waits until the imports are right.
func (in inspector) faults(dir string, files []*ast.File) (faults []string) {
	if depthOf(dir) < 0 {
		return []string{dir + " has no layer; give it one in layers"}
	}
	for _, file := range files {
		for _, spec := range file.Imports {
			if fault := importFault(dir, strings.Trim(spec.Path.Value, `"`)); fault != "" {
				faults = append(faults, fmt.Sprintf("%v: imports %s, but %s", in.files.Position(spec.Pos()), spec.Path.Value, fault))
			}
		}
	}
	if len(faults) > 0 || !layers[depthOf(dir)].deterministic {
		return faults
	}
	return in.determinismFaults(dir, files)
}

func (in inspector) determinismFaults(dir string, files []*ast.File) (faults []string) {
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Uses: map[*ast.Ident]types.Object{}}
	if _, err := (&types.Config{Importer: in.compiled}).Check(ourModule+dir, in.files, files, info); err != nil {
		return []string{err.Error()}
	}
	for _, file := range files {
		for _, declaration := range file.Decls {
			function, isFunc := declaration.(*ast.FuncDecl)
			mayFloat := isFunc && (function.Name.Name == "Counters" || slices.Contains(floatsAllowed, dir+"."+function.Name.Name))
			for node := range ast.Preorder(declaration) {
				if fault := determinismFault(node, info, mayFloat); fault != "" {
					faults = append(faults, fmt.Sprintf("%v: a match must not depend on %s", in.files.Position(node.Pos()), fault))
				}
			}
		}
	}
	return faults
}

// productSource returns the names of the module's non-test files, by folder.
func productSource(t *testing.T) map[string][]string {
	t.Helper()
	source := map[string][]string{}
	err := fs.WalkDir(os.DirFS(moduleRoot), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (entry.Name() == "testdata" || strings.HasPrefix(entry.Name(), ".")):
			return fs.SkipDir
		case strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go"):
			source[path.Dir(name)] = append(source[path.Dir(name)], name)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return source
}

func TestTheSourceKeepsItsLayersAndStaysDeterministic(t *testing.T) {
	source := productSource(t)
	var deterministic []string
	for dir := range source {
		if depth := depthOf(dir); depth >= 0 && layers[depth].deterministic {
			deterministic = append(deterministic, ourModule+dir)
		}
	}
	if !slices.Contains(deterministic, ourModule+"rollback/p2p") {
		t.Fatalf("the walk missed a model, and found only %v", deterministic)
	}
	in := newInspector(t, deterministic...)
	for dir, names := range source {
		var files []*ast.File
		for _, name := range names {
			text, err := os.ReadFile(filepath.Join(moduleRoot, name))
			if err != nil {
				t.Fatal(err)
			}
			files = append(files, in.parse(t, name, string(text)))
		}
		for _, fault := range in.faults(dir, files) {
			t.Error(fault)
		}
	}
}

func TestEachTidyCheckCanFail(t *testing.T) {
	importing := func(dir string) string { return `import _ "` + ourModule + dir + `"` }
	in := newInspector(t, "time", "math/rand/v2", "crypto/rand", "maps", "sync", ourModule+"netcode/wire", ourModule+"lockstep", ourModule+"game/bot")
	for _, c := range []struct{ dir, source, want string }{
		{"internal/misc", "", "has no layer"},
		{"internal/match", importing("internal/measure"), "point down"},
		{"netcode/wire", importing("internal/scenario"), "point down"},
		{"reports", importing("internal/match"), ""},
		{"reports", importing(testHelpers[0]), "only tests"},
		{"game", importing("netsim"), "imports only []"},
		{"game/spear", importing("internal/histogram"), "a game imports only [game]"},
		{"game/bot", importing("internal/histogram"), "imports only []"},
		{"game/third", importing("game/bot"), ""},
		{"game/third", importing("game/spear"), "only lab imports a game"},
		{"rollback", importing("game/spear"), "only lab imports a game"},
		{"internal/match", importing("game/spear"), "only lab imports a game"},
		{"internal/measure", importing("game/spear"), "only lab imports a game"},
		{"clients/internal/scene", importing("game/spear"), "only lab imports a game"},
		{examples + "/game", importing("internal/match"), "imports only"},
		{"netsim", importing("internal/histogram"), "imports only []"},
		{"netsim", importing("netsim/realtime"), "point down"},
		{"netsim/realtime", importing("internal/histogram"), "imports only [netsim]"},
		{"lockstep", importing("netsim"), "a model imports only"},
		{"fifth", importing("netsim"), "a model imports only"},
		{"lockstep", `import _ "github.com/spf13/cobra"`, "no other module"},
		{"lockstep", importing("netcode/wire"), ""},
		{"internal/measure", importing("lockstep"), "only lab"},
		{"rollback/p2p", importing("lockstep"), ""},
		{"lab", importing("rollback/p2p"), ""},
		{"cmd/synclab", `import _ "github.com/hajimehoshi/ebiten/v2/inpututil"`, "only clients"},
		{"clients/internal/scene", `import _ "github.com/hajimehoshi/ebiten/v2"`, "only clients/internal/window"},
		{"clients/internal/window", `import _ "github.com/hajimehoshi/ebiten/v2"`, ""},

		{"game", `import "time"; var t = time.Now()`, "wall clock"},
		{"authority", `import clock "time"; var pause = clock.Sleep`, "wall clock"},
		{"internal/live", `import "time"; var t = time.Now()`, ""},
		{"game/spear", `import "math/rand/v2"; var n = rand.IntN(6)`, "global randomness"},
		{"game/spear", `import "crypto/rand"; var s = rand.Text()`, "global randomness"},
		{"game/spear", `import "math/rand/v2"; var n = rand.New(rand.NewPCG(1, 2)).IntN(6)`, ""},
		{"internal/match", `func f() { go f() }`, "goroutines"},
		{"internal/match", `import "sync"; func f(g *sync.WaitGroup) { g.Go(nil) }`, "goroutines"},
		{"netcode", `type set map[int]bool; func f(s set) { for range s {} }`, "order of a map"},
		{"netcode", `import "maps"; var keys = maps.Keys(map[int]bool{})`, "order of a map"},
		{"netsim", `func f(x float64) bool { return x > 1 }`, "floating point"},
		{"netsim", `func f(x float64) int { return int(x) }`, "floating point"},
		{"netsim", `func f() { x := 0.5; x *= 3 }`, "floating point"},
		{"netsim", `import "time"; var s = time.Hour.Seconds()`, "floating point"},
		{"netsim", `import "time"; const d = time.Duration(1.5 * 1e9)`, ""},
		{"lockstep", `func Counters(report func(float64), n int) { report(float64(n) / 2) }`, ""},
		{"lockstep", `func root(n int) float64 { return float64(n) }`, "floating point"},
	} {
		got := strings.Join(in.faults(c.dir, []*ast.File{in.parse(t, "made-up.go", "package p; "+c.source)}), "\n")
		if !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%s: %s\ngot  %q\nwant %q", c.dir, c.source, got, c.want)
		}
	}
}
