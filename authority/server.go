package authority

import (
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netcode/clock"
	"github.com/synclab-dev/synclab/netcode/snapshot"
	"github.com/synclab-dev/synclab/netcode/tickloop"
	"github.com/synclab-dev/synclab/netcode/wire"
)

// LagCompensator decides how a command runs in the coming tick. It returns false to keep
// the command, and those behind it, for a later one.
type LagCompensator func(Arrival) (grant game.Grant, now bool)

// Arrival is a command with what the server knows for itself.
type Arrival struct {
	UserCommand
	Seat game.Seat
	// Start and End bound the coming tick.
	Start, End game.Time
	// Ping and Jitter are the server's own measurements, and Interpolation the delay
	// that a client on such a link draws with.
	Ping, Jitter, Interpolation time.Duration
}

// commandsPerTick bounds the work that one player can cause.
const commandsPerTick = 16

// Server owns the world. It implements netcode.Node.
type Server struct {
	timing
	compensate LagCompensator
	timeout    time.Duration
	// trustsClocks is set if a client's own times say when its cooldown is over.
	trustsClocks bool
	simulator    *game.Simulator
	world        *game.World
	history      *snapshot.History
	// rewindTicks is how far back a grant may need the history.
	rewindTicks game.Tick
	loop        tickloop.Loop
	// start and end bound the coming tick, which falls due at dueAt.
	// The game is behind the clock by dropped.
	start, end, dropped game.Time
	dueAt               netcode.Local
	connections         []connection
	replication         replication
	// vacant is a connection who has not been heard.
	vacant connection

	// strikes are for the next tick.
	inputs, strikes []game.Input
	packet          commandPacket
	deltas          deltaCache
	writer          wire.Writer
}

// connection is the server's record of one player.
type connection struct {
	commandBuffer
	snapshotSender
	// connected is set from a packet until the player leaves or times out.
	connected, leaving bool
	heardAt            netcode.Local
	// Once dropped, its commands count only if they come with an acknowledgement of the tick in which it rejoined.
	dropped  bool
	rejoined game.Tick
	// attacks are the ones in the coming tick, and lastAttack is the claimed time of the last granted.
	attacks    []UserCommand
	lastAttack game.Time
}

// NewServer returns a server whose commands go before compensate. A rewind that it grants
// finds targets in the snapshots as they were sent.
func NewServer(config netcode.Config, compensate LagCompensator) *Server {
	simulator := game.NewSimulator(config.Setup)
	s := &Server{
		timing: newTiming(config), compensate: compensate, timeout: config.Settings.Get(netcode.Timeout).Time,
		simulator: simulator, world: simulator.NewWorld(config.First), history: snapshot.NewHistory(simulator.Rate, serverHistory),
		loop: tickloop.Loop{Rate: simulator.Rate, MaxCatchUp: game.Tick(config.Settings.Get(netcode.MaxCatchUp).Count)},
	}
	s.trustsClocks = config.Settings.Get(cooldowns).Choice == "client"
	s.vacant.downlink = s.limiter(config.Settings, s.snapshots)
	s.vacant.allowance = newAllowance(config.Settings.Get(budget).Count, s.snapshots.Span(1))
	s.replication = replication{Replicator: replicatorFor(config, simulator), radius: config.Settings.Get(interest).Length}
	s.connections = slices.Repeat([]connection{s.vacant}, len(simulator.Players))
	s.end = s.rate.TimeOf(s.world.Tick)
	s.schedule()
	s.LimitRewind(serverHistory)
	s.history.Put(s.world)
	simulator.UsePast(s.history)
	return s
}

// DeferHits makes the game's hits do no damage until they come back through Strike.
func (s *Server) DeferHits() { s.simulator.Defers = true }

// Strike has the next tick deal a hit.
func (s *Server) Strike(hit game.Event) {
	s.strikes = append(s.strikes, game.Input{
		Seat: hit.Seat, Command: game.Command{Action: game.Strike, Choice: int(hit.Other), Target: hit.Place}, Grant: game.Grant{Attack: hit.Seq, Lag: hit.Rewind},
	})
}

// Charge counts a packet that was sent to a client against its budget.
func (s *Server) Charge(to game.Seat, packet []byte) { s.connections[to].allowance.spend(packet) }

// Receive implements netcode.Node.
func (s *Server) Receive(now netcode.Local, from game.Seat, packet []byte, out netcode.Output) {
	switch kind, r := wire.Open(packet); {
	case kind == wire.Probe:
		clock.Reply(now, from, &r, &s.writer, out)
		s.Charge(from, s.writer.Bytes)
	case kind == wire.Input && s.packet.read(&r, s.simulator.Game):
		g := &s.connections[from]
		g.heardAt = max(now, 0)
		g.downlink.Receive(now, packet)
		g.leaving = g.leaving || s.packet.leaving
		g.connected = g.connected || !g.leaving
		if !s.packet.hasAck || s.packet.acked <= s.history.Latest.Tick {
			g.acknowledge(now, &s.packet)
		}
		if g.dropped || g.rejoined > 0 && s.packet.acked < g.rejoined {
			s.packet.commands = s.packet.commands[:0]
		}
		g.put(&s.packet, min(game.Time(now)-s.dropped, s.end))
	}
}

// Advance implements netcode.Node. It runs one tick at most, so that a server which
// is catching up still reads its packets.
func (s *Server) Advance(now netcode.Local, out netcode.Output) netcode.Local {
	if now >= s.dueAt && s.loop.Due(game.Time(now), s.world.Tick) > s.world.Tick {
		s.tick(now, out)
	}
	return s.dueAt
}

