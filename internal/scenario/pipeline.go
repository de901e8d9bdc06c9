package scenario

import (
	"time"

	"github.com/synclab-dev/synclab/game"
)

// Pipeline is the stages of a client's frame. With one, a client reads its socket and its input only as a frame starts.
type Pipeline struct {
	// A packet that has been read spends Buffer frames in a buffer, and Apply more in being applied.
	Buffer, Apply game.Tick
	// Display is how long a frame takes to make. Its picture and its packets leave then.
	Display FrameShare
}

// FrameShare is thousandths of a frame.
type FrameShare int64

const wholeFrame = 1000

// Of returns the time at a frame rate.
func (f FrameShare) Of(rate game.Rate) time.Duration {
	return (rate.Span(game.Tick(f)) / wholeFrame).Truncate(time.Microsecond)
}

// InputLatency is the longest that a player's press takes to reach its client.
func (s *Scenario) InputLatency(seat game.Seat) time.Duration {
	latency := s.Players[seat].LocalLatency / 2
	if s.Pipeline != nil {
		latency += s.FrameRateOf(seat).Span(1)
	}
	return latency
}

var frameShares = &quantity{wanted: "a number of frames, such as 0.5", units: []unit{{"", wholeFrame}}, grain: 1}

func (t *table) pipeline() codec {
	const deepest = 10
	c := optional(&t.Pipeline, Pipeline{}, func(p *Pipeline) codec {
		return record(
			// The frames that a packet spends in a buffer once it has been read.
			field{"buffer", number(&p.Buffer, counts, 0, deepest)},
			// The frames that it then takes to be applied.
			field{"apply", number(&p.Apply, counts, 0, deepest)},
			// The frames by which the picture, and the packets that leave with it, are late.
			field{"display", number(&p.Display, frameShares, 0, deepest*wholeFrame)},
		)
	})
	if t.Pipeline == nil && t.Preset != "" {
		c.write = func() *node { return newScalar("none") } // Or reading it back would bring the preset's.
	}
	return c
}
