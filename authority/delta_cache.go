package authority

import "github.com/synclab-dev/synclab/game"

// deltaCache holds the deltas of one world, as clients with much the same ping share baselines.
type deltaCache struct {
	tick   game.Tick
	deltas []cachedDelta
	bytes  []byte
}

type cachedDelta struct {
	age        game.Tick
	start, end int
}

// appendDelta writes a world as its difference from the baseline of that age.
func (c *deltaCache) appendDelta(packet []byte, simulator *game.Simulator, baseline, world *game.World, age game.Tick) []byte {
	if world.Tick != c.tick {
		c.tick, c.deltas, c.bytes = world.Tick, c.deltas[:0], c.bytes[:0]
	}
	for _, delta := range c.deltas {
		if delta.age == age {
			return append(packet, c.bytes[delta.start:delta.end]...)
		}
	}
	start := len(c.bytes)
	c.bytes = simulator.AppendDelta(c.bytes, baseline, world)
	c.deltas = append(c.deltas, cachedDelta{age, start, len(c.bytes)})
	return append(packet, c.bytes[start:]...)
}
