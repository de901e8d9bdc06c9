package quicsim

import (
	"slices"
	"sort"
)

// span is the packet numbers or stream offsets from from up to, but without, to.
type span struct{ from, to int64 }

// spans is a set, in rising order and with a gap between neighbours.
type spans []span

// after returns the index of the first span that ends above n.
func (s spans) after(n int64) int {
	return sort.Search(len(s), func(i int) bool { return s[i].to > n })
}

func (s spans) has(n int64) bool {
	i := s.after(n)
	return i < len(s) && s[i].from <= n
}

func (s *spans) add(added span) {
	first := s.after(added.from - 1)
	last := first
	for ; last < len(*s) && (*s)[last].from <= added.to; last++ {
		added = span{min(added.from, (*s)[last].from), max(added.to, (*s)[last].to)}
	}
	*s = slices.Replace(*s, first, last, added)
}

// prefix returns how far the set runs from 0 with no gap.
func (s spans) prefix() int64 {
	if len(s) == 0 || s[0].from > 0 {
		return 0
	}
	return s[0].to
}

// end returns one more than the largest member, or 0.
func (s spans) end() int64 {
	if len(s) == 0 {
		return 0
	}
	return s[len(s)-1].to
}
