package authority

import (
	"cmp"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netcode/wire"
)

// With interest management or a budget, a snapshot is a list of bodies. Each is a delta against
// the last snapshot that held it and was acknowledged, or a notice that it is out of range. A body
// with news gains priority in each snapshot that has no room for it, the faster the nearer it is,
// so the near are told of often and the far are never starved.

const (
	// oldestBaseline is the longest that a client keeps a world for the sake of a body that waits.
	oldestBaseline = 1500 * time.Millisecond
	// halfPriority is the distance at which priority grows half as fast as alongside.
	halfPriority = 400 * game.Unit
	// never is the tick of what has not happened.
	never game.Tick = -wire.MaxCount
)

func sendsAll(settings game.Values) bool {
	return settings.Get(interest).Length == 0 && settings.Get(budget).Count == 0
}

// replicatorFor returns nil unless snapshots go body by body.
func replicatorFor(config netcode.Config, simulator *game.Simulator) game.Replicator {
	if sendsAll(config.Settings) {
		return nil
	}
	return simulator.Replicator
}

// LeftOut says what of interest management a game does not support, or returns "".
func LeftOut(config netcode.Config) string {
	if sendsAll(config.Settings) || game.NewSimulator(config.Setup).Replicator != nil {
		return ""
	}
	return "the game cannot be sent body by body, so interest does nothing, and a budget skips whole snapshots"
}

// replication is what a server works out once for all clients.
type replication struct {
	game.Replicator
	radius game.Length
	// view has the bodies' places, and changed the last snapshot in which each had news.
	view    game.View
	changed []game.Tick
	// deltas is by seat.
	deltas []deltaCache
	due    []dueBody
}

type dueBody struct {
	seat     game.Seat
	priority int64
}

// prepare comes before the world joins the history.
func (r *replication) prepare(s *Server) {
	if r.changed == nil {
		r.changed, r.deltas = slices.Repeat([]game.Tick{s.world.Tick}, s.simulator.Bodies()), make([]deltaCache, s.simulator.Bodies())
	}
	s.simulator.DrawWorld(s.world, &r.view)
	for seat := range r.changed {
		if r.Changed(game.Seat(seat), s.history.Latest, s.world) {
			r.changed[seat] = s.world.Tick
		}
	}
}

// entry returns a body as it travels to a client: its seat, its baseline's age or 0, and the delta.
func (r *replication) entry(s *Server, c *replica, seat game.Seat) []byte {
	baseline, age := &emptyWorld, game.Tick(0)
	if acked := c.bodies[seat].acked; acked >= c.floor {
		baseline, age = s.history.Get(acked), s.world.Tick-acked
	}
	return r.deltas[seat].get(s.world.Tick, age, func(bytes []byte) []byte {
		w := wire.Writer{Bytes: bytes}
		w.Bits(uint64(seat) << 1)
		w.Bits(uint64(age))
		return r.AppendBody(w.Bytes, seat, baseline, s.world)
	})
}

// outOfRange is the low bit beside a seat.
const outOfRange = 1

// replica is what the server knows of one client's copies of the bodies.
type replica struct {
	bodies []replicated
	// contents is a ring with a bit for each body in each recent snapshot.
	contents []content
	// floor is the oldest baseline that the client has been told to keep, and needed the oldest that a body in range has.
	floor, needed game.Tick
	// waited sums how long the news of bodies in range had been held back, over so many samples.
	waited, samples game.Tick
}

type replicated struct {
	// sent is the last snapshot that held it, and acked the last that the client is known to have it right in.
	sent, acked game.Tick
	// newsSince is when it got news that has not been sent, and hidingSince when notices began that it is out of range.
	newsSince, hidingSince game.Tick
	// shownSince is when it last came back into range.
	shownSince game.Tick
	priority   int64
	// shown is set while the client may be drawing it.
	shown bool
}

type content struct {
	tick  game.Tick
	seats []byte
}

func (c *replica) contentOf(tick game.Tick) *content {
	return &c.contents[(tick-never)%game.Tick(len(c.contents))]
}

func (c *replica) acknowledge(tick game.Tick) {
	if c.bodies == nil || c.contentOf(tick).tick != tick {
		return
	}
	for i, eight := range c.contentOf(tick).seats {
		for seat := i * 8; eight != 0; seat, eight = seat+1, eight>>1 {
			if eight&1 != 0 {
				c.bodies[seat].acked = tick
			}
		}
	}
}

