package soak

import (
	"fmt"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// restTime is how long a body must have been at rest for every screen to show it so.
const restTime = 1500 * time.Millisecond

type screens struct {
	last []frame
	// mayReverse is set for the clock that is there to show what reversing looks like.
	mayReverse bool
	// rested has each body as it has been since a time, and confirmedAt is that of the last tick.
	rested      []restingBody
	confirmedAt time.Duration
}

type frame struct {
	game.View
	at, movedAt time.Duration
}

type restingBody struct {
	game.DrawnBody
	since game.Time
}

func newScreens(s *scenario.Scenario) screens {
	return screens{
		last: make([]frame, len(s.Players)), rested: make([]restingBody, len(s.Players)+len(s.Monsters)+len(s.Game.Props)),
		mayReverse: s.Netcode.Get(netcode.ClockSync).Choice == "snap",
	}
}

// Drew implements match.Observer.
func (c *Checker) Drew(at time.Duration, seat game.Seat, view *game.View) {
	last := &c.last[seat]
	if !view.Ready {
		return
	}
	c.noteAbsence(at, seat, view)
	c.sample.Drew(at, seat, view)
	if back := last.Time.Sub(view.Time); last.Ready && back > 0 && !c.mayReverse {
		c.broke(TimeForwards, fmt.Sprintf("%s's screen ran back by %v at %v", c.setup.Name(seat), back, at))
	}
	if view.Time != last.Time {
		last.movedAt = at
	}
	last.at = at
	last.CopyFrom(view)
}

func (c *Checker) noteRest(at time.Duration) {
	c.confirmedAt = at
	for i, body := range c.confirmed.Bodies {
		if !looksAlike(&body, &c.rested[i].DrawnBody) || body.Shown != c.rested[i].Shown {
			c.rested[i] = restingBody{body, c.confirmed.Time}
		}
	}
}

func (c *Checker) checkAllPlay() {
	for seat, player := range c.scenario.Players {
		switch last := &c.last[seat]; {
		case c.rested[seat].Present == (player.Leaves > 0):
			c.broke(PlayResumes, fmt.Sprintf("at the end, %s's place in the game is wrong: present is %v", player.Name, c.rested[seat].Present))
		case player.Leaves == 0 && (!last.Ready || c.confirmedAt-last.movedAt > restTime):
			c.broke(PlayResumes, fmt.Sprintf("%s's screen has stood still since %v", player.Name, last.movedAt))
		}
	}
}

func (c *Checker) checkLastFrames() {
	end, still := c.setup.Rate.TimeOf(c.offline.Tick), c.stillBodies()
	for seat, player := range c.scenario.Players {
		for i, drawn := range c.last[seat].Bodies {
			body := &c.rested[i]
			// A screen may run past the last tick, into what is still to happen.
			if player.Leaves > 0 || end.Sub(body.since) < restTime || !still[i] {
				continue
			}
			if radius := c.replicationSetting("interest").Length; radius > 0 && i != seat {
				viewer := &c.rested[seat]
				if end.Sub(viewer.since) < restTime || !still[seat] {
					continue
				}
				if gap := body.Pos.Sub(viewer.Pos); gap.Dot(gap) > int64(radius*radius) {
					body = &restingBody{}
				}
			}
			if drawn.Present != body.Present || body.Present && (drawn.Pos != body.Pos || drawn.HP != body.HP) {
				c.broke(ScreensAgree, fmt.Sprintf("%s ends showing %s %s, but it is %s", player.Name, c.setup.Name(game.Seat(i)),
					describe(drawn.Present, drawn.Pos, drawn.HP), describe(body.Present, body.Pos, body.HP)))
			}
		}
	}
}

// replicationSetting returns the value of interest or budget, which is zero if the game cannot be sent body by body.
func (c *Checker) replicationSetting(name string) game.Value {
	if c.simulator.Replicator == nil {
		return game.Value{}
	}
	return c.scenario.Netcode.Get(settingOf(c.untapped, name))
}

func looksAlike(a, b *game.DrawnBody) bool {
	return a.Present == b.Present && a.Pos == b.Pos && a.HP == b.HP && a.Life == b.Life
}

// stillBodies runs the last world on, to find the bodies that nothing in it will soon change.
func (c *Checker) stillBodies() []bool {
	var later game.World
	var view game.View
	later.CopyFrom(c.offline)
	still := slices.Repeat([]bool{true}, len(c.rested))
	// A screen runs past the last tick for as long as the slowest one takes to get there.
	for range c.setup.Rate.Ticks(restTime + 4*slowestPing(c.scenario)) {
		c.simulator.Step(&later, nil)
		c.simulator.DrawWorld(&later, &view)
		for i := range still {
			still[i] = still[i] && looksAlike(&view.Bodies[i], &c.rested[i].DrawnBody)
		}
	}
	return still
}

func describe(present bool, pos game.Point, hp int) string {
	if !present {
		return "absent"
	}
	return fmt.Sprintf("at (%g, %g) with %d hp", pos.X.Units(), pos.Y.Units(), hp)
}
