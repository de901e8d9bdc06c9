package session

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// The most that a page, and so a link, may ask for.
const (
	mostSets     = 200
	longestMatch = 10 * time.Minute
	// mostFrames counts each player's ticks or frames, whichever are more.
	mostFrames = 1_000_000
	// mostParts and mostPixels are of one frame.
	mostParts, mostPixels = 80, 100_000_000
	mostSweepMatches      = 2000
	mostSweepValues       = 20
	// largestRecording is in bytes, once unpacked.
	largestRecording = 256 << 20
	// longestWork is the wall time for one match. Sizes alone cannot bound it, as a rollback or a path may be long.
	longestWork = 20 * time.Second
	// longestLargeWork is that for a large match, of which the page then shows as much as was played.
	longestLargeWork = time.Minute
)

const useACommand = "shorten it, or record it with `synclab run --record FILE` and open that"

func checkSize(s *scenario.Scenario) error {
	if s.Duration > longestMatch {
		return fmt.Errorf("a match in the page may last %g minutes; %s", longestMatch.Minutes(), useACommand)
	}
	var frames int64
	for seat := range game.Seat(len(s.Players)) {
		frames += int64(max(s.TickRate, s.FrameRateOf(seat)).Ticks(s.Duration))
	}
	if frames > mostFrames {
		return fmt.Errorf("this match has %d frames over all its players, and the page allows %d; %s", frames, mostFrames, useACommand)
	}
	return nil
}

// watchdog cuts matches short that take too long, or whose page has gone.
type watchdog struct {
	ctx     context.Context
	longest time.Duration
	cut     atomic.Bool
}

func (w *watchdog) guard(model netcode.Model) netcode.Model {
	const stride = 200 * time.Millisecond
	return match.Steered(model, func(c *match.Controls) {
		deadline := time.Now().Add(w.longest)
		for at := time.Duration(0); !w.cut.Load() && c.RunUntil(at); at += stride {
			if w.ctx.Err() != nil || time.Now().After(deadline) {
				w.cut.Store(true)
			}
		}
	})
}

// err is not nil if any match was cut short, whose figures then mean nothing.
func (w *watchdog) err() error {
	if !w.cut.Load() {
		return nil
	}
	return fmt.Errorf("a match took over %g s to compute, which is the page's limit; %s", w.longest.Seconds(), useACommand)
}
