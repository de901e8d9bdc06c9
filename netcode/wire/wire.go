// Package wire writes and reads packets. A packet is a kind and then variable-length
// integers, so small numbers are cheap and no counter ever wraps.
package wire

import (
	"encoding/binary"

	"github.com/synclab-dev/synclab/internal/sim"
)

// Kind is the low bits of a packet's first byte.
type Kind byte

const kindBits, kindMask = 4, 1<<kindBits - 1

// Spare returns the four bits beside the kind of a packet that is not empty.
func Spare(packet []byte) byte { return packet[0] >> kindBits }

// SetSpare replaces them.
func SetSpare(packet []byte, bits byte) { packet[0] = packet[0]&kindMask | bits<<kindBits }

// The kinds that the built-in models and the shared parts send.
const (
	Probe Kind = iota + 1
	Reply
	Input
	Snapshot
	Fragment
	Upload
	Relay
	StateRequest
	State
	// FirstFree to 15 are for other models.
	FirstFree
)


// Bounds on what is read, which keep later arithmetic from overflowing.
const (
	MaxCount = 1 << 40
	MaxTime  = 1 << 48
)

// Writer builds a packet in memory that it reuses.
type Writer struct{ Bytes []byte }

// Start begins a new packet.
func (w *Writer) Start(kind Kind) { w.Bytes = append(w.Bytes[:0], byte(kind)) }

// Bits writes an unsigned number.
func (w *Writer) Bits(n uint64) {
	// Appending in place, unlike binary.AppendUvarint, stores only the length.
	for ; n >= 0x80; n >>= 7 {
		w.Bytes = append(w.Bytes, byte(n)|0x80)
	}
	w.Bytes = append(w.Bytes, byte(n))
}

// Flag writes a truth value.
func (w *Writer) Flag(set bool) {
	if set {
		w.Bits(1)
	} else {
		w.Bits(0)
	}
}

// Hash writes all eight bytes of a hash.
func (w *Writer) Hash(h sim.Hash) { w.Bytes = binary.LittleEndian.AppendUint64(w.Bytes, uint64(h)) }

// Command writes a command without its number.
func (w *Writer) Command(command sim.Command) {
	w.Bits(uint64(command.Action))
	if hasTarget(command.Action) {
		Put(w, command.Target.X)
		Put(w, command.Target.Y)
	}
}

func hasTarget(action sim.Action) bool { return action == sim.Move || action == sim.Throw }

type number interface{ ~int | ~int64 }

// Put writes a signed number, with its sign in the lowest bit.
func Put[N number](w *Writer, n N) { w.Bits(uint64(n)<<1 ^ uint64(int64(n)>>63)) }

// Reader takes a packet apart. After anything short or out of range it is Bad, so
// a caller reads the whole packet and checks once before it acts.
type Reader struct {
	// Rest is what has not been read.
	Rest []byte
	Bad  bool
}

// Open returns a packet's kind, which is 0 if it is empty, and a reader of the rest.
func Open(packet []byte) (Kind, Reader) {
	if len(packet) == 0 {
		return 0, Reader{Bad: true}
	}
	return Kind(packet[0] & kindMask), Reader{Rest: packet[1:]}
}

// Fail marks the packet as nonsense.
func (r *Reader) Fail() { *r = Reader{Bad: true} }

// Bits reads an unsigned number.
func (r *Reader) Bits() (n uint64) {
	for i, b := range r.Rest {
		if n |= uint64(b&0x7f) << (7 * i & 63); b < 0x80 && i < binary.MaxVarintLen64 {
			r.Rest = r.Rest[i+1:]
			return n
		}
	}
	r.Fail()
	return 0
}

// Flag reads a truth value.
func (r *Reader) Flag() bool { return r.Bits() != 0 }

// Hash reads a hash.
func (r *Reader) Hash() sim.Hash {
	const size = 8
	if len(r.Rest) < size {
		r.Fail()
		return 0
	}
	h := sim.Hash(binary.LittleEndian.Uint64(r.Rest))
	r.Rest = r.Rest[size:]
	return h
}

// Command reads a command whose action is at most last.
func (r *Reader) Command(last sim.Action) (command sim.Command) {
	action := r.Bits()
	if action > uint64(last) {
		r.Fail()
		return command
	}
	if command.Action = sim.Action(action); hasTarget(command.Action) {
		command.Target.X = Get(r, -MaxCoordinate, MaxCoordinate)
		command.Target.Y = Get(r, -MaxCoordinate, MaxCoordinate)
	}
	return command
}

// MaxCoordinate leaves room for a spear thrown outwards from the edge of the world.
const MaxCoordinate = 4 * sim.MaxLength

// Tick reads a tick number.
func (r *Reader) Tick() sim.Tick { return sim.Tick(r.signed(-MaxCount, MaxCount)) }

// Get reads a signed number that must lie from low to high. It returns low otherwise.
func Get[N number](r *Reader, low, high N) N { return N(r.signed(int64(low), int64(high))) }

func (r *Reader) signed(low, high int64) int64 {
	bits := r.Bits()
	n := int64(bits>>1) ^ -int64(bits&1)
	if r.Bad || n < low || n > high {
		r.Fail()
		return low
	}
	return n
}
