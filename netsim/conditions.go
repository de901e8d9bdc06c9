package netsim

import "time"

// Share is a proportion in parts per million.
type Share int64

// Percent is one part in a hundred, as in 5*netsim.Percent.
const Percent Share = 10_000

const whole = 100 * Percent

// BitRate is a bandwidth in bits a second.
type BitRate int64

// Conditions describe one direction of a link. The zero value is a perfect link.
type Conditions struct {
	// Delay is the mean one-way delay.
	Delay time.Duration
	// Jitter is the standard deviation of the delay. A delay that would be negative
	// is zero, so a jitter above half the delay raises the mean.
	Jitter       time.Duration
	Distribution Distribution
	// Ordered makes a packet wait for those sent before it, which raises the mean
	// delay. Without it packets may overtake each other.
	Ordered bool

	// Loss is the share of packets that are dropped.
	Loss Share
	// Burst is the mean length of the outages in which that loss comes. They depend
	// on the seed and the time, and not on the traffic. With 0, each packet is lost
	// independently of the others.
	Burst time.Duration
	// Duplicate is the share of delivered packets that come twice.
	Duplicate Share

	// Rate is the bandwidth, or 0 for no limit. Packets wait their turn for it.
	Rate BitRate
	// Queue is the longest that a packet waits its turn before it is dropped
	// instead. 0 means one second.
	Queue time.Duration

	// Replay adds a recording's delay and loss to the above. Delay may then be
	// negative, to bring the recorded player nearer.
	Replay Replay
}
