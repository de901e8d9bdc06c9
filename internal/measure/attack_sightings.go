package measure

import (
	"time"

	"github.com/synclab-dev/synclab/game"
)

// noteAttacks sweeps a screen's projectiles against its bodies, from the last frame to
// this one. A frame doesn't show when within it one stopped, so the tolerance
// gives the screen the benefit of the doubt both ways: it touched me if it
// came that near, and struck another only if drawn so or if it went that deep.
func (o *observer) noteAttacks(at time.Duration, me game.Seat, view *game.View) {
	last := &o.seats[me].view
	hasTargets := false
	// Attacks seldom change places, so each is looked for just after the one before it.
	next, before, now := 0, last.Attacks, view.Attacks
	for i := range now {
		attack := &now[i]
		var earlier *game.DrawnAttack
		if uint(next) < uint(len(before)) && before[next].AttackID == attack.AttackID {
			if earlier, next = &before[next], next+1; liesStill(earlier, attack) {
				continue
			}
		}
		p := o.seats[attack.Attacker].presses.find(attack.Seq)
		if p == nil {
			continue
		}
		if earlier == nil && p.drawn.Has(me) {
			if earlier, next = findAttack(before, attack.AttackID, next); earlier != nil && liesStill(earlier, attack) {
				continue
			}
		}
		if len(p.Screens) == 0 {
			o.giveScreens(p)
		}
		sighting := &p.Screens[me]
		// A blow may be drawn later than its command first ran, if a wrong guess refused it.
		if !p.drawn.Has(me) {
			sighting.Seen, sighting.At, p.drawn = true, at, p.drawn.With(me)
		}
		if attack.Victim == me && sighting.Struck != me {
			p.covered = !o.simulator.InLineOfFire(attack.From, view.Bodies[me].Pos)
		}
		if o.physics.Reach == 0 {
			p.noteBlow(at, me, attack, view)
			continue
		}
		tip := tipPath{from: attack.Pos, to: attack.Pos}
		// One that has just appeared, or was put back by a rollback, has drawn no path.
		if earlier != nil && attack.Pos.Sub(earlier.Pos).Dot(attack.To.Sub(attack.From)) >= 0 {
			tip.from, tip.flew = earlier.Pos, true
		}
		reach, tolerance := o.physics.Reach, o.seats[me].tolerance
		if attack.Attacker != me && !sighting.TouchedMe {
			sighting.TouchedMe = tip.touches(&last.Bodies[me], &view.Bodies[me], reach+tolerance)
		}
		struck := attack.Victim
		if struck == game.Nobody && sighting.Struck == game.Nobody && reach > tolerance {
			if !hasTargets {
				hasTargets = true
				o.placeTargets(last, view, reach-tolerance)
			}
			for _, seat := range o.nearTargets(&tip) {
				if was, is := &last.Bodies[seat], &view.Bodies[seat]; seat != attack.Attacker && is.Alive() && was.Alive() && tip.touches(was, is, reach-tolerance) {
					struck = seat
					break
				}
			}
		}
		if struck != game.Nobody && struck != sighting.Struck {
			p.noteStrike(at, me, struck, view)
		}
	}
}

func liesStill(was, is *game.DrawnAttack) bool {
	return is.Landed && was.Landed && was.Victim == is.Victim && was.Pos == is.Pos && was.From == is.From && was.To == is.To
}

// findAttack searches from an index onwards and then from the start, and returns where to look for the next.
func findAttack(attacks []game.DrawnAttack, id game.AttackID, from int) (found *game.DrawnAttack, next int) {
	for i := from; i < len(attacks); i++ {
		if attacks[i].AttackID == id {
			return &attacks[i], i + 1
		}
	}
	for i := range from {
		if attacks[i].AttackID == id {
			return &attacks[i], i + 1
		}
	}
	return nil, from
}

// fewBodies are quicker to try one by one than through a broad phase.
const fewBodies = 4

func (o *observer) placeTargets(last, view *game.View, reach game.Length) {
	if o.few != nil {
		return
	}
	o.targets.Reset(len(view.Bodies), reach)
	for i := range view.Bodies {
		if is := &view.Bodies[i]; is.Alive() {
			o.targets.Add(game.Seat(i), last.Bodies[i].Pos, is.Pos)
		}
	}
}

func (o *observer) nearTargets(tip *tipPath) []game.Seat {
	if o.few != nil {
		return o.few
	}
	return o.targets.Near(tip.from, tip.to)
}

// tipPath is a projectile's move from one frame to the next.
type tipPath struct {
	from, to game.Point
	flew     bool
}

func (t *tipPath) touches(was, is *game.DrawnBody, distance game.Length) bool {
	after := t.to.Sub(is.Pos)
	before := after
	if t.flew && was.Alive() && is.Life-was.Life <= 1 {
		before = t.from.Sub(was.Pos)
	}
	if max(min(before.X, after.X), min(before.Y, after.Y), -max(before.X, after.X), -max(before.Y, after.Y)) > distance+1 {
		return false
	}
	_, touched := game.Contact(before, after, distance)
	return touched
}

// noteBlow is for an attack that is no projectile.
func (p *press) noteBlow(at time.Duration, me game.Seat, blow *game.DrawnAttack, view *game.View) {
	sighting := &p.Screens[me]
	if !blow.Landed {
		sighting.TouchedMe, p.announced = true, p.announced || me == p.Attacker
	}
	if blow.Victim != game.Nobody && blow.Victim != sighting.Struck && blow.Landed {
		p.noteStrike(at, me, blow.Victim, view)
	}
}

func (p *press) noteStrike(at time.Duration, me, struck game.Seat, view *game.View) {
	if p.Screens[me].Struck, p.Screens[me].StruckAt = struck, at; me == p.Attacker {
		p.struckLife = view.Bodies[struck].Life
	}
}

// surprises reports whether its victim's screen never showed it coming or, for one
// that is no projectile, had the victim out of the line of fire: behind a wall, or off the shot's line.
func (p *press) surprises(projectile bool) bool {
	victim := p.Hit.Other
	if projectile || p.announced {
		return !p.Screens[victim].TouchedMe || !projectile && p.covered
	}
	return p.covered || p.drawn.Has(victim) && p.Screens[victim].Struck != victim
}
