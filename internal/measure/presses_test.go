package measure

import (
	"math"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game/spear"

	"github.com/synclab-dev/synclab/game"
)

func TestAPressIsTimedToTheFirstFrameThatShowsIt(t *testing.T) {
	s := newStage(t, pair)
	s.draw(0, p1, p2)
	move := s.press(5*ms, p1, spear.Move)
	s.draw(10*ms, p1, p2)
	s.body(p1, p1).Shown = 1
	s.draw(20*ms, p1, p2)
	s.body(p2, p1).Shown = 1
	s.draw(90*ms, p1, p2)
	// A rollback that takes it back and shows it again changes nothing.
	s.body(p2, p1).Shown = 0
	s.draw(95*ms, p2)
	s.body(p2, p1).Shown = 1
	s.draw(99*ms, p2)
	s.confirm(1, answer(move, game.Acted))

	players := s.end().Players
	equal(t, "P1's response", players[p1].ResponseMS, once(15))
	equal(t, "P2's notice", players[p2].NoticeMS, once(85))
	equal(t, "P1's notice", players[p1].NoticeMS, Spread{})
	equal(t, "P2's response", players[p2].ResponseMS, Spread{})
}

func TestAPressBeforeTheFirstFrameIsTimed(t *testing.T) {
	s := newStage(t, pair)
	move := s.press(0, p1, spear.Move)
	s.body(p1, p1).Shown = 1
	s.draw(7*ms, p1)
	s.confirm(1, answer(move, game.Acted))
	equal(t, "response", s.end().Players[p1].ResponseMS, once(7))
}

func TestAThrowShowsWhenItsSpearDoes(t *testing.T) {
	s := newStage(t, pair)
	s.draw(0, p1)
	attack := s.press(0, p1, spear.Throw)
	s.body(p1, p1).Shown = 1
	s.draw(10*ms, p1)
	s.drawSpear(40*ms, p1, flying(attack, 0, 0))
	s.drawSpear(50*ms, p1, flying(attack, 3, 0))
	s.confirm(1, answer(attack, game.Acted))
	equal(t, "response", s.end().Players[p1].ResponseMS, once(40))
}

func TestOnlyGrantedPressesAreTimed(t *testing.T) {
	s := newStage(t, pair)
	s.draw(0, p1)
	refused := s.press(10*ms, p1, spear.Move)
	s.press(20*ms, p1, spear.Move) // Lost.
	granted := s.press(30*ms, p1, spear.Stop)
	s.body(p1, p1).Shown = 3
	s.draw(80*ms, p1)
	s.confirm(1, answer(refused, game.Refused), answer(granted, game.Acted))
	equal(t, "response", s.end().Players[p1].ResponseMS, once(50))
}

func TestALateJoinerIsNotTimedOnWhatCameBefore(t *testing.T) {
	s := newStage(t, rates+"players: [{}, {joins: 1s}]")
	s.confirm(1, answer(s.press(0, p1, spear.Move), game.Acted))
	s.body(p2, p1).Shown = 1
	s.draw(1000*ms, p2)
	s.confirm(11, answer(s.press(1010*ms, p1, spear.Stop), game.Acted))
	s.body(p2, p1).Shown = 2
	s.draw(1130*ms, p2)
	equal(t, "notice", s.end().Players[p2].NoticeMS, once(120))
}

func TestAPressWaitsForAFrozenScreen(t *testing.T) {
	s := newStage(t, pair)
	s.draw(0, p1, p2)
	s.confirm(1, answer(s.press(0, p1, spear.Move), game.Acted))
	for tick := game.Tick(2); tick <= 50; tick++ {
		s.draw(s.setup.Rate.Span(tick), p1)
		s.confirm(tick)
	}
	s.body(p2, p1).Shown = 1
	s.draw(5010*ms, p2)
	equal(t, "notice", s.end().Players[p2].NoticeMS, once(5010))
}

func TestALongMatchKeepsFewPressesAndTimesThemAll(t *testing.T) {
	s := newStage(t, pair)
	s.draw(0, p1, p2) // P2's screen then goes dark for good.
	for tick := game.Tick(1); tick <= 1000; tick++ {
		at := s.setup.Rate.Span(tick)
		move := s.press(at-time.Duration(tick%100+1)*ms, p1, spear.Move)
		s.body(p1, p1).Shown = move.Seq
		s.draw(at, p1)
		s.confirm(tick, answer(move, game.Acted))
	}
	equal(t, "presses kept, which is the last second's", len(s.seats[p1].presses.open), 11)

	// Ten samples each of 1 to 100 ms.
	got := s.end().Players[p1].ResponseMS
	if got.N != 1000 || got.Mean != 50.5 || math.Abs(got.P50/50-1) > 0.004 || math.Abs(got.P99/99-1) > 0.004 {
		t.Errorf("got %+v, want 1000 samples with mean 50.5, median 50 and p99 99", got)
	}
}
