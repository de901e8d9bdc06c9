package quicsim

import (
	"slices"
	"time"
)

const (
	packetThreshold = 3
	maxProbeTimeout = time.Minute
	// With maxTracked packets unaccounted for, only acknowledgements and probes are sent.
	maxTracked = 20_000
	// maxDoubted is how many lost packets are remembered, in case they were only late.
	maxDoubted = 64
)

// sentPacket is one that is neither acknowledged nor given up.
type sentPacket struct {
	// order counts packets, where number also skips one before each pair of probes.
	number, order int64
	at            time.Duration
	// inFlight is its size, or 0 if it asks for no acknowledgement.
	inFlight int
	stream   []span
	// reported is the end of the acknowledgement that it carried.
	reported int64
}

// recovery detects loss, as in section 6 of RFC 9002.
type recovery struct {
	rtt rtt
	// The window follows the acknowledgements in any case, but holds packets back only if it is enforced.
	window   window
	pacer    pacer
	enforced bool

	number, order int64
	sent, doubted []sentPacket
	// probedFor are the latest packets that were given up to make way for probes.
	probedFor []sentPacket
	// untimed counts the answers to those since the last round trip was taken.
	untimed  int
	inFlight int
	// newestAcked is the order of the newest packet that was acknowledged.
	newestAcked           int64
	lossAt, lastEliciting time.Duration
	// timeouts counts the probe timeouts in a row, and probes the packets that are still owed for the last.
	timeouts, probes int

	// Once a lost packet turns up, only time declares loss. A packet may be eighths of a round trip late, which
	// doubles when one numbered from relaxFrom was later still.
	reorders  bool
	eighths   time.Duration
	relaxFrom int64

	acked []sentPacket // It only keeps its memory.
}

func newRecovery(congestion bool) recovery {
	return recovery{
		rtt: rtt{latest: initialRTT, smoothed: initialRTT}, window: newWindow(), enforced: congestion,
		newestAcked: -1, lossAt: Never, eighths: 1,
	}
}

// sendAt returns the earliest that data may leave, or Never if that takes an acknowledgement.
func (r *recovery) sendAt() time.Duration {
	switch {
	case len(r.sent) >= maxTracked || r.enforced && r.inFlight >= r.window.size:
		return Never
	case r.enforced:
		return r.pacer.readyAt(r.window.pace(&r.rtt))
	}
	return -Never
}

func (r *recovery) onSent(now time.Duration, p *Packet) {
	sent := sentPacket{number: r.number, order: r.order, at: now, stream: p.stream, reported: p.ack.ranges.end()}
	p.number, r.number, r.order = r.number, r.number+1, r.order+1
	r.pacer.spend(now, p.Size, r.window.pace(&r.rtt))
	if len(r.sent) >= maxTracked && r.probes == 0 {
		return // It has no data, so nothing depends on its fate.
	}
	if p.ackEliciting {
		sent.inFlight, r.inFlight, r.lastEliciting = p.Size, r.inFlight+p.Size, now
		r.probes, r.window.largestSent = max(r.probes-1, 0), p.number
	}
	r.sent = append(r.sent, sent)
}

// onAck returns the packet number below which the other end is now known to have had this end's acknowledgements.
func (r *recovery) onAck(now time.Duration, ack ackFrame, stream *sendStream) (reported int64) {
	before, delay := r.inFlight, min(ack.delay, maxAckDelay)
	r.acked = r.acked[:0]
	r.sent = slices.DeleteFunc(r.sent, func(p sentPacket) bool {
		acked := ack.ranges.has(p.number)
		if acked {
			r.acked, r.inFlight = append(r.acked, p), r.inFlight-p.inFlight
		}
		return acked
	})
	if len(r.acked) > 0 {
		newest := r.acked[len(r.acked)-1]
		if newest.number == ack.ranges.end()-1 && newest.order > r.newestAcked && r.inFlight < before {
			r.rtt.add(now-newest.at, delay)
			r.window.onSample(&r.rtt)
			r.untimed = 0
		}
		r.newestAcked, r.timeouts, r.probes = max(r.newestAcked, newest.order), 0, 0
	}
	r.timeProbedFor(now, ack, delay)
	spurious := r.findSpurious(now, ack, delay)
	r.detectLoss(now, stream)
	for _, number := range spurious {
		r.window.onSpuriousLoss(number)
	}
	for _, p := range r.acked {
		if reported = max(reported, p.reported); p.inFlight > 0 {
			r.window.onAcked(p.number, p.inFlight, before)
		}
		for _, data := range p.stream {
			stream.acked.add(data)
		}
	}
	return reported
}

