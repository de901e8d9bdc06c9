package match

import (
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/scenario"
)

// Cost is how long a server works on one tick, phase by phase.
type Cost struct{ Input, Update, Spike, Output time.Duration }

// Total is the whole tick.
func (c Cost) Total() time.Duration { return c.Input + c.Update + c.Spike + c.Output }

// Work is one of the server's ticks, begun at a true time.
type Work struct {
	At   time.Duration
	Tick game.Tick
	// Late is how long after its turn it began. Time that the loop dropped earlier does not count.
	Late time.Duration
	Cost
}

// WorkObserver is an [Observer] that also follows the ticks of a server whose scenario gives them a cost.
type WorkObserver interface {
	Worked(work Work)
}

// Workload prices a server's ticks by what is in their worlds.
type Workload struct {
	scenario.Server
	base      time.Duration
	simulator *game.Simulator
	view      game.View
}

// NewWorkload returns nil if ticks cost nothing.
func NewWorkload(s *scenario.Scenario) *Workload {
	if s.TickCost == 0 && s.Server == (scenario.Server{Batch: s.Server.Batch}) {
		return nil
	}
	return &Workload{Server: s.Server, base: s.TickCost, simulator: game.NewSimulator(s.Setup(0))}
}

// Cost is that of the tick which made a world.
func (w *Workload) Cost(world *game.World) Cost {
	cost := Cost{Update: w.base}
	for _, player := range world.Players {
		if player.Present {
			cost.Input, cost.Output = cost.Input+w.InputCost, cost.Output+w.OutputCost
		}
	}
	if w.EntityCost > 0 {
		cost.Update += w.EntityCost * time.Duration(w.entities(world))
	}
	if w.Spike != nil && w.Spike.Strikes(w.simulator.Rate, world.Tick) {
		cost.Spike = w.Spike.Cost
	}
	return cost
}

func (w *Workload) entities(world *game.World) (count int) {
	w.simulator.DrawWorld(world, &w.view)
	for i := range w.view.Bodies {
		if w.view.Bodies[i].Present {
			count++
		}
	}
	for i := range w.view.Attacks {
		if !w.view.Attacks[i].Landed {
			count++
		}
	}
	return count
}
