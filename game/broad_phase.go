package game

import "math/bits"

// BroadPhase finds the few bodies that a move may touch, so that a [Contact] need not be
// tried with each. It is working memory, and the zero value is empty.
type BroadPhase struct {
	reach Length
	moves []boxedMove
	near  []Seat

	// In a crowd each axis is cut into strips of 1<<shift, which wrap round. A strip is a set
	// of the moves that cross it, in so many words. There are none until Near needs them.
	shift, words  int
	columns, rows []uint64
}

type boxedMove struct {
	seat      Seat
	low, high Point
}

const (
	strips = 64
	// fewMoves are quicker to try one by one than to sort into strips.
	fewMoves = 24
)

// Reset empties it, for moves that touch within a reach.
func (p *BroadPhase) Reset(reach Length) {
	p.reach, p.moves, p.words = reach+1, p.moves[:0], 0 // A contact is rounded.
}

// Add takes a body that moves in a straight line.
func (p *BroadPhase) Add(seat Seat, from, to Point) {
	p.moves, p.words = append(p.moves, boxedMove{}), 0
	move := &p.moves[len(p.moves)-1]
	move.seat = seat
	move.low, move.high = boxRound(from, to, 0)
}

func boxRound(a, b Point, margin Length) (low, high Point) {
	return Point{min(a.X, b.X) - margin, min(a.Y, b.Y) - margin}, Point{max(a.X, b.X) + margin, max(a.Y, b.Y) + margin}
}

func (m *boxedMove) overlaps(low, high Point) bool {
	return (high.X-m.low.X)|(m.high.X-low.X)|(high.Y-m.low.Y)|(m.high.Y-low.Y) >= 0
}

// Near returns the bodies whose moves may come within reach of this one, in the order
// that they were added. The list is valid until the next call.
func (p *BroadPhase) Near(from, to Point) []Seat {
	low, high := boxRound(from, to, p.reach)
	p.near = p.near[:0]
	if len(p.moves) <= fewMoves {
		for i := range p.moves {
			if p.moves[i].overlaps(low, high) {
				p.near = append(p.near, p.moves[i].seat)
			}
		}
		return p.near
	}
	if p.words == 0 {
		p.fillStrips()
	}
	for word := range p.words {
		set := p.union(p.columns, word, low.X, high.X) & p.union(p.rows, word, low.Y, high.Y)
		for ; set != 0; set &= set - 1 {
			if move := &p.moves[word*64+bits.TrailingZeros64(set)]; move.overlaps(low, high) {
				p.near = append(p.near, move.seat)
			}
		}
	}
	return p.near
}

func (p *BroadPhase) fillStrips() {
	p.shift, p.words = bits.Len64(uint64(max(p.reach, TileSize/2))), (len(p.moves)+63)/64
	p.columns = append(p.columns[:0], make([]uint64, p.words*strips)...)
	p.rows = append(p.rows[:0], make([]uint64, p.words*strips)...)
	for i := range p.moves {
		move := &p.moves[i]
		p.mark(p.columns, i, move.low.X, move.high.X)
		p.mark(p.rows, i, move.low.Y, move.high.Y)
	}
}

func (p *BroadPhase) stripsOf(low, high Length) (first, last int) {
	first = int(low >> p.shift)
	return first, min(int(high>>p.shift), first+strips-1)
}

func (p *BroadPhase) mark(axis []uint64, move int, low, high Length) {
	for strip, last := p.stripsOf(low, high); strip <= last; strip++ {
		axis[move/64*strips+strip&(strips-1)] |= 1 << (move % 64)
	}
}

func (p *BroadPhase) union(axis []uint64, word int, low, high Length) (set uint64) {
	for strip, last := p.stripsOf(low, high); strip <= last; strip++ {
		set |= axis[word*strips+strip&(strips-1)]
	}
	return set
}
