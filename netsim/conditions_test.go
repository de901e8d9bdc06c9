package netsim_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/netsim"
)

func near(got, want, share float64) bool { return math.Abs(got-want) <= share*want }

func TestEachDistributionDeliversItsSettings(t *testing.T) {
	for _, distribution := range []netsim.Distribution{netsim.Normal, netsim.Uniform, netsim.Pareto} {
		c := netsim.Conditions{Delay: 50 * ms, Jitter: 10 * ms, Distribution: distribution, Loss: 20 * netsim.Percent, Burst: 12 * ms}
		fates := probe(netsim.NewLink(c, uint64(distribution)), 100_000)
		mean, deviation, loss := measure(fates)
		outages := 0.0
		for n := 1; n < len(fates); n++ {
			if fates[n].Lost && !fates[n-1].Lost {
				outages++
			}
		}
		burst := loss * float64(len(fates)) / outages
		figures := fmt.Sprintf("distribution %d: mean %.2f ms, deviation %.2f ms, loss %.4f, burst %.2f ms", distribution, mean, deviation, loss, burst)
		if t.Log(figures); !near(mean, 50, 0.02) || !near(deviation, 10, 0.1) || !near(loss, 0.2, 0.1) || !near(burst, 12, 0.1) {
			t.Error("that is not what was set")
		}
	}
}

func TestEachDistributionHasItsShape(t *testing.T) {
	// The least, the median and the most, in deviations from the mean.
	for distribution, want := range map[netsim.Distribution][3]float64{netsim.Uniform: {-1.73, 0, 1.73}, netsim.Pareto: {-0.73, -0.31, 17.7}} {
		var offsets []float64
		for n, fate := range probe(netsim.NewLink(netsim.Conditions{Delay: 50 * ms, Jitter: 10 * ms, Distribution: distribution}, 1), 100_000) {
			offsets = append(offsets, float64(fate.Arrival-time.Duration(n+50)*ms)/float64(10*ms))
		}
		slices.Sort(offsets)
		for i, got := range []float64{offsets[0], offsets[len(offsets)/2], offsets[len(offsets)-1]} {
			if math.Abs(got-want[i]) > 0.03 {
				t.Errorf("distribution %d has %.2f for %.2f", distribution, got, want[i])
			}
		}
	}
}

func TestSendersAtAnyRateMeetTheSameOutages(t *testing.T) {
	c := netsim.Conditions{Delay: 30 * ms, Jitter: 5 * ms, Loss: 10 * netsim.Percent, Burst: 400 * ms}
	const quarters = 8000 // Of a second, which is when both senders have a packet.
	lostAt := func(rate int) (lost []bool) {
		link := netsim.NewLink(c, 5)
		for n := -rate * quarters / 8; n < rate*quarters/8; n++ {
			if fate := link.Send(netsim.Packet{Sent: time.Duration(n) * time.Second / time.Duration(rate)}); n%(rate/4) == 0 {
				lost = append(lost, fate.Lost)
			}
		}
		return lost
	}
	slow := lostAt(20)
	if !slices.Equal(slow, lostAt(128)) {
		t.Error("20 Hz and 128 Hz met different outages")
	}
	backwards, count := netsim.NewLink(c, 5), 0
	for i, lost := range slices.Backward(slow) {
		if backwards.Send(netsim.Packet{Sent: time.Duration(i-quarters/2) * time.Second / 4}).Lost != lost {
			t.Fatalf("quarter %d depends on the order of asking", i)
		} else if lost {
			count++
		}
	}
	if !near(float64(count), quarters/10, 0.2) {
		t.Errorf("%d of %d were lost", count, quarters)
	}
}

func TestOutagesKeepTheirLengthWhileTheLossChanges(t *testing.T) {
	link, outages, lost, before := netsim.NewLink(netsim.Conditions{}, 1), 0, 0, false
	for n := range 200_000 {
		link.Set(netsim.Conditions{Loss: 20*netsim.Percent + netsim.Share(n), Burst: 30 * ms})
		fate := link.Send(netsim.Packet{Sent: time.Duration(n) * ms})
		if fate.Lost {
			if lost++; !before {
				outages++
			}
		}
		before = fate.Lost
	}
	if !near(float64(lost), 60_000, 0.1) || !near(float64(lost)/float64(outages), 30, 0.1) {
		t.Errorf("%d were lost in %d outages", lost, outages)
	}
}

