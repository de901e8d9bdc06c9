package clock

import (
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
)

const (
	// Jump is the error above which a steered time leaps forward or holds still.
	Jump = 500 * time.Millisecond
	// An error shrinks with this time constant, by at most a tenth of the time that passes.
	gentle = 500 * time.Millisecond
	// brisk is the time constant of braking.
	brisk = 50 * time.Millisecond
)

// ease returns how much of an error to make good in so many microseconds.
func ease(err time.Duration, elapsed netcode.Local) time.Duration {
	tenth := time.Duration(elapsed) * (time.Microsecond / 10)
	return min(max(share(err, elapsed, gentle), -tenth), tenth)
}

func share(err time.Duration, elapsed netcode.Local, constant time.Duration) time.Duration {
	micros := constant / time.Microsecond
	return err * min(time.Duration(elapsed), micros) / micros
}

// Follower is a game time that runs with the local clock, is steered towards a
// target, and never runs backwards. The zero value starts at its first target.
type Follower struct {
	started bool
	at      netcode.Local
	// free is where it would be without a limit.
	free, shown game.Time
}

// Course is where a Follower should be.
type Course struct {
	Target game.Time
	// Limit is a time that it must not pass. It leaps on when the limit lifts.
	Limit game.Time
	// Brake lets it slow to a tenth of its speed, for when the game itself has slowed.
	Brake bool
}

// At returns the time now.
func (f *Follower) At(now netcode.Local, course Course) game.Time {
	if !f.started {
		*f = Follower{started: true, at: now, free: course.Target, shown: min(course.Target, course.Limit)}
	}
	micros := now - f.at
	elapsed := now.Sub(f.at)
	if f.free > f.shown {
		f.free = max(f.shown, min(f.free, course.Target-game.Time(micros)))
	}
	switch err := course.Target.Sub(f.free + game.Time(micros)); {
	case err > Jump:
		f.free = course.Target
	case err < -Jump:
	case err < 0 && course.Brake:
		f.free = f.free.Add(elapsed + max(share(err, micros, brisk), -elapsed*9/10))
	default:
		f.free = f.free.Add(elapsed + ease(err, micros))
	}
	f.at, f.shown = now, max(f.shown, min(f.free, course.Limit))
	return f.shown
}
