package spear

import (
	"cmp"
	"slices"

	"github.com/synclab-dev/synclab/game"
)

const (
	// maxSpearsEach bounds one player's spears in the world, and so the world's size.
	maxSpearsEach = 64
	// maxSpearsInFlight is shared equally among the players. Every node tests each of
	// them against each body, so without it a crowd's cost keeps rising as spears pile up.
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

// strike is a hit that has been found but not yet dealt.
type strike struct {
	hit game.Event
	at  game.Time
	// lot orders hits at the same instant without favouring a seat.
	lot uint64
}

// flySpears finds all of the tick's hits before dealing any, so that two players
// can kill each other.
func (g *simulation) flySpears(w *state) {
	expired := false
	linger := g.Rate.Ticks(game.Linger)
	for i := range w.Spears {
		spear := &w.Spears[i]
		if spear.Landed != 0 {
			expired = expired || w.Tick-spear.Landed >= linger
			continue
		}
		if spear.Victim == game.Nobody {
			g.sweep(w, spear, max(g.start, spear.Launch), g.end, true)
		}
		if spear.Stop <= g.end {
			spear.Landed = w.Tick
		}
	}
	if expired {
		w.Spears = slices.DeleteFunc(w.Spears, func(s flight) bool { return s.Landed != 0 && w.Tick-s.Landed >= linger })
	}
	for _, hit := range g.step.Strikes {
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

// sweep flies a spear between two times and stops it at the first body it touches.
// Bodies move in a straight line within each tick, as screens draw them, so the
// flight is cut at every tick of the targets' time. Unless rewound, targets stand
// where this tick found them.
func (g *simulation) sweep(w *state, spear *flight, from, to game.Time, rewound bool) {
	to = min(to, spear.Stop)
	for from < to {
		tick := g.Rate.TickAt(from.Add(-spear.Lag) + 1)
		tickStart, tickEnd := g.Rate.TimeOf(tick-1).Add(spear.Lag), g.Rate.TimeOf(tick).Add(spear.Lag)
		until := min(to, tickEnd)
		tipFrom, tipUntil := spear.At(from, g.Rules.SpearSpeed), spear.At(until, g.Rules.SpearSpeed)
		var first strike
		for i := range w.Bodies {
			seat := game.Seat(i)
			if seat == spear.Attacker || !w.Bodies[seat].Alive() {
				continue
			}
			was, became, sameLife := g.stride(w, seat, tick, rewound)
			if !sameLife || apart(tipFrom, tipUntil, was, became, g.Rules.Reach()+1) {
				continue
			}
			bodyFrom := was.Lerp(became, int64(from-tickStart), int64(tickEnd-tickStart))
			bodyUntil := was.Lerp(became, int64(until-tickStart), int64(tickEnd-tickStart))
			fraction, touched := game.Contact(tipFrom.Sub(bodyFrom), tipUntil.Sub(bodyUntil), g.Rules.Reach())
			if !touched {
				continue
			}
			found := strike{
				at:  from + (until-from)*game.Time(fraction)/game.Whole,
				lot: game.Scramble(uint64(game.Hash(w.Random).Fold(uint64(w.Tick)).Fold(uint64(spear.Attacker)).Fold(uint64(seat)))),
				hit: game.Event{
					Kind: game.Hit, Seat: spear.Attacker, Seq: spear.Seq, Other: seat,
					Damage: g.Rules.Damage, Place: bodyFrom.Lerp(bodyUntil, fraction, game.Whole),
				},
			}
			if first.hit.Kind != game.Hit || found.at < first.at || found.at == first.at && found.lot < first.lot {
				first = found
			}
		}
		if first.hit.Kind == game.Hit {
			if rewound {
				first.hit.Rewind = max(g.start.Sub(first.at.Add(-spear.Lag)), 0)
			}
			spear.Stop, spear.Victim = first.at, first.hit.Other
			g.strikes = append(g.strikes, first)
			return
		}
		from = until
	}
}

// stride returns where a body began and ended a tick, if it was in its present life throughout.
func (g *simulation) stride(w *state, seat game.Seat, tick game.Tick, rewound bool) (was, became game.Point, sameLife bool) {
	body := &w.Bodies[seat]
	switch {
	case tick >= w.Tick:
		return g.before[seat], body.Pos, true
	case !rewound || g.past == nil:
		return g.before[seat], g.before[seat], true
	}
	was, life := g.pastBody(seat, tick-1)
	became, _ = g.pastBody(seat, tick)
	return was, became, life == body.Life
}

// apart reports whether the boxes round two moves, a to b and c to d, have more than a gap between them.
// It needs no division, so it is a cheap way to rule out a [Contact].
func apart(a, b, c, d game.Point, gap game.Length) bool {
	return min(a.X, b.X)-max(c.X, d.X) > gap || min(c.X, d.X)-max(a.X, b.X) > gap ||
		min(a.Y, b.Y)-max(c.Y, d.Y) > gap || min(c.Y, d.Y)-max(a.Y, b.Y) > gap
}
