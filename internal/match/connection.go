package match

import (
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/quicsim"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netsim"
)

// Streams reports whether a scenario's nodes send over reliable, ordered streams.
func Streams(s *scenario.Scenario) bool {
	return s.Netcode.Get(netcode.Delivery).Choice == netcode.StreamDelivery
}

// UsesConnections reports whether a scenario puts a transport between its nodes and their links.
func UsesConnections(s *scenario.Scenario) bool {
	return Streams(s) || s.Netcode.Get(netcode.Congestion).On
}

// connection is one node's end of a simulated QUIC connection. Like a kernel's
// TCP, it goes on acknowledging and resending while its node is busy.
type connection struct {
	match    *match
	from, to game.Seat
	other    *connection
	quic     *quicsim.Endpoint
	stream   bool

	wakeAt   time.Duration
	incoming netsim.Queue[quicsim.Packet]
	// datagrams has the buffers of those that are in the incoming packets.
	datagrams netsim.Queue[int32]
	// withheld are the messages that a busy or cheating node has not let go yet.
	withheld netsim.Queue[message]
	// handed are with QUIC: datagrams until they leave, and a stream's messages until they are read.
	// waiting are the datagrams behind them.
	handed, waiting []message
	// stale counts the messages since time 0 that were dropped unsent.
	stale int
}

// message is a node's packet.
type message struct {
	Packet
	buffer int32
	// since is when its node let it go.
	since time.Duration
}

// connection returns a node's end of its connection to another, which opens when it is first used.
func (m *match) connection(from, to game.Seat) *connection {
	if m.connections.between(from, to) == nil {
		open := func(from, to game.Seat) *connection {
			c := &connection{
				match: m, from: from, to: to, wakeAt: never,
				stream: Streams(m.scenario), quic: quicsim.NewEndpoint(m.scenario.Netcode.Get(netcode.Congestion).On),
			}
			m.connections.set(from, to, c)
			return c
		}
		near, far := open(from, to), open(to, from)
		near.other, far.other = far, near
	}
	return m.connections.between(from, to)
}

// route is looked up for each packet, as a link can be replaced.
func (c *connection) route() *route {
	switch players := c.match.players; netcode.Hub {
	case c.from:
		return &players[c.to].down
	case c.to:
		return &players[c.from].up
	default:
		return players[c.from].direct[c.to]
	}
}

// send takes a node's packet. All that a node sends in one instant shares QUIC's packets.
func (c *connection) send(payload []byte, info netcode.PacketInfo, leaves time.Duration) {
	m := c.match
	packet := Packet{From: c.from, To: c.to, Sent: m.now, Size: len(payload), PacketInfo: info, Layer: Message}
	c.withheld.Push(leaves, message{packet, m.buffers.hold(payload), leaves})
	c.wakeBy(leaves)
}

func (c *connection) wakeBy(at time.Duration) {
	if m := c.match; at < c.wakeAt {
		c.wakeAt = max((at + time.Microsecond - 1).Truncate(time.Microsecond), at, m.now)
		m.queue.Push(c.wakeAt, event{kind: connectionDue, seat: int8(c.from), from: int8(c.to)})
	}
}

// work does all that is due.
func (c *connection) work() {
	now := c.match.now
	if now < c.wakeAt {
		return // An earlier call replaced this one.
	}
	for due(&c.incoming, now) {
		_, packet, _ := c.incoming.Pop()
		c.quic.Receive(now, packet)
	}
	for due(&c.withheld, now) {
		_, next, _ := c.withheld.Pop()
		c.write(next)
	}
	for c.handBatch(); c.transmit(); {
		c.handBatch()
	}
	// The node comes last, as quic-go acknowledges a packet before the application can answer it.
	for due(&c.datagrams, now) {
		_, buffer, _ := c.datagrams.Pop()
		c.deliver(buffer)
	}
	readAgain := c.read()
	c.wakeAt = never
	c.wakeBy(min(readAgain, c.quic.Deadline(), nextIn(&c.incoming), nextIn(&c.withheld)))
}

func due[E any](q *netsim.Queue[E], now time.Duration) bool { return nextIn(q) <= now }

func nextIn[E any](q *netsim.Queue[E]) time.Duration {
	if at, more := q.Next(); more {
		return at
	}
	return never
}

func streamBytes(m message) int   { return quicsim.LengthBytes + datagramBytes(m) }
func datagramBytes(m message) int { return quicsim.SerialBytes + m.Size }

