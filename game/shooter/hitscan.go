package shooter

import (
	"cmp"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
)

// trigger is a press of Fire that has yet to be resolved.
type trigger struct {
	// input indexes the step's.
	input int
	at    game.Time
	from  game.Point
}

// resolveShots takes the tick's shots in order of time, so that a kill prevents its victim's
// later shot. Those of one instant are all traced before any is dealt, so that they trade.
func (g *simulation) resolveShots(w *state) {
	expired := 0
	for expired < len(w.Shots) && g.step.Start.Sub(w.Shots[expired].At) >= game.Linger {
		expired++
	}
	w.Shots = slices.Delete(w.Shots, 0, expired)

	slices.SortStableFunc(g.triggers, func(a, b trigger) int { return cmp.Compare(a.at, b.at) })
	for i, t := range g.triggers {
		if g.fire(w, t); i+1 == len(g.triggers) || g.triggers[i+1].at != t.at {
			g.dealHits(w)
		}
	}
	for _, hit := range g.step.Strikes {
		if hit.Damage = g.rules.Damage; w.Bodies[hit.Other].alive() {
			g.hurt(w, hit)
		}
	}
}

func (g *simulation) fire(w *state, t trigger) {
	step, in := g.step, &g.step.Inputs[t.input]
	b := &w.Bodies[in.Seat]
	if !b.alive() || b.ReadyAt.Sub(step.Start) > in.Grace {
		reason := game.Cooldown
		if !b.alive() {
			reason = game.Dead
		}
		step.Refuse(t.input, reason)
		step.Answer(t.input).Place = t.from
		return
	}
	b.ReadyAt = max(b.ReadyAt, step.Start).Add(g.rules.Cooldown)

	rewind, at := rewindOf(in), max(t.at, step.Start)
	if step.Answer(t.input).Rewind = rewind; rewind > 0 && g.past != nil {
		g.rewindTargets(w, step.Start.Add(-rewind))
	} else {
		g.presentTargets(w, at)
	}
	fired := g.trace(game.AttackID{Attacker: in.Seat, Seq: in.Seq}, t.from, in.Target, g.targets)
	fired.At = at
	if w.Shots = append(w.Shots, fired); fired.Victim != game.Nobody {
		g.hits = append(g.hits, game.Event{
			Kind: game.Hit, Seat: in.Seat, Seq: in.Seq, Other: fired.Victim, Damage: g.rules.Damage, Place: g.targets[fired.Victim].Pos, Rewind: rewind,
		})
	}
}

func rewindOf(in *game.Input) time.Duration {
	if in.Rewound {
		return max(in.Lag+in.HeadStart, 0)
	}
	return in.Lag
}

// presentTargets places the targets at an instant of this tick.
func (g *simulation) presentTargets(w *state, t game.Time) {
	for seat := range w.Bodies {
		b := &w.Bodies[seat]
		g.targets[seat] = game.DrawnBody{Present: b.Present, HP: b.HP, Pos: g.before[seat].Lerp(b.Pos, int64(t-g.step.Start), int64(g.step.End-g.step.Start))}
	}
}

// rewindTargets places the targets as a screen drew them. One that has since died is no target.
func (g *simulation) rewindTargets(w *state, t game.Time) {
	older, newer := g.past.Around(t)
	g.drawBodies(older, newer, t, g.targets)
	newest := g.Rate.TimeOf(newer.Tick)
	for seat := range w.Bodies {
		target := &g.targets[seat]
		if target.Present = target.Present && target.Life == w.Bodies[seat].Life; t > newest {
			// No snapshot has followed yet, but the server need not guess.
			target.Pos = stateOf(newer).Bodies[seat].Pos.Lerp(g.before[seat], int64(t-newest), int64(g.step.Start-newest))
		}
	}
}

// trace follows a shot to the first wall or living body. It goes through a point, and not along
// an angle, so that a muzzle which was predicted a little wrongly hardly moves it at the target.
func (g *simulation) trace(id game.AttackID, from, through game.Point, bodies []game.DrawnBody) shot {
	direction := through.Sub(from)
	if direction == (game.Point{}) {
		direction.X = unit
	}
	end, _ := g.Arena.FirstWall(from, from.Add(direction.Resize(g.rules.Range)), 0)
	victim, nearest := game.Nobody, int64(game.Whole+1)
	for seat := range game.Seat(len(bodies)) {
		if target := &bodies[seat]; seat != id.Attacker && target.Alive() {
			fraction, touched := game.Contact(from.Sub(target.Pos), end.Sub(target.Pos), g.rules.Radius)
			if touched && (fraction < nearest || fraction == nearest && g.lot(id, seat) < g.lot(id, victim)) {
				victim, nearest = seat, fraction
			}
		}
	}
	return shot{AttackID: id, From: from, To: from.Lerp(end, nearest, game.Whole), Victim: victim}
}

// lot breaks a tie without favouring a seat. A client draws the same one.
func (g *simulation) lot(id game.AttackID, victim game.Seat) uint64 {
	return game.Scramble(uint64(game.Hash(g.Seed).Fold(uint64(id.Attacker)).Fold(uint64(id.Seq)).Fold(uint64(victim))))
}

func (g *simulation) dealHits(w *state) {
	lot := func(hit game.Event) uint64 { return g.lot(game.AttackID{Attacker: hit.Seat, Seq: hit.Seq}, hit.Other) }
	slices.SortFunc(g.hits, func(a, b game.Event) int { return cmp.Compare(lot(a), lot(b)) })
	for _, hit := range g.hits {
		if !g.step.Defer(hit) {
			g.hurt(w, hit)
		}
	}
	g.hits = g.hits[:0]
}

func (g *simulation) hurt(w *state, hit game.Event) {
	g.step.Emit(hit)
	victim := &w.Bodies[hit.Other]
	if !victim.alive() {
		return
	}
	if victim.HP = max(victim.HP-hit.Damage, 0); victim.HP == 0 {
		victim.RespawnAt = g.step.End.Add(g.rules.Respawn)
		g.newLife(victim)
		g.step.Emit(game.Event{Kind: game.Died, Seat: hit.Other, Other: hit.Seat, Place: victim.Pos})
	}
}
