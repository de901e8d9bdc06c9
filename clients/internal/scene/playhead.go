package scene

import (
	"cmp"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
)

// speed is a percentage of real time.
type speed int64

const realTime speed = 100

var speeds = []speed{2, 5, 10, 25, 50, realTime, 200, 400, 800}

// playhead is the true time that every pane shows.
type playhead struct {
	at, length time.Duration
	frameRate  game.Rate
	speed      speed
	paused     bool
	// A loop runs from loopFrom to loopTo, or to the end if that is 0.
	looping          bool
	loopFrom, loopTo time.Duration
	// presenting has large type, and gives away nothing that lies ahead.
	presenting bool
}

// advance plays for an interval of wall time, and stops at the end unless it loops.
func (p *playhead) advance(wall time.Duration) {
	if p.paused {
		return
	}
	next := p.at + p.Played(wall)
	if from, to := p.loop(); p.looping && from < to && next >= to {
		if p.at > to {
			next = to + next - p.at
		}
		next = from + (next-to)%(to-from)
	}
	p.seek(next)
	p.paused = p.at == p.length
}

func (p *playhead) loop() (from, to time.Duration) {
	return min(p.loopFrom, p.length), min(cmp.Or(p.loopTo, p.length), p.length)
}

func (p *playhead) startLoopHere() {
	if p.looping, p.loopFrom = true, p.at; p.loopTo <= p.at {
		p.loopTo = 0
	}
}

func (p *playhead) endLoopHere() {
	if p.looping, p.loopTo = true, p.at; p.loopFrom >= p.at {
		p.loopFrom = 0
	}
}

func (p *playhead) toggleLoop() { p.looping, p.loopFrom, p.loopTo = !p.looping, 0, 0 }

// jump pauses at the nearest of the stops after the playhead, or before it. With none there, it stays.
func (p *playhead) jump(stops []time.Duration, forward bool) {
	best := time.Duration(-1)
	for _, stop := range stops {
		if stop != p.at && (stop > p.at) == forward && (best < 0 || (stop < best) == forward) {
			best = stop
		}
	}
	if best >= 0 {
		p.seek(best)
		p.paused = true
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

func (p *playhead) stepForward() { p.pauseAtFrame(p.frameRate.TickAt(game.Time(0).Add(p.at) + 1)) }

func (p *playhead) stepBack() { p.pauseAtFrame(p.frameRate.Ticks(p.at) - 1) }

func (p *playhead) pauseAtFrame(frame game.Tick) {
	p.seek(p.frameRate.Span(frame))
	p.paused = true
}

func (p *playhead) shiftSpeed(steps int) {
	index, listed := slices.BinarySearch(speeds, p.speed)
	if !listed && steps > 0 {
		index--
	}
	p.speed = speeds[min(max(index+steps, 0), len(speeds)-1)]
}

// Played returns the true time that passes in an interval of wall time.
func (p *playhead) Played(wall time.Duration) time.Duration {
	return wall * time.Duration(p.speed) / time.Duration(realTime)
}
