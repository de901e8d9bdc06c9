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
	editMask = 1<<editBits - 1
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
func (g *simulation) AppendDelta(packet []byte, from, to *game.World) []byte {
	baseline, world := baselineOf(from), stateOf(to)
	if world.Random != baseline.Random || world.LastTimer != baseline.LastTimer {
		packet = appendEdits(packet, headerList, baseline, world, 0, 0)
	}
	packet = append(packet, keep)

	done, kept := 0, 0
	if players := len(g.Players); len(baseline.Bodies) >= players && len(world.Bodies) >= players {
		packet, kept = g.appendPlayerEdits(packet, baseline, world)
		done = players
	}
	if done < max(len(baseline.Bodies), len(world.Bodies)) {
		same := world.Unchanged(bodyList, done, baseline, done)
		packet = appendEdits(packet, bodyList, baseline, world, done+same, kept+same)
	}
	packet = append(packet, keep)

	for list := spearList; list < lists; list++ {
		if same := world.Unchanged(list, 0, baseline, 0); same < max(world.Len(list), baseline.Len(list)) {
			packet = appendEdits(packet, list, baseline, world, same, same)
		}
		packet = append(packet, keep)
	}
	return packet
}

// appendEdits goes on with a list after so many records of both worlds, of which the last so many are kept.
func appendEdits(packet []byte, list recordList, baseline, world *state, done, kept int) []byte {
	var was, is record
	size, earlier, cursor := world.Len(list), baseline.Len(list), done
	for i := done; i < size; {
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
	for field := min(list.Width(), len(a)) - 1; field >= 0; field-- {
		_, differs := bits.Sub64(0, uint64(a[field]^b[field]), 0)
		mask = mask*2 + differs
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
	w.Tick, w.Random, w.LastTimer = max(into.Tick, 0), baseline.Random, baseline.LastTimer
	if !r.endsList() {
		g.readList(&r, headerList, baseline, w, 0, 1)
	}
	w.Bodies = append(w.Bodies[:0], baseline.Bodies...)
	if done := g.readPlayerEdits(&r, w); !r.endsList() {
		g.readList(&r, bodyList, baseline, w, done, len(w.Bodies))
	}
	if w.Spears = w.Spears[:0]; r.endsList() {
		w.Spears = append(w.Spears, baseline.Spears...)
	} else {
		g.readList(&r, spearList, baseline, w, 0, 0)
	}
	if w.Timers = w.Timers[:0]; r.endsList() {
		w.Timers = append(w.Timers, baseline.Timers...)
	} else {
		g.readList(&r, timerList, baseline, w, 0, 0)
	}
	if r.bad || !g.plausible(w, now) {
		return false
	}
	for i := range into.Players {
		body, player := &w.Bodies[i], &into.Players[i]
		player.Present, player.Acted = body.Present, body.Acted
		body.Pos = g.Follow(&body.Walk, now)
	}
	for i := len(into.Players); i < len(w.Bodies); i++ {
		w.Bodies[i].Pos = g.Follow(&w.Bodies[i].Walk, g.walkTime(i, now))
	}
	return true
}

// readList copies the baseline's records in runs, up to each that is added or dropped, and then changes them where they lie.
// Those before cursor have been dealt with, and those before copied are in place, and cannot be dropped.
func (g *simulation) readList(r *reader, list recordList, baseline, into *state, cursor, copied int) {
	earlier, at := baseline.Len(list), cursor
	for {
		edit := r.uvarint()
		if edit == keep {
			into.AppendFrom(list, baseline, copied, earlier-copied)
			return
		}
		kind, value, left := edit&editMask, edit>>editBits, uint64(earlier-cursor)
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
		g.readChange(r, list, value, into, at)
		at++
	}
}

func (g *simulation) readChange(r *reader, list recordList, mask uint64, into *state, i int) {
	var differences record
	r.differences(list, mask, &differences)
	if into.Add(list, i, &differences); !g.plausibleRecord(into, list, i) {
		r.fail()
	}
}
