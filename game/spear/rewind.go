package spear

import "github.com/synclab-dev/synclab/game"

// moment is the end of a past tick, with the snapshots on either side of it.
type moment struct {
	tick, olderTick, newerTick game.Tick
	older, newer               []body
}

func (g *simulation) recall(m *moment, tick game.Tick, end game.Time) {
	older, newer := g.past.Around(end)
	m.tick, m.olderTick, m.newerTick, m.older, m.newer = tick, older.Tick, newer.Tick, stateOf(older).Bodies, stateOf(newer).Bodies
}

// bodyAt returns where a body was, and in which life.
func (g *simulation) bodyAt(m *moment, seat game.Seat) (pos game.Point, life int) {
	if m.tick <= m.olderTick {
		return m.older[seat].Pos, m.older[seat].Life
	}
	return g.bodyBetween(m, seat)
}

// bodyBetween fills gaps between snapshots as a screen does, so a rewind finds a target where the thrower's screen drew it.
func (g *simulation) bodyBetween(m *moment, seat game.Seat) (pos game.Point, life int) {
	switch was, next := &m.older[seat], &m.newer[seat]; {
	case m.tick > m.newerTick:
		walk := next.Walk
		return g.Follow(&walk, g.walkTime(int(seat), g.Rate.TimeOf(m.tick))), next.Life
	case was.LeadsTo(next):
		return was.Pos.Lerp(next.Pos, int64(m.tick-m.olderTick), int64(m.newerTick-m.olderTick)), was.Life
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
