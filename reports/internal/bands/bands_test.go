package bands

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"
)

func TestBandsHaveRoundEdges(t *testing.T) {
	for want, pings := range map[string][]time.Duration{
		"[40 ms]":                        {40, 40},
		"[40 ms 300 ms]":                 {300, 40, 40},
		"[0–50 ms 50–100 ms 100–150 ms]": {20, 45, 50, 65, 80, 100, 120, 140},
		"[20–40 ms 40–60 ms 800 ms]":     {20, 25, 30, 40, 45, 50, 800},
	} {
		for i := range pings {
			pings[i] *= time.Millisecond
		}
		if got := fmt.Sprint(Of(pings)); got != want {
			t.Errorf("%v: got %s, want %s", pings, got, want)
		}
	}
}

func TestEachPlayerIsInOneOfAFewBands(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		pings, widest := make([]time.Duration, 1+dice.IntN(128)), time.Microsecond<<dice.IntN(24)
		for i := range pings {
			pings[i] = time.Duration(dice.Int64N(int64(widest))).Round(widest / 64)
		}
		all, held := Of(pings), map[int]int{}
		for _, b := range all {
			for _, seat := range b.Group(pings).Seats {
				held[seat]++
			}
		}
		for seat := range pings {
			if held[seat] != 1 || len(all) > mostBands {
				t.Fatalf("%v is in %d of %v", pings[seat], held[seat], all)
			}
		}
	}
}