// timeProbedFor takes a round trip from a packet that was given up far too soon, or after many others. quic-go takes none.
// But once the round trip has outgrown the timeout, every packet may be given up before its answer, and it would never learn.
func (r *recovery) timeProbedFor(now time.Duration, ack ackFrame, delay time.Duration) {
	const farTooSoon, many = 4, 16
	r.probedFor = slices.DeleteFunc(r.probedFor, func(p sentPacket) bool {
		if p.number != ack.ranges.end()-1 {
			return p.number < ack.ranges.end()
		}
		if r.untimed++; r.untimed >= many || now-p.at > farTooSoon*(r.rtt.probeTimeout()+maxAckDelay) {
			// The doubling stood in for this sample. Both together would keep the end silent for a minute.
			r.rtt.add(now-p.at, delay)
			r.timeouts, r.untimed = 0, 0
		}
		return true
	})
}

// findSpurious returns the packets that were taken for lost and have now been acknowledged.
func (r *recovery) findSpurious(now time.Duration, ack ackFrame, delay time.Duration) (spurious []int64) {
	r.doubted = slices.DeleteFunc(r.doubted, func(p sentPacket) bool {
		if !ack.ranges.has(p.number) {
			return p.at < now-3*r.rtt.probeTimeout()
		}
		spurious, r.reorders = append(spurious, p.number), true
		if p.number >= r.relaxFrom && now-delay-p.at > r.lossDelay() && r.eighths < 8 {
			r.eighths, r.relaxFrom = 2*r.eighths, r.number
		}
		return true
	})
	return spurious
}

func (r *recovery) lossDelay() time.Duration {
	return max(max(r.rtt.latest, r.rtt.smoothed)*(8+r.eighths)/8, granularity)
}

func (r *recovery) detectLoss(now time.Duration, stream *sendStream) {
	for r.lossAt = Never; len(r.sent) > 0 && r.sent[0].order < r.newestAcked; {
		p := r.sent[0]
		if at := p.at + r.lossDelay(); at > now && (r.reorders || r.newestAcked-p.order < packetThreshold) {
			r.lossAt = at
			return
		}
		if r.abandon(0, stream); p.inFlight > 0 {
			r.doubted = append(r.doubted[max(len(r.doubted)+1-maxDoubted, 0):], p)
			r.window.onLost(p.number)
		}
	}
}

// abandon gives a packet up, and queues its part of the stream again.
func (r *recovery) abandon(i int, stream *sendStream) {
	r.inFlight, stream.lost = r.inFlight-r.sent[i].inFlight, append(stream.lost, r.sent[i].stream...)
	copy(r.sent[1:], r.sent[:i])
	r.sent = r.sent[1:]
}

// abandonOldest makes way for a probe, without shrinking the window. It returns false if nothing is in flight.
func (r *recovery) abandonOldest(stream *sendStream) bool {
	oldest := slices.IndexFunc(r.sent, func(p sentPacket) bool { return p.inFlight > 0 })
	if oldest >= 0 {
		r.probedFor = append(r.probedFor[max(len(r.probedFor)+1-maxDoubted, 0):], r.sent[oldest])
		r.abandon(oldest, stream)
	}
	return oldest >= 0
}

func (r *recovery) deadline() time.Duration {
	if r.lossAt != Never || r.inFlight == 0 {
		return r.lossAt
	}
	timeout := r.rtt.probeTimeout()
	if r.rtt.measured {
		timeout += maxAckDelay
	}
	for i := 0; i < r.timeouts && timeout < maxProbeTimeout; i++ {
		timeout *= 2
	}
	return r.lastEliciting + min(timeout, maxProbeTimeout)
}

// expire acts on the timer, if that is due.
func (r *recovery) expire(now time.Duration, stream *sendStream) {
	if r.lossAt <= now {
		r.detectLoss(now, stream)
	}
	if r.probes == 0 && r.deadline() <= now {
		// The gap in the numbers makes the other end acknowledge at once.
		r.timeouts, r.probes, r.number = r.timeouts+1, 2, r.number+1
	}
}
