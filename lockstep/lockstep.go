// Package lockstep is deterministic lockstep, as strategy games have it.
//
// Peers exchange only commands, and each runs a tick once it holds everyone's
// commands for it. So that they arrive in time, a press is scheduled an input delay
// ahead, the same for all players and at least as long as the worst path between two
// of them. No screen is ever wrong and nobody has an edge, but everyone feels the
// slowest link, and one late packet stalls them all.
//
// A player's commands form an input queue, in which each has the tick that runs it. They
// travel through a hub that relays but never simulates: it forwards each packet, or in a crowd
// sends one bundle a tick. A tick is confirmed once a [Peer] holds every queue that far. Peers
// with a direct path also send each other their queues, and run ticks by those. Another model
// can build on both, with a [Policy] that says how far ahead commands are scheduled, and how
// far past the queues a peer may guess.
package lockstep

import (
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
)

// Model returns the model.
func Model() netcode.Model {
	return netcode.Model{
		Name: "lockstep", Summary: "peers wait for everyone's commands",
		Settings: Settings(), Counters: Counters(), LeftOut: LeftOut,
		NewHub: func(config netcode.Config) netcode.Node { return NewRelay(config, 0) }, NewClient: newPeer,
	}
}

// newPeer never guesses, so the delay has to cover the whole path.
func newPeer(config netcode.Config, seat game.Seat) netcode.Client {
	return NewPeer(config, seat, Policy{Window: 0, AutoDelay: func(path game.Tick) game.Tick { return path }})
}
