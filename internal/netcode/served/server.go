package served

import (
	"slices"
	"time"

	"github.com/synclab-dev/synclab/internal/netcode"
	"github.com/synclab-dev/synclab/internal/netcode/clock"
	"github.com/synclab-dev/synclab/internal/netcode/snapshot"
	"github.com/synclab-dev/synclab/internal/netcode/tickloop"
	"github.com/synclab-dev/synclab/internal/netcode/wire"
	"github.com/synclab-dev/synclab/internal/sim"
)

// Judge decides how an order runs in the coming tick. It returns false to keep
// the order, and those behind it, for a later one.
type Judge func(Case) (grant sim.Grant, now bool)

// Case is an order with what the server knows for itself.
type Case struct {
	Order
	Seat sim.Seat
	// Start and End bound the coming tick.
	Start, End sim.Time
	// Ping and Jitter are the server's own measurements, and Interpolation the delay
	// that a client on such a link draws with.
	Ping, Jitter, Interpolation time.Duration
}

// ordersPerTick bounds the work that one player can cause.
const ordersPerTick = 16

// Server owns the world. It implements netcode.Node.
type Server struct {
	timing
	judge   Judge
	timeout time.Duration
	game    *sim.Game
	world   *sim.World
	history *snapshot.History
	loop    tickloop.Loop
	guests  []guest
	// vacant is a guest who has not been heard.
	vacant guest

	inputs []sim.Input
	packet input
	writer wire.Writer
}

// guest is the server's record of one player.
type guest struct {
	inbox
	feed
	// connected is set from a packet until the player leaves or times out.
	connected, leaving bool
	heardAt            netcode.Local
	// Once dropped, its orders count only if they come with an acknowledgement of the tick in which it rejoined.
	dropped  bool
	rejoined sim.Tick
	// throws are the ones in the coming tick, and lastThrow is the claimed time of the last granted.
	throws    []Order
	lastThrow sim.Time
}

// NewServer returns a server whose orders go before judge. A rewind that it grants
// finds targets in the snapshots as they were sent.
func NewServer(config netcode.Config, judge Judge) *Server {
	game := sim.NewGame(config.Setup)
	s := &Server{
		timing: newTiming(config), judge: judge, timeout: config.Settings.Get(netcode.Timeout).Time,
		game: game, world: game.NewWorld(config.First), history: snapshot.NewHistory(game, serverHistory),
		loop: tickloop.Loop{Rate: game.Rate, MaxCatchUp: sim.Tick(config.Settings.Get(netcode.MaxCatchUp).Count)},
	}
	s.vacant.downlink = s.limiter(config.Settings, s.snapshots)
	s.guests = slices.Repeat([]guest{s.vacant}, len(game.Players))
	s.history.Put(s.world)
	game.Past = s.history
	return s
}

// Receive implements netcode.Node.
func (s *Server) Receive(now netcode.Local, from sim.Seat, packet []byte, out netcode.Output) {
	switch kind, r := wire.Open(packet); {
	case kind == wire.Probe && clock.Answer(now, &r, &s.writer):
		out.Send(from, s.writer.Bytes, netcode.Cargo{})
	case kind == wire.Input && s.packet.read(&r):
		g := &s.guests[from]
		g.heardAt = max(now, 0)
		g.downlink.Receive(now, packet)
		g.leaving = g.leaving || s.packet.leaving
		g.connected = g.connected || !g.leaving
		if !s.packet.hasAck || s.packet.acked <= s.history.Latest.Tick {
			g.acknowledge(now, &s.packet)
		}
		if g.dropped || g.rejoined > 0 && s.packet.acked < g.rejoined {
			s.packet.orders = s.packet.orders[:0]
		}
		g.put(&s.packet, min(sim.Time(now)-s.rate.TimeOf(s.loop.Dropped), s.rate.TimeOf(s.world.Tick+1)))
	}
}

// Advance implements netcode.Node. It runs one tick at most, so that a server which
// is catching up still reads its packets.
func (s *Server) Advance(now netcode.Local, out netcode.Output) netcode.Local {
	if s.loop.Due(sim.Time(now), s.world.Tick) > s.world.Tick {
		s.tick(now, out)
	}
	return netcode.Local(s.loop.DueAt(s.world.Tick + 1))
}

