package live

import (
	"bytes"
	"cmp"
	"context"
	"math"
	"sync"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/histogram"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/quicsim"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netsim"
)

// OverQUIC returns a model whose matches of a scenario take real time, and send their
// packets through QUIC on loopback. Its players, faults and observers are those of a
// simulated match, so that only the transport and the clock differ.
func OverQUIC(model netcode.Model, s *scenario.Scenario) netcode.Model {
	return overSockets(model, s, onLoopback)
}

func overSockets(model netcode.Model, s *scenario.Scenario, open openSocket) netcode.Model {
	return match.Steered(model, func(c *match.Controls) {
		r := &run{
			Controls: c, players: s.Players, arrivals: make(chan delivery, inboxSize), over: make(chan struct{}),
			delayedObserver: delayedObserver{observer: c.Observer(), inFlight: map[datagramID]*awaited{}, reliable: match.Streams(s)},
		}
		defer r.work.Wait()
		defer r.close()
		defer close(r.over)
		if err := r.connect(open, c, s); err != nil {
			c.Fail("QUIC could not connect: " + err.Error())
			return
		}
		r.play()
	})
}

// run is the [match.Transport] of one match.
type run struct {
	*match.Controls
	delayedObserver
	loopback
	players  []scenario.Player
	arrivals chan delivery
	over     chan struct{}
	work     sync.WaitGroup
	// withheld are the packets whose senders have not let them go yet.
	withheld netsim.Queue[func()]
	// late is how far behind its alarms the loop woke.
	late histogram.Of[time.Duration]
}

type delivery struct {
	datagramID
	packet []byte
}

func (r *run) play() {
	for seat, line := range r.lines {
		r.start(line.up, netcode.Hub, game.Seat(seat))
		r.start(line.down, game.Seat(seat), netcode.Hub)
	}
	r.UseTransport(r)
	r.setTime(r.Now())
	r.playUntil(0)
	before := r.restartMeters()
	r.playUntil(math.MaxInt64)
	r.checkConnections()
	r.count(before)
	r.awaitStragglers()
	r.flushUntil(math.MaxInt64)
}

// checkConnections keeps a connection that broke from passing for a player with a bad link.
func (r *run) checkConnections() {
	for seat, line := range r.lines {
		if err := cmp.Or(context.Cause(line.down.conn.Context()), context.Cause(line.up.conn.Context())); err != nil {
			r.Fail(r.players[seat].Name + "'s QUIC connection ended: " + err.Error())
			return
		}
	}
}

// start works the end of a line that is with one node and hears another.
func (r *run) start(e end, from, to game.Seat) {
	r.work.Go(func() { e.transmit(e.conn) })
	r.work.Go(func() {
		e.receive(e.conn, func(number serial, packet []byte) {
			select {
			case r.arrivals <- delivery{datagramID{from, to, number}, packet}:
			case <-r.over:
			}
		})
	})
}

func (r *run) playUntil(end time.Duration) {
	alarm := time.NewTimer(0)
	for now := r.now(); now < end; now = r.now() {
		next, goesOn := r.CatchUp(now)
		if !goesOn {
			return
		}
		next = min(next, r.release(now), end)
		if r.carried != nil {
			for _, packet := range r.carried.take() {
				r.Sent(packet)
			}
		}
		r.flushUntil(now - lostAfter)
		alarm.Reset(next - r.now())
		select {
		case <-alarm.C:
			r.late.Add(max(r.now()-next, 0))
		case in := <-r.arrivals:
			r.deliver(in)
		}
		for range len(r.arrivals) {
			r.deliver(<-r.arrivals)
		}
	}
}

func (r *run) deliver(in delivery) {
	r.arrived(in.datagramID, r.now().Truncate(time.Microsecond))
	r.Deliver(in.from, in.to, in.packet)
}

// awaitStragglers lets the last packets land, or they would be shown as lost.
func (r *run) awaitStragglers() {
	var slowest time.Duration
	for _, player := range r.players {
		slowest = max(slowest, player.Link.Ping+4*player.Link.Jitter)
	}
	for enough := time.After(slowest + quicsim.StaleAfter); len(r.inFlight) > 0; {
		select {
		case in := <-r.arrivals:
			r.arrived(in.datagramID, r.now().Truncate(time.Microsecond))
		case <-enough:
			return
		}
	}
}

// Carry implements [match.Transport].
func (r *run) Carry(packet match.Packet, payload []byte, leaves time.Duration) {
	seat, direction := packet.From, scenario.Up
	if seat == netcode.Hub {
		seat, direction = packet.To, scenario.Down
	}
	packet.Arrival = leaves + r.players[seat].Link.Way(direction).Delay // For a lost one.
	if r.carried != nil {
		packet.Layer = match.Message
	}
	departs, payload := r.await(packet), bytes.Clone(payload)
	r.withheld.Push(leaves, func() {
		if number, taken := r.lines[seat].sender(direction).send(payload); taken {
			departs(number)
		}
	})
}

// release sends the packets that are due, and returns when the next is.
func (r *run) release(now time.Duration) time.Duration {
	for {
		at, more := r.withheld.Next()
		if !more {
			return math.MaxInt64
		} else if at > now {
			return at
		}
		_, send, _ := r.withheld.Pop()
		send()
	}
}
