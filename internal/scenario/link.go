package scenario

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/internal/trace"
	"github.com/synclab-dev/synclab/netsim"
)

// Link is a player's connection to the hub.
type Link struct {
	// Ping is the mean round trip, whether it was stated or comes from a trace or the two directions.
	// Jitter, Loss and Traits apply to each direction.
	Ping, Jitter time.Duration
	Loss         netsim.Share
	Traits
	// If the link is Split, Up and Down hold all that there is to know of each direction.
	Split    bool
	Up, Down Way
}

// Way is one direction of a link.
type Way struct {
	// Delay is the mean, a trace's included.
	Delay, Jitter time.Duration
	Loss          netsim.Share
	Traits
}

// Traits are the rest of [netsim.Conditions].
type Traits struct {
	Distribution netsim.Distribution
	Ordered      bool
	Burst        time.Duration
	Duplicate    netsim.Share
	Rate         netsim.BitRate
	Queue        time.Duration
	Trace        Replay
}

// Replay is a recording, and the place in it at time 0. The zero value is none.
type Replay struct {
	*trace.Recording
	Start time.Duration
	// Cued says that Start is settled. Otherwise a seed will choose it.
	Cued bool
}

// Way returns Up or Down.
func (l Link) Way(direction Direction) Way {
	switch {
	case !l.Split:
		return l.even()
	case direction == Up:
		return l.Up
	}
	return l.Down
}

func (l Link) even() Way { return Way{l.Ping / 2, l.Jitter, l.Loss, l.Traits} }

// Conditions returns what netsim needs to know of Up or Down.
func (l Link) Conditions(direction Direction) netsim.Conditions {
	return l.Way(direction).Conditions(direction)
}

// Conditions returns what netsim needs to know, given which direction this is.
func (w Way) Conditions(direction Direction) netsim.Conditions {
	c := netsim.Conditions{
		Delay: w.Delay, Jitter: w.Jitter, Distribution: w.Distribution, Ordered: w.Ordered,
		Loss: w.Loss, Burst: w.Burst, Duplicate: w.Duplicate, Rate: w.Rate, Queue: w.Queue,
	}
	if w.Trace.Recording != nil {
		c.Delay -= w.Trace.Mean / 2
		if c.Replay, _ = w.Trace.Replay(w.Trace.Start); direction == Down {
			// A ping that moves the trace also moves the time at which a question is answered.
			_, c.Replay = w.Trace.Replay(w.Trace.Start - c.Delay.Truncate(time.Microsecond))
		}
	}
	c.Delay = c.Delay.Truncate(time.Microsecond)
	return c
}

// Recordings lists those that the link replays.
func (l Link) Recordings() []*trace.Recording {
	both := []*trace.Recording{l.Way(Up).Trace.Recording, l.Way(Down).Trace.Recording}
	return slices.DeleteFunc(slices.Compact(both), func(r *trace.Recording) bool { return r == nil })
}

// Cued returns the link with a start drawn for each trace that has none. The two
// directions get the same, which makes them add up to the recorded round trip.
func (l Link) Cued(seed uint64) Link {
	luck := rand.NewPCG(seed, seed).Uint64()
	for _, r := range []*Replay{&l.Trace, &l.Up.Trace, &l.Down.Trace} {
		if r.Recording != nil && !r.Cued {
			// Spikes and outages change direction from lap to lap, so it takes two to see everything.
			r.Start, r.Cued = time.Duration(luck%uint64(2*r.Length.Microseconds()))*time.Microsecond, true
		}
	}
	return l
}

// ParseLink makes a link by itself. The paths of the overrides start at its keys, and
// an empty one stands for the whole link.
func ParseLink(overrides ...Override) (Link, error) {
	var link Link
	root := &node{shape: mapping}
	root.put(newScalar("link"), &node{shape: mapping})
	for _, o := range overrides {
		value, err := o.node()
		if err != nil {
			return link, err
		}
		if err := new(Catalog).set(cursor{node: root}, linkPath(o.Path), value); err != nil {
			return link, err
		}
		root.placeAt(o.origin())
	}
	err := new(table).link(&link).read(cursor{node: root.get("link")})
	return link, err
}
