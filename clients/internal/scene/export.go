package scene

import (
	"image"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/game"
)

// BusiestMoment returns the first of the frames in which the panes have most to show. With a chart it is the middle.
func (s *Replay) BusiestMoment() time.Duration {
	if s.roster.large {
		return s.busiestAmong(40)
	}
	return s.busiestAmong(1000)
}

func (s *Replay) busiestAmong(mostSamples game.Tick) (best time.Duration) {
	if s.chart != "" {
		return (s.length / 2).Round(time.Millisecond)
	}
	frames, most := s.frameRate.Ticks(s.length), 0.0
	for frame := game.Tick(0); frame < frames; frame += frames/mostSamples + 1 {
		at, sum := s.frameRate.Span(frame), 0.0
		for _, tape := range s.tapes {
			moment := tape.MomentOf(at, s.viewers()...)
			for _, viewer := range s.viewers() {
				sum += newPaneState(&tape.Header, moment, viewer).interest(&s.roster.Setup)
			}
		}
		if sum > most {
			best, most = at, sum
		}
	}
	return best
}

// Still returns the picture of one moment, without what only a window can offer.
func (s *Replay) Still(size image.Point, at time.Duration) *display.List {
	draw := s.Animation(size)
	s.paused = true
	return draw(at)
}

// Animation is [Replay.Still] for a match that is playing. Each picture overwrites the last.
func (s *Replay) Animation(size image.Point) func(at time.Duration) *display.List {
	s.mode, s.paused, s.looping = inExport, false, false
	p := newPicture(s, size)
	return func(at time.Duration) *display.List {
		s.seek(at)
		p.draw(s)
		return p.list
	}
}

// Remaining returns the true times from the playhead to the end of its loop.
func (s *Replay) Remaining() (from, to time.Duration) {
	_, to = s.loop()
	return s.at, to
}
