package clock

import (
	"testing"
	"time"

	"github.com/synclab-dev/synclab/netcode"
)

func TestAPathMeasuresTheRoundTripAndTheOneWayDeviation(t *testing.T) {
	for _, jitter := range []time.Duration{4 * ms, 15 * ms} {
		r := newRig("steer", 1, jitter)
		var ping, deviation time.Duration
		const readings = 60
		for range readings {
			r.run(time.Second)
			ping, deviation = ping+r.sync.Ping/readings, deviation+r.sync.Jitter/readings
		}
		if (ping-100*ms).Abs() > 3*ms || (deviation-jitter).Abs() > jitter/10 {
			t.Errorf("100 ms with a deviation of %v reads as %v and %v", jitter, ping, deviation)
		}
	}
}

func TestOneHitchDoesNotMoveThePing(t *testing.T) {
	var (
		path Path
		now  netcode.Local
	)
	add := func(after, trip time.Duration) {
		now = now.Add(after)
		path.Add(now, trip)
	}
	for range 40 {
		add(100*ms, 80*ms)
	}
	add(2*time.Second, 2*time.Second)
	for held := 1900 * ms; held > 300*ms; held -= 100 * ms {
		add(ms, held)
	}
	if add(100*ms, 80*ms); path.Ping != 80*ms || path.Jitter > ms {
		t.Errorf("the path is now %v with a deviation of %v", path.Ping, path.Jitter)
	}
}
