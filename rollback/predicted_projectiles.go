package rollback

import (
	"slices"

	"github.com/synclab-dev/synclab/authority"
	"github.com/synclab-dev/synclab/internal/sim"
	"github.com/synclab-dev/synclab/netcode"
)

// predictedProjectiles holds a client's own spears. Each flies by its age since the press, among
// the targets that the screen shows, and the server's copy is never drawn.
type predictedProjectiles struct {
	thrown []ownSpear
	// readyAt is when the client expects its cooldown to end.
	readyAt sim.Time
}

type ownSpear struct {
	sim.Spear
	pressedAt netcode.Local
	// traced is how far through its flight it has been tested.
	traced sim.Time
}

// throw predicts a throw, unless the server is sure to refuse it.
func (q *predictedProjectiles) throw(c *authority.Client, now netcode.Local, command sim.Command, from sim.Point, at sim.Time) {
	cooldown := c.Game.Rules.Cooldown
	if cooldown > 0 && q.readyAt > 0 && q.readyAt.Sub(at) > authority.CooldownSlack || !c.Game.MayThrow(len(q.thrown), q.inFlight()) {
		return
	}
	q.readyAt = at.Add(cooldown)
	spear := c.Game.NewSpear(sim.SpearID{Thrower: c.Seat, Seq: command.Seq}, from, command.Target, c.Drawn())
	q.thrown = append(q.thrown, ownSpear{spear, now, spear.Launch})
}

func (q *predictedProjectiles) inFlight() (count int) {
	for i := range q.thrown {
		if s := &q.thrown[i]; s.traced < s.Stop {
			count++
		}
	}
	return count
}

func (q *predictedProjectiles) draw(c *authority.Client, now netcode.Local, view *netcode.View) {
	if len(q.thrown) == 0 {
		return
	}
	// One that the server has dealt with and doesn't have was refused, lost or cleared away.
	q.thrown = slices.DeleteFunc(q.thrown, func(s ownSpear) bool {
		return s.Seq <= c.Settled() && c.History.Latest.Spear(s.SpearID) == nil && view.Spear(s.SpearID) == nil
	})
	view.Spears = slices.DeleteFunc(view.Spears, func(drawn netcode.DrawnSpear) bool {
		return slices.ContainsFunc(q.thrown, func(s ownSpear) bool { return s.SpearID == drawn.SpearID })
	})
	shown, _ := c.History.Around(view.Time)
	for i := range q.thrown {
		s := &q.thrown[i]
		at := s.Launch.Add(now.Sub(s.pressedAt))
		if s.Victim == sim.Nobody && s.traced < s.Stop {
			c.Game.Trace(shown, &s.Spear, s.traced, at)
			s.traced = at
		}
		if at.Sub(s.Stop) < sim.Linger {
			view.DrawSpear(c.Game, &s.Spear, at)
		}
	}
}
