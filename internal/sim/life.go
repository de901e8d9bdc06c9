package sim

// hurt records a hit or a bite of poison, and the death that it may bring.
func (g *Game) hurt(w *World, blow Event) {
	g.events = append(g.events, blow)
	victim := &w.Bodies[blow.Other]
	if !victim.Alive() {
		return
	}
	victim.HP = max(victim.HP-blow.Damage, 0)
	poison := g.Rules.Poison
	switch {
	case victim.HP == 0:
		g.endLife(w, blow.Other, g.end)
		w.startTimer(Timer{Kind: RespawnDue, Seat: blow.Other, Due: g.end.Add(g.Rules.Respawn)})
		g.events = append(g.events, Event{Kind: Died, Seat: blow.Other, Other: blow.Seat, Place: victim.Pos})
	case blow.Kind == Hit && poison.Damage > 0:
		// Made first, so a bite that falls due with the cure still lands.
		w.startTimer(Timer{Kind: PoisonBites, Seat: blow.Other, Due: g.end.Add(poison.Every), Every: poison.Every, Source: blow.Seat})
		w.startTimer(Timer{Kind: PoisonEnds, Seat: blow.Other, Due: g.end.Add(poison.For)})
	}
}

func (g *Game) endLife(w *World, seat Seat, at Time) {
	body := &w.Bodies[seat]
	body.Life++
	body.Walk = standing(body.Pos, at)
	w.cancelTimer(PoisonBites, seat)
	w.cancelTimer(PoisonEnds, seat)
}

// join brings a player in as it left, so that reconnecting heals nobody.
func (g *Game) join(w *World, seat Seat) {
	body := &w.Bodies[seat]
	body.Present = true
	body.Life++
	body.Walk = standing(body.Pos, g.start)
	if body.HP == 0 {
		w.startTimer(Timer{Kind: RespawnDue, Seat: seat, Due: g.start.Add(g.Rules.Respawn)})
	}
}

func (g *Game) respawn(w *World, seat Seat) {
	body := &w.Bodies[seat]
	if monster := int(seat) - len(g.Players); monster >= 0 {
		body.Pos, body.Waypoint = g.Monsters[monster].Route[0], 0
	} else {
		body.Pos = g.freeSpot(w, body.Pos)
	}
	body.HP = g.Rules.HP
	body.Life++
	body.Walk = standing(body.Pos, g.end)
	g.events = append(g.events, Event{Kind: Respawned, Seat: seat, Other: Nobody, Place: body.Pos})
}

// freeSpot draws a place that can be walked to from near and that overlaps no
// living body. In an arena too crowded for that, the last draw stands.
func (g *Game) freeSpot(w *World, near Point) (spot Point) {
	const draws = 32
	size := g.Arena.High.Sub(g.Arena.Low)
	for range draws {
		drawn := g.Arena.Low.Add(Point{Length(w.roll(int64(size.X))), Length(w.roll(int64(size.Y)))})
		spot = g.Arena.Reachable(near, drawn)
		free := spot == drawn
		for i := range w.Bodies {
			free = free && (!w.Bodies[i].Alive() || w.Bodies[i].Pos.Sub(spot).Len() >= 2*g.Rules.Radius)
		}
		if free {
			break
		}
	}
	return spot
}
