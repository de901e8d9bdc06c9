// Package authority is server authority with nothing to hide the wait.
//
// A client sends a command as soon as it is pressed, and shows nothing until the
// server's snapshots say what came of it. The server runs the command in the first
// tick after it arrives, against the world as it stands then. Every screen shows
// only what really happened, so nobody is ever hit unfairly, but each player acts
// a whole ping after what it saw. A slow link therefore costs its owner, and nobody else.
//
// The model is the shared server and client of package served with no additions.
package authority

import (
	"github.com/synclab-dev/synclab/internal/netcode"
	"github.com/synclab-dev/synclab/internal/netcode/served"
	"github.com/synclab-dev/synclab/internal/sim"
)

// Model returns the model.
func Model() netcode.Model {
	return netcode.Model{
		Name: "authority", Summary: "a client waits for the server's permission",
		Settings: served.Settings(), Counters: served.Counters(),
		NewHub:    func(config netcode.Config) netcode.Node { return served.NewServer(config, onArrival) },
		NewClient: func(config netcode.Config, seat sim.Seat) netcode.Client { return served.NewClient(config, seat) },
	}
}

// onArrival runs every order at once and makes up for nothing.
func onArrival(served.Case) (grant sim.Grant, now bool) { return sim.Grant{}, true }
