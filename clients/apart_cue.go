package clients

import (
	"context"
	"encoding/gob"
	"time"
)

// cue is the playhead as it stood at a time on the wall clock, so that each window can
// run on from it alone. The newest counts. A window sends a blank one as it opens.
type cue struct {
	AsOf                 time.Time
	At, LoopFrom, LoopTo time.Duration
	Speed                speed
	Paused, Looping      bool
}

func (p *playhead) cueAsOf(now time.Time) cue {
	// Without its monotonic reading, which means nothing to another process.
	return cue{now.Round(0), p.at, p.loopFrom, p.loopTo, p.speed, p.paused, p.looping}
}

func (p *playhead) follow(c cue, now time.Time) {
	p.at, p.loopFrom, p.loopTo, p.speed, p.paused, p.looping = c.At, c.LoopFrom, c.LoopTo, c.Speed, c.Paused, c.Looping
	p.advance(max(now.Sub(c.AsOf), 0))
}

// relayCues starts the playhead once every window is open, and then passes each cue to all.
func relayCues(ctx context.Context, start playhead, heard <-chan cue, inboxes []chan cue) {
	var newest cue
	for unopened := len(inboxes); ; {
		select {
		case <-ctx.Done():
			return
		case c := <-heard:
			if c.AsOf.IsZero() {
				if unopened--; unopened == 0 && newest.AsOf.IsZero() {
					c = start.cueAsOf(time.Now())
				}
			}
			if c.AsOf.After(newest.AsOf) {
				newest = c
				for _, inbox := range inboxes {
					offer(inbox, c)
				}
			}
		}
	}
}

// offer replaces any cue that is waiting, so that a window which has stopped reading holds up no other.
func offer(inbox chan cue, c cue) {
	select {
	case <-inbox:
	default:
	}
	inbox <- c
}

// readCues returns when the other process has gone.
func readCues(decoder *gob.Decoder, take func(cue)) {
	for {
		var c cue
		if decoder.Decode(&c) != nil {
			return
		}
		take(c)
	}
}
