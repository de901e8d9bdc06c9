package authority

import (
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netcode/backoff"
	"github.com/synclab-dev/synclab/netcode/clock"
	"github.com/synclab-dev/synclab/netcode/fragment"
	"github.com/synclab-dev/synclab/netcode/snapshot"
	"github.com/synclab-dev/synclab/netcode/wire"
)

// farewell is how long a leaving client keeps saying so. If all of that is lost, it times out.
const farewell = time.Second

// Client sends commands and draws what comes back. It implements netcode.Client,
// and predicts nothing.
type Client struct {
	Simulator *game.Simulator
	Seat      game.Seat
	Clock     *clock.Sync
	History   *snapshot.History
	// Pressed is the last press that a model has taken, if it submits them later. A drop loses those too.
	Pressed game.Seq

	timing
	commandSender
	screen
	forgery, timeout time.Duration
	// early holds when each command was pressed, until the client is ready.
	early []netcode.Local
	// rejoined is the tick in which it last came back after a drop.
	rejoined game.Tick
	// latest came at latestAt with the newest snapshot, and slippedAt is when the game last lost time.
	latest              snapshotHeader
	latestAt, slippedAt netcode.Local

	// A packet goes on each beat of the command rate, counted from startedAt.
	started   bool
	startedAt netcode.Local
	nextBeat  netcode.Local
	leaving   bool
	leftAt    netcode.Local

	uplink    backoff.Limiter
	fragments fragment.Receiver
	decoded   game.World
	// replicator is nil unless snapshots come body by body.
	replicator game.Replicator
	writer     wire.Writer
}

// NewClient returns a client that has not yet heard from the server.
func NewClient(config netcode.Config, seat game.Seat) *Client {
	simulator := game.NewSimulator(config.Setup)
	c := &Client{
		Simulator: simulator, Seat: seat, Clock: clock.NewSync(config.Settings), History: snapshot.NewHistory(simulator.Rate, clientHistory),
		timing: newTiming(config), screen: newScreen(config), forgery: config.Forgery,
		timeout: config.Settings.Get(netcode.Timeout).Time, replicator: replicatorFor(config, simulator),
	}
	c.resend, c.uplink = config.Settings.Get(netcode.Resend).On, c.limiter(config.Settings, c.commands)
	simulator.UsePast(c.History)
	return c
}

// Ready reports whether the client has a clock and a world.
func (c *Client) Ready() bool { return c.Clock.Ready() && c.History.Latest != nil }

// Present estimates the game's time at the server now.
func (c *Client) Present(now netcode.Local) game.Time {
	return game.Time(c.Clock.Hub(now)).Add(-c.latest.slip)
}

// Pending returns the commands that the newest snapshot does not yet hold.
func (c *Client) Pending() []UserCommand { return c.pending }

// Settled returns the last command that the newest snapshot has dealt with.
func (c *Client) Settled() game.Seq { return max(c.latest.settled, c.lost) }

// Command implements netcode.Client.
func (c *Client) Command(now netcode.Local, command game.Command, out netcode.Output) {
	c.Submit(now, command, c.Present(now), out)
}

// Submit sends a command, to count from the time pressed.
func (c *Client) Submit(now netcode.Local, command game.Command, pressed game.Time, out netcode.Output) {
	c.add(UserCommand{Command: command, Pressed: pressed.Add(c.forgery), Seen: c.drawn.Add(c.forgery)})
	if !c.Ready() {
		c.early = append(c.early, now)
	}
	if !c.batches && c.uplink.Allows(now, true) {
		c.send(now, out)
	}
}

// Leave implements netcode.Client.
func (c *Client) Leave(now netcode.Local) { c.leaving, c.leftAt = true, now }

