package scenario

import (
	"cmp"
	"slices"

	"github.com/synclab-dev/synclab/internal/trace"
)

// ReadingOnce returns a catalog with which overrides read each trace file only once, and
// the scenarios that name it share it. Only one goroutine at a time may use it.
func (c Catalog) ReadingOnce() Catalog {
	if c.loaded == nil {
		c.loaded = map[traceSource]*trace.Recording{}
	}
	return c
}

// FileOf returns the path, as an override gave it, of a recording that was read with a
// catalog from [Catalog.ReadingOnce]. For any other it returns "".
func (c Catalog) FileOf(recording *trace.Recording) string {
	for source, loaded := range c.loaded {
		if loaded == recording {
			return source.path
		}
	}
	return ""
}

// Moved returns the override with each file that it names replaced by its entry in paths.
func (o Override) Moved(paths map[string]string) Override {
	value, err := o.node()
	switch {
	case err != nil || !value.move(paths):
	case value.shape == scalar:
		o.Value = value.text
	default:
		o.Value = flow(value)
	}
	return o
}

func (n *node) move(paths map[string]string) (moved bool) {
	if path, found := paths[cmp.Or(n.typed, n.text)]; found {
		n.text = path
		return true
	}
	for i, child := range n.children {
		if n.shape == list || !slices.Contains([]string{"name", "column", "time_column"}, n.keys[i].text) {
			moved = child.move(paths) || moved
		}
	}
	return moved
}
