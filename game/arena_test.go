package game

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
