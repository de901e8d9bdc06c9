// Package authority is server authority with nothing to hide the wait.
//
// A client sends a command as soon as it is pressed, and shows nothing until the
// server's snapshots say what came of it. The server runs the command in the first
// tick after it arrives, against the world as it stands then. Every screen shows
// only what really happened, so nobody is ever hit unfairly, but each player acts
// a whole ping after what it saw. A slow link therefore costs its owner, and nobody else.
//
// The [Server] owns the world, takes commands and sends snapshots; the [Client] delivers
// commands and draws snapshots a little in the past. Another model can build on both, with
// a [LagCompensator] on the server and its own predictions on the client.
package authority

import (
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
)

// Model returns the model.
func Model() netcode.Model {
	return netcode.Model{
		Name: "authority", Summary: "a client waits for the server's permission",
		Settings: Settings(), Counters: Counters(), LeftOut: LeftOut,
		NewHub:    newHub,
		NewClient: func(config netcode.Config, seat game.Seat) netcode.Client { return NewClient(config, seat) },
	}
}

func newHub(config netcode.Config) netcode.Node {
	s := NewServer(config, onArrival)
	s.LimitRewind(0)
	return s
}

// onArrival runs every command at once and makes up for nothing.
func onArrival(Arrival) (grant game.Grant, now bool) { return game.Grant{}, true }
