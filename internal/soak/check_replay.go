package soak

import (
	"fmt"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netcode/snapshot"
)

// replay is an offline run of the confirmed commands and their grants.
type replay struct {
	simulator *game.Simulator
	offline   *game.World
	// past serves rewinds, from the ticks that the model kept.
	past   *snapshot.History
	hashes []game.Hash
	// confirmed is a drawing of the last confirmed world.
	confirmed game.View
}

func newReplay(setup game.Setup) replay {
	simulator := game.NewSimulator(setup)
	r := replay{
		simulator: simulator, offline: simulator.NewWorld(0), past: snapshot.NewHistory(simulator.Rate, netcode.MaxRewind+time.Second),
	}
	simulator.UsePast(r.past)
	return r
}

func (c *Checker) checkReplay(final netcode.ConfirmedTick) {
	if c.simulator.Defers = final.Defers; final.World.Tick > 0 {
		c.simulator.Step(c.offline, final.Inputs)
	}
	if c.offline.Tick == 0 || final.Rewindable {
		c.past.Put(c.offline)
	}
	c.hashes = append(c.hashes, c.offline.Hash())
	if final.World.Hash() != c.hashes[c.offline.Tick] {
		c.broke(SameHashes, fmt.Sprintf("tick %d differs in %s", final.World.Tick, c.simulator.Difference(c.offline, final.World)))
	}
}

func (c *Checker) checkHash(by game.Seat, world *game.World) {
	if tick := world.Tick; tick >= 0 && int(tick) < len(c.hashes) && world.Hash() != c.hashes[tick] {
		c.broke(SameHashes, fmt.Sprintf("%s confirmed another tick %d", c.setup.Name(by), tick))
	}
}
