package measure

import (
	"time"

	"github.com/synclab-dev/synclab/internal/sim"
	"github.com/synclab-dev/synclab/netcode"
)

// noteSpears sweeps a screen's spears against its bodies, from the last frame to
// this one. A frame doesn't show when within it a spear stopped, so the tolerance
// gives the screen the benefit of the doubt both ways: a spear touched me if it
// came that near, and struck another only if drawn so or if it went that deep.
func (o *observer) noteSpears(at time.Duration, me sim.Seat, view *netcode.View) {
	last, reach := &o.seats[me].view, o.setup.Rules.Reach()
	for i := range view.Spears {
		spear := &view.Spears[i]
		p := o.seats[spear.Thrower].presses.find(spear.Seq)
		earlier := last.Spear(spear.SpearID)
		if p == nil || earlier != nil && *earlier == *spear && spear.Landed {
			continue
		}
		sighting := &p.Screens[me]
		if !sighting.Seen {
			sighting.Seen, sighting.At = true, at
		}
		// One that has just appeared, or was put back by a rollback, has drawn no path.
		flew := earlier != nil && spear.Pos.Sub(earlier.Pos).Dot(spear.To.Sub(spear.From)) >= 0
		touches := func(seat sim.Seat, distance sim.Length) bool {
			was, is := &last.Bodies[seat], &view.Bodies[seat]
			after := spear.Pos.Sub(is.Pos)
			before := after
			if flew && was.Alive() && is.Life-was.Life <= 1 {
				before = earlier.Pos.Sub(was.Pos)
			}
			_, touched := sim.Contact(before, after, distance)
			return touched
		}

		if spear.Thrower != me && touches(me, reach+o.tolerance) {
			sighting.TouchedMe = true
		}
		if spear.Victim == me && sighting.Struck != me {
			p.covered = !o.setup.Arena.InSight(spear.From, view.Bodies[me].Pos)
		}
		struck := spear.Victim
		for seat := range sim.Seat(len(view.Bodies)) {
			if struck == sim.Nobody && sighting.Struck == sim.Nobody && seat != spear.Thrower && reach > o.tolerance &&
				view.Bodies[seat].Alive() && last.Bodies[seat].Alive() && touches(seat, reach-o.tolerance) {
				struck = seat
			}
		}
		if struck != sim.Nobody && struck != sighting.Struck {
			sighting.Struck, sighting.StruckAt = struck, at
		}
	}
}
