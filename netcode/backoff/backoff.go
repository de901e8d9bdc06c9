// Package backoff slows a sender whose acknowledgements lag.
//
// A packet repeats all that is not acknowledged, so packets grow with the round trip. On
// a thin link that feeds itself: a queue makes larger packets, which make a longer queue.
// So a sender whose round trip is overdue keeps to a half, and then a quarter, of the bytes
// a second that it used to send, until the queue has drained. If sending less does not
// shorten the round trip, the route has changed, and the sender goes back to full rate.
//
// Round trips are timed as with QUIC's spin bit. Each end numbers its rounds, and starts
// the next when the other echoes the number. Both numbers ride in the spare bits of
// every packet's first byte, so they cost nothing and outlast any loss.
package backoff

import (
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netcode/clock"
	"github.com/synclab-dev/synclab/netcode/wire"
)

const (
	// A round is overdue this much, and lostPackets intervals, after the base round trip.
	slack, lostPackets = 200 * time.Millisecond, 3
	// leanPacket, once an interval, is taken for the usual rate until rounds have shown it.
	leanPacket = headerBytes + 20
	// verdictRound is the first round whose packets queue behind none sent at full rate.
	verdictRound = 3
	// rateMemory is how much time the usual rate is taken over.
	rateMemory = 2 * time.Second
	// credit is how far ahead of the allowance a new command may go.
	credit = 100 * time.Millisecond

	headerBytes        = 28
	spinBits, spinMask = 2, 1<<spinBits - 1
)

// Limiter is one end of a link. Every packet that grows with the round trip goes
// through Send, and every such packet from the other end through Receive.
type Limiter struct {
	on bool
	// interval is the usual time between packets, and longestGap stays well within the timeout.
	interval, longestGap time.Duration

	// spin numbers this end's round, and echo is the other end's, which is owed until it has been sent back.
	spin, echo byte
	owed       bool
	// The round has sent bytes, the first of them at since. The one before ended at endedAt, after lastTrip.
	bytes          int64
	since, endedAt netcode.Local
	lastTrip       time.Duration

	path clock.Path
	// base is the round trip with no queue, once timed is set.
	base  time.Duration
	timed bool
	// Recent rounds that met no queue sent usualBytes in usualTime.
	usualBytes int64
	usualTime  time.Duration

	// lagging counts the rounds since one was overdue, that one included.
	lagging int
	// next is when a sender that is paced may send.
	next netcode.Local
}

// New returns a limiter for an end that sends so many packets in each interval, and hears at least one.
func New(settings game.Values, interval time.Duration, packets int) Limiter {
	return Limiter{
		on: settings.Get(netcode.BackOff).On, spin: 1, next: -game.MaxTime,
		usualBytes: int64(packets) * leanPacket, usualTime: interval,
		interval: interval, longestGap: min(settings.Get(netcode.Timeout).Time/4, 500*time.Millisecond),
	}
}

// Allows reports whether a packet may go now. An urgent one has a new command in it.
func (l *Limiter) Allows(now netcode.Local, urgent bool) bool {
	if l.lagging == 0 && l.timed && l.bytes > 0 && now.Sub(l.since) > l.base+l.margin() {
		l.lagging, l.next = 1, now
	}
	// An echo never waits, or each end would take the other's pauses for a queue.
	return !l.paced() || l.owed || now >= l.next || urgent && l.next.Sub(now) <= credit
}

// paced includes the first round, whose packets may hold the whole world. A queue
// that they made would pass for the base round trip.
func (l *Limiter) paced() bool { return l.on && (l.lagging > 0 || !l.timed) }

func (l *Limiter) margin() time.Duration { return slack + lostPackets*l.interval + 4*l.path.Jitter }

// Send marks a packet with the rounds, counts it and sends it.
func (l *Limiter) Send(now netcode.Local, to game.Seat, packet []byte, info netcode.PacketInfo, out netcode.Output) {
	if l.bytes == 0 {
		l.since = now
	}
	size := int64(len(packet) + headerBytes)
	l.bytes, l.owed = l.bytes+size, false
	if l.paced() {
		gap := time.Duration(size*int64(l.usualTime)/l.usualBytes) << min(l.lagging, 2)
		l.next = min(max(l.next, now.Add(-l.interval)).Add(gap), now.Add(l.longestGap))
	}
	wire.SetSpare(packet, l.spin<<spinBits|l.echo)
	out.Send(to, packet, info)
}

// Receive reads the rounds on a packet from the other end.
func (l *Limiter) Receive(now netcode.Local, packet []byte) {
	spare := wire.Spare(packet)
	if theirs := spare >> spinBits; theirs != l.echo {
		l.echo, l.owed = theirs, true
	}
	if l.bytes > 0 && spare&spinMask == l.spin {
		l.endRound(now, now.Sub(l.since))
	}
}

func (l *Limiter) endRound(now netcode.Local, trip time.Duration) {
	l.path.Add(now, trip)
	l.base = min(l.base, l.path.Ping)
	drained := trip <= l.base+l.margin()/4
	switch {
	case !l.timed:
		l.base, l.timed = trip, true
	case l.lagging == 0 && drained:
		l.usualBytes, l.usualTime = l.usualBytes+l.bytes, l.usualTime+min(now.Sub(l.endedAt), trip+l.interval)
		if l.usualTime > rateMemory {
			l.usualBytes, l.usualTime = (l.usualBytes+1)/2, l.usualTime/2
		}
	case l.lagging == 0 || drained:
		l.lagging = 0
	case l.lagging >= verdictRound && trip > l.lastTrip-l.lastTrip/8:
		if l.lagging = 0; min(trip, l.lastTrip) > l.base+l.margin()/2 {
			l.base = min(trip, l.lastTrip)
			l.path.Ping = l.base
		}
	default:
		l.lagging++
	}
	l.spin, l.bytes, l.endedAt, l.lastTrip = (l.spin+1)&spinMask, 0, now, trip
}
