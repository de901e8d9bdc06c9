package sim

// Walk is a body's standing order: it left From at Since, bound for Goal. Position
// is a function of time, so a walk takes as long at every tick rate and can be
// replayed from any moment since it began.
type Walk struct {
	From, Goal Point
	Since      Time
	// Leg is the straight stretch of the path that was followed last.
	Leg Leg
}

// Leg is one straight stretch of a walk.
type Leg struct {
	From, To Point
	Since    Time
}

func standing(at Point, since Time) Walk {
	return Walk{From: at, Goal: at, Since: since, Leg: Leg{From: at, To: at, Since: since}}
}

// Follow returns where a walk is at time t, and leaves it on that leg.
func (g *Game) Follow(w *Walk, t Time) Point {
	if t < w.Leg.Since && w.Leg.Since != w.Since {
		w.Leg = g.leg(w.From, w.Goal, w.Since)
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
		*leg = g.leg(leg.To, w.Goal, arrival)
	}
}

// Steer applies a move or a stop to a walk at time t, or at the walk's own start
// if that is later. The server and a predicting client both move by it.
func (g *Game) Steer(w *Walk, command Command, t Time) {
	t = max(t, w.Since)
	from := g.Follow(w, t)
	if command.Action == Stop {
		*w = standing(from, t)
		return
	}
	goal := g.Arena.Reachable(from, command.Target)
	*w = Walk{From: from, Goal: goal, Since: t, Leg: g.leg(from, goal, t)}
}

func (g *Game) leg(from, goal Point, since Time) Leg {
	return Leg{From: from, To: g.paths.nextCorner(from, goal), Since: since}
}

// Velocity returns a second's travel for a walker at pos on the walk's current leg.
func (g *Game) Velocity(w *Walk, pos Point) Point {
	if pos == w.Goal {
		return Point{}
	}
	return w.Leg.To.Sub(w.Leg.From).Resize(Length(g.Rules.Speed))
}

// patrol sends a monster on from the moment it reached its waypoint.
func (g *Game) patrol(body *Body, route []Point, now Time) {
	// One lap a tick at most, because a route may have no length.
	for range route {
		if g.Follow(&body.Walk, now) != body.Walk.Goal {
			return
		}
		leg := body.Walk.Leg
		arrival := leg.Since.Add(g.Rules.Speed.TimeFor(leg.To.Sub(leg.From).Len()))
		body.Waypoint = (body.Waypoint + 1) % len(route)
		g.Steer(&body.Walk, Command{Action: Move, Target: route[body.Waypoint]}, arrival)
	}
}
