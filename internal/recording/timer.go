package recording

import (
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
)

// TimerRun is a timer of the confirmed world, from being set to its end. One that repeats has a run for each interval.
type TimerRun struct {
	Name string
	Seat game.Seat
	// From and Until are the true times at which the world gained and lost it.
	From, Until time.Duration
	Set, Due    game.Time
	End         TimerEnd
}

// TimerEnd says how a run ended. Files hold these numbers.
type TimerEnd uint8

// Running is for one that outlasts the match.
const (
	Running TimerEnd = iota
	Fired
	Cancelled
	Restarted
)

// noteTimers finds what a tick did to the timers by comparing them with those of the last.
func (t *Recorder) noteTimers(at time.Duration, world *game.World) {
	now := t.simulator.Rate.TimeOf(world.Tick)
	t.timers = t.simulator.AppendTimers(t.timers[:0], world)
	if Large(&t.tape.Roster) { // A chart has room for only a few.
		t.timers = slices.DeleteFunc(t.timers, func(timer game.Timer) bool { return int(timer.Seat) >= len(t.pings) || t.tape.Skips(timer.Seat) })
	}
	t.running = slices.DeleteFunc(t.running, func(index int) bool {
		run := &t.tape.Timers[index]
		run.Until = at
		switch i := slices.IndexFunc(t.timers, func(timer game.Timer) bool { return timer.Seat == run.Seat && timer.Name == run.Name }); {
		case i >= 0 && t.timers[i].Due == run.Due:
			t.timers = slices.Delete(t.timers, i, i+1)
		case run.Due <= now:
			run.End = Fired
		case i >= 0:
			run.End = Restarted
		default:
			run.End = Cancelled
		}
		return run.End != Running
	})
	for _, timer := range t.timers {
		if timer.Seat >= 0 && int(timer.Seat) < t.simulator.Bodies() {
			t.running = append(t.running, len(t.tape.Timers))
			t.tape.Timers = append(t.tape.Timers, TimerRun{Name: timer.Name, Seat: timer.Seat, From: at, Until: at, Set: now, Due: min(timer.Due, game.MaxTime)})
		}
	}
}
