package sim

import "testing"

func TestDifferenceNamesTheField(t *testing.T) {
	setup := pointBlank(10)
	for want, change := range map[string]func(*World){
		"":                 func(*World) {},
		"tick":             func(w *World) { w.Tick++ },
		"P2.hp":            func(w *World) { w.Bodies[1].HP++; w.Random++ },
		"P1.goal_y":        func(w *World) { w.Bodies[0].Walk.Goal.Y++ },
		"spears.count":     func(w *World) { w.Spears = nil },
		"spears[0].victim": func(w *World) { w.Spears[0].Victim = Nobody },
		"timers[1].due":    func(w *World) { w.Timers[1].Due++ },
		"world.random":     func(w *World) { w.Random++ },
	} {
		changed := fullWorld()
		if change(changed); setup.Difference(fullWorld(), changed) != want {
			t.Errorf("got %q, want %q", setup.Difference(fullWorld(), changed), want)
		}
	}
}

func TestACorruptionLastsAndIsTracedToItsField(t *testing.T) {
	names := map[string]string{"hp": "P2.hp", "x": "P2.x", "y": "P2.y", "random": "world.random"}
	game := NewGame(pointBlank(10))
	for _, field := range Corruptible() {
		clean, spoilt := fullWorld(), fullWorld()
		spoilt.Corrupt(1, field)
		game.Step(clean, nil)
		game.Step(spoilt, nil)
		if got := game.Difference(clean, spoilt); got != names[field] {
			t.Errorf("%s: got %q", field, got)
		}
	}
}
