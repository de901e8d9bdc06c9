package survey

import (
	"math"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/trace"
)

const ms = time.Millisecond

func measure(t *testing.T, text string, plan Plan) *Survey {
	t.Helper()
	link, err := scenario.ParseLink(scenario.Override{Value: text})
	if err != nil {
		t.Fatal(err)
	}
	return Run(link, plan, 1)
}

func within[N time.Duration | int](t *testing.T, what string, got, want N, share float64) {
	t.Helper()
	if math.Abs(float64(got-want)) > share*float64(want) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestEachDirectionAndTheirSum(t *testing.T) {
	s := measure(t, "{up: {delay: 20, jitter: 3, loss: 10}, down: {delay: 70, jitter: 4, loss: 20, duplicate: 5}}", Plan{})
	for name, c := range map[string]struct {
		path            *Path
		mean, deviation time.Duration
		lost, copies    int
	}{"up": {&s.Up, 20 * ms, 3 * ms, 10_000, 0}, "down": {&s.Down, 70 * ms, 4 * ms, 20_000, 4000}, "round trip": {&s.RoundTrip, 90 * ms, 5 * ms, 28_000, 3600}} {
		within(t, name+": sent", c.path.Sent, 100_000, 0)
		within(t, name+": mean", c.path.Delay.Mean(), c.mean, 0.005)
		within(t, name+": deviation", c.path.Deviation(), c.deviation, 0.02)
		within(t, name+": lost", c.path.Lost, c.lost, 0.04)
		within(t, name+": copies", c.path.Duplicated, c.copies, 0.06)
		within(t, name+": burst", s.Burst(c.path), 0, 0)
	}
}

func TestOutagesAreProbedFinelyAndForLongEnough(t *testing.T) {
	for _, burst := range []time.Duration{5 * ms, 2000 * ms} {
		s := measure(t, "{ping: 40, up: {loss: 15, burst: "+burst.String()+"}}", Plan{})
		within(t, "lost", s.Up.Lost, s.Probes*15/100, 0.07)
		within(t, "burst up", s.Burst(&s.Up), burst, 0.07)
		within(t, "burst of the round trip", s.Burst(&s.RoundTrip), s.Burst(&s.Up), 0)
		within(t, "burst down", s.Burst(&s.Down), 0, 0)
	}
}

func TestOnlyAStatedPaceFillsTheQueue(t *testing.T) {
	const link = "{rate: 50kbit, queue: 200}"
	within(t, "lost", measure(t, link, Plan{}).RoundTrip.Lost, 0, 0)
	flooded := measure(t, link, Plan{Every: 10 * ms, Size: 97, Probes: 10_000})
	within(t, "lost", flooded.RoundTrip.Lost, 5000, 0.01)
	within(t, "longest", flooded.Up.Delay.Max, 220*ms, 0)
}

func TestATraceComesBackAsItWasRecorded(t *testing.T) {
	r, err := trace.Parse("a", []byte("t (s),rtt\n0,30\n1,\n2,\n3,30\n4,1530\n5,530\n6,30\n7,30\n"), trace.Options{})
	if err != nil {
		t.Fatal(err)
	}
	s := measure(t, "{trace: {probes: "+r.Pack()+"}}", Plan{})
	within(t, "mean", s.RoundTrip.Delay.Mean(), r.Mean, 0.005)
	within(t, "longest", s.RoundTrip.Delay.Max, 1530*ms, 0)
	within(t, "lost", s.RoundTrip.Lost, s.Probes/4, 0.005)
	within(t, "lost on the way up", s.Up.Lost, s.Probes/8, 0.005)
	within(t, "outage", s.Burst(&s.RoundTrip), 2000*ms, 0.005)
}
