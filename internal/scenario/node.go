package scenario

import (
	"fmt"
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/game"

	"github.com/synclab-dev/synclab/internal/trace"
)

// node is a value as text, with the place that it came from. Files, overrides and
// scenarios all become nodes, so one reader checks them all.
type node struct {
	shape shape
	// place is a file and line, or the flag that gave the value.
	place string
	text  string
	// typed is text before its accents were composed, as the name of a file needs it. It may be empty.
	typed string
	// recording stands for packed probes, which are too long to write out for every override.
	recording *trace.Recording
	// unwritten, if set, makes this a stand-in for the value that it returns.
	unwritten func() *node
	// children are a list's items or a mapping's values, and keys are the mapping's.
	children, keys []*node
	// readAs is set once a scalar has been read as a number.
	readAs *quantity
}

type shape int

const (
	blank shape = iota
	scalar
	list
	mapping
)

func newScalar(text string) *node { return &node{shape: scalar, text: text} }

func newList(items ...*node) *node { return &node{shape: list, children: items} }

func (n *node) index(key string) int {
	return slices.IndexFunc(n.keys, func(k *node) bool { return k.text == key })
}

// get returns the value of a key, or nil.
func (n *node) get(key string) *node {
	if i := n.index(key); i >= 0 {
		return n.children[i]
	}
	return nil
}

func (n *node) put(key, value *node) {
	if i := n.index(key.text); i >= 0 {
		n.children[i] = value
		return
	}
	n.keys, n.children = append(n.keys, key), append(n.children, value)
}

// with returns a copy of a mapping with one value changed.
func (n *node) with(key string, value *node) *node {
	changed := *n
	changed.keys, changed.children = slices.Clone(n.keys), slices.Clone(n.children)
	changed.put(newScalar(key), value)
	return &changed
}

func (n *node) remove(keys ...string) {
	for _, key := range keys {
		if i := n.index(key); i >= 0 {
			n.keys, n.children = slices.Delete(n.keys, i, i+1), slices.Delete(n.children, i, i+1)
		}
	}
}

func (n *node) isNone() bool { return n.shape == scalar && n.text == "none" }

// placeAt gives a place to every node that has none.
func (n *node) placeAt(place string) {
	if n.place == "" {
		n.place = place
	}
	for _, parts := range [][]*node{n.keys, n.children} {
		for _, part := range parts {
			part.placeAt(place)
		}
	}
}

// cursor is a node and the path that leads to it, as --set would take it.
type cursor struct {
	*node
	path string
	// rate is the scenario's tick rate, for a time that is given in ticks, or 0.
	rate game.Rate
}

func (c cursor) into(key string, child *node) cursor {
	return cursor{child, strings.TrimPrefix(c.path+"."+key, "."), c.rate}
}

// on returns another node with the same path.
func (c cursor) on(n *node) cursor { return cursor{n, c.path, c.rate} }

// at returns the value of a key, or the mapping's own place if the key is missing.
func (c cursor) at(key string) cursor {
	if child := c.get(key); child != nil {
		return c.into(key, child)
	}
	return c.into(key, &node{place: c.place})
}

func (c cursor) errorf(format string, args ...any) error {
	problem := fmt.Errorf(format, args...)
	if c.path == "" {
		return fmt.Errorf("%s: %w", c.place, problem)
	}
	return fmt.Errorf("%s: %s: %w", c.place, c.path, problem)
}

// unlike reports that the value is not what was wanted.
func (c cursor) unlike(wanted string) error {
	found := [...]string{"nothing", quote(c.text), "a list", "a mapping"}[c.shape]
	return c.errorf("found %s; write %s", found, wanted)
}

// quote shows a user's text in a message, cut short and with control characters escaped.
func quote(text string) string {
	const longest = 60
	if runes := []rune(text); len(runes) > longest {
		text = string(runes[:longest]) + "..."
	}
	return fmt.Sprintf("%q", text)
}

// withHint adds to the end of an error's message, if there is one.
func withHint(err error, hint string) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w%s", err, hint)
}
