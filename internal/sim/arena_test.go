package sim

import (
	"slices"
	"strings"
	"testing"
)

func TestBadMapsAreRefusedWithACure(t *testing.T) {
	for want, rows := range map[string][]string{
		"at least one tile":           nil,
		"row 2 has 1 tiles":           {"..", "."},
		`row 1 has 'é'; use '.'`:      {".é"},
		"all wall":                    {"##"},
		"at most 128 rows":            slices.Repeat([]string{"."}, MaxTiles+1),
		"128 rows and 128 columns":    {strings.Repeat(".", MaxTiles+1)},
		"row 2 has 3 tiles and row 1": {"..", "..."},
	} {
		if _, err := ParseArena(rows); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestTilesAreCentredOnMultiplesOfTheirSize(t *testing.T) {
	arena := arenaOf(t, "..#", "...")
	for p, want := range map[Point]bool{
		At(-50, -50): true, At(250, 150): true, At(149, 0): true, At(200, 51): true,
		At(-51, 0): false, At(0, 151): false, At(150, 0): false, At(200, 0): false, At(200, 50): false,
	} {
		if arena.Standable(p) != want {
			t.Errorf("Standable(%v) is %v", p, !want)
		}
	}
}

func TestNothingSlipsBetweenDiagonalWalls(t *testing.T) {
	arena := arenaOf(t, ".#", "#.")
	if arena.InSight(At(0, 0), At(100, 100)) {
		t.Error("sight passes")
	}
	if got := arena.Reachable(At(0, 0), At(100, 100)); got != At(49, 49) {
		t.Errorf("a walker gets to %v", got)
	}
}

func TestAGoalThatCannotBeReachedBecomesTheNearestThatCan(t *testing.T) {
	arena := arenaOf(t, ".#.#.", "...#.")
	for _, c := range []struct {
		name             string
		from, goal, want Point
	}{
		{"floor", At(0, 0), At(210, 10), At(210, 10)},
		{"in a wall, by its far side", At(0, 0), At(140, 0), At(151, 0)},
		{"in the middle of a wall, from the west", At(0, 0), At(100, -10), At(49, -10)},
		{"in the middle of a wall, from the east", At(200, 0), At(100, -10), At(151, -10)},
		{"walled off", At(0, 0), At(400, 80), At(249, 80)},
		{"off the map", At(0, 0), At(-500, 20), At(-50, 20)},
	} {
		if got := arena.Reachable(c.from, c.goal); got != c.want {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

// touchesWall is the slow and independent answer: a segment touches a square
// unless an axis or the segment's own line separates them.
func touchesWall(a *Arena, from, to Point, half Length) bool {
	line := to.Sub(from)
	for tile := range a.Columns * a.Rows {
		if !a.Wall(tile%a.Columns, tile/a.Columns) {
			continue
		}
		p, q := from.Sub(a.centre(tile)), to.Sub(a.centre(tile))
		apart := min(p.X, q.X) > half || max(p.X, q.X) < -half || min(p.Y, q.Y) > half || max(p.Y, q.Y) < -half
		if aside := p.Cross(line); !apart && max(aside, -aside) <= int64(half*(max(line.X, -line.X)+max(line.Y, -line.Y))) {
			return true
		}
	}
	return false
}

// randomArena is up to 12 tiles a side and about 30% wall. Tile (0, 0) is floor.
func randomArena(t *testing.T, seed uint64) *Arena {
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
		setup.Arena, setup.Rules.SpearRange = arena, 2000*Unit
		game := NewGame(setup)
		for range 50 {
			from, to := pointIn(random, arena.Low, arena.High), pointIn(random, arena.Low, arena.High)
			if arena.InSight(from, to) == touchesWall(arena, from, to, halfTile) {
				t.Fatalf("seed %d: InSight(%v, %v) is %v", seed, from, to, arena.InSight(from, to))
			}
			if !arena.Standable(from) {
				continue
			}
			end := game.NewSpear(SpearID{}, from, to, 0).To
			short := end.Sub(from).Len() < 1998*Unit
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
