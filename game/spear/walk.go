package spear

import (
	"time"

	"github.com/synclab-dev/synclab/game"
)

// walk is a body's standing order: it left From at Since, bound for Goal. Position
// is a function of time, so a walk takes as long at every tick rate and can be
// replayed from any moment since it began.
type walk struct {
	From, Goal game.Point
	Since      game.Time
	// Leg is the straight stretch of the path that was followed last.
	Leg leg
}

// leg is one straight stretch of a walk.
type leg struct {
	From, To game.Point
	Since    game.Time
}

func standing(at game.Point, since game.Time) walk {
	return walk{From: at, Goal: at, Since: since, Leg: leg{From: at, To: at, Since: since}}
}

// shortTime is 38 hours, in which the slowest spear flies the longest range. Any speed can be multiplied by it.
const shortTime = 1 << 37

// covers is [game.Speed.Over] for a span of game time that is not negative.
func covers(speed game.Speed, span game.Time) game.Length {
	return game.Length(uint64(speed) * uint64(span) / uint64(time.Second/time.Microsecond))
}

// Follow returns where a walk is at time t, and leaves it on that leg.
func (g *simulation) Follow(w *walk, t game.Time) game.Point {
	// Most walks are on the leg that they were on, for a time that is short enough to multiply.
	leg := &w.Leg
	if elapsed := t - leg.Since; uint64(elapsed) < shortTime {
		covered, stretch := covers(g.Rules.Speed, elapsed), leg.To.Sub(leg.From)
		if length := stretch.Len(); covered < length {
			return leg.From.Add(stretch.Scale(int64(covered), int64(length)))
		} else if leg.To == w.Goal {
			return w.Goal
		}
	}
	return g.followLegs(w, t)
}

func (g *simulation) followLegs(w *walk, t game.Time) game.Point {
	if t < w.Leg.Since && w.Leg.Since != w.Since {
		w.Leg = g.legTo(w.From, w.Goal, w.Since)
	}
	for {
		leg := &w.Leg
		if leg.From == w.Goal && leg.To == w.Goal {
			return w.Goal
		}
		length := leg.To.Sub(leg.From).Len()
		arrival := leg.Since.Add(g.Rules.Speed.TimeFor(length))
		if t < arrival {
			return leg.From.Lerp(leg.To, int64(g.Rules.Speed.Over(max(t.Sub(leg.Since), 0))), int64(length))
		}
		if leg.To == w.Goal {
			return w.Goal
		}
		*leg = g.legTo(leg.To, w.Goal, arrival)
	}
}

// Steer applies a move or a stop to a walk at time t, or at the walk's own start
// if that is later. The server and a predicting client both move by it.
func (g *simulation) Steer(w *walk, command game.Command, t game.Time) {
	t = max(t, w.Since)
	from := g.Follow(w, t)
	if command.Action == Stop {
		*w = standing(from, t)
		return
	}
	goal := g.Arena.Reachable(from, command.Target)
	*w = walk{From: from, Goal: goal, Since: t, Leg: g.legTo(from, goal, t)}
}

func (g *simulation) legTo(from, goal game.Point, since game.Time) leg {
	return leg{From: from, To: g.paths.NextCorner(from, goal), Since: since}
}

// Velocity returns a second's travel for a walker at pos on the walk's current leg.
func (g *simulation) Velocity(w *walk, pos game.Point) game.Point {
	if pos == w.Goal {
		return game.Point{}
	}
	return w.Leg.To.Sub(w.Leg.From).Resize(game.Length(g.Rules.Speed))
}

// walkTime is the time by which a body walks. It is the game's, but for a monster that takes
// every tick to last as long as one at its assumed rate.
func (g *simulation) walkTime(seat int, t game.Time) game.Time {
	if monster := seat - len(g.Players); monster >= 0 && g.Monsters[monster].AssumedRate != 0 {
		return t * game.Time(g.Rate) / game.Time(g.Monsters[monster].AssumedRate)
	}
	return t
}

// patrol moves a monster, and sends it on from the moment it reached its waypoint.
func (g *simulation) patrol(body *body, route []game.Point, now game.Time) {
	body.Pos = g.Follow(&body.Walk, now)
	// One lap a tick at most, because a route may have no length.
	for lap := 0; body.Pos == body.Walk.Goal && body.Alive() && lap < len(route); lap++ {
		leg := body.Walk.Leg
		arrival := leg.Since.Add(g.Rules.Speed.TimeFor(leg.To.Sub(leg.From).Len()))
		body.Waypoint = (body.Waypoint + 1) % len(route)
		g.Steer(&body.Walk, game.Command{Action: Move, Target: route[body.Waypoint]}, arrival)
		body.Pos = g.Follow(&body.Walk, now)
	}
}
