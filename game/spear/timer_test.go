package spear

import (
	"slices"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
)

// fired returns the seats of the timers that fall due by now, in order.
func fired(w *state, now game.Time) (seats []game.Seat) {
	for timer, due := w.takeDueTimer(now); due; timer, due = w.takeDueTimer(now) {
		seats = append(seats, timer.Seat)
	}
	return seats
}

func TestTimersFireByTimeAndThenInTheOrderMade(t *testing.T) {
	var w state
	for _, timer := range []timer{{Seat: 4, Due: 20}, {Seat: 3, Due: 10}, {Seat: 1, Due: 20}, {Seat: 0, Due: 21}, {Seat: 2, Due: 20}} {
		w.startTimer(timer)
	}
	if got := fired(&w, 20); !slices.Equal(got, []game.Seat{3, 4, 1, 2}) || len(w.Timers) != 1 {
		t.Errorf("fired %v, and left %+v", got, w.Timers)
	}
}

func TestARepeatingTimerKeepsItsBeatAndItsAge(t *testing.T) {
	var w state
	w.startTimer(timer{Seat: 0, Due: 10, Every: 10 * time.Microsecond})
	w.startTimer(timer{Seat: 1, Due: 20})
	if got := fired(&w, 35); !slices.Equal(got, []game.Seat{0, 0, 1, 0}) || w.Timers[0].Due != 40 {
		t.Errorf("fired %v, and left %+v", got, w.Timers)
	}
}

func TestCancellingOrReplacingATimerTouchesNoOther(t *testing.T) {
	var w state
	w.startTimer(timer{Kind: poisonBites, Seat: 0, Due: 1})
	w.startTimer(timer{Kind: poisonBites, Seat: 1, Due: 2})
	w.startTimer(timer{Kind: poisonEnds, Seat: 0, Due: 3})
	w.startTimer(timer{Kind: poisonBites, Seat: 1, Due: 4})
	w.cancelTimer(poisonBites, 0)
	want := []timer{{ID: 3, Kind: poisonEnds, Seat: 0, Due: 3}, {ID: 4, Kind: poisonBites, Seat: 1, Due: 4}}
	if !slices.Equal(w.Timers, want) {
		t.Errorf("got %+v", w.Timers)
	}
}
