package spear

import (
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
)

func (g *simulation) Draw(s game.State, view *game.View) {
	w := &game.World{Tick: s.(*state).Tick, State: s}
	view.Bodies = view.Bodies[:0]
	g.Interpolate(w, w, g.Rate.TimeOf(w.Tick), view)
}

// Interpolate fills the view with the game at time t, from the worlds on either side of
// it. Bodies move in a straight line between the two, which is also how hits are
// judged. Past the newer world, they carry on along their walks.
func (g *simulation) Interpolate(earlier, later *game.World, t game.Time, v *game.View) {
	older, newer := stateOf(earlier), stateOf(later)
	from, to := g.Rate.TimeOf(earlier.Tick), g.Rate.TimeOf(later.Tick)
	switch {
	case t >= to:
		older = newer
	case t <= from:
		newer = older
	}
	v.Bodies = append(v.Bodies, make([]game.DrawnBody, len(newer.Bodies))...)
	if older == newer {
		g.drawWalking(newer.Bodies, t, t > to, v.Bodies)
	} else {
		g.drawBetween(older.Bodies, newer.Bodies, int64(t-from), int64(to-from), v.Bodies)
	}
	// A spear shows from the start of the tick that granted it.
	granted := g.Rate.TickAt(t)
	if t >= from {
		granted = max(granted, earlier.Tick)
	}
	for i := range newer.Spears {
		if spear := &newer.Spears[i]; t >= spear.Launch && spear.Born <= granted {
			g.drawSpear(spear, t, v)
		}
	}
}

func (g *simulation) drawWalking(bodies []body, t game.Time, carryOn bool, into []game.DrawnBody) {
	for seat := range bodies {
		b, drawn := &bodies[seat], &into[seat]
		drawn.Present, drawn.HP, drawn.Life, drawn.Pos, drawn.Goal, drawn.Shown = b.Present, b.HP, b.Life, b.Pos, b.Walk.Goal, b.Acted
		walk := b.Walk
		if carryOn {
			drawn.Pos = g.Follow(&walk, g.walkTime(seat, t))
		}
		drawn.Velocity = g.Velocity(&walk, drawn.Pos)
	}
}

func (g *simulation) drawBetween(older, newer []body, elapsed, span int64, into []game.DrawnBody) {
	older, into = older[:len(newer)], into[:len(newer)]
	speed := game.Length(g.Rules.Speed)
	for seat := range newer {
		// Commands act as a tick starts, but damage is dealt as it ends.
		was, next, drawn := &older[seat], &newer[seat], &into[seat]
		drawn.Present, drawn.HP, drawn.Life, drawn.Shown = was.Present, was.HP, was.Life, next.Acted
		if !was.LeadsTo(next) {
			drawn.Pos, drawn.Goal = was.Pos, was.Pos
			continue
		}
		stride := next.Pos.Sub(was.Pos)
		drawn.Pos, drawn.Goal = was.Pos.Add(stride.Scale(elapsed, span)), next.Walk.Goal
		velocity := stride.Scale(time.Second.Microseconds(), span)
		if !within(velocity.X, speed) || !within(velocity.Y, speed) || velocity.Dot(velocity) >= int64((speed+1)*(speed+1)) {
			velocity = atMost(velocity, speed)
		}
		drawn.Velocity = velocity
	}
}

// atMost shortens an offset to a length.
func atMost(offset game.Point, length game.Length) game.Point {
	// First along one axis, because the square of a jump's speed can overflow.
	if longest := max(offset.X, -offset.X, offset.Y, -offset.Y); longest > length {
		offset = offset.Scale(int64(length), int64(longest))
	}
	if offset.Dot(offset) < int64((length+1)*(length+1)) {
		return offset
	}
	return offset.Scale(int64(length), int64(offset.Len()))
}

// drawSpear adds a spear as it is at time t.
func (g *simulation) drawSpear(spear *flight, t game.Time, v *game.View) {
	n := len(v.Attacks)
	if n == cap(v.Attacks) {
		v.Attacks = slices.Grow(v.Attacks, 1)
	}
	v.Attacks = v.Attacks[:n+1]
	drawn := &v.Attacks[n]
	drawn.AttackID = spear.AttackID
	drawn.From, drawn.To = spear.From, spear.To
	if drawn.Landed, drawn.Victim = t >= spear.Stop, game.Nobody; drawn.Landed {
		drawn.Victim = spear.Victim
	}
	if drawn.Pos = spear.To; !drawn.Landed || drawn.Victim != game.Nobody {
		drawn.Pos = spear.From.Lerp(spear.To, spear.flown(t, g.Rules.SpearSpeed), int64(spear.To.Sub(spear.From).Len()))
	}
}

// UnderWay implements game.Tracker.
func (g *simulation) UnderWay(w *game.World, id game.AttackID) bool {
	spear, t := stateOf(w).flight(id), g.Rate.TimeOf(w.Tick)
	return spear != nil && t >= spear.Launch && t < spear.Stop
}
