package clock

import (
	"testing"
	"time"

	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netcode/wire"
)

func TestOnACleanLinkTheEstimateIsOutByHalfTheAsymmetry(t *testing.T) {
	for _, down := range []time.Duration{50 * ms, 10 * ms, 130 * ms} {
		r := newRig("steer", 1, 0)
		r.down = down
		if r.run(r.up + down); r.sync.Ready() {
			t.Error("ready before any reply")
		}
		if tr, want := r.run(time.Second), (r.up-down)/2; !r.sync.Ready() || tr.last != want || tr.worst != want.Abs() || r.sync.Ping != r.up+down {
			t.Errorf("%v down: %+v with a ping of %v, want an error of %v", down, tr, r.sync.Ping, want)
		}
	}
}

func TestTheEstimateSettlesWithin5msUnder10msOfJitter(t *testing.T) {
	for seed := range uint64(20) {
		r := newRig("steer", seed, 10*ms)
		if settling, settled := r.run(5*time.Second), r.run(25*time.Second); settled.worst > 5*ms || !settling.gentle() || !settled.gentle() {
			t.Errorf("seed %d: %+v, then %+v", seed, settling, settled)
		}
	}
}

func TestSnappingIsFurtherOutAndRunsBackwards(t *testing.T) {
	steer, snap := newRig("steer", 1, 10*ms), newRig("snap", 1, 10*ms)
	steer.run(5 * time.Second)
	snap.run(5 * time.Second)
	if steered, snapped := steer.run(20*time.Second), snap.run(20*time.Second); snapped.worst < 3*steered.worst || snapped.shortest > -10*ms {
		t.Errorf("steered %+v, snapped %+v", steered, snapped)
	}
}

func TestTheEstimateFollowsADriftingClock(t *testing.T) {
	for _, drift := range []int64{-20_000, -1000, 100, 1000, 20_000} {
		r := newRig("steer", 1, 5*ms)
		r.drift = drift
		if settling, settled := r.run(20*time.Second), r.run(40*time.Second); settled.worst > 5*ms || !settling.gentle() || !settled.gentle() {
			t.Errorf("%d ppm: %+v, then %+v", drift, settling, settled)
		}
	}
}

func TestAPingThatRisesAndFallsLeavesTheEstimateAlone(t *testing.T) {
	r := newRig("steer", 1, 2*ms)
	r.run(3 * time.Second)
	for _, ping := range []time.Duration{600 * ms, 20 * ms, 300 * ms} {
		r.up, r.down = ping/2, ping/2
		if tr := r.run(8 * time.Second); tr.worst > 5*ms || !tr.gentle() || (r.sync.Ping-ping).Abs() > 5*ms {
			t.Errorf("at %v: %+v with a ping of %v", ping, tr, r.sync.Ping)
		}
	}
}

func TestOnlyAnErrorAbove500msJumpsOrHolds(t *testing.T) {
	for shift, want := range map[time.Duration]string{480 * ms: "steers", -480 * ms: "steers", 520 * ms: "jumps", -520 * ms: "holds"} {
		r := newRig("steer", 1, 0)
		r.run(2 * time.Second)
		r.hubOffset = shift
		tr, got := r.run(10*time.Second), "misbehaves"
		switch {
		case tr.gentle():
			got = "steers"
		case tr.shortest == 0 && tr.longest == ms:
			got = "holds"
		case tr.shortest == ms && tr.longest == shift+ms:
			got = "jumps"
		}
		if got != want || tr.last.Abs() > ms {
			t.Errorf("after a shift of %v it %s: %+v", shift, got, tr)
		}
	}
}

func TestTheEstimateNeverRunsBackwardsOnAWretchedLink(t *testing.T) {
	for seed := range uint64(10) {
		r := newRig("steer", seed, 400*ms)
		r.up, r.down, r.lossPercent, r.drift = 500*ms, 500*ms, 40, 30_000
		if tr := r.run(20 * time.Second); !r.sync.Ready() || tr.shortest < 0 {
			t.Errorf("seed %d: %+v", seed, tr)
		}
	}
}

func TestAClockThatFirstMeetsAHitchStartsAgain(t *testing.T) {
	for _, hitch := range []time.Duration{300 * ms, time.Second, 6 * time.Second} {
		for _, spacing := range []time.Duration{0, 2 * ms} {
			r := newRig("steer", 1, 0)
			r.down = time.Hour
			r.run(hitch)
			// The held replies come at once, or one by one through a thin link.
			for i := range r.replies {
				r.replies[i].due = hitch + 100*ms + time.Duration(i)*spacing
			}
			r.down = r.up
			if tr := r.run(time.Second); !r.sync.Ready() || tr.last.Abs() > 5*ms || (r.sync.Ping-100*ms).Abs() > 5*ms {
				t.Errorf("a second after %v of hitch, %v apart: %+v with a ping of %v", hitch, spacing, tr, r.sync.Ping)
			}
		}
	}
}

func TestLossAndSilenceAreNoticed(t *testing.T) {
	r := newRig("steer", 1, 0)
	if r.run(5 * time.Second); r.sync.LossPerMille != 0 || r.sync.Silent(r.local()) {
		t.Errorf("a clean link loses %d per mille, silent: %v", r.sync.LossPerMille, r.sync.Silent(r.local()))
	}
	r.lossPercent = 100
	if r.run(300 * ms); !r.sync.Silent(r.local()) {
		t.Error("a dead link is not silent")
	}
	r.lossPercent = 0
	if r.run(300 * ms); r.sync.Silent(r.local()) {
		t.Error("still silent after it came back")
	}
	r.lossPercent = 30
	sum := 0
	for range 100 {
		r.run(time.Second)
		sum += r.sync.LossPerMille
	}
	if mean := sum / 100; mean < 250 || mean > 350 {
		t.Errorf("30%% loss reads as %d per mille", mean)
	}
}

func TestAReplyThatIsUnaskedRepeatedOrShortIsIgnored(t *testing.T) {
	r := newRig("snap", 1, 0) // Snapping would show any reply that it took.
	r.run(2 * time.Second)
	waiting := uint64(r.sync.sent - 1)
	moves := func(id uint64, cut int) bool {
		var w wire.Writer
		w.Bits(id)
		wire.Put(&w, netcode.Local(0).Add(time.Minute))
		r.sync.Receive(r.local(), &wire.Reader{Rest: w.Bytes[:len(w.Bytes)-cut]})
		return r.sync.Hub(r.local()).Sub(0) != r.now
	}
	if moves(waiting+1, 0) || moves(1<<63, 0) || moves(3, 0) || moves(waiting, 1) {
		t.Error("one was taken")
	}
	if !moves(waiting, 0) {
		t.Error("the sound reply was ignored too")
	}
}
