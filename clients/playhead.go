package clients

import (
	"slices"
	"time"

	"github.com/synclab-dev/synclab/internal/sim"
)

// speed is a percentage of real time.
type speed int64

const realTime speed = 100

var speeds = []speed{2, 5, 10, 25, 50, realTime, 200, 400, 800}

// playhead is the true time that every pane shows.
type playhead struct {
	at, length time.Duration
	frameRate  sim.Rate
	speed      speed
	paused     bool
}

// advance plays for an interval of wall time, and stops at the end.
func (p *playhead) advance(wall time.Duration) {
	if !p.paused {
		p.seek(p.at + wall*time.Duration(p.speed)/time.Duration(realTime))
		p.paused = p.at == p.length
	}
}

func (p *playhead) seek(to time.Duration) { p.at = min(max(to, 0), p.length) }

func (p *playhead) togglePause() {
	if p.paused && p.at == p.length {
		p.at = 0
	}
	p.paused = !p.paused
}

func (p *playhead) restart() { p.at, p.paused = 0, false }

// Steps land on whole frames counted from 0, so that going back retraces going forward.

func (p *playhead) stepForward() { p.pauseAtFrame(p.frameRate.TickAt(sim.Time(0).Add(p.at) + 1)) }

func (p *playhead) stepBack() { p.pauseAtFrame(p.frameRate.Ticks(p.at) - 1) }

func (p *playhead) pauseAtFrame(frame sim.Tick) {
	p.seek(p.frameRate.Span(frame))
	p.paused = true
}

func (p *playhead) shiftSpeed(steps int) {
	p.speed = speeds[min(max(slices.Index(speeds, p.speed)+steps, 0), len(speeds)-1)]
}
