package game

import (
	"math/rand/v2"
	"testing"
	"time"
)

const ms = time.Millisecond

func arenaOf(t testing.TB, rows ...string) *Arena {
	t.Helper()
	arena, err := ParseArena(rows)
	if err != nil {
		t.Fatal(err)
	}
	return arena
}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, goldenGamma)) }

func pointIn(random *rand.Rand, low, high Point) Point {
	return low.Add(Point{X: Length(random.Int64N(int64(high.X - low.X))), Y: Length(random.Int64N(int64(high.Y - low.Y)))})
}
