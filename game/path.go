package game

import "math"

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
	start, end := a.tileAt(from), a.tileAt(goal)
	if !p.search(end, start) {
		return goal
	}
	corner := a.centre(start)
	for tile := start; tile != end; {
		tile = int(p.onward[tile])
		if a.walkable(from, a.centre(tile)) {
			corner = a.centre(tile)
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
		p.cost, p.onward = make([]int32, len(a.region)), make([]int32, len(a.region))
	}
	for tile := range p.cost {
		p.cost[tile] = math.MaxInt32
	}
	p.cost[goal] = 0
	p.open = append(p.open[:0], int64(goal))
	for len(p.open) > 0 {
		tile := p.pop()
		if tile == walker {
			return true
		}
		column, row := tile%a.Columns, tile/a.Columns
		for _, step := range neighbours {
			c, r := column+step.column, row+step.row
			if !a.holds(c, r) || a.Wall(c, r) || a.Wall(c, row) || a.Wall(column, r) {
				continue
			}
			next, cost := r*a.Columns+c, p.cost[tile]+step.cost
			if cost < p.cost[next] {
				p.cost[next], p.onward[next] = cost, int32(tile)
				left := octile(c-walker%a.Columns, r-walker/a.Columns)
				p.push(int64(cost+left)<<32 | int64(next))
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
	for i := len(p.open) - 1; i > 0 && p.open[i] < p.open[(i-1)/2]; i = (i - 1) / 2 {
		p.open[i], p.open[(i-1)/2] = p.open[(i-1)/2], p.open[i]
	}
}

func (p *Pathfinder) pop() (tile int) {
	last := len(p.open) - 1
	tile, p.open[0] = int(int32(p.open[0])), p.open[last]
	p.open = p.open[:last]
	for i, child := 0, 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && p.open[child+1] < p.open[child] {
			child++
		}
		if p.open[i] <= p.open[child] {
			break
		}
		p.open[i], p.open[child] = p.open[child], p.open[i]
	}
	return tile
}
