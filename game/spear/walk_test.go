package spear

import (
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
)

func TestAMoveWalksAtTheRulesSpeedAndEndsOnItsGoal(t *testing.T) {
	m := newMatch(field(game.At(0, 0)))
	m.step(move(0, game.At(300, 400)))
	m.wantAt(t, 0, game.At(6, 8))
	if body := m.body(0); m.Velocity(&body.Walk, body.Pos) != game.At(60, 80) {
		t.Errorf("velocity is %v", m.Velocity(&body.Walk, body.Pos))
	}
	m.runTo(49)
	m.wantAt(t, 0, game.At(294, 392))
	m.runTo(60)
	m.wantAt(t, 0, game.At(300, 400))
	if body := m.body(0); m.Velocity(&body.Walk, body.Pos) != (game.Point{}) {
		t.Error("it has a velocity at its goal")
	}
	if got, want := m.only(t, moved), (game.Event{Tick: 1, Kind: game.Acted, Action: Move, Seq: 1, Other: game.Nobody, Place: game.At(300, 400)}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAStopOrANewMoveActsAtTheStartOfItsTick(t *testing.T) {
	m := newMatch(field(game.At(0, 0), game.At(0, 0)))
	m.step(move(0, game.At(500, 0)), move(1, game.At(500, 0)))
	m.runTo(5)
	m.step(order(0, Stop), move(1, game.At(50, 500)))
	m.runTo(10)
	m.wantAt(t, 0, game.At(50, 0))
	m.wantAt(t, 1, game.At(50, 50))
	if m.body(0).Acted != 2 {
		t.Errorf("acted on command %d, want 2", m.body(0).Acted)
	}
}

func TestTheLastMoveOfATickWins(t *testing.T) {
	m := newMatch(field(game.At(100, 100)))
	m.step(move(0, game.At(500, 100)), move(0, game.At(100, 500)))
	m.wantAt(t, 0, game.At(100, 110))
}

func TestEdgesConfineTheCentreAndPlayersDoNotBlock(t *testing.T) {
	m := newMatch(field(game.At(800, 0), game.At(900, 0)))
	m.step(move(0, game.At(5000, -70)))
	m.runTo(20)
	m.wantAt(t, 0, game.At(1000, 0))
	m.wantAt(t, 1, game.At(900, 0))
}

func TestAWalkTakesAsLongAtEveryRate(t *testing.T) {
	for _, c := range []struct {
		name  string
		arena *game.Arena
		goal  game.Point
		takes time.Duration
	}{
		{"field", game.OpenField(), game.At(333, 444), 5550 * ms},
		{"round a wall", arenaOf(t, ".#.", "..."), game.At(200, 0), 4 * time.Second},
	} {
		for _, rate := range rates {
			setup := field(game.At(0, 0))
			setup.Rate, setup.Arena = rate, c.arena
			m := newMatch(setup)
			m.step(move(0, c.goal))
			for m.body(0).Pos != c.goal && m.world.Tick < 1000 {
				m.step()
			}
			if want := rate.Ticks(c.takes); m.world.Tick != want {
				t.Errorf("%s at %d Hz: arrived in tick %d, want %d", c.name, rate, m.world.Tick, want)
			}
		}
	}
}

func TestAWalkCanBeFollowedBackwardsAcrossItsCorners(t *testing.T) {
	setup := field(game.At(0, 0))
	setup.Arena = arenaOf(t, maze...)
	m := newMatch(setup)
	m.step(move(0, game.At(400, 400)))
	m.runTo(130)
	m.wantAt(t, 0, game.At(400, 400))
	walk := m.body(0).Walk
	for tick := m.world.Tick; tick >= 0; tick-- {
		if got, want := m.Follow(&walk, m.Rate.TimeOf(tick)), m.history[tick].Bodies[0].Pos; got != want {
			t.Fatalf("tick %d: got %v, want %v", tick, got, want)
		}
	}
}
