package spear

import (
	"github.com/synclab-dev/synclab/game"
)

// plausible reports whether a world of plausible records can be drawn and stepped without an
// index or a product going out of range, or a loop running on and on.
func (g *simulation) plausible(world *state, now game.Time) bool {
	for i := range world.Timers {
		// A tick leaves no timer due. One that repeats would fire for every interval that it missed.
		if world.Timers[i].Due <= now {
			return false
		}
	}
	bodies := len(g.before)
	return timely(now) && len(world.Bodies) == bodies && len(world.Spears) <= len(g.Players)*maxSpearsEach && len(world.Timers) <= bodies*int(poisonEnds+1)
}

func (g *simulation) plausibleRecord(world *state, list recordList, i int) bool {
	switch bodies := len(g.before); list {
	case bodyList:
		return plausibleBody(&world.Bodies[i])
	case spearList:
		return g.plausibleSpear(&world.Spears[i])
	case timerList:
		timer := &world.Timers[i]
		return timely(timer.Due) && (timer.Every == 0 || timer.Every == g.Rules.Poison.Every) && seated(timer.Seat, bodies) && seated(timer.Source, bodies)
	default:
		return true
	}
}

func plausibleBody(b *body) bool {
	walk := &b.Walk
	return near(walk.From) && near(walk.Goal) && near(walk.Leg.From) && near(walk.Leg.To) && timely(walk.Since) && timely(walk.Leg.Since) &&
		countable(b.HP) && countable(b.Life) && countable(b.Waypoint) && countable(b.Acted)
}

func (g *simulation) plausibleSpear(s *flight) bool {
	return near(s.From) && near(s.To) && timely(s.Launch) && timely(s.Stop) && timely(game.Time(0).Add(s.Lag)) &&
		seated(s.Attacker, len(g.Players)) && (s.Victim == game.Nobody || seated(s.Victim, len(g.before)))
}

func seated(seat game.Seat, seats int) bool { return seat >= 0 && int(seat) < seats }

func near(p game.Point) bool {
	return within(p.X, game.MaxCoordinate) && within(p.Y, game.MaxCoordinate)
}

func timely(t game.Time) bool { return within(t, game.MaxTime) }

// within needs one comparison, as a value below -limit wraps round to a huge one.
func within[N ~int64](value, limit N) bool { return uint64(value+limit) <= uint64(2*limit) }

func countable[N int | game.Seq](count N) bool { return uint64(count) <= 1<<40 }
