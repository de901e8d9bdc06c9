package game

import (
	"math"
	"math/bits"
	"slices"
)

// neighbours lists the straight steps, then the diagonal ones.
var neighbours = [8]struct {
	column, row int
	cost        int32
}{
	{1, 0, straight}, {0, 1, straight}, {-1, 0, straight}, {0, -1, straight},
	{1, 1, diagonal}, {-1, 1, diagonal}, {-1, -1, diagonal}, {1, -1, diagonal},
}

const straight, diagonal = 70, 99

// Pathfinder holds A*'s working memory, so that a search need not allocate.
type Pathfinder struct {
	arena *Arena
	cost  []int32
	// onward is the next tile on the way to the goal.
	onward []int32
	// open is a binary heap of estimate<<32 | tile, so that ties break the same way everywhere.
	open []int64
	// reached are the tiles whose cost the last search set.
	reached []int32
	// recent has answers by a hash of their question. Patrols, replays and extrapolation ask the same again.
	recent []knownCorner
}

type knownCorner struct{ from, goal, corner Point }

func (a *Arena) findExits() {
	a.exits = make([]uint8, len(a.region))
	for tile := range a.exits {
		column, row := tile%a.Columns, tile/a.Columns
		for i, step := range neighbours {
			if c, r := column+step.column, row+step.row; a.holds(c, r) && !a.Wall(c, r) && !a.Wall(c, row) && !a.Wall(column, r) {
				a.exits[tile] |= 1 << i
			}
		}
	}
}

// NewPathfinder returns a pathfinder for one goroutine.
func (a *Arena) NewPathfinder() *Pathfinder { return &Pathfinder{arena: a} }

// NextCorner returns where to head for on the way from one point to a reachable
// goal: the furthest tile of the A* path that can be walked to in a straight line.
func (p *Pathfinder) NextCorner(from, goal Point) Point {
	a := p.arena
	if a.walkable(from, goal) {
		return goal
	}
	if p.recent == nil {
		const mostKnown = 4096
		p.recent = make([]knownCorner, min(len(a.region), mostKnown))
	}
	hash := Scramble(uint64(Hash(from.X).Fold(uint64(from.Y)).Fold(uint64(goal.X)).Fold(uint64(goal.Y))))
	// A blank entry is right too, as a walker at its goal stays there.
	known := &p.recent[hash%uint64(len(p.recent))]
	if known.from != from || known.goal != goal {
		*known = knownCorner{from, goal, p.findCorner(from, goal)}
	}
	return known.corner
}

func (p *Pathfinder) findCorner(from, goal Point) Point {
	a := p.arena
	start, end := a.tileAt(from), a.tileAt(goal)
	if !p.search(end, start) {
		return goal
	}
	corner := a.centre(start)
	for tile := start; tile != end; {
		tile = int(p.onward[tile])
		if centre := a.centre(tile); a.walkable(from, centre) {
			corner = centre
		}
	}
	if corner == from {
		return goal
	}
	return corner
}

// search runs A* from the goal back to the walker, so that onward reads forwards.
func (p *Pathfinder) search(goal, walker int) bool {
	a := p.arena
	if p.cost == nil {
		p.cost, p.onward = slices.Repeat([]int32{math.MaxInt32}, len(a.region)), make([]int32, len(a.region))
	}
	for _, tile := range p.reached {
		p.cost[tile] = math.MaxInt32
	}
	p.cost[goal] = 0
	p.open, p.reached = append(p.open[:0], int64(goal)), append(p.reached[:0], int32(goal))
	walkerColumn, walkerRow := walker%a.Columns, walker/a.Columns
	for len(p.open) > 0 {
		estimate, tile := p.pop()
		if tile == walker {
			return true
		}
		across, down, sofar := tile%a.Columns-walkerColumn, tile/a.Columns-walkerRow, p.cost[tile]
		if estimate > sofar+octile(across, down) {
			continue // A shorter way to it has been followed since.
		}
		for exits := a.exits[tile]; exits != 0; exits &= exits - 1 {
			step := &neighbours[bits.TrailingZeros8(exits)]
			if next, cost := tile+step.row*a.Columns+step.column, sofar+step.cost; cost < p.cost[next] {
				p.cost[next], p.onward[next], p.reached = cost, int32(tile), append(p.reached, int32(next))
				p.push(int64(cost+octile(across+step.column, down+step.row))<<32 | int64(next))
			}
		}
	}
	return false
}

func octile(columns, rows int) int32 {
	columns, rows = max(columns, -columns), max(rows, -rows)
	return int32(max(columns, rows)*straight + min(columns, rows)*(diagonal-straight))
}

func (p *Pathfinder) push(entry int64) {
	p.open = append(p.open, entry)
	p.raise(len(p.open)-1, entry)
}

func (p *Pathfinder) raise(hole int, entry int64) {
	open := p.open
	for ; hole > 0 && entry < open[(hole-1)>>1]; hole = (hole - 1) >> 1 {
		open[hole] = open[(hole-1)>>1]
	}
	open[hole] = entry
}

// pop sinks a hole to the bottom, with no branch to mispredict, and raises the last entry from there.
func (p *Pathfinder) pop() (estimate int32, tile int) {
	open, last, hole := p.open, len(p.open)-1, 0
	first := open[0]
	for child := 1; child < last; child = 2*hole + 1 {
		child += int(uint64(open[child+1]-open[child]) >> 63)
		open[hole], hole = open[child], child
	}
	p.raise(hole, open[last])
	p.open = open[:last]
	return int32(first >> 32), int(int32(first))
}
