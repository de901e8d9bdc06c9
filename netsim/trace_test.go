package netsim_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/netsim"
)

const lost = -1

func mustTrace(t testing.TB, span time.Duration, roundTrips ...int) *netsim.Trace {
	t.Helper()
	var probes []netsim.Probe
	for _, roundTrip := range roundTrips {
		probes = append(probes, netsim.Probe{Span: span, RoundTrip: time.Duration(max(roundTrip, 0)) * ms, Lost: roundTrip == lost})
	}
	trace, err := netsim.NewTrace(probes)
	if err != nil {
		t.Fatal(err)
	}
	return trace
}

// echo returns a function that pings through a trace, and gives whole milliseconds or lost.
func echo(trace *netsim.Trace, offset time.Duration) func(time.Duration) int {
	outward, back := trace.Replay(offset)
	up, down := netsim.NewLink(netsim.Conditions{Replay: outward}, 1), netsim.NewLink(netsim.Conditions{Replay: back}, 2)
	return func(sent time.Duration) int {
		there := up.Send(netsim.Packet{Sent: sent})
		answer := down.Send(netsim.Packet{Sent: there.Arrival})
		if there.Lost || answer.Lost {
			return lost
		}
		return int((answer.Arrival - sent) / ms)
	}
}

// A stall that drains, a lone loss, and a spike that ends in an outage.
var troubled = []int{30, 30, 1030, 830, 630, 430, 230, 30, 30, 30, lost, 30, 30, 700, lost, lost, lost, lost, 30, 30, 30, 30, 30}

func TestAnEchoMeetsWhatTheRecordingMet(t *testing.T) {
	const span = 200 * ms
	for _, skipped := range []int{0, 7, 31} {
		ping := echo(mustTrace(t, span, troubled...), time.Duration(skipped)*span)
		for n := -2 * len(troubled); n < 2*len(troubled); n++ {
			want := troubled[(n+skipped+2*len(troubled))%len(troubled)]
			for _, into := range []time.Duration{0, span / 2, span - time.Microsecond} {
				if got := ping(time.Duration(n)*span + into); got != want {
					t.Fatalf("%d probes in, probe %d took %d ms, want %d", skipped, n, got, want)
				}
			}
		}
	}
}

func TestTwoLapsTreatBothDirectionsAlike(t *testing.T) {
	outward, back := mustTrace(t, 200*ms, troubled...).Replay(0)
	var sums [2][2]float64
	for i, replay := range []netsim.Replay{outward, back} {
		sums[i][0], _, sums[i][1] = measure(probe(netsim.NewLink(netsim.Conditions{Replay: replay}, 1), 400*len(troubled)))
	}
	if sums[0] != sums[1] || !near(sums[0][1], 2.5/float64(len(troubled)), 0.001) {
		t.Errorf("mean and loss were %v up and %v down", sums[0], sums[1])
	}
}

func TestAHighLevelIsHalvedAndIsNoSpike(t *testing.T) {
	outward, _ := mustTrace(t, 100*ms, slices.Concat(slices.Repeat([]int{20}, 60), slices.Repeat([]int{400}, 40))...).Replay(0)
	if got := netsim.NewLink(netsim.Conditions{Replay: outward}, 1).Send(netsim.Packet{Sent: 7 * time.Second}); got.Arrival != 7200*ms {
		t.Errorf("got %+v", got)
	}
}

func TestADenseNoisyRecordingKeepsItsMeanAndLoss(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var roundTrips []int
	var want, got [2]float64
	add := func(sums *[2]float64, roundTrip int) {
		if roundTrip != lost {
			sums[0], sums[1] = sums[0]+float64(roundTrip), sums[1]+1
		}
	}
	for range 20_000 {
		roundTrip := 60 + int(40*random.ExpFloat64())
		if random.IntN(20) == 0 {
			roundTrip = lost
		}
		roundTrips = append(roundTrips, roundTrip)
		add(&want, roundTrip)
	}
	ping := echo(mustTrace(t, 10*ms, roundTrips...), 0)
	const samples = 10
	for n := range samples * len(roundTrips) {
		add(&got, ping(time.Duration(n)*2*ms))
	}
	mean, loss := got[0]/got[1], 1-got[1]/samples/20_000
	if !near(mean, want[0]/want[1], 0.02) || !near(loss, 1-want[1]/20_000, 0.1) {
		t.Errorf("got a mean of %.1f ms for %.1f, and a loss of %.4f for %.4f", mean, want[0]/want[1], loss, 1-want[1]/20_000)
	}
}

func TestProbesThatCannotBeReplayedAreRefused(t *testing.T) {
	for name, probes := range map[string][]netsim.Probe{
		"none": nil, "all lost": {{Span: ms, Lost: true}}, "no span": {{RoundTrip: ms}},
		"negative": {{Span: ms, RoundTrip: -ms}}, "endless": {{Span: 1 << 62}, {Span: 1 << 62}},
	} {
		if _, err := netsim.NewTrace(probes); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
