package spear

import "github.com/synclab-dev/synclab/game"

// pastBody returns where a body was after a tick, and in which life. It fills gaps between
// snapshots as a screen does, so a rewind finds a target where the thrower's screen drew it.
func (g *simulation) pastBody(seat game.Seat, tick game.Tick) (pos game.Point, life int) {
	t := g.Rate.TimeOf(tick)
	older, newer := g.past.Around(t)
	was, next := &stateOf(older).Bodies[seat], &stateOf(newer).Bodies[seat]
	switch {
	case tick > newer.Tick:
		walk := next.Walk
		return g.Follow(&walk, g.walkTime(int(seat), t)), next.Life
	case older != newer && was.LeadsTo(next):
		return was.Pos.Lerp(next.Pos, int64(tick-older.Tick), int64(newer.Tick-older.Tick)), was.Life
	default:
		return was.Pos, was.Life
	}
}

// trace flies a spear between two times against the bodies in the past, exactly as a tick
// would, and stops it at the first that it touches. It hurts nobody. The state says who
// is alive. A client predicts its own spear with it.
func (g *simulation) trace(w *state, spear *flight, from, to game.Time) {
	later := *w                        // A copy, because w may be one of those in the past.
	later.Tick = g.Rate.TickAt(to) + 1 // So that every stride is read from the past.
	g.sweep(&later, spear, from, to, true)
	g.strikes = g.strikes[:0]
}
