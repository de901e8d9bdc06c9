package match

import (
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netsim"
)

// Transport moves a match's packets over a real transport. Only it learns what becomes
// of them, so it stands between the match and the observer, and reports them itself.
type Transport interface {
	Observer
	// Carry takes a packet whose fate is not yet known. It is to leave at a time that
	// is later than Sent if the sender is busy or cheats. The payload is lent.
	Carry(packet Packet, payload []byte, leaves time.Duration)
}

// Observer returns who watches the match.
func (c *Controls) Observer() Observer { return c.match.observer }

// Now returns the true time that the match has reached.
func (c *Controls) Now() time.Duration { return c.match.now }

// UseTransport hands all that the match sends and observes to a transport.
func (c *Controls) UseTransport(transport Transport) {
	c.match.transport, c.match.observer, c.match.counter = transport, transport, nil
}

// Route returns one direction of a player's link, with its faults, for a transport to
// put beneath its transport. Any one goroutine at a time may use it.
func (c *Controls) Route(seat game.Seat, direction scenario.Direction) func(netsim.Packet) netsim.Delivery {
	purpose := uint64(upStream)
	if direction == scenario.Down {
		purpose = downStream
	}
	r := newRoute(c.match.scenario, seat, direction, stream(c.seed, seat, purpose))
	return func(packet netsim.Packet) netsim.Delivery {
		return r.carry(packet.Sent, packet.Size)
	}
}

// Deliver brings a packet that a transport took. The node gets it at the next CatchUp.
func (c *Controls) Deliver(from, to game.Seat, payload []byte) {
	c.match.deliver(c.match.now, from, to, payload)
}

// CatchUp does all that is due by a reading of a real clock, and returns when more
// will be. Unlike RunUntil it hides no lateness: everything happens at that reading,
// and a screen skips the frames that it missed.
func (c *Controls) CatchUp(now time.Duration) (next time.Duration, goesOn bool) {
	m := c.match
	m.setNow(max(now.Truncate(time.Microsecond), m.now))
	for !m.over(m.Desync != nil) && !m.givesUp(m.now) {
		if next = m.queue.Next(); next > m.now {
			return next, true
		}
		at, e := m.queue.Pop()
		switch h := m.host(game.Seat(e.seat)); {
		case e.kind == wake && at == h.wakeAt:
			h.wakeAt = m.now
		case e.kind == frame:
			p := m.players[e.seat]
			p.frames = max(p.frames, p.frameRate.Ticks(m.now-p.framesFrom+time.Microsecond)-1)
		}
		m.handle(e)
	}
	return 0, false
}

// Fail gives the match up.
func (c *Controls) Fail(reason string) { c.match.Failure = reason }

// Count adds a figure to the outcome.
func (c *Controls) Count(counter Counter) { c.match.Counters = append(c.match.Counters, counter) }
