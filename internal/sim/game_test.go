package sim

import (
	"slices"
	"testing"
)

// The hash pins the rules across machines. It changes when they do, and then
// recordings and sweeps made before no longer replay.
func TestABrawlEndsOnTheSameHashEverywhere(t *testing.T) {
	setup, script := brawl(t, 2000)
	m := newMatch(setup)
	for _, inputs := range script {
		m.step(inputs...)
	}
	for kind := range Respawned + 1 {
		if len(m.all(kind)) == 0 {
			t.Errorf("the brawl has no %v", kind)
		}
	}
	if got, want := m.world.Hash().String(), "8c1a7ab07f0e87c7"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestRollingBackOnEveryTickChangesNothing(t *testing.T) {
	const depth = 7
	setup, script := brawl(t, 1000)
	straightGame, game := NewGame(setup), NewGame(setup)
	straight, w, saved := straightGame.NewWorld(0), game.NewWorld(0), game.NewWorlds(depth+1)
	saved[0].CopyFrom(w)
	for now, inputs := range script {
		want := straightGame.Step(straight, inputs)
		// A wrong guess first, which must leave no mark on the saved worlds or the game.
		game.Step(w, script[(now+100)%len(script)])
		from := max(now-depth+1, 0)
		w.CopyFrom(&saved[from%len(saved)])
		var got []Event
		for tick := from; tick <= now; tick++ {
			got = game.Step(w, script[tick])
			saved[(tick+1)%len(saved)].CopyFrom(w)
		}
		if w.Hash() != straight.Hash() || !slices.Equal(got, want) {
			t.Fatalf("tick %d: differs in %q\ngot  %+v\nwant %+v", w.Tick, setup.Difference(w, straight), got, want)
		}
	}
}

func TestWorldsOfARingDoNotGrowIntoEachOther(t *testing.T) {
	ring, small, large := NewGame(pointBlank(10)).NewWorlds(2), fullWorld(), fullWorld()
	large.Spears, large.Timers = make([]Spear, 100), make([]Timer, 100)
	ring[1].CopyFrom(small)
	ring[0].CopyFrom(large)
	if ring[0].Hash() != large.Hash() || ring[1].Hash() != small.Hash() {
		t.Error("one copy overwrote the other")
	}
}

func TestAWarmTickDoesNotAllocate(t *testing.T) {
	setup, script := brawl(t, 500)
	game := NewGame(setup)
	start, w, saved := game.NewWorld(0), game.NewWorld(0), game.NewWorld(0)
	// AllocsPerRun warms up with a run of its own.
	allocations := testing.AllocsPerRun(1, func() {
		w.CopyFrom(start)
		for _, inputs := range script {
			game.Step(w, inputs)
			saved.CopyFrom(w)
			saved.Hash()
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkStep(b *testing.B) {
	inMaze, script := brawl(b, 2000)
	inField := inMaze
	inField.Arena = OpenField()
	for _, c := range []struct {
		name  string
		setup Setup
	}{{"field", inField}, {"maze", inMaze}} {
		b.Run(c.name, func(b *testing.B) {
			game := NewGame(c.setup)
			start, w := game.NewWorld(0), game.NewWorld(0)
			b.ReportAllocs()
			for b.Loop() {
				if int(w.Tick) == len(script) {
					w.CopyFrom(start)
				}
				game.Step(w, script[w.Tick])
			}
		})
	}
}
