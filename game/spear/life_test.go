package spear

import (
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
)

// pointBlank returns two players so close that a spear hits in the tick of its throw.
func pointBlank(hp int) testSetup {
	setup := field(game.At(100, 0), game.At(170, 0))
	setup.Rules.HP = hp
	return setup
}

func TestTwoPlayersCanKillEachOther(t *testing.T) {
	m := newMatch(pointBlank(1))
	m.step(throw(0, game.At(170, 0)), throw(1, game.At(100, 0)))
	m.wantTicks(t, game.Died, 1, 1)
	for _, death := range m.all(game.Died) {
		if death.Other != 1-death.Seat || m.body(death.Seat).Alive() {
			t.Errorf("got %+v", death)
		}
	}
}

func TestTheEarlierOfTwoHitsInATickTakesTheKill(t *testing.T) {
	setup := field(game.At(420, 0), game.At(500, 0), game.At(570, 0))
	setup.Rules.HP, setup.Rules.Damage = 1, 3
	m := newMatch(setup)
	m.step(throw(0, game.At(500, 0)), throw(2, game.At(500, 0)))
	m.wantTicks(t, game.Hit, 1, 1)
	if death := m.only(t, game.Died); death.Other != 2 || m.body(1).HP != 0 {
		t.Errorf("got %+v and %d hp", death, m.body(1).HP)
	}
}

func TestTheDeadStandStillAndAreRefusedUntilTheyRespawn(t *testing.T) {
	m := newMatch(pointBlank(1))
	m.step(throw(0, game.At(170, 0)), move(1, game.At(0, 0)))
	for _, event := range m.step(move(1, game.At(0, 0)), order(1, Stop), throw(1, game.At(0, 0))) {
		if event.Kind != game.Refused || event.Reason != game.Dead || event.Place != game.At(160, 0) {
			t.Errorf("got %+v", event)
		}
	}
	m.runTo(50)
	m.wantAt(t, 1, game.At(160, 0))
	m.runTo(60)
	m.wantTicks(t, game.Refused, 2, 2, 2)
	m.wantTicks(t, game.Respawned, 51)
	m.wantAt(t, 1, m.only(t, game.Respawned).Place)
	walking, dead, reborn := &m.history[0].Bodies[1], &m.history[1].Bodies[1], m.body(1)
	if reborn.HP != 1 || reborn.Acted != 4 {
		t.Errorf("came back as %+v", reborn)
	}
	if !walking.LeadsTo(dead) || dead.LeadsTo(reborn) {
		t.Error("a body walks to its death, and appears at its respawn")
	}
}

func TestARespawnIsOnFreeFloorInReachAndFollowsTheSeed(t *testing.T) {
	respawn := func(seed uint64) game.Point {
		setup := pointBlank(1)
		setup.Seed, setup.Rules.Respawn, setup.Arena = seed, 0, arenaOf(t, "....#.", ".#..#.", "....#.")
		m := newMatch(setup)
		m.step(throw(0, game.At(170, 0)))
		spot := m.only(t, game.Respawned).Place
		if !m.Arena.Standable(spot) || spot.X > 350*game.Unit || spot.Sub(m.body(0).Pos).Len() < 2*m.Rules.Radius {
			t.Errorf("seed %d: respawned at %v", seed, spot)
		}
		return spot
	}
	spots := map[game.Point]bool{}
	for seed := range uint64(200) {
		spots[respawn(seed)] = true
	}
	if len(spots) != 200 || !spots[respawn(7)] {
		t.Errorf("200 seeds gave %d spots, or one seed gave two", len(spots))
	}
}

func TestAnAbsentPlayerCannotActOrBeHit(t *testing.T) {
	setup := pointBlank(10)
	setup.Players[1].Late = true
	m := newMatch(setup)
	m.step(throw(0, game.At(170, 0)), move(1, game.At(0, 0)))
	m.runTo(20)
	m.step(order(1, game.Join), throw(0, game.At(170, 0)))
	m.step(order(1, game.Leave), throw(0, game.At(170, 0)))
	m.runTo(40)
	m.step(order(1, game.Join))
	m.wantTicks(t, game.Hit, 21)
	if reason := m.only(t, game.Refused).Reason; reason != game.Absent || m.body(1).HP != 9 {
		t.Errorf("refused as %v, and rejoined with %d hp", reason, m.body(1).HP)
	}
}

func TestLeavingWhileDeadRestartsTheWait(t *testing.T) {
	m := newMatch(pointBlank(1))
	m.step(throw(0, game.At(170, 0)))
	m.step(order(1, game.Leave))
	m.runTo(100)
	m.step(order(1, game.Join))
	m.runTo(200)
	m.wantTicks(t, game.Respawned, 150)
}

func TestPoisonBitesAtEachIntervalUntilItEnds(t *testing.T) {
	for _, rate := range rates {
		setup := pointBlank(20)
		setup.Rate, setup.Rules.Poison = rate, poisonRules{Damage: 2, Every: time.Second, For: 3 * time.Second}
		m := newMatch(setup)
		m.step(throw(0, game.At(170, 0)))
		m.runFor(6 * time.Second)
		hit, second := m.only(t, game.Hit).Tick, game.Tick(rate)
		m.wantTicks(t, game.Hurt, hit+second, hit+2*second, hit+3*second)
		if m.body(1).HP != 20-1-3*2 || len(m.world.Timers) != 0 {
			t.Errorf("%d Hz: %d hp and timers %+v", rate, m.body(1).HP, m.world.Timers)
		}
	}
}

func TestASecondHitRestartsPoison(t *testing.T) {
	setup := pointBlank(20)
	setup.Rules.Poison = poisonRules{Damage: 1, Every: time.Second, For: 2 * time.Second}
	m := newMatch(setup)
	m.step(throw(0, game.At(170, 0)))
	m.runTo(14)
	m.step(throw(0, game.At(170, 0)))
	m.runTo(60)
	m.wantTicks(t, game.Hurt, 11, 25, 35)
}

func TestPoisonKillsForItsThrowerAndEndsWithTheVictim(t *testing.T) {
	setup := pointBlank(3)
	setup.Rules.Poison = poisonRules{Damage: 1, Every: time.Second, For: time.Minute}
	m := newMatch(setup)
	m.step(throw(0, game.At(170, 0)))
	m.runTo(120)
	m.wantTicks(t, game.Hurt, 11, 21)
	if death := m.only(t, game.Died); death.Tick != 21 || death.Other != 0 || m.body(1).HP != 3 {
		t.Errorf("got %+v, and %d hp after the respawn", death, m.body(1).HP)
	}
}
