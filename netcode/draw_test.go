package netcode

import (
	"testing"
	"time"

	"github.com/synclab-dev/synclab/internal/sim"
)

const ms = time.Millisecond

// film is a game at 10 Hz and its world after each tick. P1 starts at the origin and P2 at (205, 0).
type film struct {
	game   *sim.Game
	worlds []sim.World
}

// shoot runs P1's command in tick 1. One hit kills, and the dead are back in 300 ms.
func shoot(action sim.Action, target sim.Point, grant sim.Grant) film {
	rules := sim.DefaultRules()
	rules.HP, rules.Respawn = 1, 300*ms
	game := sim.NewGame(sim.Setup{Rules: rules, Rate: 10, Arena: sim.OpenField(), Players: []sim.Entrant{{}, {Start: sim.At(205, 0)}}})
	f, world := film{game, game.NewWorlds(12)}, game.NewWorld(0)
	inputs := []sim.Input{{Command: sim.Command{Seq: 1, Action: action, Target: target}, Grant: grant}}
	for tick := range f.worlds {
		f.worlds[tick].CopyFrom(world)
		game.Step(world, inputs)
		inputs = nil
	}
	return f
}

func (f film) draw(older, newer sim.Tick, at time.Duration) *View {
	// What the last frame left must not show through.
	view := &View{Bodies: make([]DrawnBody, 5), Spears: make([]DrawnSpear, 5), WaitingFor: 1}
	view.Draw(f.game, &f.worlds[older], &f.worlds[newer], sim.Time(0).Add(at))
	return view
}

func TestAWalkerIsDrawnBetweenTwoWorldsAndCarriesOnPastThem(t *testing.T) {
	f, south := shoot(sim.Move, sim.At(0, 50), sim.Grant{}), sim.At(0, 100)
	for _, c := range []struct {
		at            time.Duration
		pos, velocity sim.Point
		shown         sim.Seq
	}{
		{-50 * ms, sim.At(0, 0), sim.Point{}, 0},
		{0, sim.At(0, 0), sim.Point{}, 0},
		{30 * ms, sim.At(0, 3), south, 1},
		{200 * ms, sim.At(0, 20), south, 1},
		{450 * ms, sim.At(0, 45), south, 1},
		{900 * ms, sim.At(0, 50), sim.Point{}, 1},
	} {
		view := f.draw(0, 2, c.at)
		if !view.Ready || view.Time.Sub(0) != c.at || len(view.Bodies) != 2 || len(view.Spears) != 0 || view.WaitingFor != 0 {
			t.Fatalf("at %v: %+v", c.at, view)
		}
		if body := view.Bodies[0]; body.Pos != c.pos || body.Velocity != c.velocity || body.Shown != c.shown {
			t.Errorf("%+v: drawn as %+v", c, body)
		}
	}
}

func TestABackdatedJumpIsDrawnAtNoMoreThanWalkingVelocity(t *testing.T) {
	f := shoot(sim.Move, sim.At(0, 900), sim.Grant{Backdate: time.Second})
	for _, jump := range []sim.Length{110 * sim.Unit, 4 * sim.MaxLength} {
		f.worlds[1].Bodies[0].Pos.Y = jump
		if body := f.draw(0, 1, 50*ms).Bodies[0]; body.Pos.Y != jump/2 || body.Velocity != sim.At(0, 100) {
			t.Errorf("a jump of %d is drawn as %+v", jump, body)
		}
	}
}

func TestASpearIsDrawnUpToItsImpactAndTheDamageAtTheEndOfThatTick(t *testing.T) {
	// It leaves 50 ms into tick 1, and flies 150 units in 500 ms to touch P2.
	f := shoot(sim.Throw, sim.At(900, 0), sim.Grant{HeadStart: -50 * ms})
	if spears := f.draw(0, 1, 49*ms).Spears; len(spears) != 0 {
		t.Errorf("drawn before its launch: %+v", spears)
	}
	for _, c := range []struct {
		at     time.Duration
		x, hp  int
		victim sim.Seat
	}{{50 * ms, 0, 1, sim.Nobody}, {540 * ms, 147, 1, sim.Nobody}, {560 * ms, 150, 1, 1}, {600 * ms, 150, 0, 1}} {
		tick := f.game.Rate.Ticks(c.at)
		view := f.draw(tick-1, tick, c.at)
		spear := view.Spear(sim.SpearID{Seq: 1})
		if spear == nil || spear.Pos.Sub(sim.At(c.x, 0)).Len() > sim.Unit/100 || spear.Victim != c.victim ||
			spear.Landed != (c.victim == 1) || view.Bodies[1].HP != c.hp {
			t.Errorf("%+v: drew %+v and %d hp", c, spear, view.Bodies[1].HP)
		}
	}
}

func TestASpearWithAHeadStartAppearsOnlyInTheTickThatGrantedIt(t *testing.T) {
	f := shoot(sim.Throw, sim.At(0, 900), sim.Grant{HeadStart: 200 * ms})
	f.worlds[0].Tick = -2
	if spears := f.draw(0, 1, -50*ms).Spears; len(spears) != 0 {
		t.Errorf("drawn before its tick: %+v", spears)
	}
	if spears := f.draw(0, 1, 10*ms).Spears; len(spears) != 1 || spears[0].Pos != sim.At(0, 63) {
		t.Errorf("drew %+v, want one spear 210 ms into its flight", spears)
	}
}

func TestARespawnIsNeverDrawnAsAWalk(t *testing.T) {
	f := shoot(sim.Throw, sim.At(900, 0), sim.Grant{HeadStart: -50 * ms})
	for _, older := range []sim.Tick{5, 8} { // Before the death in tick 6, and after it.
		if body := f.draw(older, 9, 899*ms).Bodies[1]; body.Pos != sim.At(205, 0) || body.Velocity != (sim.Point{}) || body.Goal != body.Pos {
			t.Errorf("from tick %d: drawn on its way, as %+v", older, body)
		}
	}
	if body := f.draw(8, 9, 900*ms).Bodies[1]; body.Pos == sim.At(205, 0) || !body.Alive() || body.Life != 2 {
		t.Errorf("not respawned: %+v", body)
	}
}

func TestACopyOfAViewSharesNoMemory(t *testing.T) {
	view, kept := shoot(sim.Throw, sim.At(0, 900), sim.Grant{}).draw(0, 1, 100*ms), View{}
	kept.CopyFrom(view)
	view.Bodies[0].HP, view.Spears[0].Pos = 9, sim.Point{}
	if kept.Time != view.Time || kept.Bodies[0].HP != 1 || kept.Spears[0].Pos != sim.At(0, 30) {
		t.Errorf("the copy is %+v", kept)
	}
}
