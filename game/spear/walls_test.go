package spear

import (
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
)

const halfTile = 50 * game.Unit

// touchesWall is the slow and independent answer: a segment touches a square
// unless an axis or the segment's own line separates them.
func touchesWall(a *game.Arena, from, to game.Point, half game.Length) bool {
	line := to.Sub(from)
	for tile := range a.Columns * a.Rows {
		if !a.Wall(tile%a.Columns, tile/a.Columns) {
			continue
		}
		centre := game.At(tile%a.Columns*100, tile/a.Columns*100)
		p, q := from.Sub(centre), to.Sub(centre)
		apart := min(p.X, q.X) > half || max(p.X, q.X) < -half || min(p.Y, q.Y) > half || max(p.Y, q.Y) < -half
		if aside := p.Cross(line); !apart && max(aside, -aside) <= int64(half*(max(line.X, -line.X)+max(line.Y, -line.Y))) {
			return true
		}
	}
	return false
}

// randomArena is up to 12 tiles a side and about 30% wall. Tile (0, 0) is floor.
func randomArena(t *testing.T, seed uint64) *game.Arena {
	t.Helper()
	random := seeded(seed)
	rows, columns := make([]string, 1+random.IntN(12)), 1+random.IntN(12)
	for row := range rows {
		for column := range columns {
			if row+column > 0 && random.IntN(10) < 3 {
				rows[row] += "#"
			} else {
				rows[row] += "."
			}
		}
	}
	return arenaOf(t, rows...)
}

func TestSightAndSpearsEndAtTheFirstWallOnRandomMaps(t *testing.T) {
	blocked := 0
	for seed := range uint64(200) {
		setup, random := field(), seeded(seed)
		arena := randomArena(t, seed)
		setup.Arena, setup.Rules.SpearRange = arena, 2000*game.Unit
		m := newMatch(setup)
		for range 50 {
			from, to := pointIn(random, arena.Low, arena.High), pointIn(random, arena.Low, arena.High)
			if arena.InSight(from, to) == touchesWall(arena, from, to, halfTile) {
				t.Fatalf("seed %d: InSight(%v, %v) is %v", seed, from, to, arena.InSight(from, to))
			}
			if !arena.Standable(from) {
				continue
			}
			end := m.newFlight(game.AttackID{}, from, to, 0).To
			short := end.Sub(from).Len() < 1998*game.Unit
			if touchesWall(arena, from, end, halfTile-2) || short && !touchesWall(arena, end, end, halfTile+2) {
				t.Fatalf("seed %d: a spear from %v at %v ends at %v", seed, from, to, end)
			}
			if short {
				blocked++
			}
		}
	}
	if blocked < 1000 {
		t.Errorf("only %d spears met a wall", blocked)
	}
}

// corners returns the points of a path, ends included.
func corners(t *testing.T, arena *game.Arena, from, goal game.Point) []game.Point {
	t.Helper()
	paths, path := arena.NewPathfinder(), []game.Point{from}
	for from != goal {
		from = paths.NextCorner(from, goal)
		if path = append(path, from); len(path) > arena.Columns*arena.Rows+2 {
			t.Fatalf("the path to %v never ends: %v", goal, path)
		}
	}
	return path
}

func TestWalkersNeverTouchAWallOnRandomMaps(t *testing.T) {
	movedGoals := 0
	for seed := range uint64(300) {
		setup, random := field(game.At(0, 0)), seeded(seed)
		arena := randomArena(t, seed)
		setup.Arena = arena
		m, walk := newMatch(setup), standing(game.At(0, 0), 0)
		for range 30 {
			// Orders interrupt each other, and many aim at the very faces and corners of tiles.
			target := pointIn(random, arena.Low.Sub(game.At(100, 100)), arena.High.Add(game.At(100, 100)))
			if random.IntN(2) == 0 {
				target = game.Point{X: target.X / halfTile * halfTile, Y: target.Y / halfTile * halfTile}.Add(pointIn(random, game.Point{X: -15, Y: -15}, game.Point{X: 15, Y: 15}))
			}
			m.Steer(&walk, game.Command{Action: Move, Target: target}, walk.Since.Add(time.Duration(random.IntN(5000))*ms))
			path := corners(t, arena, walk.From, walk.Goal)
			for i := 1; i < len(path); i++ {
				if touchesWall(arena, path[i-1], path[i], halfTile) || path[i] != path[i].Clamp(arena.Low, arena.High) {
					t.Fatalf("seed %d: the path %v touches a wall or leaves the map", seed, path)
				}
			}
			if ahead := walk; m.Follow(&ahead, walk.Since.Add(time.Hour)) != walk.Goal {
				t.Fatalf("seed %d: %+v never arrives", seed, walk)
			}
			if walk.Goal != target {
				movedGoals++
			}
		}
	}
	if movedGoals < 1000 {
		t.Errorf("only %d goals were out of reach", movedGoals)
	}
}
