package netsim

import (
	"math/rand/v2"
	"time"
)

// Share is a proportion in parts per million.
type Share int64

// Percent is one part in a hundred, as in 5*netsim.Percent.
const Percent Share = 10_000

// Conditions describe one direction of a link. The zero value is a perfect link.
type Conditions struct {
	// Delay is the mean one-way delay.
	Delay time.Duration
	// Jitter is the standard deviation of the delay, which is normal. Packets may
	// overtake each other. A delay that would be negative is zero, so a jitter above
	// half the delay raises the mean.
	Jitter time.Duration
	// Loss is the chance that a packet is dropped, independently of the others.
	Loss Share
}

// Link is one direction of a network path.
type Link struct {
	conditions Conditions
	random     rand.PCG
}

// NewLink returns a link whose luck is drawn from seed.
func NewLink(conditions Conditions, seed uint64) *Link {
	link := &Link{conditions: conditions}
	link.random.Seed(seed, ^seed)
	return link
}

// Set replaces the conditions for packets sent from now on.
func (l *Link) Set(conditions Conditions) { l.conditions = conditions }

// Send decides the fate of a packet.
func (l *Link) Send(packet Packet) Delivery {
	c := &l.conditions
	delay := c.Delay
	if c.Jitter > 0 {
		delay += time.Duration(c.Jitter.Microseconds()*l.normal()/deviation) * time.Microsecond
	}
	lost := c.Loss > 0 && Share(l.random.Uint64()%uint64(100*Percent)) < c.Loss
	return Delivery{Arrival: packet.Sent + max(delay, 0), Lost: lost}
}

// Packet is what a link needs to know about a packet. The caller keeps the bytes.
type Packet struct {
	Sent time.Duration
}

// Delivery is what becomes of a packet.
type Delivery struct {
	// Arrival is when the packet comes, or would have come had it not been lost.
	Arrival time.Duration
	Lost    bool
}

const deviation = 1 << 10

// normal draws from a bell curve with mean 0 and that deviation. Twelve uniform
// draws add up to one whose deviation is their range, without any floating point.
func (l *Link) normal() int64 {
	sum := int64(0)
	for range 2 {
		bits := l.random.Uint64()
		for range 6 {
			sum += int64(bits % deviation)
			bits /= deviation
		}
	}
	return sum - 6*(deviation-1)
}
