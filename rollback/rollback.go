// Package rollback is client prediction with server rewind, as most shooters have it.
//
// The server owns the world, as in package authority, but nobody waits for it. A
// client moves its own player and throws its own spear at once. On each snapshot it
// rolls back to what the server said and replays the commands that the server has
// not yet run, and blends away any difference.
//
// That leaves each screen with its own player in the present and everyone else in
// the past. The server makes up for it: it counts a move from when it was pressed,
// and tests a spear against where the thrower's screen showed the targets. So the
// thrower is right, and the victim pays: it can be hit after it got away.
package rollback

import (
	"time"

	"github.com/synclab-dev/synclab/authority"
	"github.com/synclab-dev/synclab/netcode"
)

const (
	backdate, lead = "backdate", "lead"

	catchUp, full, advance, none = "catch-up", "full", "advance", "none"

	limitedRewinds, limitedStamps, rollbackDepth = "limited_rewinds", "limited_stamps", "rollback_depth"

	// maxLead is the furthest that a client runs ahead of the server.
	maxLead = time.Second
)

var (
	maxRewind = netcode.Setting{
		Name: "max_rewind", Help: "furthest that the server backdates a move or rewinds a target",
		Default: netcode.Value{Time: 250 * time.Millisecond}, Max: netcode.Value{Time: netcode.MaxRewind},
		Search: []string{"0", "100ms", "150ms", "250ms", "500ms", "1s"},
	}
	moves = netcode.Setting{
		Name: "moves", Help: "the server backdates a move, or the client leads so that it arrives in time",
		Kind: netcode.ChoiceSetting, Choices: []string{backdate, lead}, Default: netcode.Value{Choice: backdate},
		Search: []string{backdate, lead},
	}
	spearPolicy = netcode.Setting{
		Name: "spear", Help: "how the server makes up for a throw's delay",
		Kind: netcode.ChoiceSetting, Choices: []string{catchUp, full, advance, none}, Default: netcode.Value{Choice: catchUp},
		Search: []string{catchUp, full, advance, none},
	}
)

// Model returns the model.
func Model() netcode.Model {
	return netcode.Model{
		Name: "rollback", Summary: "clients predict, and the server rewinds to what they saw",
		Settings: authority.Settings(maxRewind, moves, spearPolicy),
		Counters: authority.Counters(limitedRewinds, limitedStamps, rollbackDepth),
		NewHub:   newServer, NewClient: newClient,
	}
}