func TestOrderedPacketsNeverOvertake(t *testing.T) {
	c := rough
	c.Ordered, c.Duplicate = true, 10*netsim.Percent
	var latest time.Duration
	waited := 0
	for n, fate := range probe(netsim.NewLink(c, 1), 10_000) {
		if fate.Lost {
			continue
		}
		if fate.Arrival < latest || fate.Duplicated && fate.CopyArrival < fate.Arrival {
			t.Fatalf("packet %d overtook another: %+v", n, fate)
		} else if fate.Arrival == latest {
			waited++
		}
		latest = max(fate.Arrival, fate.CopyArrival)
	}
	if waited < 1000 {
		t.Errorf("only %d had to wait", waited)
	}
}

func TestDuplicatesHaveADelayOfTheirOwn(t *testing.T) {
	c := rough
	c.Duplicate = 5 * netsim.Percent
	copies, earlier := 0.0, 0.0
	for _, fate := range probe(netsim.NewLink(c, 1), 100_000) {
		if fate.Duplicated {
			if copies++; fate.Lost {
				t.Fatal("a lost packet was duplicated")
			} else if fate.CopyArrival < fate.Arrival {
				earlier++
			}
		}
	}
	if !near(copies, 0.05*80_000, 0.06) || !near(earlier, copies/2, 0.1) {
		t.Errorf("%v copies, of which %v came first", copies, earlier)
	}
}

func TestPacketsQueueForBandwidth(t *testing.T) {
	// With its headers a packet is 1000 bits, which take 10 ms.
	link := netsim.NewLink(netsim.Conditions{Delay: 5 * ms, Rate: 100_000, Queue: 20 * ms}, 1)
	var got []netsim.Delivery
	for _, sent := range []time.Duration{0, 0, 0, 0, 10 * ms, 100 * ms} {
		got = append(got, link.Send(netsim.Packet{Sent: sent, Size: 97}))
	}
	want := []netsim.Delivery{{Arrival: 15 * ms}, {Arrival: 25 * ms}, {Arrival: 35 * ms}, {Arrival: 45 * ms, Lost: true}, {Arrival: 45 * ms}, {Arrival: 115 * ms}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAFloodGetsTheRateAndNoMore(t *testing.T) {
	link, bits := netsim.NewLink(netsim.Conditions{Rate: 3_000_000}, 1), 0
	for n := range 100_000 {
		sent := time.Duration(n) * ms
		if fate := link.Send(netsim.Packet{Sent: sent, Size: 972}); !fate.Lost && fate.Arrival-sent > time.Second+3*ms {
			t.Fatalf("a packet waited %v", fate.Arrival-sent)
		} else if !fate.Lost && fate.Arrival <= 100*time.Second {
			bits += 8000
		}
	}
	if !near(float64(bits), 300e6, 0.0001) {
		t.Errorf("%d bits came in 100 s", bits)
	}
}

func everyKindOfLink(t testing.TB) map[string]netsim.Conditions {
	replay, _ := mustTrace(t, 200*ms, 30, 40, lost, 900, 35).Replay(0)
	return map[string]netsim.Conditions{
		"plain": rough,
		"trace": {Replay: replay},
		"everything": {
			Delay: 50 * ms, Jitter: 10 * ms, Distribution: netsim.Pareto, Ordered: true,
			Loss: 5 * netsim.Percent, Burst: 200 * ms, Duplicate: netsim.Percent, Rate: 1_000_000,
		},
	}
}

func TestSendAllocatesNothing(t *testing.T) {
	for name, c := range everyKindOfLink(t) {
		link, packet := netsim.NewLink(c, 1), netsim.Packet{Size: 100}
		if n := testing.AllocsPerRun(1000, func() { packet.Sent += 16 * ms; link.Send(packet) }); n != 0 {
			t.Errorf("%s: %v allocations", name, n)
		}
	}
}

func BenchmarkSend(b *testing.B) {
	for name, c := range everyKindOfLink(b) {
		b.Run(name, func(b *testing.B) {
			link, packet := netsim.NewLink(c, 1), netsim.Packet{Size: 100}
			b.ReportAllocs()
			for b.Loop() {
				packet.Sent += time.Second / 60
				link.Send(packet)
			}
		})
	}
}
