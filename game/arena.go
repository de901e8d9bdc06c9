package game

import (
	"errors"
	"fmt"
)

const (
	// TileSize is the side of a tile. Tile (column, row) is centred on TileSize times each.
	TileSize = 100 * Unit
	// MaxTiles is the most rows or columns that a map may have.
	MaxTiles = 128

	halfTile = TileSize / 2
	// clearance keeps paths far enough from walls that rounding never puts a walker in one.
	clearance = Unit / 100
	// standOff is how far from a wall a walker stops when sent into it.
	standOff = Unit
)

// Arena is the ground of a match. It never changes, so nodes may share one.
type Arena struct {
	// Low and High are the corners of the space that a body's centre may take.
	Low, High Point
	// Columns and Rows are 0 in the open field.
	Columns, Rows int
	// region numbers each tile's connected floor, with 0 for a wall.
	region []int32
	// exits has, for each tile, a bit for each of the neighbours that can be stepped to.
	exits []uint8
	// wallsAbove counts, column by column, the walls above each row and in all.
	wallsAbove []uint8
}

// OpenField returns the arena of a scenario without a map.
func OpenField() *Arena { return &Arena{High: At(1000, 1000)} }

// ParseArena reads rows of '.' for floor and '#' for wall.
func ParseArena(rows []string) (*Arena, error) {
	if len(rows) == 0 || rows[0] == "" {
		return nil, errors.New("a map needs at least one tile; leave it out for an open field")
	}
	if len(rows) > MaxTiles || len(rows[0]) > MaxTiles {
		return nil, fmt.Errorf("a map has at most %d rows and %d columns", MaxTiles, MaxTiles)
	}
	a := &Arena{Columns: len(rows[0]), Rows: len(rows), Low: Point{-halfTile, -halfTile}}
	a.High = a.Low.Add(Point{Length(a.Columns) * TileSize, Length(a.Rows) * TileSize})
	for r, row := range rows {
		for _, tile := range row {
			switch tile {
			case '.':
				a.region = append(a.region, unlabelled)
			case '#':
				a.region = append(a.region, 0)
			default:
				return nil, fmt.Errorf("row %d has %q; use '.' for floor and '#' for a wall", r+1, tile)
			}
		}
		if len(row) != a.Columns {
			return nil, fmt.Errorf("row %d has %d tiles and row 1 has %d; make them equal", r+1, len(row), a.Columns)
		}
	}
	if a.labelRegions() == 0 {
		return nil, errors.New("the map is all wall; use '.' for floor")
	}
	a.findExits()
	for column := range a.Columns {
		walls := uint8(0)
		for row := range a.Rows + 1 {
			if a.wallsAbove = append(a.wallsAbove, walls); a.Wall(column, row) {
				walls++
			}
		}
	}
	return a, nil
}

const unlabelled = -1

func (a *Arena) labelRegions() (regions int32) {
	var spread func(column, row int)
	spread = func(column, row int) {
		if !a.holds(column, row) || a.region[row*a.Columns+column] != unlabelled {
			return
		}
		a.region[row*a.Columns+column] = regions
		for _, step := range neighbours[:4] {
			spread(column+step.column, row+step.row)
		}
	}
	for tile := range a.region {
		if a.region[tile] == unlabelled {
			regions++
			spread(tile%a.Columns, tile/a.Columns)
		}
	}
	return regions
}

func (a *Arena) holds(column, row int) bool {
	return column >= 0 && row >= 0 && column < a.Columns && row < a.Rows
}

// Wall reports whether a tile of the map is a wall.
func (a *Arena) Wall(column, row int) bool {
	return a.holds(column, row) && a.region[row*a.Columns+column] == 0
}

// Standable reports whether a body's centre may be at p.
func (a *Arena) Standable(p Point) bool {
	return p == p.Clamp(a.Low, a.High) && a.walkable(p, p)
}

// InSight reports whether no wall lies between two points.
func (a *Arena) InSight(from, to Point) bool {
	return a.wallAlong(from, to, 0, true) > wholeLine
}

func (a *Arena) walkable(from, to Point) bool {
	return a.wallAlong(from, to, clearance, true) > wholeLine
}

// Reachable returns the point nearest to goal that a walker at from can get to.
func (a *Arena) Reachable(from, goal Point) Point {
	inside := goal.Clamp(a.Low, a.High)
	if a.region == nil {
		return inside
	}
	home := a.region[a.tileAt(from)]
	if a.region[a.tileAt(inside)] == home && a.Standable(inside) {
		return inside
	}
	// Each round looks twice as far, until no tile beyond could be nearer.
	for far := 2; ; far *= 2 {
		best := a.nearestWithin(far, home, from, goal)
		if gap := best.Sub(goal); far >= MaxTiles || gap.Dot(gap) < int64(Length(far)*TileSize*Length(far)*TileSize) {
			return best
		}
	}
}

