package snapshot

import (
	"testing"
	"time"

	"github.com/synclab-dev/synclab/internal/sim"
	"github.com/synclab-dev/synclab/netcode"
)

// walker returns a second of history at 10 Hz. In its worlds a player walks east from tick 0, 10 units a tick.
func walker(ticks ...sim.Tick) *History {
	game := sim.NewGame(sim.Setup{Rules: sim.DefaultRules(), Rate: 10, Arena: sim.OpenField(), Players: make([]sim.Entrant, 1)})
	h := NewHistory(game, time.Second)
	for _, tick := range ticks {
		world := game.NewWorld(tick)
		body := &world.Bodies[0]
		game.Steer(&body.Walk, sim.Command{Action: sim.Move, Target: sim.At(1000, 0)}, 0)
		body.Pos = game.Follow(&body.Walk, game.Rate.TimeOf(tick))
		h.Put(world)
		body.Pos = sim.At(-1, -1) // The history must have its own copy.
	}
	return h
}

func TestAHistoryHoldsWhatWasPutWithinItsSpan(t *testing.T) {
	for _, c := range []struct{ put, held []sim.Tick }{
		{nil, nil},
		{[]sim.Tick{-3, 0, -12}, []sim.Tick{-3, 0}},
		{[]sim.Tick{9, 10, 20, 15}, []sim.Tick{10, 15, 20}},
		// Tick 9 would share a place with tick 20.
		{[]sim.Tick{20, 9}, []sim.Tick{20}},
		{[]sim.Tick{9, 20}, []sim.Tick{20}},
		{[]sim.Tick{1, 2, 40}, []sim.Tick{40}},
	} {
		h, found := walker(c.put...), 0
		for tick := sim.Tick(-20); tick < 60; tick++ {
			world := h.Get(tick)
			if world == nil {
				continue
			}
			if found == len(c.held) || tick != c.held[found] || world.Bodies[0].Pos != sim.At(10*max(int(tick), 0), 0) {
				t.Fatalf("after %v: tick %d gives %+v", c.put, tick, world)
			}
			found++
		}
		if found != len(c.held) || found > 0 && h.Latest.Tick != c.held[found-1] {
			t.Errorf("after %v: holds %d worlds and the latest is %+v, want %v", c.put, found, h.Latest, c.held)
		}
	}
}

func TestAroundSpansGapsAndStopsAtTheEnds(t *testing.T) {
	h := walker(1, 12, 13, 17, 20)
	for at, want := range map[time.Duration][2]sim.Tick{
		-time.Hour: {12, 12}, 100 * ms: {12, 12}, 1199 * ms: {12, 12}, 1200 * ms: {12, 13},
		1300 * ms: {13, 17}, 1699 * ms: {13, 17}, 1999 * ms: {17, 20}, 2000 * ms: {20, 20}, time.Hour: {20, 20},
	} {
		if older, newer := h.Around(sim.Time(0).Add(at)); [2]sim.Tick{older.Tick, newer.Tick} != want {
			t.Errorf("%v lies between %d and %d, want %v", at, older.Tick, newer.Tick, want)
		}
	}
}

func TestARewindFindsABodyWhereAScreenDrewIt(t *testing.T) {
	h := walker(12, 16, 20)
	h.Get(16).Bodies[0].Pos.Y = 40 * sim.Unit
	for tick, want := range map[sim.Tick]sim.Point{
		5: sim.At(120, 0), 13: sim.At(130, 10), 16: sim.At(160, 40), 18: sim.At(180, 20), 22: sim.At(220, 0),
	} {
		var view netcode.View
		at := h.game.Rate.TimeOf(tick)
		older, newer := h.Around(at)
		view.Draw(h.game, older, newer, at)
		if pos, _ := h.Body(0, tick); pos != want || view.Bodies[0].Pos != want {
			t.Errorf("tick %d: rewound to %v and drawn at %v, want %v", tick, pos, view.Bodies[0].Pos, want)
		}
	}
}

func TestAGapIsFilledUpToADeathButNotAcrossARespawn(t *testing.T) {
	h := walker(12, 16, 20)
	dead := &h.Get(16).Bodies[0]
	dead.HP, dead.Life, h.Get(20).Bodies[0].Life = 0, 1, 2
	if pos, life := h.Body(0, 14); pos != sim.At(140, 0) || life != 0 {
		t.Errorf("before the death: at %v in life %d", pos, life)
	}
	if pos, life := h.Body(0, 18); pos != sim.At(160, 0) || life != 1 {
		t.Errorf("before the respawn: at %v in life %d", pos, life)
	}
}
