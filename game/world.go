package game

import (
	"fmt"
	"math/bits"
	"reflect"
)

// World is a game's state after a tick, with what every game has. The zero value is empty.
type World struct {
	Tick Tick
	// Players is indexed by seat.
	Players []Presence
	State   State
}

// Presence is a player's standing in a world.
type Presence struct {
	Present bool
	// Acted is the last command run for this player, granted or refused.
	Acted Seq
	// changes counts joins and leaves, each of which starts a new life on a screen.
	changes int
}

// CopyFrom makes w equal to a world that is not empty. It reuses w's memory and shares none.
func (w *World) CopyFrom(other *World) {
	if w.State == nil {
		w.State = zeroLike(other.State)
	}
	w.Tick, w.Players = other.Tick, append(w.Players[:0], other.Players...)
	w.State.CopyFrom(other.State)
}

func zeroLike(state State) State {
	return reflect.New(reflect.TypeOf(state).Elem()).Interface().(State)
}

// Hash sums up a world.
type Hash uint64

func (h Hash) String() string { return fmt.Sprintf("%016x", uint64(h)) }

// Fold returns the hash of h followed by n.
func (h Hash) Fold(n uint64) Hash { return Hash(bits.RotateLeft64((uint64(h)^n)*goldenGamma, 29)) }

// Hash returns a hash of every field.
func (w *World) Hash() Hash {
	if own, has := w.State.(interface{ Hash() Hash }); has {
		return own.Hash()
	}
	h := Hash(goldenGamma).Fold(uint64(w.Tick))
	w.eachNumber(func(n int64) { h = h.Fold(uint64(n)) })
	return Hash(Scramble(uint64(h)))
}

// Random is a generator that can be part of a [State], so that it is sent and rolled back
// with the rest. Start it from [Setup.Seed].
type Random uint64

// Below draws a number from 0 to n-1.
func (r *Random) Below(n int64) int64 {
	*r += goldenGamma
	return int64(Scramble(uint64(*r)) % uint64(n))
}

const goldenGamma = 0x9e3779b97f4a7c15

// Scramble is the output function of the SplitMix64 generator.
func Scramble(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