// Advance implements netcode.Node.
func (c *Client) Advance(now netcode.Local, out netcode.Output) netcode.Local {
	if c.leaving && now.Sub(c.leftAt) > farewell+2*c.Clock.Ping {
		return now.Add(time.Hour)
	}
	if !c.started {
		c.started, c.startedAt, c.nextBeat = true, now, now
	}
	if now >= c.nextBeat {
		c.nextBeat = c.startedAt + netcode.Local(c.commands.TimeOf(c.commands.TickAt(game.Time(now-c.startedAt)+1)))
		if c.uplink.Allows(now, false) {
			c.send(now, out)
		}
	}
	return min(c.nextBeat, c.Clock.Advance(now, out))
}

func (c *Client) send(now netcode.Local, out netcode.Output) {
	var in commandPacket
	in.hasAck, in.acked, in.held, in.floor = c.History.Latest != nil, c.latest.tick, now.Sub(c.latestAt), 1
	if !in.hasAck || c.fragments.Latest.Tick > in.acked {
		in.receipt = c.fragments.Latest
	}
	if c.Ready() { // Until then a command's times mean nothing.
		c.load(now, &in)
	}
	in.leaving = c.leaving && len(c.pending) <= maxCommands
	in.write(&c.writer, c.Simulator.Game)
	c.uplink.Send(now, netcode.Hub, c.writer.Bytes, in.info(c.Seat), out)
}

// Receive implements netcode.Node.
func (c *Client) Receive(now netcode.Local, _ game.Seat, packet []byte, _ netcode.Output) {
	wasReady := c.Ready()
	kind, r := wire.Open(packet)
	if kind == wire.Fragment || kind == wire.Snapshot {
		c.uplink.Receive(now, packet)
	}
	if kind == wire.Fragment {
		kind, r = wire.Open(c.fragments.Take(&r))
	}
	switch kind {
	case wire.Reply:
		c.Clock.Receive(now, &r)
	case wire.Snapshot:
		c.takeSnapshot(now, &r)
	}
	if !wasReady && c.Ready() {
		c.dateEarlyCommands(now)
	}
}

// dateEarlyCommands counts what was pressed while connecting from now, unless that took longer than the timeout.
func (c *Client) dateEarlyCommands(now netcode.Local) {
	stale, _ := slices.BinarySearch(c.early, now.Add(-c.timeout))
	c.abandon(len(c.pending) - (len(c.early) - stale))
	for i := range c.pending {
		c.pending[i].Pressed, c.pending[i].Seen = c.Present(now), c.target(now)
	}
	c.early = nil
}

func (c *Client) takeSnapshot(now netcode.Local, r *wire.Reader) {
	var head snapshotHeader
	if head.read(r); r.Bad || c.History.Get(head.tick) != nil || !c.decode(r, &head) {
		return
	}
	first, acted := c.History.Latest == nil, c.decoded.Players[c.Seat].Acted
	c.History.Swap(&c.decoded)
	c.learn(head.tick)
	if first || head.tick > c.latest.tick {
		if first || head.slip > c.latest.slip+time.Millisecond {
			c.slippedAt = now
		}
		c.latest, c.latestAt = head, now
		if head.age > 0 {
			// Baselines and the screen only move on, so the worlds before both are of no more use.
			c.History.Forget(min(head.tick-head.age, c.rate.TickAt(c.drawn)) - c.reorderTicks)
		}
		if c.settle(head.settled); head.settled > acted {
			c.lost = max(c.lost, head.settled)
		}
		if head.rejoined > c.rejoined {
			c.rejoined = head.rejoined
			if c.abandon(len(c.pending)); c.Pressed > c.last {
				c.last, c.lost = c.Pressed, c.Pressed
			}
		}
	}
}

func (c *Client) decode(r *wire.Reader, head *snapshotHeader) bool {
	if c.replicator != nil {
		return c.readBodies(r, head.tick)
	}
	baseline := &emptyWorld
	if head.age > 0 {
		baseline = c.History.Get(head.tick - head.age)
	}
	return baseline != nil && c.Simulator.ReadDelta(r.Rest, baseline, head.tick, &c.decoded)
}

// Counters implements netcode.Node.
func (c *Client) Counters(func(game.Seat, string, float64)) {}
