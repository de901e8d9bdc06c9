// Package rollback is client prediction with server rewind, as most shooters have it.
//
// The server owns the world, as in package authority, but nobody waits for it. A
// client moves its own player and shows its own attack at once. On each snapshot it
// rolls back to what the server said and replays the commands that the server has
// not yet run, and blends away any difference.
//
// That leaves each screen with its own player in the present and everyone else in
// the past. The server makes up for it: it counts a move from when it was pressed,
// and tests an attack against where the attacker's screen showed the targets. So the
// attacker is right, and the victim pays: it can be hit after it got away.
package rollback

import (
	"time"

	"github.com/synclab-dev/synclab/game"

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
	maxRewind = game.Setting{
		Name: "max_rewind", Help: "furthest that the server backdates a move or rewinds a target",
		Default: game.Value{Time: 250 * time.Millisecond}, Max: game.Value{Time: netcode.MaxRewind},
		Search: []string{"0", "100ms", "150ms", "250ms", "500ms", "1s"},
	}
	moves = game.Setting{
		Name: "moves", Help: "the server backdates a move, or the client leads so that it arrives in time",
		Kind: game.ChoiceSetting, Choices: []string{backdate, lead}, Default: game.Value{Choice: backdate},
		Search: []string{backdate, lead},
	}
	projectilePolicy = game.Setting{
		Name: "spear", Help: "how the server makes up for a projectile's delay",
		Kind: game.ChoiceSetting, Choices: []string{catchUp, full, advance, none}, Default: game.Value{Choice: catchUp},
		Search: []string{catchUp, full, advance, none},
	}
)

// Model returns the model.
func Model() netcode.Model {
	return netcode.Model{
		Name: "rollback", Summary: "clients predict, and the server rewinds to what they saw",
		Settings: authority.Settings(maxRewind, moves, projectilePolicy),
		Counters: authority.Counters(limitedRewinds, limitedStamps, rollbackDepth),
		NewHub:   newServer, NewClient: newClient, LeftOut: leftOut,
	}
}

// leads reports whether clients run ahead. They must if the game cannot backdate a move.
func leads(config netcode.Config, rewinds bool) bool {
	return !rewinds || config.Settings.Get(moves).Choice == lead
}

func leftOut(config netcode.Config) string {
	if game.NewSimulator(config.Setup).Rewinds() {
		return ""
	}
	return "the game has no lag compensation, so clients lead and hits are judged in the present, whatever max_rewind and moves say"
}
