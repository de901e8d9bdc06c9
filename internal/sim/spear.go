package sim

import (
	"cmp"
	"slices"
	"time"
)

const (
	// MaxSpearsEach bounds one player's spears in the world, and so the world's size.
	MaxSpearsEach = 64
	// maxSpearsInFlight is shared equally among the players. Every node tests each of
	// them against each body, so without it a crowd's cost keeps rising as spears pile up.
	maxSpearsInFlight = 256
	// Linger is how long a spear lies where it landed, so that a screen which
	// missed the flight still shows what struck.
	Linger = time.Second
)

// NewSpear returns the flight of a throw, up to its range or the first wall.
func (g *Game) NewSpear(id SpearID, from, aim Point, launch Time) Spear {
	direction := aim.Sub(from)
	if direction == (Point{}) {
		direction.X = Unit
	}
	to, _ := g.Arena.firstWall(from, from.Add(direction.Resize(g.Rules.SpearRange)), 0)
	stop := launch.Add(g.Rules.SpearSpeed.TimeFor(to.Sub(from).Len()))
	return Spear{SpearID: id, From: from, To: to, Launch: launch, Stop: stop, Victim: Nobody}
}

func (g *Game) throw(w *World, in *Input, at Time) {
	walk := w.Bodies[in.Seat].Walk
	spear := g.NewSpear(SpearID{in.Seat, in.Seq}, g.Follow(&walk, at), in.Target, min(g.start.Add(-in.HeadStart), g.end))
	spear.Born, spear.Lag = w.Tick, in.Lag
	if spear.Launch < g.start {
		g.sweep(w, &spear, spear.Launch, g.start, in.Rewound)
	}
	w.Spears = append(w.Spears, spear)

	if g.Rules.Cooldown > 0 {
		from := g.start
		if running := w.Timer(CooldownEnds, in.Seat); running != nil {
			from = running.Due
		}
		w.startTimer(Timer{Kind: CooldownEnds, Seat: in.Seat, Due: from.Add(g.Rules.Cooldown)})
	}
}

// MayThrow reports whether a player with so many spears, of which so many fly, has room for another.
func (s *Setup) MayThrow(spears, inFlight int) bool {
	return spears < MaxSpearsEach && inFlight < maxSpearsInFlight/len(s.Players)
}

func (w *World) spearsOf(seat Seat) (spears, inFlight int) {
	for i := range w.Spears {
		if spear := &w.Spears[i]; spear.Thrower == seat {
			if spears++; spear.Landed == 0 {
				inFlight++
			}
		}
	}
	return spears, inFlight
}

// strike is a hit that has been found but not yet dealt.
type strike struct {
	hit Event
	at  Time
	// lot orders hits at the same instant without favouring a seat.
	lot uint64
}

// flySpears finds all of the tick's hits before dealing any, so that two players
// can kill each other.
func (g *Game) flySpears(w *World) {
	expired := false
	linger := g.Rate.Ticks(Linger)
	for i := range w.Spears {
		spear := &w.Spears[i]
		if spear.Landed != 0 {
			expired = expired || w.Tick-spear.Landed >= linger
			continue
		}
		if spear.Victim == Nobody {
			g.sweep(w, spear, max(g.start, spear.Launch), g.end, true)
		}
		if spear.Stop <= g.end {
			spear.Landed = w.Tick
		}
	}
	if expired {
		w.Spears = slices.DeleteFunc(w.Spears, func(s Spear) bool { return s.Landed != 0 && w.Tick-s.Landed >= linger })
	}
	if len(g.strikes) == 0 {
		return
	}
	slices.SortStableFunc(g.strikes, func(a, b strike) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.lot, b.lot)) })
	for i := range g.strikes {
		g.hurt(w, g.strikes[i].hit)
	}
	g.strikes = g.strikes[:0]
}

// sweep flies a spear between two times and stops it at the first body it touches.
// Bodies move in a straight line within each tick, as screens draw them, so the
// flight is cut at every tick of the targets' time. Unless rewound, targets stand
// where this tick found them.
func (g *Game) sweep(w *World, spear *Spear, from, to Time, rewound bool) {
	to = min(to, spear.Stop)
	for from < to {
		tick := g.Rate.TickAt(from.Add(-spear.Lag) + 1)
		tickStart, tickEnd := g.Rate.TimeOf(tick-1).Add(spear.Lag), g.Rate.TimeOf(tick).Add(spear.Lag)
		until := min(to, tickEnd)
		tipFrom, tipUntil := spear.At(from, g.Rules.SpearSpeed), spear.At(until, g.Rules.SpearSpeed)
		var first strike
		for i := range w.Bodies {
			seat := Seat(i)
			if seat == spear.Thrower || !w.Bodies[seat].Alive() {
				continue
			}
			was, became, sameLife := g.stride(w, seat, tick, rewound)
			if !sameLife || apart(tipFrom, tipUntil, was, became, g.Rules.Reach()+1) {
				continue
			}
			bodyFrom := was.Lerp(became, int64(from-tickStart), int64(tickEnd-tickStart))
			bodyUntil := was.Lerp(became, int64(until-tickStart), int64(tickEnd-tickStart))
			fraction, touched := Contact(tipFrom.Sub(bodyFrom), tipUntil.Sub(bodyUntil), g.Rules.Reach())
			if !touched {
				continue
			}
			found := strike{
				at:  from + (until-from)*Time(fraction)/Whole,
				lot: scramble(uint64(Hash(w.Random).Fold(uint64(w.Tick)).Fold(uint64(spear.Thrower)).Fold(uint64(seat)))),
				hit: Event{
					Kind: Hit, Seat: spear.Thrower, Seq: spear.Seq, Other: seat,
					Damage: g.Rules.Damage, Place: bodyFrom.Lerp(bodyUntil, fraction, Whole),
				},
			}
			if first.hit.Kind != Hit || found.at < first.at || found.at == first.at && found.lot < first.lot {
				first = found
			}
		}
		if first.hit.Kind == Hit {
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
func (g *Game) stride(w *World, seat Seat, tick Tick, rewound bool) (was, became Point, sameLife bool) {
	body := &w.Bodies[seat]
	switch {
	case tick >= w.Tick:
		return g.before[seat], body.Pos, true
	case !rewound || g.Past == nil:
		return g.before[seat], g.before[seat], true
	}
	was, life := g.Past.Body(seat, tick-1)
	became, _ = g.Past.Body(seat, tick)
	return was, became, life == body.Life
}
