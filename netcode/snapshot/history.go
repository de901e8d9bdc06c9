// Package snapshot keeps the worlds that a server sent, as baselines for deltas and as the past for rewinds.
package snapshot

import (
	"math"
	"math/bits"
	"time"

	"github.com/synclab-dev/synclab/game"
)

// History holds recent snapshots, and implements game.Past. The server and a client read positions from it
// in the same way, so a rewind finds a target where the attacker's screen drew it.
type History struct {
	// Latest is nil until there is a snapshot.
	Latest *game.World
	rate   game.Rate
	// The ring's length is a power of two, and it keeps the newest ticks up to reach.
	ring  []game.World
	reach game.Tick
	// The worlds before first have expired or were forgotten. Spare holds the memory of those forgotten.
	first game.Tick
	spare []game.World
}

// NewHistory returns a history that reaches back as far as span.
func NewHistory(rate game.Rate, span time.Duration) *History {
	reach := rate.Ticks(span)
	return &History{rate: rate, ring: make([]game.World, 1<<bits.Len(uint(reach))), reach: reach, first: math.MinInt64}
}

func (h *History) slot(tick game.Tick) *game.World {
	return &h.ring[int(tick)&(len(h.ring)-1)]
}

// Forget lets go of the worlds before a tick, but not of the latest.
func (h *History) Forget(before game.Tick) {
	before = min(before, h.Latest.Tick)
	for tick := h.first; tick < before; tick++ {
		if world := h.Get(tick); world != nil {
			h.spare, *world = append(h.spare, *world), game.World{}
		}
	}
	h.first = max(h.first, before)
}

// Put keeps a copy of a world, unless it is too old.
func (h *History) Put(world *game.World) { h.keep(world, false) }

// Swap is Put without the copying. It may leave a world that has expired in place of the one given.
func (h *History) Swap(world *game.World) { h.keep(world, true) }

func (h *History) keep(world *game.World, swap bool) {
	if world.Tick < h.first {
		return
	}
	slot, newest := h.slot(world.Tick), h.Latest == nil || world.Tick > h.Latest.Tick
	if last := len(h.spare) - 1; slot.State == nil && last >= 0 {
		*slot, h.spare = h.spare[last], h.spare[:last]
	}
	if swap && slot.State != nil {
		*slot, *world = *world, *slot
	} else {
		slot.CopyFrom(world)
	}
	if newest {
		h.Latest, h.first = slot, max(h.first, slot.Tick-h.reach)
	}
}

// Get returns the snapshot of a tick, or nil.
func (h *History) Get(tick game.Tick) *game.World {
	if slot := h.slot(tick); slot.Tick == tick && slot.State != nil && tick >= h.first {
		return slot
	}
	return nil
}

// Before returns the newest snapshot that is older than a tick, or nil.
func (h *History) Before(tick game.Tick) *game.World {
	if h.Latest == nil {
		return nil
	}
	for tick = min(tick-1, h.Latest.Tick); tick >= h.first; tick-- {
		if world := h.Get(tick); world != nil {
			return world
		}
	}
	return nil
}

// Around returns the snapshots on either side of a time. Beyond either end of the
// history, both are the nearest one.
func (h *History) Around(t game.Time) (older, newer *game.World) {
	next := max(h.rate.TickAt(t+1), h.first)
	if next > h.Latest.Tick {
		return h.Latest, h.Latest
	}
	if i := int(next) & (len(h.ring) - 1); i > 0 && next > h.first { // Most often both neighbours are there.
		if older, newer := &h.ring[i-1], &h.ring[i]; older.Tick == next-1 && newer.Tick == next && older.State != nil && newer.State != nil {
			return older, newer
		}
	}
	for tick := next; newer == nil; tick++ {
		newer = h.Get(tick)
	}
	for tick := next - 1; tick >= h.first; tick-- {
		if older = h.Get(tick); older != nil {
			return older, newer
		}
	}
	return newer, newer
}
