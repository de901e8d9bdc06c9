// Package snapshot encodes a world as its difference from an earlier one, and
// keeps the worlds that were sent.
package snapshot

import (
	"math"
	"math/bits"

	"github.com/synclab-dev/synclab/internal/sim"
	"github.com/synclab-dev/synclab/netcode/wire"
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

// Encode writes a world as edits to a baseline, which is empty for the whole world.
// A body's position is left out, because its walk implies it.
func Encode(w *wire.Writer, baseline, world *sim.World) {
	var was, is sim.Fields
	for list := range sim.Lists {
		cursor, kept := 0, 0
		edit := func(kind, value uint64) {
			if kept > 0 {
				w.Bits(uint64(kept)<<editBits + keep)
			}
			kept = 0
			w.Bits(value<<editBits | kind)
		}
		for i := 0; i < world.Len(list); i++ {
			same := world.Unchanged(list, i, baseline, cursor)
			if i, cursor, kept = i+same, cursor+same, kept+same; i == world.Len(list) {
				break
			}
			record(world, list, i, &is)
			match := cursor
			for match < baseline.Len(list) && baseline.Key(list, match) != is[0] {
				match++
			}
			kind := uint64(add)
			was = sim.Fields{}
			if match < baseline.Len(list) {
				if match > cursor {
					edit(drop, uint64(match-cursor))
				}
				kind, cursor = change, match+1
				if record(baseline, list, match, &was); was == is {
					kept++
					continue
				}
			}
			mask := differing(&was, &is)
			for edit(kind, mask); mask != 0; mask &= mask - 1 {
				field := bits.TrailingZeros64(mask)
				wire.Put(w, is[field]-was[field])
			}
		}
		if left := baseline.Len(list) - cursor; left > 0 {
			edit(drop, uint64(left))
		}
		w.Bits(keep)
	}
}

func record(world *sim.World, list sim.List, i int, into *sim.Fields) {
	const x, y = 1, 2
	if world.Record(list, i, into); list == sim.BodyList {
		into[x], into[y] = 0, 0
	}
}

func differing(a, b *sim.Fields) (mask uint64) {
	for field := range a {
		if a[field] != b[field] {
			mask |= 1 << field
		}
	}
	return mask
}

// Decode reads the world of a tick from edits to a baseline. It reports whether
// they made a world that this game could have.
func Decode(r *wire.Reader, game *sim.Game, baseline *sim.World, tick sim.Tick, into *sim.World) bool {
	into.Clear()
	into.Tick = tick
	for list := range sim.Lists {
		decodeList(r, list, baseline, into)
	}
	if r.Bad || !plausible(&game.Setup, into) {
		return false
	}
	for i := range into.Bodies {
		body := &into.Bodies[i]
		body.Pos = game.Follow(&body.Walk, game.Rate.TimeOf(tick))
	}
	return true
}

func decodeList(r *wire.Reader, list sim.List, baseline, into *sim.World) {
	var fields sim.Fields
	for cursor, ended := 0, false; !ended && !r.Bad; {
		edit := r.Bits()
		kind, value, left := edit&(1<<editBits-1), edit>>editBits, uint64(baseline.Len(list)-cursor)
		if ended = edit == keep; ended {
			value = left
		}
		switch {
		case kind <= drop && value > left, kind == change && left == 0:
			r.Fail()
		case kind == drop:
			cursor += int(value)
		case kind == keep:
			into.AppendFrom(list, baseline, cursor, int(value))
			cursor += int(value)
		default:
			if fields = (sim.Fields{}); kind == change {
				baseline.Record(list, cursor, &fields)
				cursor++
			}
			for mask := value & (1<<list.Width() - 1); mask != 0; mask &= mask - 1 {
				fields[bits.TrailingZeros64(mask)] += wire.Get[int64](r, math.MinInt64, math.MaxInt64)
			}
			into.Append(list, &fields)
		}
	}
}
