// Package backoff slows a sender whose acknowledgements lag.
//
// A packet repeats all that is not acknowledged, so packets grow with the round trip. On
// a thin link that feeds itself: a queue makes larger packets, which make a longer queue.
// So a sender whose round trip is overdue keeps to a half, and then at most a quarter, of the
// bytes a second that it used to send, until the queue has drained, and then ramps up. If sending
// less does not shorten the round trip, the route has changed, and it ramps up all the same.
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
	// mostCreep is how far the base may rise untested.
	mostCreep = 2 * slack
	// leanPacket, once an interval, is taken for the usual rate until rounds have shown it.
	leanPacket = headerBytes + 20
	// verdictRound is the first round whose packets queue behind none sent at full rate.
	verdictRound = 3
	// rateMemory is how much time the usual rate is taken over.
	rateMemory = 2 * time.Second
	// After a queue the rate rises by as much again in each rampStep, and is free after rampLength.
	rampStep, rampLength = 2 * time.Second, 8 * time.Second
	// credit is how far ahead of the allowance a new command may go.
	credit = 100 * time.Millisecond

	// A round that multiplies the usual rate by burst was not usual.
	burst = 4

	fallMemory         = 16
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
	// fall is the mean by which a round trip is shorter than the one before. It is 0.8 deviations
	// of the jitter, and unlike those it does not grow with a queue.
	fall time.Duration
	// base is the round trip with no queue, once timed is set, and shortest the least that it has been.
	// A base above that is open to doubt, as a second hitch or the other end's queue looks like a longer route.
	base, shortest time.Duration
	timed          bool
	// tested is the least that the base has been since sending less last failed to shorten the round trip.
	tested time.Duration
	// Round trips have been near plateau, and above the base, since plateauSince.
	plateau      time.Duration
	plateauSince netcode.Local
	// overdueAt is when the last overdue round ended, and raisedAt when a plateau last became the base.
	overdueAt, raisedAt netcode.Local
	// usual is the rate of recent rounds that met no queue, and lean that of the smallest packets.
	usual, lean rate
	// usualBefore is the usual rate without the last round, and usualTrip the base at which it was last taken.
	usualBefore rate
	usualTrip   time.Duration

	// lagging counts the rounds since one was overdue, that one included.
	lagging int
	// builtUp is set if the round before those was already slow.
	builtUp bool
	// next is when a sender that is paced may send.
	next netcode.Local
	// The last queue was gone at drainedAt, and the rate has been rising from ceiling since.
	drainedAt netcode.Local
	ceiling   rate
}

// rate is so many bytes in so much time.
type rate struct {
	bytes int64
	time  time.Duration
}

func (r rate) timeFor(size int64) time.Duration { return time.Duration(size * int64(r.time) / r.bytes) }

// New returns a limiter for an end that sends so many packets in each interval, and hears at least one.
func New(settings game.Values, interval time.Duration, packets int) Limiter {
	lean := rate{int64(packets) * leanPacket, interval}
	return Limiter{
		on: settings.Get(netcode.BackOff).On, spin: 1, next: -game.MaxTime, drainedAt: -game.MaxTime,
		overdueAt: -game.MaxTime, raisedAt: -game.MaxTime, usual: lean, usualBefore: lean, lean: lean,
		interval: interval, longestGap: min(settings.Get(netcode.Timeout).Time/4, 500*time.Millisecond),
	}
}

// Allows reports whether a packet may go now. An urgent one has a new command in it.
func (l *Limiter) Allows(now netcode.Local, urgent bool) bool {
	if l.lagging == 0 && l.timed && l.bytes > 0 && now.Sub(l.since) > l.base+l.margin() {
		l.lagging, l.next, l.builtUp = 1, now, !l.near(l.lastTrip, l.base)
		// A round times only its first packet, so it is the next that waits behind a burst.
		if l.usualBefore.timeFor(leanPacket) > burst*l.usual.timeFor(leanPacket) {
			l.usual = l.usualBefore
		}
	}
	// An echo never waits, or each end would take the other's pauses for a queue.
	return !l.paced(now) || l.owed || now >= l.next || urgent && l.next.Sub(now) <= credit
}

// paced includes the first rounds, whose packets may hold the whole world. A queue
// that they made would pass for the base round trip.
func (l *Limiter) paced(now netcode.Local) bool {
	return l.on && (l.lagging > 0 || !l.timed || now.Sub(l.drainedAt) < rampLength)
}

// gap is how long a paced sender waits after a packet.
func (l *Limiter) gap(now netcode.Local, size int64) time.Duration {
	usual := l.usual.timeFor(size)
	switch {
	case !l.timed:
		return usual
	case l.lagging == 0:
		return min(l.ceiling.timeFor(size), l.lean.timeFor(size)) * (rampStep / time.Millisecond) / ((rampStep + now.Sub(l.drainedAt)) / time.Millisecond)
	case l.lagging == 1:
		return 2 * usual
	}
	// The usual rate may be that of a burst, but any link that can carry the game drains at the lean one.
	return max(4*usual, l.lean.timeFor(size))
}

func (l *Limiter) margin() time.Duration { return slack + lostPackets*l.interval + 5*l.fall }

