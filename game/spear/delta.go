package spear

import (
	"encoding/binary"
	"math/bits"

	"github.com/synclab-dev/synclab/game"
)

// Each list of records is a run of edits to the baseline's list. An edit is a
// count or a mask of fields, with one of these in its two low bits.
const (
	// keep copies that many records. A count of 0 copies the rest and ends the list.
	keep = iota
	drop
	change
	add

	editBits = 2
)

var emptyState state

func baselineOf(w *game.World) *state {
	if w.State == nil {
		return &emptyState
	}
	return stateOf(w)
}

// AppendDelta writes a world as edits to a baseline.
// A body's position is left out, because its walk implies it.
func (*simulation) AppendDelta(packet []byte, from, to *game.World) []byte {
	baseline, world := baselineOf(from), stateOf(to)
	var was, is record
	for list := range lists {
		cursor, kept := 0, 0
		edit := func(kind, value uint64) {
			if kept > 0 {
				packet = binary.AppendUvarint(packet, uint64(kept)<<editBits+keep)
			}
			kept = 0
			packet = binary.AppendUvarint(packet, value<<editBits|kind)
		}
		for i := 0; i < world.Len(list); i++ {
			same := world.Unchanged(list, i, baseline, cursor)
			if i, cursor, kept = i+same, cursor+same, kept+same; i == world.Len(list) {
				break
			}
			sentRecord(world, list, i, &is)
			match := cursor
			for match < baseline.Len(list) && baseline.Key(list, match) != is[0] {
				match++
			}
			kind := uint64(add)
			was = record{}
			if match < baseline.Len(list) {
				if match > cursor {
					edit(drop, uint64(match-cursor))
				}
				kind, cursor = change, match+1
				if sentRecord(baseline, list, match, &was); was == is {
					kept++
					continue
				}
			}
			mask := differing(&was, &is)
			for edit(kind, mask); mask != 0; mask &= mask - 1 {
				field := bits.TrailingZeros64(mask)
				packet = binary.AppendVarint(packet, is[field]-was[field])
			}
		}
		if left := baseline.Len(list) - cursor; left > 0 {
			edit(drop, uint64(left))
		}
		packet = binary.AppendUvarint(packet, keep)
	}
	return packet
}

func sentRecord(world *state, list recordList, i int, into *record) {
	const x, y = 1, 2
	if world.Record(list, i, into); list == bodyList {
		into[x], into[y] = 0, 0
	}
}

func differing(a, b *record) (mask uint64) {
	for field := range a {
		if a[field] != b[field] {
			mask |= 1 << field
		}
	}
	return mask
}

func (g *simulation) ReadDelta(delta []byte, baseline, into *game.World) bool {
	r, w := reader{rest: delta}, stateOf(into)
	w.Clear()
	w.Tick = max(into.Tick, 0)
	for list := range lists {
		decodeList(&r, list, baselineOf(baseline), w)
	}
	now := g.Rate.TimeOf(into.Tick)
	if r.bad || !g.plausible(w, now) {
		return false
	}
	for i := range w.Bodies {
		body := &w.Bodies[i]
		if body.Pos = g.Follow(&body.Walk, g.walkTime(i, now)); i < len(into.Players) {
			into.Players[i].Present, into.Players[i].Acted = body.Present, body.Acted
		}
	}
	return true
}

// reader is bad once it has met anything cut short or out of range.
type reader struct {
	rest []byte
	bad  bool
}

func (r *reader) uvarint() uint64 {
	if rest := r.rest; len(rest) > 1 && rest[0] < 0x80 {
		r.rest = rest[1:]
		return uint64(rest[0])
	}
	n, size := binary.Uvarint(r.rest)
	r.rest, r.bad = r.rest[max(size, 0):], r.bad || size <= 0
	return n
}

func (r *reader) varint() int64 {
	zigzag := r.uvarint()
	return int64(zigzag>>1) ^ -int64(zigzag&1)
}

func decodeList(r *reader, list recordList, baseline, into *state) {
	var fields record
	for cursor, ended := 0, false; !ended && !r.bad; {
		edit := r.uvarint()
		kind, value, left := edit&(1<<editBits-1), edit>>editBits, uint64(baseline.Len(list)-cursor)
		if ended = edit == keep; ended {
			value = left
		}
		switch {
		case kind <= drop && value > left, kind == change && left == 0:
			r.bad = true
		case kind == drop:
			cursor += int(value)
		case kind == keep:
			into.AppendFrom(list, baseline, cursor, int(value))
			cursor += int(value)
		default:
			if fields = (record{}); kind == change {
				baseline.Record(list, cursor, &fields)
				cursor++
			}
			for mask := value & (1<<list.Width() - 1); mask != 0; mask &= mask - 1 {
				fields[bits.TrailingZeros64(mask)] += r.varint()
			}
			into.Append(list, &fields)
		}
	}
}
