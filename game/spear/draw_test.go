package spear

import (
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
)

// film is a game at 10 Hz and its world after each tick. P1 starts at the origin and P2 at (205, 0).
type film struct {
	simulator *game.Simulator
	worlds    []game.World
}

// shoot runs P1's command in tick 1. One hit kills, and the dead are back in 300 ms.
func shoot(action game.Action, target game.Point, grant game.Grant) film {
	setup := field(game.At(0, 0), game.At(205, 0))
	setup.Seed, setup.Rules.HP, setup.Rules.Respawn = 0, 1, 300*ms
	simulator := setup.simulator()
	f, world := film{simulator, make([]game.World, 12)}, simulator.NewWorld(0)
	inputs := []game.Input{{Command: game.Command{Seq: 1, Action: action, Target: target}, Grant: grant}}
	for tick := range f.worlds {
		f.worlds[tick].CopyFrom(world)
		simulator.Step(world, inputs)
		inputs = nil
	}
	return f
}

func (f film) draw(older, newer game.Tick, at time.Duration) *game.View {
	// What the last frame left must not show through.
	view := &game.View{Bodies: make([]game.DrawnBody, 5), Attacks: make([]game.DrawnAttack, 5), WaitingFor: game.SeatSet{1}}
	f.simulator.Draw(&f.worlds[older], &f.worlds[newer], game.Time(0).Add(at), view)
	return view
}

func TestAWalkerIsDrawnBetweenTwoWorldsAndCarriesOnPastThem(t *testing.T) {
	f, south := shoot(Move, game.At(0, 50), game.Grant{}), game.At(0, 100)
	for _, c := range []struct {
		at            time.Duration
		pos, velocity game.Point
		shown         game.Seq
	}{
		{-50 * ms, game.At(0, 0), game.Point{}, 0},
		{0, game.At(0, 0), game.Point{}, 0},
		{30 * ms, game.At(0, 3), south, 1},
		{200 * ms, game.At(0, 20), south, 1},
		{450 * ms, game.At(0, 45), south, 1},
		{900 * ms, game.At(0, 50), game.Point{}, 1},
	} {
		view := f.draw(0, 2, c.at)
		if !view.Ready || view.Time.Sub(0) != c.at || len(view.Bodies) != 2 || len(view.Attacks) != 0 || view.WaitingFor.Len() != 0 {
			t.Fatalf("at %v: %+v", c.at, view)
		}
		if body := view.Bodies[0]; body.Pos != c.pos || body.Velocity != c.velocity || body.Shown != c.shown {
			t.Errorf("%+v: drawn as %+v", c, body)
		}
	}
}

func TestABackdatedJumpIsDrawnAtNoMoreThanWalkingVelocity(t *testing.T) {
	f := shoot(Move, game.At(0, 900), game.Grant{Backdate: time.Second})
	for _, jump := range []game.Length{110 * game.Unit, 4 * game.MaxLength} {
		stateOf(&f.worlds[1]).Bodies[0].Pos.Y = jump
		if body := f.draw(0, 1, 50*ms).Bodies[0]; body.Pos.Y != jump/2 || body.Velocity != game.At(0, 100) {
			t.Errorf("a jump of %d is drawn as %+v", jump, body)
		}
	}
}

func TestASpearIsDrawnUpToItsImpactAndTheDamageAtTheEndOfThatTick(t *testing.T) {
	// It leaves 50 ms into tick 1, and flies 150 units in 500 ms to touch P2.
	f := shoot(Throw, game.At(900, 0), game.Grant{HeadStart: -50 * ms})
	if spears := f.draw(0, 1, 49*ms).Attacks; len(spears) != 0 {
		t.Errorf("drawn before its launch: %+v", spears)
	}
	for _, c := range []struct {
		at     time.Duration
		x, hp  int
		victim game.Seat
	}{{50 * ms, 0, 1, game.Nobody}, {540 * ms, 147, 1, game.Nobody}, {560 * ms, 150, 1, 1}, {600 * ms, 150, 0, 1}} {
		tick := f.simulator.Rate.Ticks(c.at)
		view := f.draw(tick-1, tick, c.at)
		spear := view.Attack(game.AttackID{Seq: 1})
		if spear == nil || spear.Pos.Sub(game.At(c.x, 0)).Len() > game.Unit/100 || spear.Victim != c.victim ||
			spear.Landed != (c.victim == 1) || view.Bodies[1].HP != c.hp {
			t.Errorf("%+v: drew %+v and %d hp", c, spear, view.Bodies[1].HP)
		}
	}
}

func TestASpearWithAHeadStartAppearsOnlyInTheTickThatGrantedIt(t *testing.T) {
	f := shoot(Throw, game.At(0, 900), game.Grant{HeadStart: 200 * ms})
	f.worlds[0].Tick = -2
	if spears := f.draw(0, 1, -50*ms).Attacks; len(spears) != 0 {
		t.Errorf("drawn before its tick: %+v", spears)
	}
	if spears := f.draw(0, 1, 10*ms).Attacks; len(spears) != 1 || spears[0].Pos != game.At(0, 63) {
		t.Errorf("drew %+v, want one spear 210 ms into its flight", spears)
	}
}

func TestARespawnIsNeverDrawnAsAWalk(t *testing.T) {
	f := shoot(Throw, game.At(900, 0), game.Grant{HeadStart: -50 * ms})
	for _, older := range []game.Tick{5, 8} { // Before the death in tick 6, and after it.
		if body := f.draw(older, 9, 899*ms).Bodies[1]; body.Pos != game.At(205, 0) || body.Velocity != (game.Point{}) || body.Goal != body.Pos {
			t.Errorf("from tick %d: drawn on its way, as %+v", older, body)
		}
	}
	if body := f.draw(8, 9, 900*ms).Bodies[1]; body.Pos == game.At(205, 0) || !body.Alive() || body.Life != 2 {
		t.Errorf("not respawned: %+v", body)
	}
}
