package scene

import (
	"testing"
	"time"
)

func newPlayhead() playhead { return playhead{length: time.Second, frameRate: 60, speed: realTime} }

func TestPlayheadFollowsWallTimeHoweverItIsDivided(t *testing.T) {
	smooth, lumpy := newPlayhead(), newPlayhead()
	for range 60 {
		smooth.advance(5 * ms)
	}
	for _, wall := range []time.Duration{0, 0, 290 * ms, 10 * ms} {
		lumpy.advance(wall)
	}
	if smooth.at != 300*ms || lumpy.at != 300*ms {
		t.Errorf("after 300 ms the playheads are at %v and %v", smooth.at, lumpy.at)
	}
}

func TestSpeedScalesTimeAndHasLimits(t *testing.T) {
	for shift, want := range map[int]time.Duration{-99: 2 * ms, -2: 25 * ms, 1: 200 * ms, 99: 800 * ms} {
		p := newPlayhead()
		p.shiftSpeed(shift)
		if p.advance(100 * ms); p.at != want {
			t.Errorf("shifted by %d, 100 ms played %v, want %v", shift, p.at, want)
		}
	}
}

func TestPlayheadStopsAtTheEndAndPlaysAgainFromTheStart(t *testing.T) {
	p := newPlayhead()
	if p.advance(time.Hour); p.at != p.length || !p.paused {
		t.Fatalf("after the end: %+v", p)
	}
	p.togglePause()
	p.advance(10 * ms)
	p.togglePause()
	if p.advance(10 * ms); p.at != 10*ms {
		t.Fatalf("played for 10 ms and paused for 10 ms, but is at %v", p.at)
	}
	if p.restart(); p.at != 0 || p.paused {
		t.Errorf("after a restart: %+v", p)
	}
}

func TestStepsVisitEveryFrameBothWays(t *testing.T) {
	p := newPlayhead()
	for frame := range time.Duration(60) {
		p.stepForward()
		if want := (frame + 1) * time.Second / 60; (p.at-want).Abs() > time.Microsecond || !p.paused {
			t.Fatalf("step %d reached %+v, want a pause at %v", frame+1, p, want)
		}
	}
	if p.stepForward(); p.at != p.length {
		t.Errorf("stepped past the end to %v", p.at)
	}
	for left := 59; left >= 0; left-- {
		if p.stepBack(); (p.at == 0) != (left == 0) {
			t.Fatalf("at %v with %d steps left", p.at, left)
		}
	}
	if p.stepBack(); p.at != 0 {
		t.Errorf("stepped before the start to %v", p.at)
	}
}

func TestAStepFromBetweenFramesGoesToTheNearestEitherWay(t *testing.T) {
	forward := newPlayhead()
	forward.seek(105 * ms)
	back := forward
	forward.stepForward()
	back.stepBack()
	if back.at != 100*ms || forward.at.Round(ms) != 117*ms {
		t.Errorf("from 105 ms the steps reached %v and %v", back.at, forward.at)
	}
}

func TestALoopWrapsAndKeepsTheTimeLeftOver(t *testing.T) {
	p := newPlayhead()
	p.toggleLoop()
	if p.advance(2300 * ms); p.at != 300*ms || p.paused {
		t.Fatalf("after 2.3 laps: %+v", p)
	}
	p.startLoopHere()
	p.seek(500 * ms)
	p.endLoopHere()
	if p.advance(250 * ms); p.at != 350*ms {
		t.Fatalf("250 ms after the end of a loop from 300 to 500 ms, it is at %v", p.at)
	}
	p.seek(900 * ms)
	if p.advance(10 * ms); p.at != 310*ms {
		t.Fatalf("from beyond the loop it went to %v", p.at)
	}
	p.toggleLoop()
	if p.advance(time.Hour); p.at != p.length || !p.paused {
		t.Errorf("with the loop off: %+v", p)
	}
}

func TestAJumpPausesAtTheNearestStop(t *testing.T) {
	p, stops := newPlayhead(), []time.Duration{700 * ms, 0, 300 * ms}
	for i, step := range []struct {
		forward bool
		want    time.Duration
	}{{true, 300 * ms}, {true, 700 * ms}, {true, 700 * ms}, {false, 300 * ms}, {false, 0}, {false, 0}} {
		if p.jump(stops, step.forward); p.at != step.want || !p.paused {
			t.Fatalf("jump %d reached %+v", i+1, p)
		}
	}
}

func TestASpeedBetweenTheStepsShiftsToItsNeighbours(t *testing.T) {
	for shift, want := range map[int]speed{-1: 25, 1: 50} {
		p := playhead{speed: 30}
		if p.shiftSpeed(shift); p.speed != want {
			t.Errorf("from 30%%, a shift of %d gave %d%%", shift, p.speed)
		}
	}
}
