package soak

import (
	"fmt"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/scenario"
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
	// nextAttack is when it could attack again if no attack had been early.
	nextAttack game.Time
}

type mark struct {
	pos game.Point
	at  game.Time
}

func newLimits(s *scenario.Scenario, model netcode.Model) limits {
	l := limits{trails: make([]trail, len(s.Players)+len(s.Monsters)+len(s.Game.Props))}
	for _, setting := range model.Settings {
		if setting.Name == "max_rewind" {
			l.backdate = s.TickRate.Span(s.TickRate.Ticks(s.Netcode.Get(setting).Time))
		}
	}
	return l
}

func (c *Checker) checkLimits(final netcode.ConfirmedTick) {
	world, physics := final.World, &c.simulator.Physics
	now, tick := c.setup.Rate.TimeOf(world.Tick), c.setup.Rate.Span(1)
	report := func(seat game.Seat, what string) {
		c.broke(WithinRules, fmt.Sprintf("in tick %d %s %s", world.Tick, c.setup.Name(seat), what))
	}
	for _, event := range final.Events {
		if event.Kind != game.Acted || !c.setup.Game.IsAttack(event.Action) {
			continue
		}
		t := &c.trails[event.Seat]
		if early := t.nextAttack.Sub(now); early > physics.Cooldown/2 {
			report(event.Seat, fmt.Sprintf("attacked %v before its cooldown ended", early))
		}
		t.nextAttack = max(t.nextAttack, now).Add(physics.Cooldown)
	}
	for _, in := range final.Inputs {
		if back := max(in.Backdate, in.HeadStart, in.Lag); back > c.backdate+tick && in.Action != game.Strike {
			report(in.Seat, fmt.Sprintf("was granted %v of the past", back))
		}
	}
	for i := range c.confirmed.Bodies {
		body, t := &c.confirmed.Bodies[i], &c.trails[i]
		here := mark{body.Pos, now}
		if body.Life != t.life || world.Tick == 0 {
			t.life, t.marks = body.Life, [2]mark{here, here}
		}
		for _, m := range t.marks {
			// A backdated turn takes back one stretch of walking and adds another.
			if far := body.Pos.Sub(m.pos).Len(); physics.Speed > 0 && far > physics.Speed.Over(now.Sub(m.at)+2*c.backdate)+game.Unit {
				report(game.Seat(i), fmt.Sprintf("is %g units from where it was %v before", far.Units(), now.Sub(m.at)))
			}
		}
		if t.marks[0] = here; now.Sub(t.marks[1].at) >= time.Second {
			t.marks[1] = here
		}
		if c.setup.Game.Maps && !c.setup.Arena.Standable(body.Pos) {
			report(game.Seat(i), "is in a wall")
		}
	}
}