// nearestWithin returns the spot of a region that is nearest to goal, among the tiles up to far from it, or else from.
func (a *Arena) nearestWithin(far int, home int32, from, goal Point) Point {
	best, inset := from, Point{halfTile - standOff, halfTile - standOff}
	middleColumn, middleRow := tileIndex(goal.X, a.Columns), tileIndex(goal.Y, a.Rows)
	for row := max(middleRow-far, 0); row <= min(middleRow+far, a.Rows-1); row++ {
		for column := max(middleColumn-far, 0); column <= min(middleColumn+far, a.Columns-1); column++ {
			if a.region[row*a.Columns+column] != home || home == 0 {
				continue
			}
			centre := Point{Length(column) * TileSize, Length(row) * TileSize}
			spot := goal.Clamp(centre.Sub(inset), centre.Add(inset))
			gap, bestGap := spot.Sub(goal), best.Sub(goal)
			// Of two spots as near to the goal, the walker's own side of the wall wins.
			if nearer := gap.Dot(gap) - bestGap.Dot(bestGap); nearer < 0 ||
				nearer == 0 && spot.Sub(from).Len() < best.Sub(from).Len() {
				best = spot
			}
		}
	}
	return best
}

func tileIndex(l Length, tiles int) int {
	return int(min(max(floorDiv(int64(l+halfTile), int64(TileSize)), 0), int64(tiles-1)))
}

func (a *Arena) tileAt(p Point) int {
	return tileIndex(p.Y, a.Rows)*a.Columns + tileIndex(p.X, a.Columns)
}

func (a *Arena) centre(tile int) Point {
	return Point{Length(tile%a.Columns) * TileSize, Length(tile/a.Columns) * TileSize}
}

// wholeLine is the denominator of fractions along a line, fine enough for the longest.
const wholeLine = 1 << 30

// FirstWall returns the first point of a line that is within margin of a wall.
// Touching a corner counts, so nothing slips between two diagonal walls.
func (a *Arena) FirstWall(from, to Point, margin Length) (Point, bool) {
	first := a.wallAlong(from, to, margin, false)
	return from.Lerp(to, first, wholeLine), first <= wholeLine
}

// wallAlong returns how far along a line the first wall is, or with anyWall the first that it finds. Past wholeLine is none.
func (a *Arena) wallAlong(from, to Point, margin Length, anyWall bool) int64 {
	line, half, first := to.Sub(from), halfTile+margin, int64(wholeLine+1)
	if a.region == nil {
		return first
	}
	slack := margin + Unit
	column, last, way := tileIndex(min(from.X, to.X)-slack, a.Columns), tileIndex(max(from.X, to.X)+slack, a.Columns), 1
	top, bottom := tileIndex(min(from.Y, to.Y)-slack, a.Rows), tileIndex(max(from.Y, to.Y)+slack, a.Rows)
	if line.X < 0 {
		column, last, way = last, column, -1
	}
	for ; column != last+way; column += way {
		if !a.wallsIn(column, top, bottom) {
			continue
		}
		enter, exit := crossing(from.X-Length(column)*TileSize, line.X, half)
		if enter > first {
			break
		} else if enter > exit {
			continue
		}
		y1, y2 := from.Lerp(to, enter, wholeLine).Y, from.Lerp(to, exit, wholeLine).Y
		for row := tileIndex(min(y1, y2)-slack, a.Rows); row <= tileIndex(max(y1, y2)+slack, a.Rows); row++ {
			if !a.Wall(column, row) {
				continue
			}
			rowEnter, rowExit := crossing(from.Y-Length(row)*TileSize, line.Y, half)
			if touch := max(enter, rowEnter); touch <= min(exit, rowExit) {
				if first = min(first, touch); anyWall {
					return first
				}
			}
		}
	}
	return first
}

// wallsIn is the broad phase of sight: it reports whether a column has a wall from one row to another.
func (a *Arena) wallsIn(column, top, bottom int) bool {
	above := a.wallsAbove[column*(a.Rows+1):]
	return above[bottom+1] != above[top]
}

// crossing returns the part of a move along one axis that lies within half of zero.
// The part is empty when enter > exit.
func crossing(start, move, half Length) (enter, exit int64) {
	if move < 0 {
		start, move = -start, -move
	}
	if move == 0 {
		if start < -half || start > half {
			return 1, 0
		}
		return 0, wholeLine
	}
	enter = floorDiv(int64(-half-start)*wholeLine, int64(move))
	exit = ceilDiv(int64(half-start)*wholeLine, int64(move))
	return max(enter, 0), min(exit, wholeLine)
}
