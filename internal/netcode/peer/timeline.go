package peer

import (
	"slices"

	"github.com/synclab-dev/synclab/internal/sim"
)

// frame is a tick that has been run.
type frame struct {
	world  sim.World
	inputs []sim.Input
	events []sim.Event
	// chain hashes every world up to this one, so a difference that heals is still
	// caught. It is set when the frame is confirmed.
	chain sim.Hash
}

// timeline is a run of consecutive frames. Those up to confirmed are final, and
// the rest may be rolled back.
type timeline struct {
	frames, spare []*frame
	confirmed     sim.Tick
}

func (t *timeline) oldest() sim.Tick { return t.frames[0].world.Tick }

// head returns the last tick that has been run.
func (t *timeline) head() sim.Tick { return t.oldest() + sim.Tick(len(t.frames)) - 1 }

// at returns the frame of a tick, or the nearest one.
func (t *timeline) at(tick sim.Tick) *frame {
	return t.frames[min(max(int(tick-t.oldest()), 0), len(t.frames)-1)]
}

// restart replaces everything with one confirmed world.
func (t *timeline) restart(world *sim.World, chain sim.Hash) {
	t.spare, t.frames = append(t.spare, t.frames...), t.frames[:0]
	t.push(world).chain, t.confirmed = chain, world.Tick
}

// push adds a frame that holds a copy of the world.
func (t *timeline) push(world *sim.World) *frame {
	if len(t.spare) == 0 {
		t.spare = append(t.spare, new(frame))
	}
	f := t.spare[len(t.spare)-1]
	t.spare, t.frames = t.spare[:len(t.spare)-1], append(t.frames, f)
	f.world.CopyFrom(world)
	f.inputs, f.events = f.inputs[:0], f.events[:0]
	return f
}

// rewind discards the frames after a tick.
func (t *timeline) rewind(tick sim.Tick) {
	keep := tick - t.oldest() + 1
	t.spare, t.frames = append(t.spare, t.frames[keep:]...), t.frames[:keep]
}

// forget discards the frames before a tick.
func (t *timeline) forget(tick sim.Tick) {
	if old := int(tick - t.oldest()); old > 0 {
		t.spare = append(t.spare, t.frames[:old]...)
		t.frames = slices.Delete(t.frames, 0, old)
	}
}

// confirm makes the next frame final.
func (t *timeline) confirm() *frame {
	before, f := t.at(t.confirmed), t.at(t.confirmed+1)
	f.chain = before.chain.Fold(uint64(f.world.Hash()))
	t.confirmed++
	return f
}
