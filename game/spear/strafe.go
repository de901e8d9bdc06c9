package spear

import (
	"time"

	"github.com/synclab-dev/synclab/game"
)

// quickestClicks is the least time between two throws, or two goals of one leg.
const quickestClicks = 100 * time.Millisecond

// walk returns a new goal when a leg ends or the last goal is getting close.
func (d *duellist) walk(now time.Duration, from game.Point) (goal game.Point, moves bool) {
	switch {
	case now >= d.legEnds:
		d.startLeg(now, -d.side)
	case now < d.steerAt:
		return goal, false
	}
	ahead := d.focus.Sub(from)
	if d.target != game.Nobody && (!d.inSight || ahead.Len() > d.traits.Far+d.traits.Stride) {
		return d.focus, true
	}
	goal, side := d.strafe(from, ahead)
	if side != d.side {
		d.startLeg(now, side)
	}
	return goal, true
}

// startLeg draws its length afresh, because a fixed period would resonate with
// some pings and decide the duel.
func (d *duellist) startLeg(now time.Duration, side int64) {
	d.side, d.legEnds = side, now+d.traits.StrafeMin+d.dice.Exponential(d.traits.StrafeMean)
}

// strafe heads across the line to the target, slanting in or out to keep its
// distance. With no room that way it turns round, then gives up the slant, and in
// a corridor walks along the line.
func (d *duellist) strafe(from, ahead game.Point) (goal game.Point, side int64) {
	var slant game.Point
	switch distance := ahead.Len(); {
	case distance == 0:
		ahead = game.Point{X: game.Unit * game.Length(d.dice.Sign())}
	case distance > d.traits.Far:
		slant = ahead
	case distance < d.traits.Near:
		slant = ahead.Scale(-1, 1)
	}
	onward, back := ahead.Across().Scale(d.side, 1), ahead.Across().Scale(-d.side, 1)
	headings := [...]game.Point{onward.Add(slant), back.Add(slant), onward, back, ahead.Scale(d.side, 1), ahead.Scale(-d.side, 1)}
	goal, side = from, d.side
	for i, heading := range headings {
		if spot := d.stride(from, heading); spot.Sub(from).Len() > goal.Sub(from).Len() {
			goal, side = spot, d.side*int64(1-i%2*2)
		}
		if goal.Sub(from).Len() >= d.traits.Stride/2 {
			break
		}
	}
	return goal, side
}

// stride returns the furthest goal along a heading that is a straight walk away.
// At the arena's edge it slides along.
func (d *duellist) stride(from, heading game.Point) game.Point {
	const parts = 8
	for part := game.Length(parts); part > 0; part-- {
		goal := from.Add(heading.Resize(d.traits.Stride*part/parts)).Clamp(d.arena.Low, d.arena.High)
		if d.arena.InSight(from, goal) {
			return goal
		}
	}
	return from
}
