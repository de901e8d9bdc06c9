// Package wire writes and reads packets. A packet is a kind and then variable-length
// integers, so small numbers are cheap and no counter ever wraps.
package wire

import (
	"encoding/binary"

	"github.com/synclab-dev/synclab/game"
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
	Verdict
	// FirstFree to 15 are for other models.
	FirstFree
)

// MaxCount bounds the counts that are read, which keeps later arithmetic from overflowing.
const MaxCount = 1 << 40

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
func (w *Writer) Hash(h game.Hash) { w.Bytes = binary.LittleEndian.AppendUint64(w.Bytes, uint64(h)) }

// Command writes a command of a game, without its number.
func (w *Writer) Command(g *game.Game, command game.Command) {
	w.Bits(uint64(command.Action))
	if command.Action >= game.Join {
		return
	}
	spec := &g.Actions[command.Action]
	if len(spec.Choices) > 0 {
		Put(w, command.Choice)
	}
	if spec.Aimed {
		Put(w, command.Target.X)
		Put(w, command.Target.Y)
	}
}

type number interface{ ~int | ~int64 }

// Put writes a signed number, with its sign in the lowest bit.
func Put[N number](w *Writer, n N) { w.Bits(uint64(n)<<1 ^ uint64(int64(n)>>63)) }

// Append is Put for bytes that are held in a variable, which is quicker for many numbers in a row.
func Append[N number](packet []byte, n N) []byte {
	// Unlike binary.AppendVarint, this is small enough to be inlined.
	bits := uint64(n)<<1 ^ uint64(int64(n)>>63)
	for ; bits >= 0x80; bits >>= 7 {
		packet = append(packet, byte(bits)|0x80)
	}
	return append(packet, byte(bits))
}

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
func (r *Reader) Hash() game.Hash {
	const size = 8
	if len(r.Rest) < size {
		r.Fail()
		return 0
	}
	h := game.Hash(binary.LittleEndian.Uint64(r.Rest))
	r.Rest = r.Rest[size:]
	return h
}

// Command reads a command of a game. Only the hub's may be a join or a leave.
func (r *Reader) Command(g *game.Game, fromHub bool) (command game.Command) {
	r.CommandInto(&command, g, fromHub)
	return command
}

// CommandInto is Command without the copy. It leaves the number as it is.
func (r *Reader) CommandInto(command *game.Command, g *game.Game, fromHub bool) {
	action := r.Bits()
	command.Action, command.Choice, command.Target = 0, 0, game.Point{}
	if fromHub && (action == uint64(game.Join) || action == uint64(game.Leave)) {
		command.Action = game.Action(action)
		return
	}
	if action >= uint64(len(g.Actions)) {
		r.Fail()
		return
	}
	command.Action = game.Action(action)
	spec := &g.Actions[action]
	if len(spec.Choices) > 0 {
		command.Choice = Get(r, 0, len(spec.Choices)-1)
	}
	if spec.Aimed {
		command.Target.X = Get(r, -game.MaxCoordinate, game.MaxCoordinate)
		command.Target.Y = Get(r, -game.MaxCoordinate, game.MaxCoordinate)
	}
}

// Tick reads a tick number.
func (r *Reader) Tick() game.Tick { return game.Tick(r.signed(-MaxCount, MaxCount)) }

// Get reads a signed number that must lie from low to high. It returns low otherwise.
func Get[N number](r *Reader, low, high N) N { return N(r.signed(int64(low), int64(high))) }

func (r *Reader) signed(low, high int64) int64 {
	var bits uint64
	// Nearly every number is this short. With a byte to spare, the rest is cheaper to slice.
	switch rest := r.Rest; {
	case len(rest) > 1 && rest[0] < 0x80:
		bits, r.Rest = uint64(rest[0]), rest[1:]
	case len(rest) > 2 && rest[1] < 0x80:
		bits, r.Rest = uint64(rest[0]&0x7f)|uint64(rest[1])<<7, rest[2:]
	default:
		bits = r.Bits()
	}
	n := int64(bits>>1) ^ -int64(bits&1)
	if r.Bad || n < low || n > high {
		r.Fail()
		return low
	}
	return n
}
