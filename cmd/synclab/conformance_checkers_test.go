package main

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/synclab-dev/synclab/internal/soak"
)

// brokenInvariant returns the first that the match broke, of those named or else of all.
func (p *performance) brokenInvariant(only ...soak.Invariant) error {
	for _, violation := range p.violations {
		if len(only) == 0 || slices.Contains(only, violation.Invariant) {
			return violation
		}
	}
	return nil
}

// The checks below ask more than a soak does, of a match that is known to have ended at rest.

// unactedCommand finds a press that the match never ran.
func (p *performance) unactedCommand() error {
	if len(p.presses) == 0 {
		return errors.New("nothing was pressed")
	}
	for _, press := range p.presses {
		if press.Seq > p.lastWorld().Bodies[press.Seat].Shown {
			return fmt.Errorf("seed %d: a command never acted: %+v", p.seed, press)
		}
	}
	return nil
}

// unsettledScreen finds a player whose last frame is not the last confirmed world.
func (p *performance) unsettledScreen() error {
	world := p.lastWorld()
	for seat, frames := range p.frames {
		if p.scenario.Players[seat].Leaves > 0 {
			continue
		}
		if !world.Bodies[seat].Present {
			return fmt.Errorf("seed %d: seat %d is out of the game at the end", p.seed, seat)
		}
		for i, drawn := range frames[len(frames)-1].Bodies {
			if body := world.Bodies[i]; drawn.Present != body.Present || body.Present && (drawn.Pos != body.Pos || drawn.HP != body.HP) {
				return fmt.Errorf("seed %d: seat %d ends showing body %d as %+v, but it is %+v", p.seed, seat, i, drawn, body)
			}
		}
	}
	return nil
}

func TestTheCheckersCatchWhatTheyLookFor(t *testing.T) {
	for name, c := range map[string]struct {
		spoil func(*performance)
		check func(*performance) error
	}{
		"a lost command":     {func(p *performance) { p.lastWorld().Bodies[0].Shown = 0 }, (*performance).unactedCommand},
		"a wrong last frame": {func(p *performance) { p.lastWorld().Bodies[1].Pos.X++ }, (*performance).unsettledScreen},
	} {
		p := perform(t, staged(t, "spear", "duration=5s"), modelNamed("lockstep"), 1)
		must(t, c.check(p))
		if c.spoil(p); c.check(p) == nil {
			t.Errorf("%s went unnoticed", name)
		}
	}
}
