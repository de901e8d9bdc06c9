package soak

import (
	"fmt"
	"time"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/sim"
	"github.com/synclab-dev/synclab/netcode"
)

// limits holds the confirmed world to the rules. An offline run cannot, as it believes every grant.
type limits struct {
	// backdate is the most by which the model may move a command in time.
	backdate time.Duration
	trails   []trail
}

// trail is one life of a body.
type trail struct {
	life int
	// marks are where it was a tick ago, and up to a second ago.
	marks [2]mark
	// nextThrow is when it could throw again if no throw had been early.
	nextThrow sim.Time
}

type mark struct {
	pos sim.Point
	at  sim.Time
}

func newLimits(s *scenario.Scenario, model netcode.Model) limits {
	l := limits{trails: make([]trail, len(s.Players)+len(s.Monsters))}
	for _, setting := range model.Settings {
		if setting.Name == "max_rewind" {
			l.backdate = s.TickRate.Span(s.TickRate.Ticks(s.Netcode.Get(setting).Time))
		}
	}
	return l
}

func (c *Checker) checkLimits(final netcode.ConfirmedTick) {
	world, rules := final.World, &c.setup.Rules
	now, tick := c.setup.Rate.TimeOf(world.Tick), c.setup.Rate.Span(1)
	report := func(seat sim.Seat, what string) {
		c.broke(WithinRules, fmt.Sprintf("in tick %d %s %s", world.Tick, c.setup.Name(seat), what))
	}
	for _, event := range final.Events {
		if event.Kind != sim.Threw {
			continue
		}
		t := &c.trails[event.Seat]
		if early := t.nextThrow.Sub(now); early > rules.Cooldown/2 {
			report(event.Seat, fmt.Sprintf("threw %v before its cooldown ended", early))
		}
		t.nextThrow = max(t.nextThrow, now).Add(rules.Cooldown)
	}
	for _, in := range final.Inputs {
		if back := max(in.Backdate, in.HeadStart, in.Lag); back > c.backdate+tick {
			report(in.Seat, fmt.Sprintf("was granted %v of the past", back))
		}
	}
	for i := range world.Bodies {
		body, t := &world.Bodies[i], &c.trails[i]
		here := mark{body.Pos, now}
		if body.Life != t.life || world.Tick == 0 {
			t.life, t.marks = body.Life, [2]mark{here, here}
		}
		for _, m := range t.marks {
			// A backdated turn takes back one stretch of walking and adds another.
			if far := body.Pos.Sub(m.pos).Len(); far > rules.Speed.Over(now.Sub(m.at)+2*c.backdate)+sim.Unit {
				report(sim.Seat(i), fmt.Sprintf("is %g units from where it was %v before", far.Units(), now.Sub(m.at)))
			}
		}
		if t.marks[0] = here; now.Sub(t.marks[1].at) >= time.Second {
			t.marks[1] = here
		}
		if !c.setup.Arena.Standable(body.Pos) {
			report(sim.Seat(i), "is in a wall")
		}
	}
}
