package spear

import (
	"testing"

	"github.com/synclab-dev/synclab/game"
)

func TestDifferenceNamesTheField(t *testing.T) {
	setup := pointBlank(10)
	for want, change := range map[string]func(*state){
		"":                 func(*state) {},
		"tick":             func(w *state) { w.Tick++ },
		"P2.hp":            func(w *state) { w.Bodies[1].HP++; w.Random++ },
		"P1.goal_y":        func(w *state) { w.Bodies[0].Walk.Goal.Y++ },
		"spears.count":     func(w *state) { w.Spears = nil },
		"spears[0].victim": func(w *state) { w.Spears[0].Victim = game.Nobody },
		"timers[1].due":    func(w *state) { w.Timers[1].Due++ },
		"world.random":     func(w *state) { w.Random++ },
	} {
		changed := fullWorld()
		if change(changed); setup.difference(fullWorld(), changed) != want {
			t.Errorf("got %q, want %q", setup.difference(fullWorld(), changed), want)
		}
	}
}

func TestACorruptionLastsAndIsTracedToItsField(t *testing.T) {
	names := map[string]string{"hp": "P2.hp", "x": "P2.x", "y": "P2.y", "random": "world.random"}
	simulator := pointBlank(10).simulator()
	for _, field := range Game().Corruptible {
		clean, spoilt := fullMatch().whole, fullMatch().whole
		simulator.Corrupt(spoilt, 1, field)
		simulator.Step(clean, nil)
		simulator.Step(spoilt, nil)
		if got := simulator.Difference(clean, spoilt).Field; got != names[field] {
			t.Errorf("%s: got %q", field, got)
		}
	}
}
