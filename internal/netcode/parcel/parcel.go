// Package parcel carries a message that is too large for a packet, in chunks that
// the receiver acknowledges.
package parcel

import (
	"github.com/synclab-dev/synclab/internal/netcode/wire"
	"github.com/synclab-dev/synclab/internal/sim"
)

const (
	// ChunkSize leaves room in a packet for headers.
	ChunkSize = 1024
	// Burst is the most chunks sent at once.
	Burst = 4
	// maxChunks holds the largest world that the game allows.
	maxChunks = 64
)

// Receipt says which chunks of a parcel have arrived. A parcel is named after the
// tick of the world inside it.
type Receipt struct {
	Tick   sim.Tick
	Chunks uint64
}

// Write adds the receipt to a packet.
func (r Receipt) Write(w *wire.Writer) {
	if w.Bits(r.Chunks); r.Chunks != 0 {
		wire.Put(w, r.Tick)
	}
}

// ReadReceipt reads what Write wrote.
func ReadReceipt(r *wire.Reader) (receipt Receipt) {
	if receipt.Chunks = r.Bits(); receipt.Chunks != 0 {
		receipt.Tick = r.Tick()
	}
	return receipt
}

func chunksIn(size int) int { return (size + ChunkSize - 1) / ChunkSize }

func allOf(size int) uint64 { return 1<<chunksIn(size) - 1 }

// Sender holds one parcel. The zero value holds none.
type Sender struct {
	Receipt
	bytes []byte
	turn  int
}

// Load replaces the parcel.
func (s *Sender) Load(tick sim.Tick, message []byte) {
	*s = Sender{Receipt: Receipt{Tick: tick}, bytes: append(s.bytes[:0], message...)}
}

// Acknowledge takes a receipt.
func (s *Sender) Acknowledge(receipt Receipt) {
	if receipt.Tick == s.Tick {
		s.Chunks |= receipt.Chunks & allOf(len(s.bytes))
	}
}

// Delivered reports whether nothing is left to send.
func (s *Sender) Delivered() bool { return s.Chunks == allOf(len(s.bytes)) }

// Send writes up to Burst unacknowledged chunks in turn, each after what w already
// holds, and calls send for each.
func (s *Sender) Send(w *wire.Writer, send func()) {
	header, chunks, sent := len(w.Bytes), chunksIn(len(s.bytes)), 0
	for range chunks {
		index := s.turn
		s.turn = (s.turn + 1) % chunks
		if s.Chunks&(1<<index) != 0 {
			continue
		}
		w.Bytes = w.Bytes[:header]
		wire.Put(w, s.Tick)
		wire.Put(w, len(s.bytes))
		wire.Put(w, index)
		w.Bytes = append(w.Bytes, s.bytes[index*ChunkSize:min((index+1)*ChunkSize, len(s.bytes))]...)
		send()
		if sent++; sent == Burst {
			return
		}
	}
}

// Receiver puts parcels together, a few at a time because their chunks may overtake each other.
type Receiver struct {
	// Latest is the receipt for the parcel that last got a chunk.
	Latest Receipt
	slots  [4]slot
	oldest int
}

type slot struct {
	Receipt
	bytes []byte
}

// Take reads a chunk. It returns the message, once, when that was its last.
func (p *Receiver) Take(r *wire.Reader) []byte {
	tick, size := r.Tick(), wire.Get(r, 1, maxChunks*ChunkSize)
	index := wire.Get(r, 0, chunksIn(size)-1)
	if r.Bad || len(r.Rest) != min(ChunkSize, size-index*ChunkSize) {
		return nil
	}
	s := p.slotFor(tick, size)
	had := s.Chunks
	s.Chunks |= 1 << index
	copy(s.bytes[index*ChunkSize:], r.Rest)
	if p.Latest = s.Receipt; s.Chunks == had || s.Chunks != allOf(size) {
		return nil
	}
	return s.bytes
}

func (p *Receiver) slotFor(tick sim.Tick, size int) *slot {
	for i := range p.slots {
		if s := &p.slots[i]; s.Tick == tick && len(s.bytes) == size {
			return s
		}
	}
	s := &p.slots[p.oldest]
	p.oldest = (p.oldest + 1) % len(p.slots)
	*s = slot{Receipt{Tick: tick}, append(s.bytes[:0], make([]byte, size)...)}
	return s
}
