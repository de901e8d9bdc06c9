package measure

import (
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
)

func TestAStallIsChargedToWhomTheScreenWaitedFor(t *testing.T) {
	for name, c := range map[string]struct {
		during, after []game.Seat
		caused        [3]float64
	}{
		"one player":           {during: []game.Seat{p2}, caused: [3]float64{0, 300, 0}},
		"two share it":         {during: []game.Seat{p2, p3}, caused: [3]float64{0, 150, 150}},
		"its own link":         {during: []game.Seat{p1}},
		"nobody named":         {},
		"named as it ends":     {after: []game.Seat{p3}, caused: [3]float64{0, 0, 300}},
		"the next wait begins": {during: []game.Seat{p2}, after: []game.Seat{p3}, caused: [3]float64{0, 300, 0}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, trio)
			s.draw(0, p1)
			for at := 10 * ms; at < 400*ms; at += 10 * ms {
				s.redraw(at, p1, c.during...)
			}
			s.views[p1].Time++
			s.redraw(400*ms, p1, c.after...)

			players := s.end().Players
			equal(t, "stall, which is 400 ms less a tick", players[p1].StallMS, 300)
			equal(t, "caused", [3]float64{players[p1].StallCausedMS, players[p2].StallCausedMS, players[p3].StallCausedMS}, c.caused)
		})
	}
}

func TestAFrozenScreenStallsAndOldBlameIsForgotten(t *testing.T) {
	s := newStage(t, pair)
	s.draw(0, p1)
	s.redraw(10*ms, p1, p2)
	s.draw(150*ms, p1)
	s.draw(1150*ms, p1)
	players := s.end().Players
	equal(t, "stall", players[p1].StallMS, 50+900)
	equal(t, "caused", players[p2].StallCausedMS, 50)
}

func TestAStallThatNeverEndsCounts(t *testing.T) {
	s := newStage(t, pair)
	s.draw(0, p1)
	s.redraw(2*time.Second, p1, p2)
	players := s.end().Players
	equal(t, "stall", players[p1].StallMS, 1900)
	equal(t, "caused", players[p2].StallCausedMS, 1900)
}

func TestAScreenThatStepsFromTickToTickDoesNotStall(t *testing.T) {
	for _, rate := range []string{"10", "25", "50", "60", "128"} {
		s := newStage(t, "players: [{}, {}]\ntick_rate: "+rate)
		for frame := range game.Tick(120) {
			at := game.Rate(60).TimeOf(frame)
			s.views[p1].Time = s.setup.Rate.TimeOf(s.setup.Rate.TickAt(at+1) - 1)
			s.redraw(at.Sub(0), p1)
		}
		equal(t, "stall at "+rate+" Hz", s.end().Players[p1].StallMS, 0)
	}
}

func TestCorrectionsAndWarps(t *testing.T) {
	// A step is a frame of P2 as P1 sees it. It starts at (200, 0), heading east.
	type step = game.DrawnBody
	east, south := game.At(100, 0), game.At(0, 100)
	walk := func(x, y int) step { return step{Pos: game.At(x, y), Velocity: east} }
	for name, c := range map[string]struct {
		steps              []step
		corrections, warps int
	}{
		"a walk":                {steps: []step{walk(201, 0), walk(202, 0)}},
		"a turn":                {steps: []step{walk(201, 0), {Pos: game.At(201, 1), Velocity: south}}},
		"a respawn":             {steps: []step{{Pos: game.At(900, 900), Life: 2}}},
		"too long a step":       {steps: []step{walk(202, 0)}, corrections: 1},
		"a step backwards":      {steps: []step{walk(199, 0)}, corrections: 1},
		"a step sideways":       {steps: []step{walk(200, 1)}, corrections: 1},
		"a blend counts once":   {steps: []step{walk(205, 0), walk(210, 0), walk(215, 0), walk(216, 0)}, corrections: 1},
		"two blends":            {steps: []step{walk(205, 0), walk(206, 0), walk(211, 0)}, corrections: 2},
		"a warp":                {steps: []step{{Pos: game.At(400, 0), Cuts: 1}, {Pos: game.At(400, 0), Cuts: 1}}, corrections: 1, warps: 1},
		"a warp during a blend": {steps: []step{walk(205, 0), {Pos: game.At(400, 0), Cuts: 1}}, corrections: 2, warps: 1},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, pair)
			s.body(p1, p2).Velocity = east
			s.draw(0, p1)
			for i, body := range c.steps {
				body.Present, body.HP = true, 10
				*s.body(p1, p2) = body
				s.draw(time.Duration(i+1)*10*ms, p1)
			}
			players := s.end().Players
			equal(t, "corrections and warps", [2]int{players[p1].Corrections, players[p1].Warps}, [2]int{c.corrections, c.warps})
			equal(t, "corrections of the player who was moved", players[p2].Corrections, 0)
		})
	}
}