func (s *Server) tick(now netcode.Local, out netcode.Output) {
	s.inputs = s.inputs[:0]
	if s.world.Tick >= 0 {
		for seat := range s.guests {
			s.gather(now, sim.Seat(seat))
		}
	}
	events := s.game.Step(s.world, s.inputs)
	out.Confirm(netcode.Final{World: s.world, Inputs: s.inputs, Events: events})

	sending := s.sendsAfter(s.world.Tick)
	if sending {
		s.history.Put(s.world)
	}
	head := heading{tick: s.world.Tick, slip: sim.Time(now).Sub(s.rate.TimeOf(s.world.Tick))}
	for seat := range sim.Seat(len(s.guests)) {
		g := &s.guests[seat]
		for _, throw := range g.throws {
			if s.world.Spear(sim.SpearID{Thrower: seat, Seq: throw.Seq}) != nil {
				g.lastThrow = throw.Pressed
			}
		}
		g.throws = g.throws[:0]
		if head.rejoined = 0; g.acked < g.rejoined {
			head.rejoined = g.rejoined
		}
		if head.settled = g.settled; sending && g.connected && g.downlink.Allows(now, false) {
			g.send(now, seat, head, s.history, &s.writer, out)
		}
	}
}

// gather adds one player's inputs for the coming tick.
func (s *Server) gather(now netcode.Local, seat sim.Seat) {
	g, present := &s.guests[seat], s.world.Bodies[seat].Present
	if g.connected && !present {
		s.inputs, present = append(s.inputs, sim.Input{Seat: seat, Command: sim.Command{Action: sim.Join}}), true
		if g.dropped {
			g.dropped, g.rejoined = false, s.world.Tick+1
		}
	}
	start, end := s.rate.TimeOf(s.world.Tick), s.rate.TimeOf(s.world.Tick+1)
	g.rest(end.Sub(start))
	for taken := 0; taken < ordersPerTick && g.next() != nil; taken++ {
		order := *g.next()
		grant, due := s.judge(Case{order, seat, start, end, g.path.Ping, g.path.Jitter, s.delay(g.path.Jitter)})
		if !due {
			break
		}
		if g.take() {
			grant.Refusal = sim.Flooding
		}
		if order.Action == sim.Throw {
			grant.Grace = s.grace(order.Pressed.Sub(g.lastThrow))
			g.throws = append(g.throws, order)
		}
		s.inputs = append(s.inputs, sim.Input{Seat: seat, Command: order.Command, Grant: grant})
	}
	if present && (g.leaving && len(g.waiting) == 0 || now.Sub(g.heardAt) >= s.timeout) {
		s.inputs, g.connected = append(s.inputs, sim.Input{Seat: seat, Command: sim.Command{Action: sim.Leave}}), false
		g.dropped, g.waiting = true, g.waiting[:0]
	}
}

// CooldownSlack allows for a client's steered clock when presses are compared with the cooldown.
const CooldownSlack = 5 * time.Millisecond

// grace forgives a throw that was pressed after its cooldown but travelled faster
// than the one before. A liar gains nothing, as cooldowns still run end to end.
func (s *Server) grace(sinceLast time.Duration) time.Duration {
	cooldown := s.game.Rules.Cooldown
	if sinceLast < cooldown-CooldownSlack {
		return 0
	}
	return min(cooldown/2, s.rate.Span(1)+200*time.Millisecond)
}

// Vacate implements netcode.Reseatable. The player times out in the next tick.
func (s *Server) Vacate(now netcode.Local, seat sim.Seat) {
	s.guests[seat] = s.vacant
	s.guests[seat].heardAt = now.Add(-s.timeout)
}

// Counters implements netcode.Node.
func (s *Server) Counters(report func(sim.Seat, string, float64)) {
	report(netcode.Hub, droppedTicks, float64(s.loop.Dropped))
	for seat := range s.guests {
		report(sim.Seat(seat), resyncs, float64(s.guests[seat].resyncs))
	}
}
