package spear

import (
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
)

// threat is an opponent's spear in the air on the bot's screen.
type threat struct {
	game.AttackID
	reactAt  time.Duration
	answered bool
	// frame is the last that showed it.
	frame int
}

// dodge judges each spear once, one reaction after it appeared, and returns a
// goal if one is about to hit or nearly hit.
func (d *duellist) dodge(now time.Duration, view *game.View) (goal game.Point, moves bool) {
	if !d.traits.Dodge {
		return goal, false
	}
	d.trackSpears(now, view)
	me := &view.Bodies[d.seat]
	for i := range d.threats {
		threat := &d.threats[i]
		if threat.answered || now < threat.reactAt {
			continue
		}
		threat.answered = true
		if spear := view.Attack(threat.AttackID); d.miss(spear, me.Pos, me.Velocity) < 2*d.rules.Reach() {
			goal = d.sidestep(spear, me.Pos)
			side := int64(1)
			if d.focus.Sub(me.Pos).Cross(goal.Sub(me.Pos)) < 0 {
				side = -1
			}
			d.startLeg(now, side)
			return goal, true
		}
	}
	return goal, false
}

func (d *duellist) trackSpears(now time.Duration, view *game.View) {
	// Spears seldom change places, so each is looked for just after the one before it.
	known, next, still := len(d.threats), 0, 0
	for i := range view.Attacks {
		spear := &view.Attacks[i]
		if spear.Landed || spear.Attacker == d.seat {
			continue
		}
		if next >= known || d.threats[next].AttackID != spear.AttackID {
			next = slices.IndexFunc(d.threats, func(t threat) bool { return t.AttackID == spear.AttackID })
		}
		if next < 0 {
			next = len(d.threats)
			d.threats = append(d.threats, threat{AttackID: spear.AttackID, reactAt: now + d.reactions.Next()})
		}
		d.threats[next].frame = d.memory.frames
		next, still = next+1, still+1
	}
	if still < len(d.threats) {
		d.threats = slices.DeleteFunc(d.threats, func(t threat) bool { return t.frame != d.memory.frames })
	}
}

// sidestep returns the goal, square to the spear's flight, that it misses by more.
func (d *duellist) sidestep(spear *game.DrawnAttack, from game.Point) (goal game.Point) {
	widest, first := game.Length(-1), d.dice.Sign()
	for _, side := range [...]int64{first, -first} {
		spot := d.stride(from, spear.To.Sub(spear.From).Across().Scale(side, 1))
		if miss := d.miss(spear, from, spot.Sub(from).Resize(game.Length(d.rules.Speed))); miss > widest {
			goal, widest = spot, miss
		}
	}
	return goal
}

// miss returns how near the rest of a spear's flight comes to a walker, or
// game.MaxLength if it is already going away.
func (d *duellist) miss(spear *game.DrawnAttack, pos, velocity game.Point) game.Length {
	left := d.rules.SpearSpeed.TimeFor(spear.To.Sub(spear.Pos).Len())
	before, after := spear.Pos.Sub(pos), spear.To.Sub(pos.Add(travel(velocity, left)))
	move := after.Sub(before)
	switch {
	case before.Dot(move) >= 0:
		return game.MaxLength
	case after.Dot(move) <= 0:
		return after.Len()
	}
	aside := game.Length(before.Cross(move)) / move.Len()
	return max(aside, -aside)
}