// read gives the node the messages that are whole and in order. If the node has
// no room, they stay in the stream, and it returns when to try again.
func (c *connection) read() (again time.Duration) {
	m, sender := c.match, c.other
	for ; c.stream && len(sender.handed) > 0; sender.handed = sender.handed[1:] {
		if m.unread(c.from) >= socketBuffer {
			return max(m.host(c.from).busyUntil, m.now+time.Millisecond)
		}
		next := sender.handed[0]
		if !c.quic.Read(streamBytes(next)) {
			break
		}
		next.Arrival = m.now
		m.observe(next.Packet)
		c.deliver(next.buffer)
	}
	return never
}

func (c *connection) deliver(buffer int32) {
	c.match.handle(event{kind: arrival, seat: int8(c.from), from: int8(c.to), index: buffer})
}

// unread counts the packets that wait for a node.
func (m *match) unread(seat game.Seat) int {
	if seat == netcode.Hub {
		return len(m.hub.packets)
	}
	return len(m.players[seat].packets) + len(m.players[seat].inbox)
}

func (c *connection) write(next message) {
	switch {
	case !c.stream:
		c.waiting = append(c.waiting, next)
		c.dropStale()
	case c.quic.Write(streamBytes(next)):
		c.handed = append(c.handed, next)
	default:
		c.drop(next)
	}
}

func (c *connection) dropStale() {
	for len(c.waiting) > quicsim.MaxWaiting || len(c.waiting) > 0 && c.match.now-c.waiting[0].since > quicsim.StaleAfter {
		c.drop(c.waiting[0])
		c.waiting = c.waiting[1:]
	}
}

// drop loses a message that never left.
func (c *connection) drop(lost message) {
	if lost.Lost, lost.Arrival = true, lost.since+c.route().way.Delay; lost.Sent >= 0 {
		c.stale++
	}
	c.match.observe(lost.Packet)
	c.match.buffers.release(lost.buffer)
}

// handBatch gives QUIC more datagrams once the last have left, as a live sender does.
func (c *connection) handBatch() {
	if len(c.handed) > 0 {
		return
	}
	c.dropStale()
	size := 0
	for _, next := range c.waiting {
		if size += datagramBytes(next); len(c.handed) == quicsim.BatchDatagrams || size > quicsim.BatchBytes && len(c.handed) > 0 {
			break
		}
		c.handed = append(c.handed, next)
		c.quic.QueueDatagram(datagramBytes(next))
	}
	c.waiting = slices.Delete(c.waiting, 0, len(c.handed))
}

// transmit puts QUIC's packets on the link, and reports whether there were any.
func (c *connection) transmit() (sent bool) {
	for m := c.match; ; sent = true {
		packet, more := c.quic.Poll(m.now)
		if !more {
			return sent
		}
		delivery := c.route().carry(m.now, packet.Size)
		if delivery.Duplicated { // QUIC ignores whichever copy comes second.
			delivery.Arrival = min(delivery.Arrival, delivery.CopyArrival)
		}
		m.observe(Packet{From: c.from, To: c.to, Sent: m.now, Arrival: delivery.Arrival, Lost: delivery.Lost, Size: packet.Size, Layer: Carrier})
		if !delivery.Lost {
			c.other.incoming.Push(delivery.Arrival, packet)
			c.other.wakeBy(delivery.Arrival)
		}
		for _, datagram := range c.handed[:packet.Datagrams] {
			datagram.Arrival, datagram.Lost = delivery.Arrival, delivery.Lost
			if m.observe(datagram.Packet); delivery.Lost {
				m.buffers.release(datagram.buffer)
			} else {
				c.other.datagrams.Push(delivery.Arrival, datagram.buffer)
			}
		}
		c.handed = c.handed[packet.Datagrams:]
	}
}

// observe leaves out what was sent in the warm-up.
func (m *match) observe(packet Packet) {
	if packet.Sent >= 0 {
		m.observer.Sent(packet)
	}
}

// connections has each end by its node and the other's.
type connections [][]*connection

func newConnections(players int) (all connections) {
	for range 1 + players {
		all = append(all, make([]*connection, 1+players))
	}
	return all
}

func (all connections) between(from, to game.Seat) *connection {
	return all[from-netcode.Hub][to-netcode.Hub]
}

func (all connections) set(from, to game.Seat, c *connection) {
	all[from-netcode.Hub][to-netcode.Hub] = c
}

// Counters reports what was dropped unsent on each player's connections, both ways.
func (all connections) Counters(players int, report func(game.Seat, string, float64)) {
	for seat := range game.Seat(players) {
		stale := 0
		for other := netcode.Hub; int(other) < players; other++ {
			if c := all.between(seat, other); c != nil {
				stale += c.stale + c.other.stale
			}
		}
		report(seat, "stale_packets", float64(stale))
	}
}
