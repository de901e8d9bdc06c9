package clock

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
)

const unlimited = math.MaxInt64

// follow asks for the time at an instant, with a target that far ahead of the local clock.
func follow(f *Follower, now, ahead time.Duration, course Course) time.Duration {
	course.Target = game.Time(0).Add(now + ahead)
	return f.At(netcode.Local(0).Add(now), course).Sub(0)
}

func TestAFollowersFirstStepDependsOnItsError(t *testing.T) {
	for _, c := range []struct {
		err   time.Duration
		brake bool
		step  time.Duration
	}{
		{0, false, 10 * ms},
		{5 * ms, false, 10100 * time.Microsecond},
		{500 * ms, false, 11 * ms},
		{-500 * ms, false, 9 * ms},
		{501 * ms, false, 511 * ms},
		{-501 * ms, false, 0},
		{-200 * ms, true, 1 * ms},
		{200 * ms, true, 11 * ms},
	} {
		var f Follower
		start := follow(&f, time.Second, 0, Course{Limit: unlimited})
		if step := follow(&f, time.Second+10*ms, c.err, Course{Limit: unlimited, Brake: c.brake}) - start; start != time.Second || step != c.step {
			t.Errorf("%+v: started at %v and moved %v in 10 ms", c, start, step)
		}
	}
}

func TestAFollowerReachesItsTargetFromEitherSide(t *testing.T) {
	for _, ahead := range []time.Duration{-2 * time.Second, -300 * ms, 300 * ms, 2 * time.Second} {
		var f Follower
		now, shown := time.Duration(0), follow(&f, 0, 0, Course{Limit: unlimited})
		for now < 10*time.Second {
			now += 10 * ms
			shown = follow(&f, now, ahead, Course{Limit: unlimited})
		}
		if off := shown - now - ahead; off.Abs() > ms {
			t.Errorf("a target %v ahead is still %v off", ahead, off)
		}
	}
}

func TestAFollowerWaitsAtItsLimitAndLeapsOnWhenItLifts(t *testing.T) {
	var f Follower
	for now := time.Duration(0); now <= 400*ms; now += 10 * ms {
		if shown := follow(&f, now, 0, Course{Limit: game.Time(0).Add(100 * ms)}); shown != min(now, 100*ms) {
			t.Fatalf("shows %v at %v", shown, now)
		}
	}
	if shown := follow(&f, 410*ms, 0, Course{Limit: unlimited}); shown != 410*ms {
		t.Errorf("shows %v once the limit has lifted", shown)
	}
}

func TestAFollowerNeverRunsBackwardsOrPastItsLimit(t *testing.T) {
	var (
		f          Follower
		now, limit time.Duration
	)
	random, last, limited := rand.New(rand.NewPCG(1, 1)), -time.Hour, 0
	upTo := func(most int) time.Duration { return time.Duration(random.IntN(most)) * ms }
	for range 20_000 {
		now += upTo(40)
		limit = max(limit, now+upTo(600)-100*ms)
		shown := follow(&f, now, upTo(1600)-800*ms, Course{Limit: game.Time(0).Add(limit), Brake: random.IntN(2) == 0})
		if shown < last || shown > limit {
			t.Fatalf("went from %v to %v with a limit of %v", last, shown, limit)
		}
		if last = shown; shown == limit {
			limited++
		}
	}
	if limited == 0 {
		t.Error("the limit never bound")
	}
}
