package soak

import (
	"fmt"

	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/netcode"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/sim"
)

// commands has what each player pressed, and the last of that to act.
type commands struct {
	pressed [][]sim.Command
	acted   []sim.Seq
	mayLose bool
}

func newCommands(s *scenario.Scenario) commands {
	return commands{make([][]sim.Command, len(s.Players)), make([]sim.Seq, len(s.Players)), !s.Netcode.Get(netcode.Resend).On}
}

// Pressed implements match.Observer.
func (c *Checker) Pressed(press match.Press) {
	c.pressed[press.Seat] = append(c.pressed[press.Seat], press.Command)
}

func (c *Checker) checkOrder(final netcode.Final) {
	for _, in := range final.Inputs {
		if in.Action == sim.Join || in.Action == sim.Leave {
			continue
		}
		last, pressed := c.acted[in.Seat], c.pressed[in.Seat]
		c.acted[in.Seat] = in.Seq
		if in.Seq <= last || in.Seq > last+1 && !c.mayLose {
			c.broke(CommandsOnce, fmt.Sprintf("tick %d ran %s's command %d after its command %d", final.World.Tick, c.setup.Name(in.Seat), in.Seq, last))
		} else if int(in.Seq) > len(pressed) || in.Command != pressed[in.Seq-1] {
			c.broke(CommandsOnce, fmt.Sprintf("tick %d ran a command %d that %s never pressed", final.World.Tick, in.Seq, c.setup.Name(in.Seat)))
		}
	}
}

// checkAllActed spares a player who left, whose last commands may not have got through.
func (c *Checker) checkAllActed() {
	for seat, player := range c.scenario.Players {
		if pressed := len(c.pressed[seat]); !c.mayLose && player.Leaves == 0 && int(c.acted[seat]) < pressed {
			c.broke(CommandsOnce, fmt.Sprintf("only %d of %s's %d commands acted", c.acted[seat], player.Name, pressed))
		}
	}
}