// Send marks a packet with the rounds, counts it and sends it.
func (l *Limiter) Send(now netcode.Local, to game.Seat, packet []byte, info netcode.PacketInfo, out netcode.Output) {
	if l.bytes == 0 {
		l.since = now
	}
	size := int64(len(packet) + headerBytes)
	l.bytes, l.owed = l.bytes+size, false
	if l.paced(now) {
		l.next = min(max(l.next, now.Add(-l.interval)).Add(l.gap(now, size)), now.Add(l.longestGap))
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
	if l.timed && l.lagging == 0 && trip > slack && l.shortest > trip+l.margin() {
		// What was timed was a hitch, and this may be the queue that it left. Only lean packets will tell.
		l.timed, l.usual = false, l.lean
	}
	l.usualBefore = l.usual
	l.path.Add(now, trip)
	l.base = min(l.base, l.path.Ping)
	l.shortest, l.tested = min(l.shortest, l.base), min(l.tested, l.base)
	if l.timed && trip > l.base+l.margin() {
		l.overdueAt = now
	}
	switch {
	case !l.timed:
		// A long round trip may have met a queue, so it counts only once the next is no shorter.
		l.timed = trip <= slack || l.lastTrip > 0 && !l.shorter(trip)
		base := trip
		if l.lastTrip > 0 && trip > l.lastTrip+l.margin() {
			base = l.lastTrip // This one met a new queue.
		}
		l.rebase(now, base)
		l.shortest, l.tested, l.plateauSince = base, base, now
	case l.lagging == 0:
		l.learn(now, trip)
	default:
		l.judge(now, trip)
		l.plateauSince = now
	}
	l.spin, l.bytes, l.endedAt, l.lastTrip = (l.spin+1)&spinMask, 0, now, trip
}

func (l *Limiter) shorter(trip time.Duration) bool { return trip <= l.lastTrip-l.lastTrip/8 }

// near reports whether a round trip is so little over another that it met no queue to speak of.
func (l *Limiter) near(trip, base time.Duration) bool { return trip <= base+l.margin()/4 }

func (l *Limiter) rebase(now netcode.Local, trip time.Duration) {
	l.base, l.path = trip, clock.Path{}
	l.path.Add(now, trip)
}

// learn takes a round that was not overdue.
func (l *Limiter) learn(now netcode.Local, trip time.Duration) {
	l.fall += (min(max(l.lastTrip-trip, 0), slack) - l.fall) / fallMemory
	if l.near(trip, l.base) || !l.near(trip, l.plateau) || !l.near(l.plateau, trip) {
		l.plateau, l.plateauSince = trip, now
	}
	steady, level := now.Sub(l.plateauSince) > rateMemory, min(trip, l.plateau)
	crept := level > l.tested+mostCreep
	slow := l.base + l.margin()/2
	// So high, or so soon after a hitch, a plateau may be a standing queue that is never quite overdue.
	standing := steady && level > slow && (crept || l.plateauSince.Sub(l.overdueAt) < rateMemory)
	// A route would not grow again so soon after a plateau, which was then a pause in a queue's growth.
	growing := now.Sub(l.raisedAt) < rateMemory && trip > slow
	switch {
	case standing || growing:
		l.lagging, l.next, l.builtUp = 1, now, true // Sending less will tell.
	case steady && !crept:
		// A queue would have grown or drained by now. This is a longer route, though not by enough to be overdue.
		l.rebase(now, level)
		l.raisedAt = now
	case !l.near(l.base, l.shortest) && !l.near(l.base, trip):
		l.rebase(now, trip) // What passed for a longer route is over.
	case l.near(trip, l.base):
		l.usual = rate{l.usual.bytes + l.bytes, l.usual.time + min(now.Sub(l.endedAt), trip+l.interval)}
		if l.usualTrip = l.base; l.usual.time > rateMemory {
			l.usual = rate{(l.usual.bytes + 1) / 2, l.usual.time / 2}
		}
	case trip > l.lastTrip+l.lastTrip/16 && !l.near(l.lastTrip, l.base) && now.Sub(l.drainedAt) < rampLength:
		// The ramp has outgrown the link. One slow round is no sign of that, or loss would keep it from ever ending.
		l.drainedAt = now.Add(-now.Sub(l.drainedAt) / 4)
	}
}

// judge takes a round in which the sender held back.
func (l *Limiter) judge(now netcode.Local, trip time.Duration) {
	switch {
	case l.near(trip, l.shortest) || l.near(trip, l.base) && !l.shorter(trip):
		// What a hitch alone delays comes without warning, and is over in one round.
		if l.builtUp || l.lagging >= verdictRound {
			l.startRamp(now, trip)
		}
		if !l.near(l.base, trip) {
			l.rebase(now, trip)
		}
		l.lagging, l.next = 0, now
	case l.lagging >= verdictRound && !l.shorter(trip) && l.near(trip, l.lastTrip+l.lastTrip/8):
		// Sending less changed nothing, so the route is longer, or the queue is the other end's.
		l.startRamp(now, trip)
		if l.lagging = 0; min(trip, l.lastTrip) > l.base+l.margin()/2 {
			l.rebase(now, min(trip, l.lastTrip))
		}
		l.tested = l.base
	default:
		l.lagging++
	}
}

// startRamp keeps the backlog that a queue left behind from making the next one.
func (l *Limiter) startRamp(now netcode.Local, trip time.Duration) {
	if l.usualTrip > trip+l.margin() {
		// The usual rate was taken in a queue that passed for the route, and packets grow with the round trip.
		l.usual.time, l.usualTrip = l.usual.time*(l.usualTrip/(trip+l.interval)), trip
	}
	if l.ceiling = l.usual; now.Sub(l.drainedAt) < 2*rampLength {
		l.ceiling.time *= 2 // The last ramp ended in a queue too.
	}
	l.drainedAt = now
}
