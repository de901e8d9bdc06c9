package sim

import (
	"testing"
	"time"
)

func withMonster(route ...Point) Setup {
	setup := field(At(0, 500))
	setup.Monsters = []Monster{{Name: "rat", Route: route}}
	return setup
}

func TestAMonsterPatrolsItsLoopOnTimeAtEveryRate(t *testing.T) {
	for _, rate := range rates {
		// A lap of 132 units, whose corners fall inside ticks.
		setup := withMonster(At(0, 0), At(33, 0), At(33, 44))
		setup.Rate = rate
		m := newMatch(setup)
		m.runFor(2 * time.Second)
		m.wantAt(t, 1, At(33, 35))
		m.runFor(2 * time.Second)
		m.wantAt(t, 1, At(4, 0))
	}
}

func TestMonstersWaitOutTheWarmUp(t *testing.T) {
	game := NewGame(withMonster(At(0, 0), At(300, 0)))
	cold, warm := game.NewWorld(0), game.NewWorld(-25)
	for warm.Tick < 0 {
		game.Step(warm, nil)
	}
	if difference := game.Difference(cold, warm); difference != "" {
		t.Errorf("the warm-up changed %s", difference)
	}
	if game.Step(warm, nil); warm.Bodies[1].Pos != At(10, 0) {
		t.Errorf("after tick 1 the monster is at %v", warm.Bodies[1].Pos)
	}
}

func TestAMonsterWithNowhereToGoStands(t *testing.T) {
	for _, route := range [][]Point{{At(5, 5)}, {At(5, 5), At(5, 5)}} {
		m := newMatch(withMonster(route...))
		m.runTo(5)
		m.wantAt(t, 1, At(5, 5))
	}
}

func TestAMonsterDiesAndStartsItsRouteAgain(t *testing.T) {
	setup := withMonster(At(200, 500), At(0, 500))
	setup.Rules.HP, setup.Rules.Respawn = 1, time.Second
	m := newMatch(setup)
	m.step(throw(0, At(1, 500)))
	m.runTo(13)
	m.wantTicks(t, Died, 4) // They close 145 units at 400 a second.
	m.wantAt(t, 1, At(160, 500))
	m.step()
	m.wantAt(t, 1, At(200, 500))
	m.step()
	m.wantAt(t, 1, At(190, 500))
}
