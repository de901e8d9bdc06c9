package measure

import (
	"time"

	"github.com/synclab-dev/synclab/game"
)

// Continuous reports whether a body's step between two frames was no longer than its speed
// allows and, unless it turned, went the way it was heading. Any other step is a correction.
func Continuous(was, is *game.DrawnBody, speed game.Speed, elapsed time.Duration) bool {
	p := paceOf(speed, elapsed)
	return p.allows(was, is)
}

const stepSlack = game.Unit / 4

// pace is what a speed allows between two frames. With no speed, each body is held to its own.
type pace struct {
	speed   game.Speed
	elapsed time.Duration
	// These are the squares of the longest step, and of the most that a velocity may change without turning.
	longestStep, steady int64
}

func paceOf(speed game.Speed, elapsed time.Duration) pace {
	return pace{speed, elapsed, square(speed.Over(elapsed) + stepSlack), square(game.Length(speed) / 1000)}
}

func square(distance game.Length) int64 {
	distance = min(distance, 4*game.MaxLength)
	return int64(distance * distance)
}

func (p *pace) allows(was, is *game.DrawnBody) bool {
	longestStep, steady := p.longestStep, p.steady
	if p.speed == 0 {
		own := paceOf(game.Speed(max(was.Velocity.Len(), is.Velocity.Len())), p.elapsed)
		longestStep, steady = own.longestStep, own.steady
	}
	step, turn := is.Pos.Sub(was.Pos), is.Velocity.Sub(was.Velocity)
	if step.Dot(step) > longestStep {
		return false
	}
	// Most steps run well within the slack of the velocity's line, which takes no root to see.
	if aside := float64(step.Cross(is.Velocity)); step.Dot(is.Velocity) > 0 && aside*aside < float64(stepSlack*stepSlack/4)*float64(is.Velocity.Dot(is.Velocity)) {
		return true
	}
	if was.Shown != is.Shown || step == (game.Point{}) || turn.Dot(turn) > steady {
		return true
	}
	length := step.Len()
	astray := step.Sub(is.Velocity.Resize(length))
	return astray.Dot(astray) <= square(stepSlack+length/100)
}
