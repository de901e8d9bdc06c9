package tickloop

import (
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
)

const ms = time.Millisecond

func at(d time.Duration) game.Time { return game.Time(0).Add(d) }

func TestATickIsDueFromItsOwnTimeAndNoSooner(t *testing.T) {
	for _, rate := range []game.Rate{10, 60, 128} {
		loop := Loop{Rate: rate}
		for tick := game.Tick(-200); tick <= 200; tick++ {
			due := loop.DueAt(tick)
			if due != rate.TimeOf(tick) || loop.Due(due-1, tick-1) != tick-1 || loop.Due(due, tick-1) != tick {
				t.Fatalf("%d Hz: tick %d falls due at %d", rate, tick, due)
			}
		}
	}
}

func TestALateLoopCatchesUpToItsLimitAndDropsTheRest(t *testing.T) {
	for _, c := range []struct {
		now                 time.Duration
		limit, due, dropped game.Tick
	}{
		{600 * ms, 5, 6, 0},
		{700 * ms, 5, 6, 1},
		{2050 * ms, 5, 6, 14},
		{2050 * ms, 0, 1, 19},
	} {
		loop := Loop{Rate: 10, MaxCatchUp: c.limit}
		for range 2 { // Asking again drops nothing more.
			if due := loop.Due(at(c.now), 0); due != c.due || loop.Dropped != c.dropped {
				t.Errorf("%+v: %d due and %d dropped", c, due, loop.Dropped)
			}
		}
		if next, want := loop.DueAt(c.due+1), at(c.now.Truncate(100*ms)+100*ms); next != want {
			t.Errorf("%+v: the next tick is at %d, want the next beat at %d", c, next, want)
		}
	}
}

func TestWorkStretchesTheScheduleOnlyWhenItOverruns(t *testing.T) {
	for cost, want := range map[time.Duration]struct{ done, dropped game.Tick }{
		0: {600, 0}, 16 * ms: {600, 0},
		// Ticks start at 16.7 + 25 n ms. The last sees beat 599, and keeps five to catch up.
		25 * ms: {400, 194},
	} {
		loop, done := Loop{Rate: 60, MaxCatchUp: 5}, game.Tick(0)
		for now := at(0); now <= at(10*time.Second); now = max(now, loop.DueAt(done+1)) {
			if loop.Due(now, done) > done {
				done, now = done+1, now.Add(cost)
			}
		}
		if done != want.done || loop.Dropped != want.dropped {
			t.Errorf("at %v a tick: ran %d and dropped %d, want %+v", cost, done, loop.Dropped, want)
		}
	}
}
