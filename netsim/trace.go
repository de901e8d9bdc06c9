package netsim

import (
	"errors"
	"fmt"
	"sort"
	"time"
)

// Probe is one measurement of a real link, such as a line of ping's output.
type Probe struct {
	// Span is the time until the next probe was sent. This one speaks for all of it.
	Span      time.Duration
	RoundTrip time.Duration
	Lost      bool
}

// Trace is a recording of round trips, shared out between two directions so that a
// packet and its immediate answer together meet what the recording met.
//
// Each direction takes half of an ordinary round trip. A spike, or a run of lost probes,
// falls whole on one direction. The next falls on the other, and on the next lap they
// change places. A Trace never changes, so links may share one.
type Trace struct {
	slots  []slot
	length time.Duration
	// lag is half the median round trip. The way down runs that far behind the way up,
	// so that an answer meets the same probe as its question did.
	lag time.Duration
}

// slot is the time for which one probe speaks.
type slot struct {
	start, roundTrip time.Duration
	kind             slotKind
	// side bears a spike or an outage on even laps.
	side direction
}

type slotKind uint8

const (
	calm slotKind = iota
	spike
	outage
)

type direction uint8

const (
	up direction = iota
	down
)

// NewTrace prepares probes, in the order that they were sent, for replay.
func NewTrace(probes []Probe) (*Trace, error) {
	const longest = 20 * 365 * 24 * time.Hour // Far from where sums of times overflow.
	t := &Trace{slots: make([]slot, len(probes))}
	var answered []time.Duration
	for i, probe := range probes {
		if probe.Span <= 0 || probe.Span > longest-t.length || probe.RoundTrip < 0 || probe.RoundTrip > longest {
			return nil, fmt.Errorf("probe %d has a span of %v and a round trip of %v, which cannot be replayed", i+1, probe.Span, probe.RoundTrip)
		}
		t.slots[i] = slot{start: t.length, kind: outage}
		t.length += probe.Span
		if !probe.Lost {
			t.slots[i].kind, t.slots[i].roundTrip = calm, probe.RoundTrip
			answered = append(answered, probe.RoundTrip)
		}
	}
	if len(answered) == 0 {
		return nil, errors.New("no probe was answered, so there is no delay to replay")
	}
	t.lag = halve(median(answered))
	t.findSpikes(probes)
	t.takeSides(probes)
	return t, nil
}

// Replay is one direction of a [Trace], played in a loop. The zero value adds nothing.
type Replay struct {
	trace     *Trace
	offset    time.Duration
	direction direction
}

// Replay returns the two directions of one link, for which time 0 is that far into the recording.
func (t *Trace) Replay(offset time.Duration) (outward, back Replay) {
	return Replay{t, offset, up}, Replay{t, offset - t.lag, down}
}

// at returns the fate of a packet. The hint is the caller's guess at its slot, and is corrected.
func (r Replay) at(sent time.Duration, hint *int) (delay time.Duration, lost bool) {
	lap, into := floorDivide(sent+r.offset, r.trace.length)
	*hint = r.trace.find(into, *hint)
	s := &r.trace.slots[*hint]
	switch bears := s.side^direction(lap&1) == r.direction; {
	case s.kind == spike && bears:
		return s.roundTrip - r.trace.lag, false
	case s.kind != calm:
		return r.trace.lag, bears
	case r.direction == up:
		return halve(s.roundTrip), false
	}
	return s.roundTrip - halve(s.roundTrip), false
}

// find returns the slot of a time within the first lap.
func (t *Trace) find(at time.Duration, hint int) int {
	for i := hint; i < min(hint+2, len(t.slots)); i++ {
		if t.slots[i].start <= at && (i+1 == len(t.slots) || at < t.slots[i+1].start) {
			return i
		}
	}
	return sort.Search(len(t.slots), func(i int) bool { return t.slots[i].start > at }) - 1
}
