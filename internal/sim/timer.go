package sim

import (
	"slices"
	"time"
)

// TimerID numbers timers in the order they were made.
type TimerID int64

// TimerKind says what a timer does when it fires.
type TimerKind uint8

// A body has at most one timer of each kind.
const (
	CooldownEnds TimerKind = iota
	RespawnDue
	PoisonBites
	PoisonEnds
)

// Timer is plain data in the world, so it is hashed and rolled back with the rest.
type Timer struct {
	ID   TimerID
	Kind TimerKind
	Seat Seat
	Due  Time
	// Every is the interval of a repeating timer, or 0.
	Every time.Duration
	// Source is the poisoner.
	Source Seat
}

// Timer returns a body's timer of one kind, or nil.
func (w *World) Timer(kind TimerKind, seat Seat) *Timer {
	for i := range w.Timers {
		if t := &w.Timers[i]; t.Kind == kind && t.Seat == seat {
			return t
		}
	}
	return nil
}

// startTimer replaces any timer of the same kind on the same body.
func (w *World) startTimer(t Timer) {
	w.cancelTimer(t.Kind, t.Seat)
	w.LastTimer++
	t.ID = w.LastTimer
	w.Timers = append(w.Timers, t)
}

func (w *World) cancelTimer(kind TimerKind, seat Seat) {
	w.Timers = slices.DeleteFunc(w.Timers, func(t Timer) bool { return t.Kind == kind && t.Seat == seat })
}

// takeDueTimer returns the earliest timer due by now, the oldest of those due
// together, and removes it or sets it for its next interval.
func (w *World) takeDueTimer(now Time) (Timer, bool) {
	first := -1
	for i := range w.Timers {
		if due := w.Timers[i].Due; due <= now && (first < 0 || due < w.Timers[first].Due) {
			first = i
		}
	}
	if first < 0 {
		return Timer{}, false
	}
	t := w.Timers[first]
	if t.Every > 0 {
		w.Timers[first].Due = t.Due.Add(t.Every)
	} else {
		w.Timers = slices.Delete(w.Timers, first, first+1)
	}
	return t, true
}
