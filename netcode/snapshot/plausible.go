package snapshot

import (
	"github.com/synclab-dev/synclab/internal/sim"
	"github.com/synclab-dev/synclab/netcode/wire"
)

// plausible reports whether a world can be drawn and stepped without an index or a
// product going out of range, or a loop running on and on.
func plausible(setup *sim.Setup, world *sim.World) bool {
	now := setup.Rate.TimeOf(world.Tick)
	ok := timely(now) && len(world.Bodies) == setup.Bodies() &&
		len(world.Spears) <= len(setup.Players)*sim.MaxSpearsEach && len(world.Timers) <= setup.Bodies()*int(sim.PoisonEnds+1)
	for i := range world.Bodies {
		body, walk := &world.Bodies[i], &world.Bodies[i].Walk
		ok = ok && near(walk.From, walk.Goal, walk.Leg.From, walk.Leg.To) && timely(walk.Since) && timely(walk.Leg.Since) &&
			countable(body.HP) && countable(body.Life) && countable(body.Waypoint) && countable(body.Acted)
	}
	for i := range world.Spears {
		spear := &world.Spears[i]
		ok = ok && near(spear.From, spear.To) && timely(spear.Launch) && timely(spear.Stop) && timely(sim.Time(0).Add(spear.Lag)) &&
			seated(spear.Thrower, len(setup.Players)) && (spear.Victim == sim.Nobody || seated(spear.Victim, setup.Bodies()))
	}
	for _, timer := range world.Timers {
		// A tick leaves no timer due. One that repeats would fire for every interval that it missed.
		ok = ok && timer.Due > now && timely(timer.Due) && (timer.Every == 0 || timer.Every == setup.Rules.Poison.Every) &&
			seated(timer.Seat, setup.Bodies()) && seated(timer.Source, setup.Bodies())
	}
	return ok
}

func seated(seat sim.Seat, seats int) bool { return seat >= 0 && int(seat) < seats }

func near(points ...sim.Point) bool {
	for _, p := range points {
		if !within(p.X, wire.MaxCoordinate) || !within(p.Y, wire.MaxCoordinate) {
			return false
		}
	}
	return true
}

func timely(t sim.Time) bool { return within(t, wire.MaxTime) }

// within needs one comparison, as a value below -limit wraps round to a huge one.
func within[N ~int64](value, limit N) bool { return uint64(value+limit) <= uint64(2*limit) }

func countable[N int | sim.Seq](count N) bool { return uint64(count) <= wire.MaxCount }
