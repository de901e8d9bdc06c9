package spear

import (
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
)

func withMonster(route ...game.Point) testSetup {
	setup := field(game.At(0, 500))
	setup.Monsters = []game.Monster{{Name: "rat", Route: route}}
	return setup
}

func TestAMonsterPatrolsItsLoopOnTimeAtEveryRate(t *testing.T) {
	for _, rate := range rates {
		// A lap of 132 units, whose corners fall inside ticks.
		setup := withMonster(game.At(0, 0), game.At(33, 0), game.At(33, 44))
		setup.Rate = rate
		m := newMatch(setup)
		m.runFor(2 * time.Second)
		m.wantAt(t, 1, game.At(33, 35))
		m.runFor(2 * time.Second)
		m.wantAt(t, 1, game.At(4, 0))
	}
}

func TestMonstersWaitOutTheWarmUp(t *testing.T) {
	simulator := withMonster(game.At(0, 0), game.At(300, 0)).simulator()
	cold, warm := simulator.NewWorld(0), simulator.NewWorld(-25)
	for warm.Tick < 0 {
		simulator.Step(warm, nil)
	}
	if difference := simulator.Difference(cold, warm); difference != (game.Difference{}) {
		t.Errorf("the warm-up changed %s", difference)
	}
	if simulator.Step(warm, nil); stateOf(warm).Bodies[1].Pos != game.At(10, 0) {
		t.Errorf("after tick 1 the monster is at %v", stateOf(warm).Bodies[1].Pos)
	}
}

func TestAMonsterWithNowhereToGoStands(t *testing.T) {
	for _, route := range [][]game.Point{{game.At(5, 5)}, {game.At(5, 5), game.At(5, 5)}} {
		m := newMatch(withMonster(route...))
		m.runTo(5)
		m.wantAt(t, 1, game.At(5, 5))
	}
}

func TestAMonsterDiesAndStartsItsRouteAgain(t *testing.T) {
	setup := withMonster(game.At(200, 500), game.At(0, 500))
	setup.Rules.HP, setup.Rules.Respawn = 1, time.Second
	m := newMatch(setup)
	m.step(throw(0, game.At(1, 500)))
	m.runTo(13)
	m.wantTicks(t, game.Died, 4) // They close 145 units at 400 a second.
	m.wantAt(t, 1, game.At(160, 500))
	m.step()
	m.wantAt(t, 1, game.At(200, 500))
	m.step()
	m.wantAt(t, 1, game.At(190, 500))
}
