package spear

import (
	"slices"
	"testing"

	"github.com/synclab-dev/synclab/game"
)

// The hash pins the rules across machines. It changes when they do, and then
// recordings and sweeps made before no longer replay.
func TestABrawlEndsOnTheSameHashEverywhere(t *testing.T) {
	setup, script := brawl(t, 2000)
	m := newMatch(setup)
	for _, inputs := range script {
		m.step(inputs...)
	}
	for _, kind := range []game.EventKind{moved, stopped, threw, game.Joined, game.Left, game.Refused, game.Hit, game.Hurt, game.Died, game.Respawned} {
		if len(m.all(kind)) == 0 {
			t.Errorf("the brawl has no %v", kind)
		}
	}
	if got, want := m.whole.Hash().String(), "8c1a7ab07f0e87c7"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestRollingBackOnEveryTickChangesNothing(t *testing.T) {
	const depth = 7
	setup, script := brawl(t, 1000)
	straightGame, simulator := setup.simulator(), setup.simulator()
	straight, w, saved := straightGame.NewWorld(0), simulator.NewWorld(0), make([]game.World, depth+1)
	saved[0].CopyFrom(w)
	for now, inputs := range script {
		want := straightGame.Step(straight, inputs)
		// A wrong guess first, which must leave no mark on the saved worlds or the game.
		simulator.Step(w, script[(now+100)%len(script)])
		from := max(now-depth+1, 0)
		w.CopyFrom(&saved[from%len(saved)])
		var got []game.Event
		for tick := from; tick <= now; tick++ {
			got = simulator.Step(w, script[tick])
			saved[(tick+1)%len(saved)].CopyFrom(w)
		}
		if w.Hash() != straight.Hash() || !slices.Equal(got, want) {
			t.Fatalf("tick %d: differs in %q\ngot  %+v\nwant %+v", w.Tick, simulator.Difference(w, straight), got, want)
		}
	}
}

func TestAWarmTickDoesNotAllocate(t *testing.T) {
	setup, script := brawl(t, 500)
	simulator := setup.simulator()
	start, w, saved := simulator.NewWorld(0), simulator.NewWorld(0), simulator.NewWorld(0)
	// AllocsPerRun warms up with a run of its own.
	allocations := testing.AllocsPerRun(1, func() {
		w.CopyFrom(start)
		for _, inputs := range script {
			simulator.Step(w, inputs)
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
	inField.Arena = game.OpenField()
	for _, c := range []struct {
		name  string
		setup testSetup
	}{{"field", inField}, {"maze", inMaze}} {
		b.Run(c.name, func(b *testing.B) {
			simulator := c.setup.simulator()
			start, w := simulator.NewWorld(0), simulator.NewWorld(0)
			b.ReportAllocs()
			for b.Loop() {
				if int(w.Tick) == len(script) {
					w.CopyFrom(start)
				}
				simulator.Step(w, script[w.Tick])
			}
		})
	}
}
