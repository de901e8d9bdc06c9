package game

import "math/bits"

// SeatSet is a set of players, with a bit for each. The zero value is empty.
type SeatSet [MaxPlayers / 64]uint64

// Has reports whether seat is in the set.
func (s SeatSet) Has(seat Seat) bool {
	return uint(seat) < MaxPlayers && s[uint(seat)/64]>>(uint(seat)%64)&1 != 0
}

// With returns the set with seat added, if it is a player's.
func (s SeatSet) With(seat Seat) SeatSet {
	if uint(seat) < MaxPlayers {
		s[uint(seat)/64] |= 1 << (uint(seat) % 64)
	}
	return s
}

// Without returns the set with seat taken out.
func (s SeatSet) Without(seat Seat) SeatSet {
	if uint(seat) < MaxPlayers {
		s[uint(seat)/64] &^= 1 << (uint(seat) % 64)
	}
	return s
}

// Len returns the number of players in the set.
func (s SeatSet) Len() int { return bits.OnesCount64(s[0]) + bits.OnesCount64(s[1]) }
