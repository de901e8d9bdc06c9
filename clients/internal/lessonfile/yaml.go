package lessonfile

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"

	"github.com/synclab-dev/synclab/clients/internal/remote"
	"github.com/synclab-dev/synclab/internal/scenario"
)

// file is one that is being read. It keeps its first mistake, after which what is read of it means nothing.
type file struct {
	path string
	err  error
}

// place is a line of a file.
type place struct {
	*file
	line int
}

func (p place) String() string { return fmt.Sprintf("%s:%d", p.path, p.line) }

func (p place) failf(format string, args ...any) { p.check(fmt.Errorf(format, args...)) }

func (p place) check(err error) {
	if p.err == nil && err != nil {
		p.err = fmt.Errorf("%s: %w", p, err)
	}
}

// value is a piece of the front matter, under its key. Its node is nil if the key is absent.
type value struct {
	place
	key  string
	node ast.Node
}

func (f *file) readYAML(text string) value {
	root := value{place: place{f, 1}, key: "the front matter"}
	parsed, err := parser.ParseBytes([]byte(text), 0)
	if bad, ok := errors.AsType[yaml.Error](err); ok && bad.GetToken() != nil {
		place{f, bad.GetToken().Position.Line}.failf("%s", bad.GetMessage())
	} else if root.check(err); err == nil && len(parsed.Docs) > 0 {
		root.node = parsed.Docs[0].Body
	}
	return root
}

func (v value) given() bool { return v.node != nil }

func (v value) child(key string, line ast.Node, node ast.Node) value {
	if _, empty := node.(*ast.NullNode); empty {
		node = nil
	}
	return value{place{v.file, line.GetToken().Position.Line}, key, node}
}

// entries returns a mapping's values in order.
func (v value) entries() (all []value) {
	mapping, ok := v.node.(*ast.MappingNode)
	if !ok {
		if v.given() {
			v.failf("%s must have keys and values, as in {key: value}", v.key)
		}
		return nil
	}
	for _, pair := range mapping.Values {
		all = append(all, v.child(pair.Key.GetToken().Value, pair.Key, pair.Value))
	}
	return all
}

// fields returns a mapping that may have only those keys.
func (v value) fields(keys ...string) map[string]value {
	fields := map[string]value{}
	for _, key := range keys {
		fields[key] = value{place: v.place, key: key}
	}
	for _, entry := range v.entries() {
		if fields[entry.key] = entry; !slices.Contains(keys, entry.key) {
			entry.check(scenario.Unknown("key", entry.key, keys))
		}
	}
	return fields
}

// items returns a list, for which one value may stand.
func (v value) items() (all []value) {
	list, ok := v.node.(*ast.SequenceNode)
	if !ok && v.given() {
		return []value{v}
	} else if !ok {
		return nil
	}
	for _, item := range list.Values {
		all = append(all, v.child(v.key, item, item))
	}
	return all
}

// text is as it was typed, and empty for an absent key.
func (v value) text() string {
	switch node := v.node.(type) {
	case nil:
	case *ast.LiteralNode:
		return strings.TrimSpace(node.Value.Value)
	case *ast.StringNode, *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode:
		return node.GetToken().Value
	default:
		v.failf("%s must be one value; put it in quotes if it has brackets, a colon, & or *", v.key)
	}
	return ""
}

func (v value) whole(low, high, otherwise int) int {
	if !v.given() {
		return otherwise
	}
	number, err := strconv.Atoi(v.text())
	if err != nil || number < low || number > high {
		v.failf("%s must be a whole number from %d to %d", v.key, low, high)
		return otherwise
	}
	return number
}

func (v value) time() remote.Millis {
	if !v.given() {
		return 0
	}
	at, err := scenario.ParseTimeWithin(v.text(), v.key, 0, time.Hour)
	v.check(err)
	return remote.MillisOf(at)
}

var plainName = regexp.MustCompile(`^[\p{L}\p{N}_-]+$`)

// name returns the key of a control, a choice or an outcome.
func (v value) name() string {
	if !plainName.MatchString(v.key) {
		v.failf("the name %q may have only letters, digits, - and _; words for the reader go under labels", v.key)
	}
	return v.key
}
