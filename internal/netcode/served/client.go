package served

import (
	"time"

	"github.com/synclab-dev/synclab/internal/netcode"
	"github.com/synclab-dev/synclab/internal/netcode/clock"
	"github.com/synclab-dev/synclab/internal/netcode/parcel"
	"github.com/synclab-dev/synclab/internal/netcode/snapshot"
	"github.com/synclab-dev/synclab/internal/netcode/wire"
	"github.com/synclab-dev/synclab/internal/sim"
)

// farewell is how long a leaving client keeps saying so. If all of that is lost, it times out.
const farewell = time.Second

// Client sends commands and draws what comes back. It implements netcode.Client,
// and predicts nothing.
type Client struct {
	Game    *sim.Game
	Seat    sim.Seat
	Clock   *clock.Sync
	History *snapshot.History

	timing
	outbox
	screen
	forgery time.Duration
	// latest came at latestAt with the newest snapshot, and slippedAt is when the game last lost time.
	latest              heading
	latestAt, slippedAt netcode.Local

	// A packet goes on each beat of the tick rate, counted from startedAt.
	started   bool
	startedAt netcode.Local
	nextBeat  netcode.Local
	leaving   bool
	leftAt    netcode.Local

	parcels parcel.Receiver
	decoded sim.World
	writer  wire.Writer
}

// NewClient returns a client that has not yet heard from the server.
func NewClient(config netcode.Config, seat sim.Seat) *Client {
	game := sim.NewGame(config.Setup)
	c := &Client{
		Game: game, Seat: seat, Clock: clock.NewSync(config.Settings), History: snapshot.NewHistory(game, clientHistory),
		timing: newTiming(config), screen: newScreen(config), forgery: config.Forgery,
	}
	c.resend = config.Settings.Get(netcode.Resend).On
	game.Past = c.History
	return c
}

// Ready reports whether the client has a clock and a world.
func (c *Client) Ready() bool { return c.Clock.Ready() && c.History.Latest != nil }

// Present estimates the game's time at the server now.
func (c *Client) Present(now netcode.Local) sim.Time {
	return sim.Time(c.Clock.Hub(now)).Add(-c.latest.slip)
}

// Pending returns the orders that the newest snapshot does not yet hold.
func (c *Client) Pending() []Order { return c.pending }

// Settled returns the last command that the newest snapshot has dealt with.
func (c *Client) Settled() sim.Seq { return c.latest.settled }

// Command implements netcode.Client.
func (c *Client) Command(now netcode.Local, command sim.Command, out netcode.Output) {
	c.Submit(now, command, c.Present(now), out)
}

// Submit sends a command at once, to count from the time pressed.
func (c *Client) Submit(now netcode.Local, command sim.Command, pressed sim.Time, out netcode.Output) {
	c.add(Order{Command: command, Pressed: pressed.Add(c.forgery), Seen: c.drawn.Add(c.forgery)})
	c.send(now, out)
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
		c.nextBeat = c.startedAt.Add(c.rate.Span(c.rate.Ticks(now.Sub(c.startedAt) + time.Microsecond)))
		c.send(now, out)
	}
	return min(c.nextBeat, c.Clock.Advance(now, out))
}

func (c *Client) send(now netcode.Local, out netcode.Output) {
	in := input{hasAck: c.History.Latest != nil, acked: c.latest.tick, held: now.Sub(c.latestAt), floor: 1}
	if !in.hasAck || c.parcels.Latest.Tick > in.acked {
		in.receipt = c.parcels.Latest
	}
	if c.Ready() { // Until then an order's times mean nothing.
		c.load(now, &in)
	}
	in.leaving = c.leaving && len(c.pending) <= maxOrders
	in.write(&c.writer)
	out.Send(netcode.Hub, c.writer.Bytes, in.cargo(c.Seat))
}

// Receive implements netcode.Node.
func (c *Client) Receive(now netcode.Local, _ sim.Seat, packet []byte, _ netcode.Output) {
	wasReady := c.Ready()
	kind, r := wire.Open(packet)
	if kind == wire.Chunk {
		kind, r = wire.Open(c.parcels.Take(&r))
	}
	switch kind {
	case wire.Reply:
		c.Clock.Receive(now, &r)
	case wire.Snapshot:
		c.takeSnapshot(now, &r)
	}
	if !wasReady && c.Ready() {
		for i := range c.pending {
			c.pending[i].Pressed, c.pending[i].Seen = c.Present(now), c.target(now)
		}
	}
}

func (c *Client) takeSnapshot(now netcode.Local, r *wire.Reader) {
	head, baseline := readHeading(r), &emptyWorld
	if head.age > 0 {
		baseline = c.History.Get(head.tick - head.age)
	}
	if baseline == nil || c.History.Get(head.tick) != nil || !snapshot.Decode(r, c.Game, baseline, head.tick, &c.decoded) {
		return
	}
	first := c.History.Latest == nil
	c.History.Put(&c.decoded)
	c.learn(head.tick)
	if first || head.tick > c.latest.tick {
		if first || head.slip > c.latest.slip+time.Millisecond {
			c.slippedAt = now
		}
		c.latest, c.latestAt = head, now
		c.settle(head.settled)
	}
}

// Counters implements netcode.Node.
func (c *Client) Counters(func(sim.Seat, string, float64)) {}
