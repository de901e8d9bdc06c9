//go:build !js

package cli

import (
	"cmp"
	"time"

	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

const (
	// leadIn is how long a match holds its first frame, for the user to find the mouse.
	leadIn = time.Second
	// catchUpInterval is how often a match catches up with the wall clock.
	catchUpInterval = 2 * time.Millisecond
)

// round is one match on a goroutine of its own, kept level with the wall clock.
type round struct {
	model   netcode.Model
	feed    *recording.Feed
	actions chan func(*match.Controls)
	// Once over is closed, tape is set.
	stopped, over chan struct{}
	tape          *recording.Tape
}

func startRound(s *scenario.Scenario, model netcode.Model, seed uint64) *round {
	r := &round{
		model: model, feed: recording.NewFeed(s, model.Name, userSeat),
		actions: make(chan func(*match.Controls)), stopped: make(chan struct{}), over: make(chan struct{}),
	}
	r.feed.Announce("Get ready")
	go func() {
		defer close(r.over)
		result := measure.RunDetailed(s, match.Steered(model, r.steer), seed, r.feed)
		r.tape = r.feed.Finish(&result)
		r.feed.Announce(cmp.Or(r.tape.Trouble, "Time is up; R plays again"))
	}()
	return r
}

func (r *round) steer(c *match.Controls) {
	ticker := time.NewTicker(catchUpInterval)
	defer ticker.Stop()
	firstFrame := r.feed.FrameRate.Span(1)
	zero, begun := time.Now().Add(leadIn-firstFrame), false
	for {
		act := func(*match.Controls) {}
		select {
		case <-r.stopped:
			c.RunUntil(firstFrame)
			return
		case act = <-r.actions:
		case <-ticker.C:
		}
		now := time.Since(zero)
		if !begun && now >= firstFrame {
			begun = true
			r.feed.Announce("")
		}
		if !c.RunUntil(max(now, firstFrame)) {
			return
		}
		act(c)
	}
}

// do acts on the match as it stands now, unless it is over.
func (r *round) do(action func(*match.Controls)) {
	select {
	case r.actions <- action:
	case <-r.over:
	}
}

func (r *round) stop() *recording.Tape {
	close(r.stopped)
	<-r.over
	return r.tape
}
