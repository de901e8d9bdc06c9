package lockstep

import "github.com/synclab-dev/synclab/game"

// savedState is a tick that has been run.
type savedState struct {
	world  game.World
	inputs []game.Input
	events []game.Event
}

// savedStates is a run of consecutive states. Those up to confirmed are final, and
// the rest may be rolled back.
type savedStates struct {
	// ring has a tick's state at the tick modulo its length, which is a power of two.
	ring []slot
	// spare states are reused latest first, while they are still in the processor's cache.
	spare []*savedState
	// head is the last tick that has been run.
	oldest, confirmed, head game.Tick
}

type slot struct {
	state *savedState
	// chain hashes every world up to this one, so a difference that heals is still
	// caught. It is set when the state is confirmed.
	chain game.Hash
}

func newSavedStates(world *game.World) savedStates {
	t := savedStates{ring: make([]slot, 1), head: -1}
	t.restart(world, 0)
	return t
}

func (t *savedStates) slot(tick game.Tick) *slot { return &t.ring[int(tick)&(len(t.ring)-1)] }

func (t *savedStates) count() int { return int(t.head-t.oldest) + 1 }

func (t *savedStates) resize(length int) {
	ring := make([]slot, length)
	for tick := t.oldest; tick <= t.head; tick++ {
		ring[int(tick)&(length-1)] = *t.slot(tick)
	}
	t.ring = ring
}

// at returns the state of a tick, or the nearest one.
func (t *savedStates) at(tick game.Tick) *savedState {
	return t.slot(min(max(tick, t.oldest), t.head)).state
}

// restart replaces everything with one confirmed world.
func (t *savedStates) restart(world *game.World, chain game.Hash) {
	t.rewind(t.oldest - 1)
	t.oldest, t.confirmed, t.head = world.Tick, world.Tick, world.Tick-1
	t.push(world)
	t.slot(t.head).chain = chain
}

// push adds a state that holds a copy of the world.
func (t *savedStates) push(world *game.World) *savedState {
	if t.count() == len(t.ring) {
		t.resize(2 * len(t.ring))
	}
	if len(t.spare) == 0 {
		t.spare = append(t.spare, new(savedState))
	}
	f := t.spare[len(t.spare)-1]
	t.head++
	t.spare, t.slot(t.head).state = t.spare[:len(t.spare)-1], f
	f.world.CopyFrom(world)
	f.inputs, f.events = f.inputs[:0], f.events[:0]
	return f
}

// rewind discards the states after a tick.
func (t *savedStates) rewind(tick game.Tick) {
	for ; t.head > tick; t.head-- {
		t.spare = append(t.spare, t.slot(t.head).state)
	}
}

// forget discards the states before a tick.
func (t *savedStates) forget(tick game.Tick) {
	for ; t.oldest < tick; t.oldest++ {
		t.spare = append(t.spare, t.slot(t.oldest).state)
	}
	// An outage leaves seconds of worlds behind, and a world may be large.
	const usual = 128
	if len(t.ring) > usual && t.count() < len(t.ring)/8 {
		t.resize(len(t.ring) / 2)
		t.spare = nil
	}
}

// confirm makes the next state final.
func (t *savedStates) confirm() {
	before, f := t.slot(t.confirmed), t.slot(t.confirmed+1)
	f.chain = before.chain.Fold(uint64(f.state.world.Hash()))
	t.confirmed++
}
