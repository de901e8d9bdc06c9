// Package quicsim models one end of a QUIC connection on virtual time: acknowledgements,
// loss detection, one stream, datagrams and congestion control. It follows RFC 9002, and where
// quic-go departs from that or has a choice, quic-go. There is no handshake.
//
// It deals in sizes and offsets. The caller keeps the bytes, and carries packets between two ends.
package quicsim

import (
	"math"
	"slices"
	"time"
)

// Never is the time of a timer that is not set.
const Never = time.Duration(math.MaxInt64)

const (
	// PacketSize is the least that QUIC allows, and fits the least MTU of IPv6, which is 1280.
	PacketSize = 1200
	// StreamBuffer is the most bytes of a stream that either end holds.
	StreamBuffer = 256 << 10

	// packetOverhead is a short header, with a connection ID of 4 bytes and a packet number of 2, and the AEAD's tag.
	packetOverhead = 1 + 4 + 2 + 16
	// minStreamFrame is the least room in which a stream frame is started.
	minStreamFrame = 128
	// After maxBareAcks packets that only acknowledge, the next asks to be acknowledged itself.
	maxBareAcks = 19
)

// Packet is a UDP packet between two ends.
type Packet struct {
	// Size is the UDP payload in bytes.
	Size int
	// Datagrams is how many of the queued ones it takes, oldest first.
	Datagrams int

	number       int64
	ackEliciting bool
	ack          ackFrame
	stream       []span
}

// Endpoint is one end of a connection. After anything is given to it, and at its
// Deadline, the caller calls Poll until that has nothing to send.
type Endpoint struct {
	acks      ackTracker
	recovery  recovery
	out       sendStream
	in        receiveStream
	datagrams []int
	bareAcks  int
}

// NewEndpoint returns an end that has a window and a pacer, or without congestion control sends at once.
func NewEndpoint(congestion bool) *Endpoint {
	return &Endpoint{acks: newAckTracker(), recovery: newRecovery(congestion)}
}

// Write adds that many bytes to the stream, unless its buffer lacks the room.
func (e *Endpoint) Write(size int) (taken bool) { return e.out.write(size) }

// Read takes that many bytes from the other end's stream, if they and all before them have come.
func (e *Endpoint) Read(size int) (taken bool) { return e.in.take(size) }

// QueueDatagram adds a datagram, which must fit a packet. It is sent once, however long it has to wait.
func (e *Endpoint) QueueDatagram(size int) { e.datagrams = append(e.datagrams, size) }

// Receive takes a packet from the other end.
func (e *Endpoint) Receive(now time.Duration, p Packet) {
	// A full buffer refuses data, as TCP's does, which stands in for flow control.
	if e.acks.seen(p.number) || !e.in.fits(p.stream) {
		return
	}
	e.in.add(p.stream)
	if len(p.ack.ranges) > 0 {
		e.acks.forgetBelow(e.recovery.onAck(now, p.ack, &e.out))
	}
	e.acks.note(now, p.number, p.ackEliciting)
}

// Poll returns the next packet that is to leave now, if there is one.
func (e *Endpoint) Poll(now time.Duration) (p Packet, ok bool) {
	r := &e.recovery
	r.expire(now, &e.out)
	probe := r.probes > 0
	// A probe repeats the oldest data. Datagrams leave none, so their packets are all given up.
	for probe && r.abandonOldest(&e.out) {
		if e.hasData() {
			break
		}
	}
	maySend := probe || r.sendAt() <= now
	if e.acks.dueAt <= now || maySend && e.out.pending() {
		p.ack = e.acks.take(now)
	}
	p.Size = packetOverhead + p.ack.size()
	if maySend {
		e.packDatagrams(&p)
		e.out.pack(&p)
	}
	p.ackEliciting = p.Datagrams > 0 || len(p.stream) > 0
	switch {
	case p.ackEliciting:
		e.bareAcks = 0
	case len(p.ack.ranges) == 0 && !probe:
		return Packet{}, false
	case probe || e.bareAcks == maxBareAcks:
		p.Size, p.ackEliciting, e.bareAcks = p.Size+1, true, 0 // A PING frame.
	default:
		e.bareAcks++
	}
	r.onSent(now, &p)
	return p, true
}

// Deadline returns when Poll may next have something to do, or Never.
func (e *Endpoint) Deadline() time.Duration {
	at := min(e.acks.dueAt, e.recovery.deadline())
	if e.hasData() {
		at = min(at, e.recovery.sendAt())
	}
	return at
}

func (e *Endpoint) hasData() bool { return len(e.datagrams) > 0 || e.out.pending() }

// packDatagrams gives each a byte for its type, and all but the last a length.
func (e *Endpoint) packDatagrams(p *Packet) {
	length := 0
	for _, size := range e.datagrams {
		if p.Size+length+1+size > PacketSize {
			break
		}
		p.Size, p.Datagrams, length = p.Size+length+1+size, p.Datagrams+1, varintSize(int64(size))
	}
	e.datagrams = slices.Delete(e.datagrams, 0, p.Datagrams)
}

func varintSize(n int64) int {
	switch {
	case n < 1<<6:
		return 1
	case n < 1<<14:
		return 2
	case n < 1<<30:
		return 4
	}
	return 8
}
