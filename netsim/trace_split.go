package netsim

import (
	"slices"
	"time"
)

// findSpikes marks the round trips that cannot be halved. Halves add up only if the answer
// meets the same conditions as the question, and by the time that half of a 2 s delay
// has passed, so has half of what caused it. Where probes are close together, a dip counts too.
func (t *Trace) findSpikes(probes []Probe) {
	for i, probe := range probes {
		late := halve(probe.RoundTrip) - t.lag
		if probe.Lost || -probe.Span/4 <= late && late <= probe.Span/16 || probe.RoundTrip < t.lag {
			continue
		}
		alike := func(at time.Duration) bool {
			_, into := floorDivide(at, t.length)
			other := probes[t.find(into, i)]
			return !other.Lost && (other.RoundTrip-probe.RoundTrip).Abs() <= probe.RoundTrip/4
		}
		if answered := t.slots[i].start + late; !alike(answered) || !alike(answered+probe.Span-1) {
			t.slots[i].kind = spike
		}
	}
}

// takeSides gives each spell of trouble to one direction, and the next to the other. A
// spell lasts until its last packet is out, so that no round trip is troubled twice.
func (t *Trace) takeSides(probes []Probe) {
	side, clears := down, time.Duration(-1)
	for i, probe := range probes {
		s := &t.slots[i]
		if s.kind == calm {
			continue
		}
		if s.start > clears {
			side ^= 1
		}
		s.side, clears = side, max(clears, s.start+probe.Span+max(s.roundTrip-2*t.lag, 0))
	}
}

func halve(roundTrip time.Duration) time.Duration { return (roundTrip / 2).Truncate(time.Microsecond) }

func median(times []time.Duration) time.Duration {
	slices.Sort(times)
	return times[len(times)/2]
}
