package spear

import (
	"encoding/binary"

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
	for list := range lists {
		size, earlier := world.Len(list), baseline.Len(list)
		if same := world.Unchanged(list, 0, baseline, 0); same < size || size < earlier {
			packet = appendEdits(packet, list, baseline, world, same)
		}
		packet = append(packet, keep)
	}
	return packet
}

// appendEdits takes a list of which so many records at the start are kept.
func appendEdits(packet []byte, list recordList, baseline, world *state, kept int) []byte {
	var was, is record
	size, earlier, cursor := world.Len(list), baseline.Len(list), kept
	for i := kept; i < size; {
		key, match := world.Key(list, i), cursor
		for match < earlier && baseline.Key(list, match) != key {
			match++
		}
		if match == earlier || match == cursor {
			kind := uint64(change)
			if world.Record(list, i, &is); match == earlier {
				kind, was = add, record{}
			} else {
				baseline.Record(list, match, &was)
				cursor++
			}
			mask := differing(&was, &is, list)
			if i++; mask == 0 && kind == change {
				kept++
			} else {
				packet, kept = appendEdit(packet, kept, kind, mask), 0
			}
			packet = appendDifferences(packet, mask, &was, &is)
		} else {
			packet, kept, cursor = appendEdit(packet, kept, drop, uint64(match-cursor)), 0, match
		}
		same := world.Unchanged(list, i, baseline, cursor)
		i, cursor, kept = i+same, cursor+same, kept+same
	}
	if cursor < earlier {
		packet = appendEdit(packet, kept, drop, uint64(earlier-cursor))
	}
	return packet
}

func appendEdit(packet []byte, kept int, kind, value uint64) []byte {
	if kept > 0 {
		packet = binary.AppendUvarint(packet, uint64(kept)<<editBits+keep)
	}
	return binary.AppendUvarint(packet, value<<editBits|kind)
}

// differing has a bit for each field that is to be sent.
func differing(a, b *record, list recordList) (mask uint64) {
	for field := list.Width() - 1; field >= 0; field-- {
		mask = mask<<1 | uint64(bit(a[field] != b[field]))
	}
	if list == bodyList {
		const position = 0b110
		mask &^= position
	}
	return mask
}

// ReadDelta checks only the records that it changes, as the baseline was plausible.
func (g *simulation) ReadDelta(delta []byte, from, into *game.World) bool {
	baseline, w, now := baselineOf(from), stateOf(into), g.Rate.TimeOf(into.Tick)
	r := reader{bytes: delta}
	w.Clear()
	w.Tick = max(into.Tick, 0)
	for list := range lists {
		g.readList(&r, list, baseline, w)
	}
	if r.bad || !g.plausible(w, now) {
		return false
	}
	for i := range into.Players {
		body := &w.Bodies[i]
		body.Pos, into.Players[i].Present, into.Players[i].Acted = g.Follow(&body.Walk, now), body.Present, body.Acted
	}
	for i := len(into.Players); i < len(w.Bodies); i++ {
		w.Bodies[i].Pos = g.Follow(&w.Bodies[i].Walk, g.walkTime(i, now))
	}
	return true
}

// readList copies the baseline's records in runs, up to each that is added or dropped, and then changes them where they lie.
func (g *simulation) readList(r *reader, list recordList, baseline, into *state) {
	earlier := baseline.Len(list)
	// The baseline's records before cursor have been dealt with, those before copied are in place, and the next to be made is at.
	cursor, copied, at := 0, 0, 0
	if list == bodyList { // They are never dropped.
		into.AppendFrom(list, baseline, 0, earlier)
		copied = earlier
	}
	for {
		edit := r.uvarint()
		if edit == keep {
			into.AppendFrom(list, baseline, copied, earlier-copied)
			return
		}
		kind, value, left := edit&(1<<editBits-1), edit>>editBits, uint64(earlier-cursor)
		switch {
		case kind == keep && value <= left:
			cursor, at = cursor+int(value), at+int(value)
			continue
		case kind == drop && value <= left && copied <= cursor:
			into.AppendFrom(list, baseline, copied, cursor-copied)
			cursor += int(value)
			copied = cursor
			continue
		case kind == change && left > 0:
			if cursor++; copied < cursor {
				into.AppendFrom(list, baseline, copied, cursor-copied)
				copied = cursor
			}
		case kind == add && copied <= cursor:
			into.AppendFrom(list, baseline, copied, cursor-copied)
			into.AppendBlank(list)
			copied = cursor
		default:
			r.fail()
			return
		}
		var differences record
		r.differences(list, value, &differences)
		if into.Add(list, at, &differences); !g.plausibleRecord(into, list, at) {
			r.fail()
			return
		}
		at++
	}
}
