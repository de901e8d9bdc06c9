package lockstep

import (
	"testing"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/game/spear"
)

func TestSavedStatesKeepTheirTicksAndGiveBackWhatAnOutageTook(t *testing.T) {
	simulator := game.NewSimulator(game.Setup{Game: spear.Game(), Rate: 60, Arena: game.OpenField(), Players: make([]game.Entrant, 2)})
	states := newSavedStates(simulator.NewWorld(0))
	for tick := game.Tick(1); tick <= 1100; tick++ {
		states.push(&states.at(tick - 1).world).world.Tick = tick
		if outage := tick > 100 && tick < 1000; !outage {
			states.forget(tick - 5)
		}
		for kept := states.oldest; kept <= tick; kept++ {
			if got := states.at(kept).world.Tick; got != kept {
				t.Fatalf("after tick %d, tick %d has the world of %d", tick, kept, got)
			}
		}
	}
	if len(states.ring) > 128 || len(states.spare) > 10 {
		t.Errorf("six states take a ring of %d, and %d spare", len(states.ring), len(states.spare))
	}
}
