package authority

import "github.com/synclab-dev/synclab/game"

// deltaCache holds the deltas of one world or one body in one tick, as clients with much the same ping share baselines.
type deltaCache struct {
	tick   game.Tick
	deltas []cachedDelta
	bytes  []byte
}

type cachedDelta struct {
	age        game.Tick
	start, end int
}

// get returns a tick's delta from the baseline of that age, which encode appends if it is the first to be asked for.
func (c *deltaCache) get(tick, age game.Tick, encode func([]byte) []byte) []byte {
	if tick != c.tick {
		c.tick, c.deltas, c.bytes = tick, c.deltas[:0], c.bytes[:0]
	}
	for _, delta := range c.deltas {
		if delta.age == age {
			return c.bytes[delta.start:delta.end]
		}
	}
	start := len(c.bytes)
	c.bytes = encode(c.bytes)
	c.deltas = append(c.deltas, cachedDelta{age, start, len(c.bytes)})
	return c.bytes[start:]
}
