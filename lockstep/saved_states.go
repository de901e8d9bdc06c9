package lockstep

import (
	"slices"

	"github.com/synclab-dev/synclab/game"
)

// savedState is a tick that has been run.
type savedState struct {
	world  game.World
	inputs []game.Input
	events []game.Event
	// chain hashes every world up to this one, so a difference that heals is still
	// caught. It is set when the savedState is confirmed.
	chain game.Hash
}

// savedStates is a run of consecutive states. Those up to confirmed are final, and
// the rest may be rolled back.
type savedStates struct {
	states, spare []*savedState
	confirmed     game.Tick
}

func (t *savedStates) oldest() game.Tick { return t.states[0].world.Tick }

// head returns the last tick that has been run.
func (t *savedStates) head() game.Tick { return t.oldest() + game.Tick(len(t.states)) - 1 }

// at returns the state of a tick, or the nearest one.
func (t *savedStates) at(tick game.Tick) *savedState {
	return t.states[min(max(int(tick-t.oldest()), 0), len(t.states)-1)]
}

// restart replaces everything with one confirmed world.
func (t *savedStates) restart(world *game.World, chain game.Hash) {
	t.spare, t.states = append(t.spare, t.states...), t.states[:0]
	t.push(world).chain, t.confirmed = chain, world.Tick
}

// push adds a state that holds a copy of the world.
func (t *savedStates) push(world *game.World) *savedState {
	if len(t.spare) == 0 {
		t.spare = append(t.spare, new(savedState))
	}
	f := t.spare[len(t.spare)-1]
	t.spare, t.states = t.spare[:len(t.spare)-1], append(t.states, f)
	f.world.CopyFrom(world)
	f.inputs, f.events = f.inputs[:0], f.events[:0]
	return f
}

// rewind discards the states after a tick.
func (t *savedStates) rewind(tick game.Tick) {
	keep := tick - t.oldest() + 1
	t.spare, t.states = append(t.spare, t.states[keep:]...), t.states[:keep]
}

// forget discards the states before a tick.
func (t *savedStates) forget(tick game.Tick) {
	if old := int(tick - t.oldest()); old > 0 {
		t.spare = append(t.spare, t.states[:old]...)
		t.states = slices.Delete(t.states, 0, old)
	}
}

// confirm makes the next state final.
func (t *savedStates) confirm() *savedState {
	before, f := t.at(t.confirmed), t.at(t.confirmed+1)
	f.chain = before.chain.Fold(uint64(f.world.Hash()))
	t.confirmed++
	return f
}
