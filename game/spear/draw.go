package spear

import (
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
	for seat := range newer.Bodies {
		// Commands act as a tick starts, but damage is dealt as it ends.
		was, next := &older.Bodies[seat], &newer.Bodies[seat]
		body := &v.Bodies[seat]
		body.Present, body.HP, body.Life, body.Pos, body.Goal, body.Shown = was.Present, was.HP, was.Life, was.Pos, next.Walk.Goal, next.Acted
		switch {
		case older == newer:
			walk := next.Walk
			if t > to {
				body.Pos = g.Follow(&walk, g.walkTime(seat, t))
			}
			body.Velocity = g.Velocity(&walk, body.Pos)
		case was.LeadsTo(next):
			body.Pos = was.Pos.Lerp(next.Pos, int64(t-from), int64(to-from))
			body.Velocity = next.Pos.Sub(was.Pos).Scale(time.Second.Microseconds(), int64(to-from))
			body.Velocity = atMost(body.Velocity, game.Length(g.Rules.Speed))
		default:
			body.Goal = was.Pos
		}
	}
	for i := range newer.Spears {
		if spear := &newer.Spears[i]; t >= spear.Launch && (spear.Born <= earlier.Tick && t >= from || t > g.Rate.TimeOf(spear.Born-1)) {
			g.drawSpear(spear, t, v)
		}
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
	return game.Point{}.Toward(offset, length)
}

// drawSpear adds a spear as it is at time t.
func (g *simulation) drawSpear(spear *flight, t game.Time, v *game.View) {
	pos := spear.At(t, g.Rules.SpearSpeed)
	v.Attacks = append(v.Attacks, game.DrawnAttack{})
	drawn := &v.Attacks[len(v.Attacks)-1]
	drawn.AttackID, drawn.From, drawn.Pos, drawn.To, drawn.Victim = spear.AttackID, spear.From, pos, spear.To, game.Nobody
	if drawn.Landed = t >= spear.Stop; drawn.Landed {
		drawn.Victim = spear.Victim
	}
}

// UnderWay implements game.Tracker.
func (g *simulation) UnderWay(w *game.World, id game.AttackID) bool {
	spear, t := stateOf(w).flight(id), g.Rate.TimeOf(w.Tick)
	return spear != nil && t >= spear.Launch && t < spear.Stop
}
