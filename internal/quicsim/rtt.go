package quicsim

import "time"

const (
	initialRTT  = 100 * time.Millisecond
	granularity = time.Millisecond
)

// rtt estimates the round trip, as in section 5 of RFC 9002.
type rtt struct {
	latest, smoothed, deviation, least time.Duration
	measured                           bool
}

func (r *rtt) add(sample, ackDelay time.Duration) {
	sample = max(sample, time.Microsecond)
	if !r.measured || sample < r.least {
		r.least = sample
	}
	if sample-r.least >= ackDelay {
		sample -= ackDelay
	}
	if r.latest = sample; !r.measured {
		r.smoothed, r.deviation, r.measured = sample, sample/2, true
		return
	}
	r.deviation = (3*r.deviation + (r.smoothed - sample).Abs()) / 4
	r.smoothed = (7*r.smoothed + sample) / 8
}

// probeTimeout leaves out the other end's delay in acknowledging.
func (r *rtt) probeTimeout() time.Duration {
	if !r.measured {
		return 2 * initialRTT
	}
	return r.smoothed + max(4*r.deviation, granularity)
}
