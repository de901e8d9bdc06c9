package soak

import (
	"fmt"
	"time"

	"github.com/synclab-dev/synclab/internal/sim"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netcode/snapshot"
)

// replay is an offline run of the confirmed commands and their grants.
type replay struct {
	game    *sim.Game
	offline *sim.World
	// past serves rewinds, from the ticks that the model kept.
	past   *snapshot.History
	hashes []sim.Hash
}

func newReplay(setup sim.Setup) replay {
	game := sim.NewGame(setup)
	r := replay{
		game: game, offline: game.NewWorld(0), past: snapshot.NewHistory(game, netcode.MaxRewind+time.Second),
	}
	game.Past = r.past
	return r
}

func (c *Checker) checkReplay(final netcode.ConfirmedTick) {
	if final.World.Tick > 0 {
		c.game.Step(c.offline, final.Inputs)
	}
	if c.offline.Tick == 0 || final.Rewindable {
		c.past.Put(c.offline)
	}
	c.hashes = append(c.hashes, c.offline.Hash())
	if final.World.Hash() != c.hashes[c.offline.Tick] {
		c.broke(SameHashes, fmt.Sprintf("tick %d differs in %s", final.World.Tick, c.setup.Difference(c.offline, final.World)))
	}
}

func (c *Checker) checkHash(by sim.Seat, world *sim.World) {
	if tick := world.Tick; tick >= 0 && int(tick) < len(c.hashes) && world.Hash() != c.hashes[tick] {
		c.broke(SameHashes, fmt.Sprintf("%s confirmed another tick %d", c.setup.Name(by), tick))
	}
}
