// Package lockstep is deterministic lockstep, as strategy games have it.
//
// Peers exchange only commands, and each runs a tick once it holds everyone's
// commands for it. So that they arrive in time, a press is scheduled an input delay
// ahead, the same for all players and at least as long as the worst path between two
// of them. No screen is ever wrong and nobody has an edge, but everyone feels the
// slowest link, and one late packet stalls them all.
//
// The streams of commands, the relay, pacing and desync tracing are in package peer.
package lockstep

import (
	"github.com/synclab-dev/synclab/internal/netcode"
	"github.com/synclab-dev/synclab/internal/netcode/peer"
	"github.com/synclab-dev/synclab/internal/sim"
)

// Model returns the model.
func Model() netcode.Model {
	return netcode.Model{
		Name: "lockstep", Summary: "peers wait for everyone's commands",
		Settings: netcode.CommonSettings(peer.InputDelay), Counters: peer.Counters(),
		NewHub: func(config netcode.Config) netcode.Node { return peer.NewRelay(config, 0) }, NewClient: newPeer,
	}
}

// newPeer never guesses, so the delay has to cover the whole path.
func newPeer(config netcode.Config, seat sim.Seat) netcode.Client {
	return peer.New(config, seat, peer.Policy{Window: 0, AutoDelay: func(path sim.Tick) sim.Tick { return path }})
}
