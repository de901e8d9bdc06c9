package game

import "math/bits"

// BroadPhase finds the few bodies that a move may touch, so that a [Contact] need not be
// tried with each. It is working memory, and the zero value is empty.
type BroadPhase struct {
	// Each axis is cut into strips of 1<<shift, which wrap round.
	shift  uint8
	reach  Length
	blocks []seatBlock
	near   []Seat
}

// seatBlock has, for each strip, a bit for each of 64 seats whose move crosses it.
type seatBlock struct{ columns, rows [strips]uint64 }

const strips = 64

// Reset empties it, for so many bodies, and moves that touch within a reach.
func (p *BroadPhase) Reset(bodies int, reach Length) {
	p.reach = reach + 1 // A contact is rounded.
	p.shift = uint8(bits.Len64(uint64(max(reach, TileSize/2))))
	p.blocks = append(p.blocks[:0], make([]seatBlock, (bodies+63)/64)...)
}

// Add takes a body that moves in a straight line.
func (p *BroadPhase) Add(seat Seat, from, to Point) {
	block, bit := &p.blocks[uint(seat)/64], uint64(1)<<(uint(seat)%64)
	for strip, last := p.crossed(from.X, to.X, 0); strip <= last; strip++ {
		block.columns[strip&(strips-1)] |= bit
	}
	for strip, last := p.crossed(from.Y, to.Y, 0); strip <= last; strip++ {
		block.rows[strip&(strips-1)] |= bit
	}
}

func (p *BroadPhase) crossed(a, b, margin Length) (first, last int64) {
	first = int64(min(a, b)-margin) >> (p.shift & 63)
	return first, min(int64(max(a, b)+margin)>>(p.shift&63), first+strips-1)
}

// Near returns, in order, the bodies whose moves may come within reach of this one.
// The list is valid until the next call.
func (p *BroadPhase) Near(from, to Point) []Seat {
	left, right := p.crossed(from.X, to.X, p.reach)
	top, bottom := p.crossed(from.Y, to.Y, p.reach)
	p.near = p.near[:0]
	for i := range p.blocks {
		block := &p.blocks[i]
		for set := union(&block.columns, left, right) & union(&block.rows, top, bottom); set != 0; set &= set - 1 {
			p.near = append(p.near, Seat(i*64+bits.TrailingZeros64(set)))
		}
	}
	return p.near
}

func union(axis *[strips]uint64, first, last int64) (set uint64) {
	for ; first <= last; first++ {
		set |= axis[first&(strips-1)]
	}
	return set
}