// schedule moves on to the tick after the world's.
func (s *Server) schedule() {
	s.start, s.end = s.end, s.rate.TimeOf(s.world.Tick+1)
	if s.dueAt = netcode.Local(s.end); s.loop.Dropped > 0 {
		s.dueAt, s.dropped = netcode.Local(s.loop.DueAt(s.world.Tick+1)), s.rate.TimeOf(s.loop.Dropped)
	}
}

func (s *Server) tick(now netcode.Local, out netcode.Output) {
	s.inputs, s.strikes = append(s.inputs[:0], s.strikes...), s.strikes[:0]
	if s.world.Tick >= 0 {
		for seat := range s.connections {
			s.gather(now, game.Seat(seat))
		}
	}
	events := s.simulator.Step(s.world, s.inputs)
	s.schedule()

	sending := s.sendsAfter(s.world.Tick)
	out.Confirm(netcode.ConfirmedTick{World: s.world, Inputs: s.inputs, Events: events, Rewindable: sending, Defers: s.simulator.Defers})
	if sending {
		if s.replication.Replicator != nil {
			s.replication.prepare(s)
		}
		s.history.Put(s.world)
		s.trimHistory()
	}
	head := snapshotHeader{tick: s.world.Tick, slip: game.Time(now).Sub(s.start)}
	for seat := range game.Seat(len(s.connections)) {
		g := &s.connections[seat]
		for _, attack := range g.attacks {
			if slices.ContainsFunc(events, func(e game.Event) bool { return e.Kind == game.Acted && e.Seat == seat && e.Seq == attack.Seq }) {
				g.lastAttack = attack.Pressed
			}
		}
		g.attacks = g.attacks[:0]
		if head.rejoined = 0; g.acked < g.rejoined {
			head.rejoined = g.rejoined
		}
		if head.settled = g.settled; sending && g.connected && g.downlink.Allows(now, false) {
			g.send(now, seat, head, s, out)
		}
	}
}

// LimitRewind promises that no grant will look further back than this, so that older snapshots are kept only as baselines.
func (s *Server) LimitRewind(furthest time.Duration) {
	s.rewindTicks = s.rate.Ticks(furthest+2*s.snapshots.Span(1)) + 2
}

func (s *Server) trimHistory() {
	oldest := s.world.Tick - s.rewindTicks
	if s.replication.Replicator != nil {
		oldest = min(oldest, s.world.Tick-s.baselineTicks)
	}
	for seat := range s.connections {
		if g := &s.connections[seat]; g.hasAck {
			oldest = min(oldest, g.acked)
		} else if g.connected {
			return // It may yet acknowledge any.
		}
	}
	s.history.Forget(oldest)
}

// gather adds one player's inputs for the coming tick.
func (s *Server) gather(now netcode.Local, seat game.Seat) {
	g, present := &s.connections[seat], s.world.Players[seat].Present
	if g.connected && !present {
		s.inputs, present = append(s.inputs, game.Input{Seat: seat, Command: game.Command{Action: game.Join}}), true
		if g.dropped {
			g.dropped, g.rejoined = false, s.world.Tick+1
		}
	}
	g.rest(s.end.Sub(s.start))
	for taken := 0; taken < commandsPerTick && g.next() != nil; taken++ {
		cmd := *g.next()
		grant, due := s.compensate(Arrival{cmd, seat, s.start, s.end, g.path.Ping, g.path.Jitter, s.delay(g.path.Jitter)})
		if !due {
			break
		}
		if g.take() {
			grant.Refusal = game.Flooding
		}
		if s.simulator.Game.IsAttack(cmd.Action) {
			grant.Grace = s.grace(cmd.Pressed.Sub(g.lastAttack))
			g.attacks = append(g.attacks, cmd)
		}
		s.inputs = append(s.inputs, game.Input{Seat: seat, Command: cmd.Command, Grant: grant})
	}
	if present && (g.leaving && len(g.waiting) == 0 || now.Sub(g.heardAt) >= s.timeout) {
		s.inputs, g.connected = append(s.inputs, game.Input{Seat: seat, Command: game.Command{Action: game.Leave}}), false
		g.dropped, g.waiting = true, g.waiting[:0]
	}
}

// grace forgives an attack that was pressed after its cooldown but travelled faster
// than the one before. A liar gains nothing, as cooldowns still run end to end,
// unless the server trusts its clock and so forgives without limit.
func (s *Server) grace(sinceLast time.Duration) time.Duration {
	cooldown := s.simulator.Physics.Cooldown
	if sinceLast < cooldown-game.CooldownSlack {
		return 0
	}
	if s.trustsClocks {
		return game.MaxTime * time.Microsecond
	}
	return min(cooldown/2, s.rate.Span(1)+200*time.Millisecond)
}

// Vacate implements netcode.Reseatable. The player times out in the next tick.
func (s *Server) Vacate(now netcode.Local, seat game.Seat) {
	s.connections[seat] = s.vacant
	s.connections[seat].heardAt = now.Add(-s.timeout)
}

// Counters implements netcode.Node.
func (s *Server) Counters(report func(game.Seat, string, float64)) {
	report(netcode.Hub, droppedTicks, float64(s.loop.Dropped))
	for seat := range s.connections {
		report(game.Seat(seat), resyncs, float64(s.connections[seat].resyncs))
		if c := &s.connections[seat].replica; c.samples > 0 {
			report(game.Seat(seat), staleness, 1000*float64(c.waited)/float64(c.samples)/float64(s.rate))
		}
	}
}
