package netcode

import (
	"time"

	"github.com/synclab-dev/synclab/internal/sim"
)

// Draw fills the view with the game at time t, from the worlds on either side of
// it. Bodies move in a straight line between the two, which is also how hits are
// judged. Past the newer world, they carry on along their walks.
func (v *View) Draw(game *sim.Game, older, newer *sim.World, t sim.Time) {
	from, to := game.Rate.TimeOf(older.Tick), game.Rate.TimeOf(newer.Tick)
	switch {
	case t >= to:
		older = newer
	case t <= from:
		newer = older
	}
	v.Clear()
	v.Ready, v.Time = true, t
	for seat := range newer.Bodies {
		// Commands act as a tick starts, but damage is dealt as it ends.
		was, next := &older.Bodies[seat], &newer.Bodies[seat]
		body := DrawnBody{Present: was.Present, HP: was.HP, Life: was.Life, Pos: was.Pos, Goal: next.Walk.Goal, Shown: next.Acted}
		switch {
		case older == newer:
			walk := next.Walk
			if t > to {
				body.Pos = game.Follow(&walk, t)
			}
			body.Velocity = game.Velocity(&walk, body.Pos)
		case was.LeadsTo(next):
			body.Pos = was.Pos.Lerp(next.Pos, int64(t-from), int64(to-from))
			body.Velocity = next.Pos.Sub(was.Pos).Scale(time.Second.Microseconds(), int64(to-from))
			body.Velocity = atMost(body.Velocity, sim.Length(game.Rules.Speed))
		default:
			body.Goal = was.Pos
		}
		v.Bodies = append(v.Bodies, body)
	}
	for i := range newer.Spears {
		if spear := &newer.Spears[i]; t > game.Rate.TimeOf(spear.Born-1) && t >= spear.Launch {
			v.DrawSpear(game, spear, t)
		}
	}
}

// atMost shortens an offset to a length.
func atMost(offset sim.Point, length sim.Length) sim.Point {
	// First along one axis, because the square of a jump's speed can overflow.
	if longest := max(offset.X, -offset.X, offset.Y, -offset.Y); longest > length {
		offset = offset.Scale(int64(length), int64(longest))
	}
	if offset.Dot(offset) < int64((length+1)*(length+1)) {
		return offset
	}
	return sim.Point{}.Toward(offset, length)
}

// DrawSpear adds a spear as it is at time t.
func (v *View) DrawSpear(game *sim.Game, spear *sim.Spear, t sim.Time) {
	drawn := DrawnSpear{
		SpearID: spear.SpearID, From: spear.From, Pos: spear.At(t, game.Rules.SpearSpeed), To: spear.To,
		Landed: t >= spear.Stop, Victim: sim.Nobody,
	}
	if drawn.Landed {
		drawn.Victim = spear.Victim
	}
	v.Spears = append(v.Spears, drawn)
}
