package spear

import (
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
)

// timerID numbers timers in the order they were made.
type timerID int64

// timerKind says what a timer does when it fires.
type timerKind uint8

// A body has at most one timer of each kind.
const (
	cooldownEnds timerKind = iota
	respawnDue
	poisonBites
	poisonEnds
)

// timer is plain data in the world, so it is hashed and rolled back with the rest.
type timer struct {
	ID   timerID
	Kind timerKind
	Seat game.Seat
	Due  game.Time
	// Every is the interval of a repeating timer, or 0.
	Every time.Duration
	// Source is the poisoner.
	Source game.Seat
}

// timer returns a body's timer of one kind, or nil.
func (w *state) Timer(kind timerKind, seat game.Seat) *timer {
	for i := range w.Timers {
		if t := &w.Timers[i]; t.Kind == kind && t.Seat == seat {
			return t
		}
	}
	return nil
}

// startTimer replaces any timer of the same kind on the same body.
func (w *state) startTimer(t timer) {
	w.cancelTimer(t.Kind, t.Seat)
	w.LastTimer++
	t.ID = w.LastTimer
	w.Timers = append(w.Timers, t)
}

func (w *state) cancelTimer(kind timerKind, seat game.Seat) {
	for i := range w.Timers {
		if t := &w.Timers[i]; t.Kind == kind && t.Seat == seat {
			w.Timers = slices.Delete(w.Timers, i, i+1)
			return
		}
	}
}

func (w *state) anyTimerDue(now game.Time) bool {
	for i := range w.Timers {
		if w.Timers[i].Due <= now {
			return true
		}
	}
	return false
}

// takeDueTimer returns the earliest timer due by now, the oldest of those due
// together, and removes it or sets it for its next interval.
func (w *state) takeDueTimer(now game.Time) (timer, bool) {
	first := -1
	for i := range w.Timers {
		if due := w.Timers[i].Due; due <= now && (first < 0 || due < w.Timers[first].Due) {
			first = i
		}
	}
	if first < 0 {
		return timer{}, false
	}
	t := w.Timers[first]
	if t.Every > 0 {
		w.Timers[first].Due = t.Due.Add(t.Every)
	} else {
		w.Timers = slices.Delete(w.Timers, first, first+1)
	}
	return t, true
}

// AppendTimers implements game.Timed.
func (*simulation) AppendTimers(timers []game.Timer, s game.State) []game.Timer {
	names := [...]string{cooldownEnds: "cooldown", respawnDue: "respawn", poisonBites: "poison bite", poisonEnds: "poison end"}
	for _, t := range s.(*state).Timers {
		timers = append(timers, game.Timer{Name: names[min(t.Kind, poisonEnds)], Seat: t.Seat, Due: t.Due})
	}
	return timers
}
