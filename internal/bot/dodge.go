package bot

import (
	"slices"
	"time"

	"github.com/synclab-dev/synclab/internal/sim"
	"github.com/synclab-dev/synclab/netcode"
)

// threat is an opponent's spear in the air on the bot's screen.
type threat struct {
	sim.SpearID
	reactAt  time.Duration
	answered bool
}

// dodge judges each spear once, one reaction after it appeared, and returns a
// goal if one is about to hit or nearly hit.
func (d *duellist) dodge(now time.Duration, view *netcode.View) (goal sim.Point, moves bool) {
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
		if spear := view.Spear(threat.SpearID); d.miss(spear, me.Pos, me.Velocity) < 2*d.rules.Reach() {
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

func (d *duellist) trackSpears(now time.Duration, view *netcode.View) {
	d.threats = slices.DeleteFunc(d.threats, func(t threat) bool {
		spear := view.Spear(t.SpearID)
		return spear == nil || spear.Landed
	})
	for i := range view.Spears {
		spear := &view.Spears[i]
		if spear.Landed || spear.Thrower == d.seat {
			continue
		}
		if !slices.ContainsFunc(d.threats, func(t threat) bool { return t.SpearID == spear.SpearID }) {
			d.threats = append(d.threats, threat{SpearID: spear.SpearID, reactAt: now + d.reaction()})
		}
	}
}

// sidestep returns the goal, square to the spear's flight, that it misses by more.
func (d *duellist) sidestep(spear *netcode.DrawnSpear, from sim.Point) (goal sim.Point) {
	widest, first := sim.Length(-1), d.dice.sign()
	for _, side := range [...]int64{first, -first} {
		spot := d.stride(from, across(spear.To.Sub(spear.From)).Scale(side, 1))
		if miss := d.miss(spear, from, spot.Sub(from).Resize(sim.Length(d.rules.Speed))); miss > widest {
			goal, widest = spot, miss
		}
	}
	return goal
}

// miss returns how near the rest of a spear's flight comes to a walker, or
// sim.MaxLength if it is already going away.
func (d *duellist) miss(spear *netcode.DrawnSpear, pos, velocity sim.Point) sim.Length {
	left := d.rules.SpearSpeed.TimeFor(spear.To.Sub(spear.Pos).Len())
	before, after := spear.Pos.Sub(pos), spear.To.Sub(pos.Add(travel(velocity, left)))
	move := after.Sub(before)
	switch {
	case before.Dot(move) >= 0:
		return sim.MaxLength
	case after.Dot(move) <= 0:
		return after.Len()
	}
	aside := sim.Length(before.Cross(move)) / move.Len()
	return max(aside, -aside)
}
