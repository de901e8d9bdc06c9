//go:build !js

package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/synclab-dev/synclab/internal/live"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/scenario"
)

const screenFormat = 1

// screenLine is one line of join --screen.
type screenLine struct {
	Format int `json:"format"`
	// MS is the game time at which the others are drawn.
	MS      float64        `json:"ms"`
	You     string         `json:"you"`
	PingMS  float64        `json:"ping_ms"`
	Players []screenPlayer `json:"players"`
}

type screenPlayer struct {
	Name string  `json:"name"`
	X    float64 `json:"x"`
	Y    float64 `json:"y"`
	HP   int     `json:"hp"`
}

// playAsBot prints its screen at an interval, unless that is 0.
func playAsBot(ctx context.Context, session *live.Session, out io.Writer, every time.Duration) error {
	s := session.Scenario
	if seat := &s.Players[session.Seat]; seat.Bot == nil && len(seat.Script) == 0 {
		var err error
		if s, err = s.With(catalog(), scenario.Override{Path: fmt.Sprintf("players.%d.bot", session.Seat+1), Value: "{}"}); err != nil {
			return err
		}
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	const backlog = 256
	lines := make(chan screenLine, backlog)
	var printing sync.WaitGroup
	var printErr error
	printing.Go(func() {
		defer stop()
		for line := range lines {
			if printErr = json.NewEncoder(out).Encode(line); printErr != nil {
				return
			}
		}
	})
	var due time.Duration
	err := session.Play(ctx, match.NewController(s, session.Seat, session.Seed), func(frame *live.Frame) {
		if every == 0 || frame.At < due || !frame.View.Ready {
			return
		}
		due = frame.At.Truncate(every) + every
		select {
		case lines <- describeScreen(frame, frame.Names[session.Seat]):
		default: // A slow reader loses lines, and does not stall the match.
		}
	})
	close(lines)
	if printing.Wait(); err != nil {
		return err
	}
	return printErr
}

func describeScreen(frame *live.Frame, you string) screenLine {
	view := &frame.View
	line := screenLine{screenFormat, float64(view.Time) / 1000, you, float64(view.Gauges.Ping.Microseconds()) / 1000, []screenPlayer{}}
	for seat, name := range frame.Names {
		if body := &view.Bodies[seat]; body.Present {
			line.Players = append(line.Players, screenPlayer{name, body.Pos.X.Units(), body.Pos.Y.Units(), body.HP})
		}
	}
	return line
}
