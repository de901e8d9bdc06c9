package spear

import (
	"encoding/binary"
	"slices"

	"github.com/synclab-dev/synclab/game"
)

// A body travels with its spears. Timers stay on the server, as no screen shows them.

// nextSpear returns the index of a body's first spear from i on, or the number of spears.
func (w *state) nextSpear(seat game.Seat, i int) int {
	for i < len(w.Spears) && w.Spears[i].Attacker != seat {
		i++
	}
	return i
}

func (g *simulation) Changed(seat game.Seat, older, newer *game.World) bool {
	before, after := stateOf(older), stateOf(newer)
	if !after.Bodies[seat].sameButForPos(&before.Bodies[seat]) {
		return true
	}
	if int(seat) >= len(g.Players) {
		return false
	}
	for i := after.nextSpear(seat, 0); i < len(after.Spears); i = after.nextSpear(seat, i+1) {
		if !slices.Contains(before.Spears, after.Spears[i]) {
			return true
		}
	}
	return false
}

// AppendBody writes the body's changes, and those of each spear that has any. A client keeps the others until they expire.
func (*simulation) AppendBody(packet []byte, seat game.Seat, from, to *game.World) []byte {
	baseline, w := baselineOf(from), stateOf(to)
	var was, is record
	if from.State != nil {
		baseline.Record(bodyList, int(seat), &was)
	}
	w.Record(bodyList, int(seat), &is)
	was[0] = is[0]
	packet = appendChanges(packet, bodyList, &was, &is)
	for i := w.nextSpear(seat, 0); i < len(w.Spears); i = w.nextSpear(seat, i+1) {
		source, id := game.Seq(newSpear), w.Spears[i].AttackID
		was = record{}
		if j := baseline.spearIndex(id); j >= 0 {
			if baseline.Spears[j] == w.Spears[i] {
				continue
			}
			source = oldSpear + baseline.Bodies[seat].Acted - id.Seq
			baseline.Record(spearList, j, &was)
		}
		w.Record(spearList, i, &is)
		packet = appendChanges(binary.AppendUvarint(packet, uint64(source)), spearList, &was, &is)
	}
	return binary.AppendUvarint(packet, noMoreSpears)
}

// Before each spear comes one of these. To oldSpear is added how many commands before the baseline it was thrown.
const noMoreSpears, newSpear, oldSpear = 0, 1, 2

func (w *state) spearIndex(id game.AttackID) int {
	return slices.IndexFunc(w.Spears, func(s flight) bool { return s.AttackID == id })
}

func appendChanges(packet []byte, list recordList, was, is *record) []byte {
	mask := differing(was, is, list)
	return appendDifferences(binary.AppendUvarint(packet, mask), mask, was, is)
}

// changes applies them to record i.
func (r *reader) changes(w *state, list recordList, i int) {
	var differences record
	r.differences(list, r.uvarint(), &differences)
	w.Add(list, i, &differences)
}

func (g *simulation) ReadBody(data []byte, seat game.Seat, from, into *game.World) (rest []byte, ok bool) {
	r, baseline, w, now := reader{bytes: data}, baselineOf(from), stateOf(into), g.Rate.TimeOf(into.Tick)
	b := &w.Bodies[seat]
	if from.State != nil {
		*b = baseline.Bodies[seat]
	} else {
		*b = body{}
	}
	r.changes(w, bodyList, int(seat))
	if !timely(now) || !plausibleBody(b) {
		return nil, false
	}
	if b.Pos = g.Follow(&b.Walk, g.walkTime(int(seat), now)); int(seat) >= len(g.Players) {
		ok = r.uvarint() == noMoreSpears && !r.bad
		return r.rest(), ok
	}
	into.Players[seat].Present, into.Players[seat].Acted = b.Present, b.Acted
	ok = g.readSpears(&r, seat, baseline, w)
	return r.rest(), ok
}

func (g *simulation) readSpears(r *reader, seat game.Seat, baseline, w *state) bool {
	for source := r.uvarint(); source != noMoreSpears; source = r.uvarint() {
		if source == newSpear {
			w.AppendBlank(spearList)
		} else {
			if len(baseline.Bodies) == 0 {
				return false
			}
			j := baseline.spearIndex(game.AttackID{Attacker: seat, Seq: oldSpear + baseline.Bodies[seat].Acted - game.Seq(source)})
			if j < 0 {
				return false
			}
			w.AppendFrom(spearList, baseline, j, 1)
		}
		last := len(w.Spears) - 1
		r.changes(w, spearList, last)
		// A client may hold a player's spears that the server has cleared away beside as many new ones.
		if s := &w.Spears[last]; last >= 4*len(g.Players)*maxSpearsEach || s.Attacker != seat || !g.plausibleSpear(s) {
			return false
		} else if known := w.spearIndex(s.AttackID); known < last {
			w.Spears[known], w.Spears = *s, w.Spears[:last]
			continue
		}
		// The server has them in the order thrown.
		for i := last; i > 0; i-- {
			a, b := &w.Spears[i-1], &w.Spears[i]
			if a.Born < b.Born || a.Born == b.Born && a.Attacker <= b.Attacker {
				break
			}
			*a, *b = *b, *a
		}
	}
	return !r.bad
}

// DeadReckon carries bodies on along their walks. A spear with no news flies its whole range.
func (g *simulation) DeadReckon(earlier *game.World, to game.Tick, world *game.World) {
	world.CopyFrom(earlier)
	w, from, now := stateOf(world), g.Rate.TimeOf(world.Tick), g.Rate.TimeOf(to)
	for seat := range w.Bodies {
		if b := &w.Bodies[seat]; b.Present {
			b.Pos = g.Follow(&b.Walk, g.walkTime(seat, now))
		}
	}
	w.Spears = slices.DeleteFunc(w.Spears, func(s flight) bool {
		return from.Sub(s.Stop) >= game.Linger && g.Rate.Span(world.Tick-s.Landed) >= game.Linger
	})
	world.Tick, w.Tick = to, max(to, 0)
}

func (*simulation) Hide(w *game.World, seat game.Seat) {
	b := &stateOf(w).Bodies[seat]
	b.Present, b.Life, b.Walk = false, game.Unseen, standing(b.Pos, 0)
}
