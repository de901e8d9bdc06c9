package scenario

import "slices"

// Scripts, faults, routes and the map can be thousands of values long. With hands them
// on unread where no override can affect them, so that a point of a sweep costs little.

// kept writes a stand-in for a value that is not empty. Reading that calls reuse, and
// reads the value in full only if reuse returns false.
func (t *table) kept(c codec, filled bool, reuse func() bool) codec {
	read, write := c.read, c.write
	if t.keeps && filled {
		c.write = func() *node { return &node{unwritten: write} }
	}
	c.read = func(at cursor) error {
		if at.unwritten != nil && reuse() {
			return nil
		}
		at.spellOut()
		return read(at)
	}
	return c
}

// keptList is for items that name bodies or stand on the map, and hold while those do.
func keptList[T any](t *table, c codec, items *[]T, former func() []T) codec {
	return t.kept(c, len(*items) > 0, func() bool {
		sameMap := t.Arena == t.former.Arena || t.Arena.Rows == 0 && t.former.Arena.Rows == 0
		if !sameMap || len(t.Players) != len(t.former.Players) || !slices.Equal(t.names, t.formerNames) {
			return false
		}
		*items = slices.Clone(former())
		return true
	})
}

func (t *table) keptArena() codec {
	return t.kept(t.arena(), t.Arena.Rows > 0 && !t.grows(), func() bool {
		t.Arena = t.former.Arena
		return true
	})
}

// spellOut replaces a stand-in by its value.
func (n *node) spellOut() {
	if n.unwritten != nil {
		place := n.place
		*n = *n.unwritten()
		n.placeAt(place)
	}
}