// writeBodies fills a snapshot up to room bytes. The client's own body and the most urgent other always go.
func (f *snapshotSender) writeBodies(head snapshotHeader, s *Server, me game.Seat, room int) {
	r, c, w, tick := &s.replication, &f.replica, &s.writer, s.world.Tick
	if c.bodies == nil {
		c.bodies = slices.Repeat([]replicated{{sent: never, acked: never, newsSince: never, hidingSince: never, shownSince: never + 1}}, len(r.changed))
		c.contents = make([]content, s.baselineTicks+1)
		c.floor, c.needed = never, never
	}
	c.floor = max(c.floor, c.needed, tick-s.baselineTicks)
	head.age = tick - c.floor
	head.write(w)
	held := c.contentOf(tick)
	held.tick, held.seats = tick, append(held.seats[:0], make([]byte, (len(c.bodies)+7)/8)...)
	add := func(seat game.Seat, entry []byte) {
		b := &c.bodies[seat]
		w.Bytes = append(w.Bytes, entry...)
		b.sent, b.newsSince, b.priority, b.shown = tick, never, 0, true
		held.seats[seat/8] |= 1 << (seat % 8)
	}
	add(me, r.entry(s, c, me))
	f.findDue(s, me)
	slices.SortFunc(r.due, func(a, b dueBody) int {
		return cmp.Or(cmp.Compare(b.priority, a.priority), cmp.Compare(a.seat, b.seat))
	})
	for i, due := range r.due {
		entry := r.entry(s, c, due.seat)
		if i > 0 && len(w.Bytes)+len(entry) > room {
			for _, left := range r.due[i:] {
				if since := c.bodies[left.seat].newsSince; since != never {
					c.waited += tick - since + 1
				}
			}
			break
		}
		add(due.seat, entry)
	}
}

// findDue lists the other bodies that the client should hear of, and writes the notices of those that have left its range.
func (f *snapshotSender) findDue(s *Server, me game.Seat) {
	r, c, tick := &s.replication, &f.replica, s.world.Tick
	centre, reach := r.view.Bodies[me].Pos, int64(r.radius*r.radius)
	r.due, c.needed = r.due[:0], c.bodies[me].acked
	for seat := range game.Seat(len(c.bodies)) {
		b, gap := &c.bodies[seat], r.view.Bodies[seat].Pos.Sub(centre)
		if reach > 0 && gap.Dot(gap) > reach {
			if b.newsSince = never; b.shown {
				f.hide(s, seat)
			}
			continue
		}
		if seat == me {
			continue
		}
		c.samples++
		if b.hidingSince != never {
			// A notice may have reached the client, so what it has acknowledged no longer shows the body.
			b.hidingSince, b.shownSince = never, tick
		}
		if b.newsSince == never && (r.changed[seat] > b.sent || b.sent < b.shownSince) {
			b.newsSince = tick
		}
		if max(r.changed[seat], b.shownSince) <= b.acked {
			b.acked = f.acked // Dead reckoning has kept it right.
			continue
		}
		if b.acked >= c.floor {
			c.needed = min(c.needed, b.acked)
		}
		weight := 1 + int64(1000*halfPriority/(halfPriority+gap.Len()))
		if b.priority += weight; b.newsSince != never {
			b.priority += 3 * weight // What has been sent and may be lost is less urgent.
		}
		r.due = append(r.due, dueBody{seat, b.priority})
	}
}

// hide repeats its notice in every snapshot, until any of them is acknowledged.
func (f *snapshotSender) hide(s *Server, seat game.Seat) {
	b := &f.replica.bodies[seat]
	if b.hidingSince == never {
		b.hidingSince = s.world.Tick
	}
	if b.shown = !f.hasAck || f.acked < b.hidingSince; b.shown {
		s.writer.Bits(uint64(seat)<<1 | outOfRange)
	}
}

// readBodies makes the world of a tick from the newest before it, and the bodies in a snapshot.
func (c *Client) readBodies(r *wire.Reader, tick game.Tick) bool {
	world := &c.decoded
	if max(tick, -tick) > c.rate.TickAt(game.MaxTime) {
		return false
	}
	earlier := c.History.Before(tick)
	if earlier == nil {
		if c.History.Latest != nil && tick < c.History.Latest.Tick {
			return false
		}
		earlier = c.Simulator.NewWorld(tick)
		for seat := range game.Seat(c.Simulator.Bodies()) {
			c.replicator.Hide(earlier, seat)
		}
	}
	if world.State == nil {
		world.CopyFrom(earlier)
	}
	c.replicator.DeadReckon(earlier, tick, world)
	for len(r.Rest) > 0 {
		mark := r.Bits()
		if mark>>1 >= uint64(c.Simulator.Bodies()) {
			return false
		}
		seat, baseline := game.Seat(mark>>1), &emptyWorld
		if mark&outOfRange != 0 {
			c.replicator.Hide(world, seat)
			continue
		}
		if age := r.Bits(); age > 0 {
			baseline = c.History.Get(tick - game.Tick(min(age, wire.MaxCount)))
		}
		if baseline == nil || r.Bad {
			return false
		}
		rest, ok := c.replicator.ReadBody(r.Rest, seat, baseline, world)
		if r.Rest = rest; !ok {
			return false
		}
	}
	return !r.Bad
}
