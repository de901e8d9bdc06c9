// Package survey measures what a link delivers, by sending probes through it on virtual time.
package survey

import (
	"math"
	"time"

	"github.com/synclab-dev/synclab/internal/histogram"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netsim"
)

// MaxProbes keeps a survey to a few seconds.
const MaxProbes = 10_000_000

// Plan is the traffic to measure with. [Run] fills in whatever is 0.
type Plan struct {
	Probes int
	Every  time.Duration
	// Size is a probe's payload in bytes.
	Size int
}

// Survey is what a link delivered. Up and Down are probed apart, and a round trip is a
// probe that is answered as it arrives.
type Survey struct {
	Link scenario.Link
	Seed uint64
	Plan
	Up, Down, RoundTrip Path
}

// Path is what happened to the probes on one way.
type Path struct {
	Sent, Lost int
	// Outages counts the runs of lost probes.
	Outages               int
	Duplicated, Overtaken int
	Delay                 histogram.Of[time.Duration]
	// Opening has the first probes, in the order sent, and Sample has delays from all over.
	Opening []Fate
	Sample  []time.Duration

	// squares is of the delays' distances from the first, which keeps the sum small.
	squares       float64
	first, latest time.Duration
	lostLast      bool
	stride        int
}

// Fate is one probe's.
type Fate struct {
	Delay time.Duration
	Lost  bool
}

// Run measures a link. The same arguments give the same survey. A trace with no stated
// start plays from its beginning, so that times are the recording's own.
func Run(link scenario.Link, plan Plan, seed uint64) *Survey {
	s := &Survey{Link: link, Seed: seed, Plan: plan.completed(link)}
	newLink := func(direction scenario.Direction) *netsim.Link {
		return netsim.NewLink(link.Conditions(direction), seed<<2|uint64(direction))
	}
	for _, path := range []*Path{&s.Up, &s.Down, &s.RoundTrip} {
		const sampled = 100_000
		path.Opening, path.stride = make([]Fate, 0, s.openingProbes(link)), max(s.Probes/sampled, 1)
	}
	up, down, back := newLink(scenario.Up), newLink(scenario.Down), newLink(scenario.Down)

	// Probes are answered in the order that they arrive, and counted in the order that they were sent.
	var arriving netsim.Queue[int]
	var waiting []echo
	answerUntil := func(now time.Duration) {
		for at, ok := arriving.Next(); ok && at <= now; at, ok = arriving.Next() {
			_, probe, _ := arriving.Pop()
			e := &waiting[probe-s.RoundTrip.Sent]
			answer := back.Send(netsim.Packet{Sent: at, Size: s.Size})
			answer.Duplicated = !answer.Lost && (answer.Duplicated || e.Duplicated)
			*e = echo{answer, true}
		}
		for ; len(waiting) > 0 && waiting[0].settled; waiting = waiting[1:] {
			s.RoundTrip.add(time.Duration(s.RoundTrip.Sent)*s.Every, waiting[0].Delivery)
		}
	}
	for probe := range s.Probes {
		packet := netsim.Packet{Sent: time.Duration(probe) * s.Every, Size: s.Size}
		answerUntil(packet.Sent)
		delivery := up.Send(packet)
		s.Up.add(packet.Sent, delivery)
		s.Down.add(packet.Sent, down.Send(packet))
		if waiting = append(waiting, echo{delivery, delivery.Lost}); !delivery.Lost {
			arriving.Push(delivery.Arrival, probe)
		}
	}
	answerUntil(math.MaxInt64)
	return s
}

type echo struct {
	netsim.Delivery
	settled bool
}

func (p *Path) add(sent time.Duration, delivery netsim.Delivery) {
	delay := delivery.Arrival - sent
	if len(p.Opening) < cap(p.Opening) {
		p.Opening = append(p.Opening, Fate{delay, delivery.Lost})
	}
	if delivery.Lost && !p.lostLast {
		p.Outages++
	}
	if p.Sent, p.lostLast = p.Sent+1, delivery.Lost; delivery.Lost {
		p.Lost++
		return
	}
	if p.Delay.N == 0 {
		p.first = delay
	}
	if p.Sent%p.stride == 0 {
		p.Sample = append(p.Sample, delay)
	}
	p.Delay.Add(delay)
	p.squares += float64(float64(delay-p.first) * float64(delay-p.first)) // The conversion forbids a fused multiply-add.
	if delivery.Duplicated {
		p.Duplicated++
	}
	if delivery.Arrival < p.latest {
		p.Overtaken++
	}
	p.latest = max(p.latest, delivery.Arrival)
}

// Deviation returns the standard deviation of the delay.
func (p *Path) Deviation() time.Duration {
	shift := float64(p.Delay.Mean() - p.first)
	return time.Duration(math.Sqrt(max(p.squares/float64(max(p.Delay.N, 1))-float64(shift*shift), 0)))
}

// Burst returns the mean length of an outage. It is 0 where packets are lost one by
// one, since a run of those says how often the probes were sent, and nothing of the link.
func (s *Survey) Burst(p *Path) time.Duration {
	lasts := func(direction scenario.Direction) bool {
		way := s.Link.Way(direction)
		return way.Burst > 0 || way.Trace.Recording != nil
	}
	if p.Outages == 0 || (p == &s.Down || !lasts(scenario.Up)) && (p == &s.Up || !lasts(scenario.Down)) {
		return 0
	}
	return time.Duration(p.Lost) * s.Every / time.Duration(p.Outages)
}
