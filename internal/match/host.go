package match

import (
	"math"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netsim"
)

const (
	never = time.Duration(math.MaxInt64)
	// socketBuffer is how many packets wait for a busy node before more are dropped.
	socketBuffer = 1024
	whole        = int64(100 * netsim.Percent)
)

// host is the machine that a node runs on: its clock, its socket and its one core.
type host struct {
	match *match
	seat  game.Seat
	node  netcode.Node
	// Its clock is offset by so many microseconds, and gains drift.
	offset netcode.Local
	drift  int64
	// polls is set if packets and presses are taken only as a frame starts.
	polls bool
	// sendDelay is how long its packets take to get out.
	sendDelay time.Duration

	wakeAt             time.Duration
	usesPath, deferred bool
	// confirms is set once its node has confirmed a tick. A relay never does.
	confirms bool
	// While the host is busy, packets and presses wait.
	busy      bool
	busyUntil time.Duration
	packets   []event
	presses   []game.Command
	batch     batch
}

func (m *match) newHost(seat game.Seat, node netcode.Node, clock scenario.Clock, starts time.Duration) *host {
	h := &host{match: m, seat: seat, node: node, offset: netcode.Local(0).Add(clock.Offset), drift: int64(clock.Drift), wakeAt: never, busyUntil: m.now - 1}
	m.hosts[seat-netcode.Hub] = h
	h.occupy(starts)
	return h
}

func (h *host) local() netcode.Local {
	now := h.match.micros
	if h.drift != 0 {
		now += now * h.drift / whole
	}
	return netcode.Local(now) + h.offset
}

func (h *host) occupy(until time.Duration) {
	if until > h.busyUntil {
		h.busy, h.busyUntil = true, until
		h.match.queue.Push(until, event{kind: resume, seat: int8(h.seat)})
	}
}

// resume hands over all that waited before the node acts, as a loop reads its input first.
func (h *host) resume() {
	if h.match.now < h.busyUntil {
		return
	}
	if h.busy = false; h.batch.open && h.continueBatch() {
		return
	}
	// Presses go first. After a packet which says that the player is back from a drop, they would pass for new ones.
	for _, command := range h.presses {
		h.match.players[h.seat].client.Command(h.local(), command, h)
	}
	for _, e := range h.packets {
		h.receive(e)
	}
	h.packets, h.presses = h.packets[:0], h.presses[:0]
	h.advance()
}

func (h *host) arrive(e event) {
	switch {
	case !h.busy:
		h.receive(e)
		h.act()
	case len(h.packets) < socketBuffer:
		h.packets = append(h.packets, e)
	default:
		h.match.buffers.release(e.index)
	}
}

func (h *host) receive(e event) {
	h.node.Receive(h.local(), game.Seat(e.from), h.match.buffers.bytes[e.index], h)
	h.match.buffers.release(e.index)
}

func (h *host) wake() {
	if h.match.now != h.wakeAt {
		return // An earlier call replaced this one.
	}
	h.wakeAt = never
	if !h.busy {
		h.act()
	}
}

// act advances the node. Peers beat together and a path's delay is often whole ticks, so a
// host that uses one first takes every packet of this instant, or the order of seats would count.
func (h *host) act() {
	if h.usesPath {
		h.advanceLast()
	} else {
		h.advance()
	}
}

func (h *host) advanceLast() {
	if !h.deferred {
		h.deferred = true
		h.match.queue.Push(h.match.now, event{kind: deferredAdvance, seat: int8(h.seat)})
	}
}

func (h *host) advance() {
	now := h.local()
	next := h.node.Advance(now, h)
	h.batch.began, h.batch.next = now, next
	wait := max(int64(next-now), 0)
	if h.drift != 0 { // Few clocks drift, and the division is slow.
		pace := whole + h.drift
		wait = (wait*whole + pace - 1) / pace
	}
	at := h.match.now + time.Duration(wait)*time.Microsecond
	if at < h.wakeAt {
		h.wakeAt = at
		h.match.queue.Push(at, event{kind: wake, seat: int8(h.seat)})
	}
}

