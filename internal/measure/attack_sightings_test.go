package measure

import (
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game/spear"

	"github.com/synclab-dev/synclab/game"
)

var first = game.AttackID{Attacker: p1, Seq: 1}

type flight = []game.DrawnAttack

// pass goes by P2 at that distance, between two frames that are both far from it.
func pass(aside int) flight { return flight{flying(first, 100, aside), flying(first, 300, aside)} }

// throw has P1 throw, and draws the flight on one screen.
func (s *stage) attack(screen game.Seat, frames flight) {
	s.draw(0, p1, p2)
	s.press(0, p1, spear.Throw)
	for i, spear := range frames {
		s.drawSpear(time.Duration(i+1)*10*ms, screen, spear)
	}
}

func TestDeniedHits(t *testing.T) {
	threw, strike := answer(first, game.Acted), flight{landed(first, 145, p2)}
	for name, c := range map[string]struct {
		seen      flight
		confirmed []game.Event
		denied    int
	}{
		"struck and confirmed":     {strike, []game.Event{threw, hit(first, p2)}, 0},
		"struck but missed":        {strike, []game.Event{threw}, 1},
		"struck but refused":       {strike, []game.Event{answer(first, game.Refused)}, 1},
		"struck but hit another":   {strike, []game.Event{threw, hit(first, p3)}, 0},
		"struck and never decided": {strike, nil, 0},
		"struck, then rolled back": {flight{strike[0], flying(first, 100, 0)}, []game.Event{threw}, 1},
		"drawn through the body":   {pass(52), []game.Event{threw}, 1},
		"a graze within tolerance": {pass(54), []game.Event{threw}, 0},
		"put back across the body": {flight{flying(first, 300, 0), flying(first, 100, 0)}, []game.Event{threw}, 0},
		"leaving its thrower":      {flight{flying(first, 0, 0), flying(first, 3, 0)}, []game.Event{threw}, 0},
	} {
		s := newStage(t, trio)
		s.attack(p1, c.seen)
		s.confirm(1, c.confirmed...)
		result := s.end()
		equal(t, name, result.Players[p1].DeniedHits, c.denied)
		equal(t, name+", in the throw", result.Attacks[0].Denied, c.denied == 1)
	}
}

func TestASpearStillInTheAirIsNotDenied(t *testing.T) {
	s := newStage(t, pair)
	s.attack(p1, flight{landed(first, 145, p2)})
	s.shown().Attacks = []game.DrawnAttack{{AttackID: first}}
	s.confirm(1, answer(first, game.Acted))
	equal(t, "denied", s.end().Players[p1].DeniedHits, 0)
}

func TestSurpriseAndCoverHits(t *testing.T) {
	const walled = rates + `map: ["....", ".#..", "...."]` + "\nplayers: [{start: [0, 0]}, {start: [200, 0]}]"
	open, hidden := game.At(200, 0), game.At(200, 200)
	for name, c := range map[string]struct {
		stands          game.Point
		seen            flight
		surprise, cover int
	}{
		"touched":                   {open, flight{landed(first, 145, p2)}, 0, 0},
		"touched between frames":    {open, pass(0), 0, 0},
		"within the tolerance":      {open, pass(56), 0, 0},
		"beyond the tolerance":      {open, pass(58), 1, 0},
		"never drawn":               {open, nil, 1, 0},
		"stopped short in the open": {open, flight{landed(first, 100, p2)}, 1, 0},
		"behind a wall":             {hidden, flight{landed(first, 145, p2)}, 1, 1},
	} {
		s := newStage(t, walled)
		s.body(p2, p2).Pos = c.stands
		s.attack(p2, c.seen)
		s.confirm(1, answer(first, game.Acted), hit(first, p2))
		victim := s.end().Players[p2]
		equal(t, name, [2]int{victim.SurpriseHits, victim.CoverHits}, [2]int{c.surprise, c.cover})
	}
}

func TestCoverIsJudgedOnTheVictimsScreenAlone(t *testing.T) {
	s := newStage(t, rates+`map: ["....", ".#..", "...."]`+"\nplayers: [{start: [0, 0]}, {start: [200, 200]}, {start: [200, 0]}]")
	s.attack(p2, flight{landed(first, 145, p2)})
	s.drawSpear(20*ms, p3, landed(first, 145, p3)) // A wrong guess, by a player in the open.
	s.confirm(1, answer(first, game.Acted), hit(first, p2))
	equal(t, "cover hits", s.end().Players[p2].CoverHits, 1)
}

func TestABodyThatWalksAcrossASpearIsTouched(t *testing.T) {
	s := newStage(t, pair)
	s.body(p2, p2).Pos = game.At(200, -100)
	s.attack(p2, flight{flying(first, 199, 0)})
	s.body(p2, p2).Pos = game.At(200, 100)
	s.drawSpear(20*ms, p2, flying(first, 201, 0))
	s.confirm(1, answer(first, game.Acted), hit(first, p2))
	victim := s.end().Players[p2]
	equal(t, "hits taken and surprises", [2]int{victim.HitsTaken, victim.SurpriseHits}, [2]int{1, 0})
}
