package soak

import (
	"fmt"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// commands has what each player pressed, and the last of that to act.
type commands struct {
	pressed   [][]game.Command
	acted     []game.Seq
	pressedAt [][]time.Duration
	mayLose   bool
	absences  []absence
}

// absence is a player's latest spell out of the game.
type absence struct {
	// open is set until its own screen shows it in the life with which it joined, which is 0 until it has.
	// One who is there from the start is seated already, so its first frame will do.
	open, dropped, seated bool
	life                  int
	// No command up to stale may act, and those up to lost need not.
	stale, lost game.Seq
}

func newCommands(s *scenario.Scenario) commands {
	n := len(s.Players)
	c := commands{
		pressed: make([][]game.Command, n), acted: make([]game.Seq, n), pressedAt: make([][]time.Duration, n),
		mayLose: !s.Netcode.Get(netcode.Resend).On, absences: make([]absence, n),
	}
	for seat, player := range s.Players {
		c.absences[seat] = absence{open: true, seated: player.Joins == 0}
	}
	return c
}

// Pressed implements match.Observer.
func (c *Checker) Pressed(press match.Press) {
	c.pressed[press.Seat] = append(c.pressed[press.Seat], press.Command)
	c.sample.Pressed(press)
	c.pressedAt[press.Seat] = append(c.pressedAt[press.Seat], press.At)
}

// noteAbsence forgives the loss of what a dropped player pressed before it knew that it was back,
// and of what a newcomer pressed more than the timeout before it knew that it was in.
func (c *Checker) noteAbsence(at time.Duration, seat game.Seat, view *game.View) {
	a := &c.absences[seat]
	if !a.open {
		return
	}
	if !a.dropped {
		// The newcomer times that by its own clock, which may be a little fast.
		timeout := c.scenario.Netcode.Get(netcode.Timeout).Time
		at -= timeout - timeout/50
	}
	pressed, _ := slices.BinarySearch(c.pressedAt[seat], at+1)
	a.lost, a.open = max(a.lost, game.Seq(pressed)), !a.seated && (a.life == 0 || view.Bodies[seat].Life < a.life)
}

func (c *Checker) checkOrder(at time.Duration, final netcode.ConfirmedTick) {
	for _, in := range final.Inputs {
		away := &c.absences[in.Seat]
		switch in.Action {
		case game.Join:
			away.life = c.confirmed.Bodies[in.Seat].Life
			continue
		case game.Strike:
			continue
		case game.Leave:
			// A press that is still on its way from the hand is new to the client.
			reached, _ := slices.BinarySearch(c.pressedAt[in.Seat], at-c.scenario.InputLatency(in.Seat)+1)
			*away = absence{open: true, dropped: true, stale: game.Seq(reached), lost: game.Seq(len(c.pressed[in.Seat]))}
			continue
		default:
		}
		last, pressed := c.acted[in.Seat], c.pressed[in.Seat]
		c.acted[in.Seat] = in.Seq
		switch {
		case in.Seq <= last || in.Seq > max(last, away.lost)+1 && !c.mayLose && !away.open:
			c.broke(CommandsOnce, fmt.Sprintf("tick %d ran %s's command %d after its command %d", final.World.Tick, c.setup.Name(in.Seat), in.Seq, last))
		case in.Seq <= away.stale:
			c.broke(CommandsOnce, fmt.Sprintf("tick %d ran a command %d that %s pressed before it was dropped", final.World.Tick, in.Seq, c.setup.Name(in.Seat)))
		case int(in.Seq) > len(pressed) || in.Command != pressed[in.Seq-1]:
			c.broke(CommandsOnce, fmt.Sprintf("tick %d ran a command %d that %s never pressed", final.World.Tick, in.Seq, c.setup.Name(in.Seat)))
		}
	}
}

// checkAllActed spares a player who left, whose last commands may not have got through.
func (c *Checker) checkAllActed() {
	for seat, player := range c.scenario.Players {
		if pressed := len(c.pressed[seat]); !c.mayLose && player.Leaves == 0 && int(max(c.acted[seat], c.absences[seat].lost)) < pressed {
			c.broke(CommandsOnce, fmt.Sprintf("only %d of %s's %d commands acted", c.acted[seat], player.Name, pressed))
		}
	}
}
