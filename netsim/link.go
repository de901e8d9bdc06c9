package netsim

import (
	"cmp"
	"math"
	"math/rand/v2"
	"time"
)

const (
	// headerBytes are those of IPv4 and UDP.
	headerBytes = 28
	usualQueue  = time.Second
	longAgo     = time.Duration(math.MinInt64)
)

// Packet is what a link needs to know about a packet. The caller keeps the bytes.
type Packet struct {
	Sent time.Duration
	// Size is the payload in bytes. It takes up bandwidth with 28 more for headers.
	Size int
}

// Delivery is what becomes of a packet.
type Delivery struct {
	// Arrival is when the packet comes, or would have come had it not been lost.
	Arrival time.Duration
	Lost    bool
	// Duplicated says that it also comes at CopyArrival.
	Duplicated  bool
	CopyArrival time.Duration
}

// Link is one direction of a network path. It is not safe for concurrent use.
type Link struct {
	conditions Conditions
	// plain is set if sendPlainly will do.
	plain        bool
	jitterMicros int64
	random       rand.PCG
	outages      outages
	// slot is where in the replay the last packet fell.
	slot int
	// idleAt is when the queue will be empty, and lastArrival is for ordered delivery.
	idleAt, lastArrival time.Duration
}

// NewLink returns a link whose luck is drawn from seed.
func NewLink(conditions Conditions, seed uint64) *Link {
	link := &Link{outages: outages{key: scramble(seed)}, idleAt: longAgo, lastArrival: longAgo}
	link.random.Seed(seed, ^seed)
	link.Set(conditions)
	return link
}

// Set replaces the conditions for packets sent from now on.
func (l *Link) Set(conditions Conditions) {
	l.conditions, l.jitterMicros = conditions, conditions.Jitter.Microseconds()
	plain := Conditions{Delay: conditions.Delay, Jitter: conditions.Jitter.Truncate(time.Microsecond), Loss: conditions.Loss, Queue: conditions.Queue}
	l.plain = conditions == plain
}

// Send decides the fate of a packet, and allocates nothing. Under a Rate or Ordered,
// packets keep the order of the calls.
func (l *Link) Send(packet Packet) Delivery {
	c := &l.conditions
	if l.plain {
		return l.sendPlainly(packet.Sent)
	}
	leaves, delay, lost := packet.Sent, c.Delay, false
	if c.Rate > 0 {
		leaves, lost = l.takeTurn(packet)
	}
	if c.Replay.trace != nil {
		recorded, missed := c.Replay.at(packet.Sent, &l.slot)
		delay, lost = delay+recorded, lost || missed
	}
	delivery := Delivery{Arrival: l.arrival(leaves, delay)}
	if delivery.Lost = l.loses(packet.Sent) || lost; delivery.Lost {
		return delivery
	}
	l.lastArrival = max(l.lastArrival, delivery.Arrival)
	if l.chance(c.Duplicate) {
		delivery.Duplicated, delivery.CopyArrival = true, l.arrival(leaves, delay)
		l.lastArrival = max(l.lastArrival, delivery.CopyArrival)
	}
	return delivery
}

// sendPlainly is Send on the usual link, which has only delay, normal jitter and independent loss.
func (l *Link) sendPlainly(sent time.Duration) Delivery {
	c := &l.conditions
	delay := c.Delay
	if l.jitterMicros > 0 {
		delay += time.Duration(l.jitterMicros*normal(l.random.Uint64(), l.random.Uint64())/deviation) * time.Microsecond
	}
	arrival := sent + max(delay, 0)
	if c.Loss > 0 && Share(l.random.Uint64()%uint64(whole)) < c.Loss {
		return Delivery{Arrival: arrival, Lost: true}
	}
	l.lastArrival = max(l.lastArrival, arrival)
	return Delivery{Arrival: arrival}
}

// takeTurn returns when a packet's last bit leaves, rounded up to a microsecond.
func (l *Link) takeTurn(packet Packet) (leaves time.Duration, dropped bool) {
	starts := max(packet.Sent, l.idleAt)
	ends := starts + time.Duration(packet.Size+headerBytes)*8*time.Second/time.Duration(l.conditions.Rate)
	if dropped = starts-packet.Sent > cmp.Or(l.conditions.Queue, usualQueue); !dropped {
		l.idleAt = ends
	}
	return packet.Sent + (ends - packet.Sent + time.Microsecond - 1).Truncate(time.Microsecond), dropped
}

func (l *Link) arrival(leaves, delay time.Duration) time.Duration {
	c := &l.conditions
	if c.Jitter > 0 {
		delay += time.Duration(l.jitterMicros*c.Distribution.draw(&l.random)/deviation) * time.Microsecond
	}
	arrival := leaves + max(delay, 0)
	if c.Ordered {
		return max(arrival, l.lastArrival)
	}
	return arrival
}

func (l *Link) loses(at time.Duration) bool {
	c := &l.conditions
	if c.Burst > 0 {
		return l.outages.cover(at, c.Loss, c.Burst)
	}
	return l.chance(c.Loss)
}

func (l *Link) chance(share Share) bool {
	return share > 0 && Share(l.random.Uint64()%uint64(whole)) < share
}
