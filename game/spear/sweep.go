package spear

import "github.com/synclab-dev/synclab/game"

// strike is a hit that has been found but not yet dealt.
type strike struct {
	hit game.Event
	at  game.Time
	// lot orders hits at the same instant without favouring a seat.
	lot uint64
}

// pass is the part of a flight that falls in one tick of its targets' time.
type pass struct {
	attacker game.Seat
	// It lasts from one time until another, within a tick that the spear's clock puts between tickStart and tickEnd.
	from, until, tickStart, tickEnd game.Time
	tipFrom, tipUntil               game.Point
	// The earliest hit so far, unless the victim is game.Nobody.
	victim game.Seat
	at     game.Time
	lot    uint64
	place  game.Point
}

func (g *simulation) startPass(p *pass, spear *flight, from, to, tickStart, tickEnd game.Time) {
	p.attacker, p.from, p.until, p.tickStart, p.tickEnd, p.victim = spear.Attacker, from, min(to, tickEnd), tickStart, tickEnd, game.Nobody
	length := int64(spear.To.Sub(spear.From).Len())
	p.tipFrom, p.tipUntil = spear.From.Lerp(spear.To, spear.flown(from, g.Rules.SpearSpeed), length), spear.To
	if p.until < spear.Stop || spear.Victim != game.Nobody {
		p.tipUntil = spear.From.Lerp(spear.To, spear.flown(p.until, g.Rules.SpearSpeed), length)
	}
}

// sweep flies a spear between two times and stops it at the first body it touches.
// Bodies move in a straight line within each tick, as screens draw them, so the
// flight is cut at every tick of the targets' time. Unless rewound, targets stand
// where this tick found them.
func (g *simulation) sweep(w *state, spear *flight, from, to game.Time, rewound bool) {
	var (
		p pass
		// These are the ends of the last tick that was read from the past, by whether they are odd.
		ends     [2]moment
		recalled bool
	)
	lag := game.Time(0).Add(spear.Lag)
	tick := g.Rate.TickAt(from - lag + 1)
	start := g.Rate.TimeOf(tick - 1)
	for to = min(to, spear.Stop); from < to; from, tick = p.until, tick+1 {
		end := g.Rate.TimeOf(tick)
		g.startPass(&p, spear, from, to, start+lag, end+lag)
		switch {
		case tick >= w.Tick:
			g.tryPresent(w, &p)
		case rewound && g.past != nil:
			if !recalled {
				g.recall(&ends[(tick-1)&1], tick-1, start)
			}
			g.recall(&ends[tick&1], tick, end)
			g.tryPast(w, &p, &ends[(tick-1)&1], &ends[tick&1])
			recalled = true
		default:
			for seat := range w.Bodies {
				g.try(w, &p, game.Seat(seat), g.before[seat], g.before[seat])
			}
		}
		if p.victim != game.Nobody {
			g.stopSpear(spear, &p, rewound)
			return
		}
		start = end
	}
}

// sweepPresent is the usual sweep, through this tick alone.
func (g *simulation) sweepPresent(w *state, spear *flight) {
	if from, to := max(g.start, spear.Launch), min(g.end, spear.Stop); from < to {
		var p pass
		g.startPass(&p, spear, from, to, g.start, g.end)
		if g.tryPresent(w, &p); p.victim != game.Nobody {
			g.stopSpear(spear, &p, true)
		}
	}
}

// fewBodies are quicker to try one by one than through a broad phase.
const fewBodies = 4

func (g *simulation) tryPresent(w *state, p *pass) {
	if len(w.Bodies) <= fewBodies {
		for seat := range game.Seat(len(w.Bodies)) {
			if seat != p.attacker {
				g.try(w, p, seat, g.before[seat], w.Bodies[seat].Pos)
			}
		}
		return
	}
	if !g.hasTargets {
		g.hasTargets = true
		g.targets.Reset(len(w.Bodies), g.Rules.Reach())
		for seat := range w.Bodies {
			if body := &w.Bodies[seat]; body.Alive() {
				g.targets.Add(game.Seat(seat), g.before[seat], body.Pos)
			}
		}
	}
	for _, seat := range g.targets.Near(p.tipFrom, p.tipUntil) {
		g.try(w, p, seat, g.before[seat], w.Bodies[seat].Pos)
	}
}

// tryPast passes over a body that was not in its present life throughout the tick.
func (g *simulation) tryPast(w *state, p *pass, start, end *moment) {
	// Where there was a snapshot of both ticks, most bodies are ruled out by the first axis.
	exact := start.tick <= start.olderTick && end.tick <= end.olderTick
	left, right := min(p.tipFrom.X, p.tipUntil.X)-g.Rules.Reach()-1, max(p.tipFrom.X, p.tipUntil.X)+g.Rules.Reach()+1
	for seat := range game.Seat(len(w.Bodies)) {
		if a, b := start.older[seat].Pos.X, end.older[seat].Pos.X; exact && (max(a, b)-left)|(right-min(a, b)) < 0 || seat == p.attacker {
			continue
		}
		if was, life := g.bodyAt(start, seat); life == w.Bodies[seat].Life {
			became, _ := g.bodyAt(end, seat)
			g.try(w, p, seat, was, became)
		}
	}
}

// try tests a body that strides from one place to another in the pass's tick.
func (g *simulation) try(w *state, p *pass, seat game.Seat, was, became game.Point) {
	if seat == p.attacker || !w.Bodies[seat].Alive() || apart(p.tipFrom, p.tipUntil, was, became, g.Rules.Reach()+1) {
		return
	}
	bodyFrom := was.Lerp(became, int64(p.from-p.tickStart), int64(p.tickEnd-p.tickStart))
	bodyUntil := was.Lerp(became, int64(p.until-p.tickStart), int64(p.tickEnd-p.tickStart))
	fraction, touched := game.Contact(p.tipFrom.Sub(bodyFrom), p.tipUntil.Sub(bodyUntil), g.Rules.Reach())
	if !touched {
		return
	}
	at := p.from + (p.until-p.from)*game.Time(fraction)/game.Whole
	lot := game.Scramble(uint64(game.Hash(w.Random).Fold(uint64(w.Tick)).Fold(uint64(p.attacker)).Fold(uint64(seat))))
	if p.victim == game.Nobody || at < p.at || at == p.at && lot < p.lot {
		p.victim, p.at, p.lot, p.place = seat, at, lot, bodyFrom.Lerp(bodyUntil, fraction, game.Whole)
	}
}

func (g *simulation) stopSpear(spear *flight, p *pass, rewound bool) {
	hit := game.Event{Kind: game.Hit, Seat: spear.Attacker, Seq: spear.Seq, Other: p.victim, Damage: g.Rules.Damage, Place: p.place}
	if rewound {
		hit.Rewind = max(g.start.Sub(p.at.Add(-spear.Lag)), 0)
	}
	spear.Stop, spear.Victim = p.at, p.victim
	g.strikes = append(g.strikes, strike{hit, p.at, p.lot})
}

// apart reports whether the boxes round two moves, a to b and c to d, have more than a gap between them.
// It needs no division, so it is a cheap way to rule out a [game.Contact].
func apart(a, b, c, d game.Point, gap game.Length) bool {
	return max(min(a.X, b.X)-max(c.X, d.X), min(c.X, d.X)-max(a.X, b.X), min(a.Y, b.Y)-max(c.Y, d.Y), min(c.Y, d.Y)-max(a.Y, b.Y)) > gap
}
