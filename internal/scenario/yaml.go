package scenario

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
	"golang.org/x/text/unicode/norm"
)

const (
	// maxNodes bounds what aliases can multiply a small file into.
	maxNodes = 500_000
	// A long text counts as a value for each textPerNode bytes, as each copy is read.
	textPerNode = 100
)

// yamlReader turns YAML into nodes, with aliases and merge keys spelled out.
type yamlReader struct {
	place   func(line int) string
	anchors map[string]*node
	nodes   int
}

func readYAML(text string, place func(line int) string) (*node, error) {
	r := yamlReader{place: place, anchors: map[string]*node{}}
	// The lexer counts CRLF as two lines in places, and text pasted from a page has no-break spaces.
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ").Replace(text)
	tokens := lexer.Tokenize(text)
	if err := r.checkLimits(tokens); err != nil {
		return nil, err
	}
	file, err := parser.Parse(tokens, 0)
	if syntax, ok := errors.AsType[yaml.Error](err); ok && syntax.GetToken() != nil {
		return nil, r.errorAt(syntax.GetToken(), "not valid YAML: "+syntaxCure(syntax, text))
	} else if err != nil {
		return nil, fmt.Errorf("%s: not valid YAML: %w", place(1), err)
	}
	root := &node{place: place(1)}
	for _, document := range file.Docs {
		if document.Body == nil || document.Body.Type() == ast.DirectiveType {
			continue
		}
		if root.shape != blank {
			return nil, r.errorAt(document.Body.GetToken(), "a second YAML document starts here; keep one scenario in a file")
		}
		if root, err = r.read(document.Body); err != nil {
			return nil, err
		}
	}
	return root, nil
}

var (
	keyWithoutSeparator = regexp.MustCompile(`^[ -]*\w+(:\S| *=)`)
	colonInText         = regexp.MustCompile(`^[ -]*(name|lesson): [^"'].*: `)
)

func syntaxCure(syntax yaml.Error, text string) string {
	message := strings.Trim(fmt.Sprintf("%+q", syntax.GetMessage()), `"`)
	message = strings.NewReplacer(`\"`, `"`, `\t`, "tab").Replace(message)
	lines := strings.Split(text, "\n")
	line := lines[min(max(syntax.GetToken().Position.Line, 1), len(lines))-1]
	switch {
	case strings.Contains(message, "already defined"):
		return message + "; keep one of them"
	case strings.Contains(line, ": >"):
		return message + `; put a bound in quotes, as in ">0"`
	case strings.HasPrefix(strings.TrimLeft(line, " "), "\t"):
		return message + "; indent with spaces"
	case strings.HasPrefix(line, "```"):
		return message + "; remove the lines of backticks"
	case keyWithoutSeparator.MatchString(line):
		return message + "; write key: value, with a space after the colon"
	case colonInText.MatchString(line):
		return message + "; put text that has a colon in quotes"
	}
	return message + "; check the indentation, brackets and quotes"
}

func (r *yamlReader) errorAt(t *token.Token, problem string) error {
	return fmt.Errorf("%s: %s", r.place(t.Position.Line), problem)
}

func (r *yamlReader) read(from ast.Node) (*node, error) {
	n := &node{place: r.place(from.GetToken().Position.Line)}
	switch from := from.(type) {
	case *ast.NullNode:
	case *ast.StringNode:
		n.shape, n.text, n.typed = scalar, norm.NFC.String(from.Value), from.Value // An accent can be typed in two ways.
	case *ast.LiteralNode:
		n.shape, n.text = scalar, norm.NFC.String(strings.TrimSpace(from.Value.Value))
	case *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode, *ast.InfinityNode, *ast.NanNode, *ast.MergeKeyNode:
		n.shape, n.text = scalar, from.GetToken().Value
	case *ast.SequenceNode:
		n.shape = list
		for _, value := range from.Values {
			item, err := r.read(value)
			if err != nil {
				return nil, err
			}
			n.children = append(n.children, item)
		}
	case *ast.MappingNode:
		return n, r.readMapping(n, from)
	case *ast.AnchorNode:
		value, err := r.read(from.Value)
		r.anchors[from.Name.GetToken().Value] = value
		return value, err
	case *ast.AliasNode:
		name := from.Value.GetToken().Value
		if r.anchors[name] == nil {
			return nil, r.errorAt(from.GetToken(), fmt.Sprintf("no anchor %s comes before this alias; mark a value with &", quote(name)))
		}
		if n = r.clone(r.anchors[name]); r.nodes > maxNodes {
			return nil, r.errorAt(from.GetToken(), fmt.Sprintf("aliases make this file too large, with over %d values; use fewer", maxNodes))
		}
	default:
		return nil, r.errorAt(from.GetToken(), plainValuesOnly)
	}
	return n, nil
}

func (r *yamlReader) readMapping(n *node, from *ast.MappingNode) error {
	n.shape = mapping
	indexes := map[string]int{}
	put := func(key, value *node, replaces bool) {
		if i, held := indexes[key.text]; !held {
			indexes[key.text] = len(n.keys)
			n.keys, n.children = append(n.keys, key), append(n.children, value)
		} else if replaces {
			n.children[i] = value
		}
	}
	for _, pair := range from.Values {
		key, err := r.read(pair.Key)
		if err != nil {
			return err
		}
		value, err := r.read(pair.Value)
		if err != nil {
			return err
		}
		if !pair.Key.IsMergeKey() {
			put(key, value, true)
			continue
		}
		if value.shape != mapping {
			return r.errorAt(pair.GetToken(), "<< merges one mapping; write <<: *anchor")
		}
		for i, merged := range value.keys {
			put(merged, value.children[i], false)
		}
	}
	return nil
}

func (r *yamlReader) clone(n *node) *node {
	r.nodes += 1 + len(n.text)/textPerNode
	twin := *n
	twin.keys, twin.children = append([]*node(nil), n.keys...), make([]*node, len(n.children))
	for i, child := range n.children {
		twin.children[i] = r.clone(child)
	}
	return &twin
}
