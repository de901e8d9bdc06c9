package measure

import (
	"testing"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/game/spear"
)

func TestWhatAPlayerDoesOutOfViewIsNeverNoticed(t *testing.T) {
	s := newStage(t, pair)
	other := s.body(p2, p1)
	s.draw(0, p1, p2)
	unseen := s.press(0, p1, spear.Move)
	other.Present = false
	s.draw(10*ms, p1, p2)
	seen := s.press(400*ms, p1, spear.Move)
	other.Present, other.Shown = true, 1
	s.draw(410*ms, p1, p2)
	other.Shown = 2
	s.draw(450*ms, p1, p2)
	s.confirm(5, answer(unseen, game.Acted), answer(seen, game.Acted))
	equal(t, "notice", s.end().Players[p2].NoticeMS, once(50))
}

func TestNoPressWaitsForAScreenThatDoesNotShowItsPlayer(t *testing.T) {
	s := newStage(t, pair)
	s.body(p2, p1).Present = false
	s.draw(0, p1, p2)
	s.confirm(1, answer(s.press(0, p1, spear.Move), game.Acted))
	s.draw(1200*ms, p1, p2)
	s.confirm(12)
	equal(t, "presses kept", len(s.seats[p1].presses.open), 0)
}

func TestAPlayerOutOfViewHasNoErrorAndComesBackWithNoCorrection(t *testing.T) {
	s := newStage(t, pair)
	other := s.body(p2, p1)
	other.Present, other.Pos = false, game.At(500, 500)
	s.draw(0, p1, p2)
	s.draw(10*ms, p1, p2)
	other.Present, other.Pos = true, game.At(3, 0)
	s.draw(20*ms, p1, p2)
	s.draw(30*ms, p1)
	watcher := s.end().Players[p2]
	equal(t, "view error", watcher.ViewError, once(3))
	equal(t, "corrections", watcher.Corrections, 0)
}
