// Package fragment carries a message that is too large for a packet, in fragments that
// the receiver acknowledges.
package fragment

import (
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode/wire"
)

const (
	// Size leaves room in a packet for headers.
	Size = 1024
	// Burst is the most fragments sent at once.
	Burst = 4
	// MaxMessage is several times the largest world that a built-in game allows.
	MaxMessage = 4 << 20
	// A window is the fragments that one receipt covers. The last bit of its mask says that a window's number follows.
	window      = 63
	laterWindow = 1 << window
)

// Receipt says which fragments of a message have arrived. A message is named after the
// tick of the world inside it.
type Receipt struct {
	Tick game.Tick
	// Fragments has a bit for each in a window. A sender starts the next once one is whole.
	Fragments uint64
	Window    int
}

// Write adds the receipt to a packet.
func (r Receipt) Write(w *wire.Writer) {
	if r.Window > 0 {
		w.Bits(r.Fragments | laterWindow)
		wire.Put(w, r.Tick)
		wire.Put(w, r.Window)
	} else if w.Bits(r.Fragments); r.Fragments != 0 {
		wire.Put(w, r.Tick)
	}
}

// ReadReceipt reads what Write wrote.
func ReadReceipt(r *wire.Reader) (receipt Receipt) {
	if receipt.Fragments = r.Bits(); receipt.Fragments != 0 {
		receipt.Tick = r.Tick()
	}
	if receipt.Fragments&laterWindow != 0 {
		receipt.Fragments, receipt.Window = receipt.Fragments&^laterWindow, wire.Get(r, 1, MaxMessage/Size/window)
	}
	return receipt
}

func fragmentsIn(size int) int { return (size + Size - 1) / Size }

// pieces counts the fragments in the receipt's window of a message.
func (r Receipt) pieces(size int) int { return min(fragmentsIn(size)-r.Window*window, window) }

func (r Receipt) all(size int) uint64 { return 1<<r.pieces(size) - 1 }

// Sender holds one message. The zero value holds none.
type Sender struct {
	Receipt
	bytes []byte
	turn  int
}

// Load replaces the message.
func (s *Sender) Load(tick game.Tick, message []byte) {
	*s = Sender{Receipt: Receipt{Tick: tick}, bytes: append(s.bytes[:0], message...)}
}

// Acknowledge takes a receipt.
func (s *Sender) Acknowledge(receipt Receipt) {
	if receipt.Fragments == 0 || receipt.Tick != s.Tick || receipt.Window != s.Window {
		return
	}
	s.Fragments |= receipt.Fragments & s.all(len(s.bytes))
	if s.Delivered() && (s.Window+1)*window < fragmentsIn(len(s.bytes)) {
		s.Window, s.Fragments, s.turn = s.Window+1, 0, 0
	}
}

// Delivered reports whether nothing is left to send.
func (s *Sender) Delivered() bool { return s.Fragments == s.all(len(s.bytes)) }

// Send writes up to Burst unacknowledged fragments in turn, each after what w already
// holds, and calls send for each.
func (s *Sender) Send(w *wire.Writer, send func()) {
	header, pieces, sent := len(w.Bytes), s.pieces(len(s.bytes)), 0
	for range pieces {
		index := s.Window*window + s.turn
		s.turn = (s.turn + 1) % pieces
		if s.Fragments&(1<<(index%window)) != 0 {
			continue
		}
		w.Bytes = w.Bytes[:header]
		wire.Put(w, s.Tick)
		wire.Put(w, len(s.bytes))
		wire.Put(w, index)
		w.Bytes = append(w.Bytes, s.bytes[index*Size:min((index+1)*Size, len(s.bytes))]...)
		send()
		if sent++; sent == Burst {
			return
		}
	}
}

// Receiver puts messages together, a few at a time because their fragments may overtake each other.
type Receiver struct {
	// Latest is the receipt for the message that last got a fragment.
	Latest Receipt
	slots  [4]slot
	oldest int
}

type slot struct {
	Receipt
	bytes   []byte
	arrived int
}

// Take reads a fragment. It returns the message, once, when that was its last.
func (p *Receiver) Take(r *wire.Reader) []byte {
	tick, size := r.Tick(), wire.Get(r, 1, MaxMessage)
	index := wire.Get(r, 0, fragmentsIn(size)-1)
	if r.Bad || len(r.Rest) != min(Size, size-index*Size) {
		return nil
	}
	s := p.slotFor(tick, size)
	if index/window > s.Window {
		s.Window, s.Fragments = index/window, 0
	}
	fresh := index/window == s.Window && s.Fragments&(1<<(index%window)) == 0
	if fresh {
		s.Fragments, s.arrived = s.Fragments|1<<(index%window), s.arrived+1
		copy(s.bytes[index*Size:], r.Rest)
	}
	if p.Latest = s.Receipt; !fresh || s.arrived != fragmentsIn(size) {
		return nil
	}
	return s.bytes
}

func (p *Receiver) slotFor(tick game.Tick, size int) *slot {
	for i := range p.slots {
		if s := &p.slots[i]; s.Tick == tick && len(s.bytes) == size {
			return s
		}
	}
	s := &p.slots[p.oldest]
	p.oldest = (p.oldest + 1) % len(p.slots)
	*s = slot{Receipt: Receipt{Tick: tick}, bytes: append(s.bytes[:0], make([]byte, size)...)}
	return s
}
