package spear

import (
	"github.com/synclab-dev/synclab/game"
)

// plausible reports whether a world can be drawn and stepped without an index or a
// product going out of range, or a loop running on and on.
func (g *simulation) plausible(world *state, now game.Time) bool {
	ok := timely(now) && len(world.Bodies) == g.Bodies() &&
		len(world.Spears) <= len(g.Players)*maxSpearsEach && len(world.Timers) <= g.Bodies()*int(poisonEnds+1)
	for i := range world.Bodies {
		ok = ok && plausibleBody(&world.Bodies[i])
	}
	for i := range world.Spears {
		ok = ok && g.plausibleSpear(&world.Spears[i])
	}
	for _, timer := range world.Timers {
		// A tick leaves no timer due. One that repeats would fire for every interval that it missed.
		ok = ok && timer.Due > now && timely(timer.Due) && (timer.Every == 0 || timer.Every == g.Rules.Poison.Every) &&
			seated(timer.Seat, g.Bodies()) && seated(timer.Source, g.Bodies())
	}
	return ok
}

func plausibleBody(b *body) bool {
	walk := &b.Walk
	return near(walk.From, walk.Goal, walk.Leg.From, walk.Leg.To) && timely(walk.Since) && timely(walk.Leg.Since) &&
		countable(b.HP) && countable(b.Life) && countable(b.Waypoint) && countable(b.Acted)
}

func (g *simulation) plausibleSpear(s *flight) bool {
	return near(s.From, s.To) && timely(s.Launch) && timely(s.Stop) && timely(game.Time(0).Add(s.Lag)) &&
		seated(s.Attacker, len(g.Players)) && (s.Victim == game.Nobody || seated(s.Victim, g.Bodies()))
}

func seated(seat game.Seat, seats int) bool { return seat >= 0 && int(seat) < seats }

func near(points ...game.Point) bool {
	for _, p := range points {
		if !within(p.X, game.MaxCoordinate) || !within(p.Y, game.MaxCoordinate) {
			return false
		}
	}
	return true
}

func timely(t game.Time) bool { return within(t, game.MaxTime) }

// within needs one comparison, as a value below -limit wraps round to a huge one.
func within[N ~int64](value, limit N) bool { return uint64(value+limit) <= uint64(2*limit) }

func countable[N int | game.Seq](count N) bool { return uint64(count) <= 1<<40 }
