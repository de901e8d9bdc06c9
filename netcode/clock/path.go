package clock

import (
	"time"

	"github.com/synclab-dev/synclab/netcode"
)

const (
	// A round trip this much over the usual is a spike.
	spike = 200 * time.Millisecond
	// Spikes that arrive this close together were held up by one hitch.
	burst = 50 * time.Millisecond
	// When most round trips change by this much more than jitter explains, it is believed at once.
	newRoute = 50 * time.Millisecond

	pingMemory, jitterMemory = 8, 32
	// An estimate starts again only while it is young, and only so often, as wild jitter looks like one hitch after another.
	youngSamples, mostRestarts = jitterMemory, 2
)

// Path estimates a link from round trips. The zero value knows nothing.
type Path struct {
	// Ping is the usual round trip. A single spike does not move it.
	Ping time.Duration
	// Jitter is the deviation of a one-way delay.
	Jitter time.Duration

	samples int
	recent  [5]time.Duration
	// last is the newest of those, which ended at lastAt.
	last   time.Duration
	lastAt netcode.Local
	// While hitched, every round trip so far began before a hitch ended, and the next replaces them.
	hitched  bool
	hitchEnd netcode.Local
	restarts int
}

// Add takes a round trip that ended now.
func (p *Path) Add(now netcode.Local, trip time.Duration) {
	if p.beganInHitch(now, trip) {
		p.hitched, p.hitchEnd, p.restarts = true, now, p.restarts+1
	}
	if p.samples == 0 || p.hitched {
		*p = Path{Ping: trip, hitched: p.hitched && now.Add(-trip) < p.hitchEnd, hitchEnd: p.hitchEnd, restarts: p.restarts}
		for i := range p.recent {
			p.recent[i] = trip
		}
	} else {
		if now == p.lastAt || trip > p.Ping+spike+4*p.Jitter && now.Sub(p.lastAt) < burst {
			return
		}
		// Successive round trips differ by four one-way delays, whose mean size is 1.6
		// deviations. Unlike the spread about the mean, that ignores a ping on the move.
		step := max(trip-p.last, p.last-trip) * 10 >> 4
		if p.samples > len(p.recent) {
			step = min(step, 4*p.Jitter+4*time.Millisecond)
		} else {
			step = min(step, spike/2) // The first samples may be those of a hitch.
		}
		p.Jitter += (step - p.Jitter) / time.Duration(min(p.samples, jitterMemory))
	}
	p.recent[uint(p.samples)%uint(len(p.recent))], p.last, p.lastAt = trip, trip, now
	p.samples++
	change := median(&p.recent) - p.Ping
	if max(change, -change) < newRoute+4*p.Jitter {
		change /= time.Duration(min(p.samples, pingMemory))
	}
	p.Ping += change
}

// beganInHitch reports whether a round trip shows that the first few met a hitch, which only ever
// lengthens them: it is much quicker, or it was released together with the first.
func (p *Path) beganInHitch(now netcode.Local, trip time.Duration) bool {
	if p.samples == 0 || p.samples > youngSamples || p.hitched || p.restarts == mostRestarts {
		return false
	}
	return trip < p.Ping-spike-2*p.Jitter || p.samples == 1 && now == p.lastAt && trip < p.Ping
}

// median drops the lowest and highest of the first four, and takes the middle of what is left.
func median(of *[5]time.Duration) time.Duration {
	a, b := max(min(of[0], of[1]), min(of[2], of[3])), min(max(of[0], of[1]), max(of[2], of[3]))
	return max(min(a, b), min(max(a, b), of[4]))
}
