package spear

import (
	"github.com/synclab-dev/synclab/game"
)

// hurt records a hit or a bite of poison, and the death that it may bring.
func (g *simulation) hurt(w *state, blow game.Event) {
	g.step.Emit(blow)
	victim := &w.Bodies[blow.Other]
	if !victim.Alive() {
		return
	}
	victim.HP = max(victim.HP-blow.Damage, 0)
	poison := g.Rules.Poison
	switch {
	case victim.HP == 0:
		g.endLife(w, blow.Other, g.end)
		w.startTimer(timer{Kind: respawnDue, Seat: blow.Other, Due: g.end.Add(g.Rules.Respawn)})
		g.step.Emit(game.Event{Kind: game.Died, Seat: blow.Other, Other: blow.Seat, Place: victim.Pos})
	case blow.Kind == game.Hit && poison.Damage > 0:
		// Made first, so a bite that falls due with the cure still lands.
		w.startTimer(timer{Kind: poisonBites, Seat: blow.Other, Due: g.end.Add(poison.Every), Every: poison.Every, Source: blow.Seat})
		w.startTimer(timer{Kind: poisonEnds, Seat: blow.Other, Due: g.end.Add(poison.For)})
	}
}

func (g *simulation) endLife(w *state, seat game.Seat, at game.Time) {
	body := &w.Bodies[seat]
	body.Life++
	body.Walk = standing(body.Pos, g.walkTime(int(seat), at))
	if !g.Rules.Poison.Outlives {
		w.cancelTimer(poisonBites, seat)
		w.cancelTimer(poisonEnds, seat)
	}
}

// join brings a player in as it left, so that reconnecting heals nobody.
func (g *simulation) join(w *state, seat game.Seat) {
	body := &w.Bodies[seat]
	body.Present = true
	body.Life++
	body.Walk = standing(body.Pos, g.start)
	if body.HP == 0 {
		w.startTimer(timer{Kind: respawnDue, Seat: seat, Due: g.start.Add(g.Rules.Respawn)})
	}
}

func (g *simulation) respawn(w *state, seat game.Seat) {
	body := &w.Bodies[seat]
	if monster := int(seat) - len(g.Players); monster >= 0 {
		body.Pos, body.Waypoint = g.Monsters[monster].Route[0], 0
	} else {
		body.Pos = g.freeSpot(w, body.Pos)
	}
	body.HP = g.Rules.HP
	body.Life++
	body.Walk = standing(body.Pos, g.walkTime(int(seat), g.end))
	g.step.Emit(game.Event{Kind: game.Respawned, Seat: seat, Other: game.Nobody, Place: body.Pos})
}

// freeSpot draws a place that can be walked to from near and that overlaps no
// living body. In an arena too crowded for that, the last draw stands.
func (g *simulation) freeSpot(w *state, near game.Point) (spot game.Point) {
	const draws = 32
	size := g.Arena.High.Sub(g.Arena.Low)
	for range draws {
		drawn := g.Arena.Low.Add(game.Point{X: game.Length(w.Random.Below(int64(size.X))), Y: game.Length(w.Random.Below(int64(size.Y)))})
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