func TestCatchingUpIsNoCorrection(t *testing.T) {
	s := newStage(t, pair)
	s.body(p1, p2).Velocity = game.At(100, 0)
	s.draw(0, p1)
	s.views[p1].Time, s.body(p1, p2).Pos = game.Time(0).Add(300*ms), game.At(230, 0)
	s.redraw(10*ms, p1)
	equal(t, "corrections", s.end().Players[p1].Corrections, 0)
}

func TestViewErrorComparesTheSameInstantAcrossFramePhases(t *testing.T) {
	// P2 walks a unit a frame. P1 draws half a frame later, and 3 behind and 4 aside of where P2 is by then.
	s := newStage(t, pair)
	for frame := range 10 {
		at := time.Duration(frame) * 10 * ms
		s.body(p2, p2).Pos = game.At(200+frame, 0)
		s.draw(at, p2)
		s.body(p1, p2).Pos = game.At(197+frame, 4).Add(game.Point{X: game.Unit / 2})
		s.draw(at+5*ms, p1)
	}
	players := s.end().Players
	equal(t, "P1's view error", players[p1].ViewError, Spread{Mean: 5, P50: 5, P99: 5, N: 9})
	equal(t, "P2's view error", players[p2].ViewError, Spread{N: 9})
}

func TestViewErrorLeavesOutOtherLivesAndTheDead(t *testing.T) {
	for name, change := range map[string]func(*stage){
		"respawned on its own screen only": func(s *stage) { s.body(p2, p2).Life = 2 },
		"dead on both":                     func(s *stage) { s.body(p2, p2).HP, s.body(p1, p2).HP = 0, 0 },
	} {
		s := newStage(t, pair)
		change(s)
		s.draw(0, p2)
		s.draw(5*ms, p1)
		s.draw(10*ms, p2)
		equal(t, name, s.end().Players[p1].ViewError.N, 0)
	}
}

func TestClockErrorIsTheMeanDistanceFromTrueTime(t *testing.T) {
	s := newStage(t, pair)
	s.Drew(0, p1, &game.View{}) // A screen that is not ready has no estimate.
	s.views[p1].Gauges.HubClock = game.Time(0).Add(13 * ms)
	s.draw(10*ms, p1)
	s.draw(20*ms, p1)
	equal(t, "the mean of 3 ahead and 7 behind", s.end().Players[p1].ClockErrorMS, 5)
}

func TestEachPartOfAStallGoesToWhomItWasBlamedOn(t *testing.T) {
	s := newStage(t, trio)
	s.draw(0, p1)
	s.redraw(200*ms, p1, p1)
	s.redraw(5000*ms, p1, p2)
	s.redraw(5300*ms, p1, p3)
	s.draw(5400*ms, p1)
	players := s.end().Players
	equal(t, "stalled, and caused by P2 and P3", [3]float64{players[p1].StallMS, players[p2].StallCausedMS, players[p3].StallCausedMS}, [3]float64{5300, 300, 100})
}
