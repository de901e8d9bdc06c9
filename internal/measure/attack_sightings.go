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
	last, reach, tolerance := &o.seats[me].view, o.physics.Reach, o.seats[me].tolerance
	for i := range view.Attacks {
		attack := &view.Attacks[i]
		earlier := last.Attack(attack.AttackID)
		if attack.Landed && earlier != nil && earlier.Landed && earlier.Victim == attack.Victim && earlier.Pos == attack.Pos && earlier.From == attack.From && earlier.To == attack.To {
			continue
		}
		p := o.seats[attack.Attacker].presses.find(attack.Seq)
		if p == nil {
			continue
		}
		sighting := &p.Screens[me]
		// A blow may be drawn later than its command first ran, if a wrong guess refused it.
		if !p.drawn.Has(me) {
			sighting.Seen, sighting.At, p.drawn = true, at, p.drawn.With(me)
		}
		if attack.Victim == me && sighting.Struck != me {
			p.covered = !o.simulator.InLineOfFire(attack.From, view.Bodies[me].Pos)
		}
		if reach == 0 {
			p.noteBlow(at, me, attack, view)
			continue
		}
		// One that has just appeared, or was put back by a rollback, has drawn no path.
		flew := earlier != nil && attack.Pos.Sub(earlier.Pos).Dot(attack.To.Sub(attack.From)) >= 0
		touches := func(seat game.Seat, distance game.Length) bool {
			was, is := &last.Bodies[seat], &view.Bodies[seat]
			after := attack.Pos.Sub(is.Pos)
			before := after
			if flew && was.Alive() && is.Life-was.Life <= 1 {
				before = earlier.Pos.Sub(was.Pos)
			}
			_, touched := game.Contact(before, after, distance)
			return touched
		}

		if attack.Attacker != me && touches(me, reach+tolerance) {
			sighting.TouchedMe = true
		}
		struck := attack.Victim
		for seat := range game.Seat(len(view.Bodies)) {
			if struck == game.Nobody && sighting.Struck == game.Nobody && seat != attack.Attacker && reach > tolerance &&
				view.Bodies[seat].Alive() && last.Bodies[seat].Alive() && touches(seat, reach-tolerance) {
				struck = seat
			}
		}
		if struck != game.Nobody && struck != sighting.Struck {
			p.noteStrike(at, me, struck, view)
		}
	}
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
