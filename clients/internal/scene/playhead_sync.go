package scene

import (
	"context"
	"time"
)

// PlayheadState is the playhead as it stood at a time on the wall clock, so that each window can
// run on from it alone. The newest counts. A window sends a blank one as it opens.
type PlayheadState struct {
	AsOf                 time.Time
	At, LoopFrom, LoopTo time.Duration
	Speed                speed
	Paused, Looping      bool
	Presenting           bool
}

// State returns the playhead as of a time on the wall clock.
func (p *playhead) State(now time.Time) PlayheadState {
	// Without its monotonic reading, which means nothing to another process.
	return PlayheadState{now.Round(0), p.at, p.loopFrom, p.loopTo, p.speed, p.paused, p.looping, p.presenting}
}

func (p *playhead) follow(c PlayheadState, now time.Time) {
	p.at, p.loopFrom, p.loopTo, p.speed, p.paused, p.looping = c.At, c.LoopFrom, c.LoopTo, c.Speed, c.Paused, c.Looping
	p.presenting = c.Presenting
	p.advance(max(now.Sub(c.AsOf), 0))
}

// RelayPlayhead starts the playhead once every window is open, and then passes each state to all.
func RelayPlayhead(ctx context.Context, start PlayheadState, heard <-chan PlayheadState, inboxes []chan PlayheadState) {
	var newest PlayheadState
	for unopened := len(inboxes); ; {
		select {
		case <-ctx.Done():
			return
		case c := <-heard:
			if c.AsOf.IsZero() {
				if unopened--; unopened == 0 && newest.AsOf.IsZero() {
					c = start
					c.AsOf = time.Now().Round(0)
				}
			}
			if c.AsOf.After(newest.AsOf) {
				newest = c
				for _, inbox := range inboxes {
					Offer(inbox, c)
				}
			}
		}
	}
}

// Offer replaces any state that is waiting, so that a window which has stopped reading holds up no other.
func Offer(inbox chan PlayheadState, c PlayheadState) {
	select {
	case <-inbox:
	default:
	}
	inbox <- c
}