func (h *host) leavesAt() time.Duration { return max(h.match.now, h.busyUntil) + h.sendDelay }

// Send implements netcode.Output.
func (h *host) Send(to game.Seat, packet []byte, info netcode.PacketInfo) {
	if h.batch.open {
		h.batch.hold(to, packet, info)
		return
	}
	m := h.match
	var way *route
	if h.seat == netcode.Hub {
		way = &m.players[to].down
	} else if p := m.players[h.seat]; to != netcode.Hub && p.direct != nil && p.direct[to] != nil {
		way, h.usesPath = p.direct[to], true
	} else {
		way, to = &p.up, netcode.Hub
	}
	leaves := way.release(h.leavesAt(), info.Last > 0)
	switch {
	case m.transport != nil && (h.seat == netcode.Hub || to == netcode.Hub): // It has connections only to the hub.
		m.transport.Carry(Packet{From: h.seat, To: to, Sent: m.now, Size: len(packet), PacketInfo: info}, packet, leaves)
		return
	case m.connections != nil:
		m.connection(h.seat, to).send(packet, info, leaves)
		return
	}
	delivery := way.carry(leaves, len(packet))
	if !delivery.Lost {
		m.deliver(delivery.Arrival, h.seat, to, packet)
	}
	if delivery.Duplicated {
		m.deliver(delivery.CopyArrival, h.seat, to, packet)
	}
	switch {
	case m.now < 0:
	case m.counter != nil:
		m.counter.Count(h.seat, to, len(packet)+headerBytes)
	default:
		m.observer.Sent(Packet{
			From: h.seat, To: to, Sent: m.now, Arrival: delivery.Arrival, Lost: delivery.Lost, Size: len(packet), PacketInfo: info,
		})
	}
}

func (m *match) deliver(at time.Duration, from, to game.Seat, packet []byte) {
	m.queue.Push(at, event{kind: arrival, seat: int8(to), from: int8(from), index: m.buffers.hold(packet)})
}

// Confirm implements netcode.Output.
func (h *host) Confirm(final netcode.ConfirmedTick) {
	m := h.match
	h.confirms = true
	first := m.confirmed(m.now, h.seat, final.World)
	if first {
		m.observer.Confirmed(m.now, final)
	}
	if h.seat != netcode.Hub || final.World.Tick <= 0 {
		return
	}
	if m.workload != nil {
		h.work(final.World, first)
	} else if first {
		m.Profile.Add(0)
	}
}

// work keeps the hub busy for as long as a tick costs. Those past the match's end are not counted.
func (h *host) work(world *game.World, counted bool) {
	m := h.match
	cost := m.workload.Cost(world)
	if counted {
		m.Profile.Add(cost.Total())
		if observer, follows := m.observer.(WorkObserver); follows {
			observer.Worked(Work{At: m.now, Tick: world.Tick, Late: max(h.local().Sub(h.batch.next), 0), Cost: cost})
		}
	}
	if cost.Total() > 0 {
		h.occupy(m.now + cost.Total())
		h.batch.open = m.workload.Batch
	}
}

// Desync implements netcode.Output. Of several reports, the earliest tick is the cause.
func (h *host) Desync(desync netcode.Desync) {
	if m := h.match; desync.Tick <= m.last && (m.Desync == nil || desync.Tick < m.Desync.Tick) {
		found := desync
		m.Desync = &found
	}
}

// bufferPool holds the bytes of packets in flight, and reuses their memory.
type bufferPool struct {
	bytes [][]byte
	free  []int32
}

func (p *bufferPool) hold(packet []byte) int32 {
	if len(p.free) == 0 {
		const usual = 128
		p.free, p.bytes = append(p.free, int32(len(p.bytes))), append(p.bytes, make([]byte, 0, usual))
	}
	index := p.free[len(p.free)-1]
	p.free = p.free[:len(p.free)-1]
	p.bytes[index] = append(p.bytes[index][:0], packet...)
	return index
}

func (p *bufferPool) release(index int32) { p.free = append(p.free, index) }
