package game

import (
	"math"
	"slices"
	"testing"
)

// corners returns the points of a path, ends included.
func corners(t *testing.T, arena *Arena, from, goal Point) []Point {
	t.Helper()
	paths, path := Pathfinder{arena: arena}, []Point{from}
	for from != goal {
		from = paths.NextCorner(from, goal)
		if path = append(path, from); len(path) > arena.Columns*arena.Rows+2 {
			t.Fatalf("the path to %v never ends: %v", goal, path)
		}
	}
	return path
}

func pathLength(path []Point) (length Length) {
	for i := 1; i < len(path); i++ {
		length += path[i].Sub(path[i-1]).Len()
	}
	return length
}

func TestAPathIsStraightenedByLineOfSight(t *testing.T) {
	arena := arenaOf(t, "......", "......", "#####.", "......")
	for goal, want := range map[Point][]Point{
		At(490, 70): {At(0, 0), At(490, 70)},
		At(0, 300):  {At(0, 0), At(500, 100), At(500, 300), At(0, 300)},
	} {
		if got := corners(t, arena, At(0, 0), goal); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

// tileDistances is the slow and independent answer: relax every step between
// tiles until nothing changes. It starts from tile (0, 0).
func tileDistances(a *Arena) []float64 {
	distances := slices.Repeat([]float64{math.Inf(1)}, a.Columns*a.Rows)
	distances[0] = 0
	for changed := true; changed; {
		changed = false
		for tile, distance := range distances {
			column, row := tile%a.Columns, tile/a.Columns
			for step := range 9 {
				c, r := column+step%3-1, row+step/3-1
				if !a.holds(c, r) || a.Wall(c, r) || a.Wall(c, row) || a.Wall(column, r) {
					continue
				}
				if through := distance + 100*math.Hypot(float64(c-column), float64(r-row)); through < distances[r*a.Columns+c] {
					distances[r*a.Columns+c], changed = through, true
				}
			}
		}
	}
	return distances
}

func TestPathsAreNoLongerThanTheBestByTiles(t *testing.T) {
	bent := 0
	for seed := range uint64(200) {
		arena := randomArena(t, seed)
		for tile, best := range tileDistances(arena) {
			goal := arena.centre(tile)
			if reached := arena.Reachable(At(0, 0), goal) == goal; reached == math.IsInf(best, 1) {
				t.Fatalf("seed %d: %v is %v away, and reached is %v", seed, goal, best, reached)
			} else if !reached {
				continue
			}
			path := corners(t, arena, At(0, 0), goal)
			if length := pathLength(path).Units(); length > best+0.001 {
				t.Fatalf("seed %d: %v takes %v, and %v is possible", seed, path, length, best)
			}
			if len(path) > 2 {
				bent++
			}
		}
	}
	if bent < 1000 {
		t.Errorf("only %d paths had a corner", bent)
	}
}
