package snapshot

import (
	"math/bits"
	"time"

	"github.com/synclab-dev/synclab/internal/sim"
)

// History holds recent snapshots. The server and a client read positions from it
// in the same way, so a rewind finds a target where the thrower's screen drew it.
type History struct {
	// Latest is nil until there is a snapshot.
	Latest *sim.World
	game   *sim.Game
	// The ring's length is a power of two, and it keeps the newest ticks up to reach.
	ring  []sim.World
	reach sim.Tick
}

// NewHistory returns a history that reaches back as far as span.
func NewHistory(game *sim.Game, span time.Duration) *History {
	reach := game.Rate.Ticks(span)
	return &History{game: game, ring: game.NewWorlds(1 << bits.Len(uint(reach))), reach: reach}
}

func (h *History) slot(tick sim.Tick) *sim.World {
	return &h.ring[int(tick)&(len(h.ring)-1)]
}

func (h *History) oldest() sim.Tick { return h.Latest.Tick - h.reach }

// Put keeps a copy of a world, unless it is too old.
func (h *History) Put(world *sim.World) {
	if h.Latest != nil && world.Tick < h.oldest() {
		return
	}
	slot := h.slot(world.Tick)
	slot.CopyFrom(world)
	if h.Latest == nil || world.Tick > h.Latest.Tick {
		h.Latest = slot
	}
}

// Get returns the snapshot of a tick, or nil.
func (h *History) Get(tick sim.Tick) *sim.World {
	if slot := h.slot(tick); slot.Tick == tick && len(slot.Bodies) > 0 && tick >= h.oldest() {
		return slot
	}
	return nil
}

// Around returns the snapshots on either side of a time. Beyond either end of the
// history, both are the nearest one.
func (h *History) Around(t sim.Time) (older, newer *sim.World) {
	next := max(h.game.Rate.TickAt(t+1), h.oldest())
	if next > h.Latest.Tick {
		return h.Latest, h.Latest
	}
	for tick := next; newer == nil; tick++ {
		newer = h.Get(tick)
	}
	for tick := next - 1; tick >= h.oldest(); tick-- {
		if older = h.Get(tick); older != nil {
			return older, newer
		}
	}
	return newer, newer
}

// Body implements sim.Past. It fills gaps between snapshots as a screen does.
func (h *History) Body(seat sim.Seat, tick sim.Tick) (pos sim.Point, life int) {
	if world := h.Get(tick); world != nil {
		return world.Bodies[seat].Pos, world.Bodies[seat].Life
	}
	t := h.game.Rate.TimeOf(tick)
	older, newer := h.Around(t)
	was, next := &older.Bodies[seat], &newer.Bodies[seat]
	switch {
	case tick > newer.Tick:
		walk := next.Walk
		return h.game.Follow(&walk, t), next.Life
	case older != newer && was.LeadsTo(next):
		return was.Pos.Lerp(next.Pos, int64(tick-older.Tick), int64(newer.Tick-older.Tick)), was.Life
	default:
		return was.Pos, was.Life
	}
}
