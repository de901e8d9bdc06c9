package spear

import (
	"cmp"
	"slices"

	"github.com/synclab-dev/synclab/game"
)

const (
	// maxSpearsEach bounds one player's spears in the world, and so the world's size.
	maxSpearsEach = 64
	// maxSpearsInFlight is shared equally among the players. Every node flies each of
	// them, so without it a crowd's cost keeps rising as spears pile up.
	maxSpearsInFlight = 256
)

// newFlight returns the flight of a throw, up to its range or the first wall.
func (g *simulation) newFlight(id game.AttackID, from, aim game.Point, launch game.Time) flight {
	direction := aim.Sub(from)
	if direction == (game.Point{}) {
		direction.X = game.Unit
	}
	to, _ := g.Arena.FirstWall(from, from.Add(direction.Resize(g.Rules.SpearRange)), 0)
	stop := launch.Add(g.Rules.SpearSpeed.TimeFor(to.Sub(from).Len()))
	return flight{AttackID: id, From: from, To: to, Launch: launch, Stop: stop, Victim: game.Nobody}
}

func (g *simulation) throw(w *state, in *game.Input, at game.Time) {
	walk := w.Bodies[in.Seat].Walk
	spear := g.newFlight(game.AttackID{Attacker: in.Seat, Seq: in.Seq}, g.Follow(&walk, at), in.Target, min(g.start.Add(-in.HeadStart), g.end))
	spear.Born, spear.Lag = w.Tick, in.Lag
	if spear.Launch < g.start {
		g.sweep(w, &spear, spear.Launch, g.start, in.Rewound)
	}
	w.Spears = append(w.Spears, spear)

	if g.Rules.Cooldown > 0 {
		from := g.start
		if running := w.Timer(cooldownEnds, in.Seat); running != nil {
			from = running.Due
		}
		w.startTimer(timer{Kind: cooldownEnds, Seat: in.Seat, Due: from.Add(g.Rules.Cooldown)})
	}
}

// mayThrow reports whether a player with so many spears, of which so many fly, has room for another.
func (g *simulation) mayThrow(spears, inFlight int) bool {
	return spears < maxSpearsEach && inFlight < maxSpearsInFlight/len(g.Players)
}

func (w *state) spearsOf(seat game.Seat) (spears, inFlight int) {
	for i := range w.Spears {
		if spear := &w.Spears[i]; spear.Attacker == seat {
			if spears++; spear.Landed == 0 {
				inFlight++
			}
		}
	}
	return spears, inFlight
}

// flySpears finds all of the tick's hits before dealing any, so that two players
// can kill each other.
func (g *simulation) flySpears(w *state) {
	expired, linger := false, g.linger
	g.hasTargets = false
	for i := range w.Spears {
		spear := &w.Spears[i]
		if spear.Landed != 0 {
			expired = expired || w.Tick-spear.Landed >= linger
			continue
		}
		if spear.Victim == game.Nobody && spear.Lag == 0 {
			g.sweepPresent(w, spear)
		} else if spear.Victim == game.Nobody {
			g.sweep(w, spear, max(g.start, spear.Launch), g.end, true)
		}
		if spear.Stop <= g.end {
			spear.Landed = w.Tick
		}
	}
	if expired {
		w.dropSpears(w.Tick - linger)
	}
	for i := range g.step.Strikes {
		hit := g.step.Strikes[i]
		if hit.Damage = g.Rules.Damage; w.Bodies[hit.Other].Alive() {
			g.hurt(w, hit)
		}
	}
	if len(g.strikes) == 0 {
		return
	}
	slices.SortStableFunc(g.strikes, func(a, b strike) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.lot, b.lot)) })
	for i := range g.strikes {
		if hit := g.strikes[i].hit; !g.step.Defer(hit) {
			g.hurt(w, hit)
		}
	}
	g.strikes = g.strikes[:0]
}

// dropSpears removes those that had landed by a tick.
func (w *state) dropSpears(landedBy game.Tick) {
	kept := 0
	for i := range w.Spears {
		if landed := w.Spears[i].Landed; landed == 0 || landed > landedBy {
			w.Spears[kept] = w.Spears[i]
			kept++
		}
	}
	w.Spears = w.Spears[:kept]
}
