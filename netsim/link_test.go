package netsim_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/netsim"
)

const ms = time.Millisecond

var rough = netsim.Conditions{Delay: 50 * ms, Jitter: 10 * ms, Loss: 20 * netsim.Percent}

// probe sends packet n at n milliseconds.
func probe(link *netsim.Link, packets int) []netsim.Delivery {
	fates := make([]netsim.Delivery, packets)
	for n := range fates {
		fates[n] = link.Send(netsim.Packet{Sent: time.Duration(n) * ms})
	}
	return fates
}

// measure returns the mean and deviation of the delay in milliseconds, and the share lost.
func measure(fates []netsim.Delivery) (mean, deviation, loss float64) {
	var squares float64
	for n, fate := range fates {
		delay := float64(fate.Arrival)/float64(ms) - float64(n)
		mean, squares = mean+delay, squares+delay*delay
		if fate.Lost {
			loss++
		}
	}
	count := float64(len(fates))
	mean /= count
	return mean, math.Sqrt(max(squares/count-mean*mean, 0)), loss / count
}

func TestALinkDeliversWhatItIsSetTo(t *testing.T) {
	const packets = 100_000
	for _, c := range []netsim.Conditions{
		{}, {Delay: 40 * ms}, {Loss: 100 * netsim.Percent}, rough,
		{Delay: 2 * ms, Jitter: ms / 10, Loss: netsim.Percent / 10},
		{Delay: 5 * time.Second, Jitter: time.Second},
	} {
		mean, deviation, loss := measure(probe(netsim.NewLink(c, 1), packets))
		delay, jitter, share := c.Delay.Seconds()*1000, c.Jitter.Seconds()*1000, float64(c.Loss)/float64(100*netsim.Percent)
		// Four standard errors, which is exact where there is no chance.
		slack := 4 / math.Sqrt(packets)
		if math.Abs(mean-delay) > slack*jitter || math.Abs(deviation-jitter) > slack*jitter ||
			math.Abs(loss-share) > slack*math.Sqrt(share*(1-share)) {
			t.Errorf("%+v gave delay %.3f ms, jitter %.3f ms and loss %.4f", c, mean, deviation, loss)
		}
	}
}

func TestJitterIsBellShapedAndReordersPackets(t *testing.T) {
	fates := probe(netsim.NewLink(rough, 1), 100_000)
	withinOne, overtaken := 0, 0
	for n, fate := range fates {
		if (fate.Arrival - time.Duration(n)*ms - rough.Delay).Abs() <= rough.Jitter {
			withinOne++
		}
		if n > 0 && fate.Arrival < fates[n-1].Arrival {
			overtaken++
		}
	}
	if withinOne < 67_000 || withinOne > 69_500 || overtaken == 0 {
		t.Errorf("%d were within one deviation, and %d were overtaken", withinOne, overtaken)
	}
}

func TestNoPacketArrivesBeforeItWasSent(t *testing.T) {
	instant := 0
	for n, fate := range probe(netsim.NewLink(netsim.Conditions{Jitter: 10 * ms}, 1), 1000) {
		if sent := time.Duration(n) * ms; fate.Arrival < sent {
			t.Fatalf("sent at %v, and came at %v", sent, fate.Arrival)
		} else if fate.Arrival == sent {
			instant++
		}
	}
	if instant < 440 || instant > 560 {
		t.Errorf("%d of 1000 delays were cut to zero, want about half", instant)
	}
}

func TestSetAppliesFromTheNextPacket(t *testing.T) {
	link := netsim.NewLink(netsim.Conditions{Delay: 10 * ms}, 1)
	got := []netsim.Delivery{link.Send(netsim.Packet{})}
	link.Set(netsim.Conditions{Delay: 30 * ms, Loss: 100 * netsim.Percent})
	got = append(got, link.Send(netsim.Packet{Sent: ms}))
	link.Set(netsim.Conditions{})
	got = append(got, link.Send(netsim.Packet{Sent: 2 * ms}))
	if want := []netsim.Delivery{{Arrival: 10 * ms}, {Arrival: 31 * ms, Lost: true}, {Arrival: 2 * ms}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTheSeedDecidesEveryFate(t *testing.T) {
	fates := probe(netsim.NewLink(rough, 7), 100)
	if !slices.Equal(fates, probe(netsim.NewLink(rough, 7), 100)) {
		t.Error("one seed gave two runs")
	}
	if slices.Equal(fates, probe(netsim.NewLink(rough, 8), 100)) {
		t.Error("two seeds gave one run")
	}
}

func TestNeighbouringSeedsDifferFromTheFirstPacket(t *testing.T) {
	var firsts []netsim.Delivery
	for seed := range 10_000 {
		firsts = append(firsts, netsim.NewLink(rough, uint64(seed)).Send(netsim.Packet{Sent: time.Duration(seed) * ms}))
	}
	if mean, deviation, loss := measure(firsts); math.Abs(mean-50) > 0.4 || math.Abs(deviation-10) > 0.4 || math.Abs(loss-0.2) > 0.016 {
		t.Errorf("first packets had delay %.2f ms, jitter %.2f ms and loss %.3f", mean, deviation, loss)
	}
}
