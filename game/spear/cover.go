package spear

import (
	"time"

	"github.com/synclab-dev/synclab/game/bot"

	"github.com/synclab-dev/synclab/game"
)

// hide returns the nearest spot out of the target's sight, if the bot can get there
// before it may throw again. It stays until it is time to walk back out.
func (d *duellist) hide(now time.Duration, from game.Point) (spot game.Point, hides bool) {
	if !d.traits.Cover || !d.traits.Strafe || d.arena.Rows == 0 {
		return spot, false
	}
	const headings, rings = 12, 6
	ahead := d.focus.Sub(from)
	if ahead == (game.Point{}) {
		return spot, false
	}
	// Its whole body must be hidden, as a spear needs only to graze it.
	shoulder := ahead.Across().Resize(d.rules.Reach())
	furthest := min(d.traits.Stride, travel(game.Point{X: game.Length(d.rules.Speed)}, d.throwAt-now).X)
	turn := game.Angle(d.dice.Sign()) * 360 * game.Degree / headings
	for ring := game.Length(1); ring <= rings; ring++ {
		step := ahead.Resize(furthest * ring / rings)
		for range headings {
			step = bot.Rotate(step, turn)
			spot = from.Add(step).Clamp(d.arena.Low, d.arena.High)
			if !d.arena.InSight(d.focus, spot.Add(shoulder)) && !d.arena.InSight(d.focus, spot.Sub(shoulder)) &&
				!d.arena.InSight(d.focus, spot) && d.arena.InSight(from, spot) {
				walk := d.rules.Speed.TimeFor(spot.Sub(from).Len())
				d.hiddenUntil = max(now+walk, d.throwAt-walk)
				d.steerAt = d.hiddenUntil
				return spot, true
			}
		}
	}
	return spot, false
}
