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
	"strings"
	"time"

	"github.com/synclab-dev/synclab/game"

	"github.com/synclab-dev/synclab/authority"
	"github.com/synclab-dev/synclab/netcode"
)

const (
	backdate, lead = "backdate", "lead"

	catchUp, full, advance, none = "catch-up", "full", "advance", "none"

	withRewind, inPresent, byVictim, byClient = "rewind", "present", "victim-confirmed", "client"

	// limitedRewinds counts the rewinds that `max_rewind` cut short.
	limitedRewinds = "limited_rewinds"
	// limitedStamps counts the commands whose times were further from the server's own measurement than it trusts.
	limitedStamps = "limited_stamps"
	// lateInputs counts the commands that missed their tick under `moves: lead`, and ran in the next.
	lateInputs = "late_inputs"
	// rollbackDepth is the mean number of ticks that reconciliation replayed, from the oldest move that a snapshot lacked.
	rollbackDepth = "rollback_depth"

	// maxLead is the furthest that a client runs ahead of the server.
	maxLead = time.Second
)

var (
	maxRewind = game.Setting{
		Name: "max_rewind", Help: "the cap on lag compensation: furthest that the server backdates a move or rewinds a target",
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
	inputBuffer = game.Setting{
		Name: "input_buffer", Help: "under lead, how early a command is meant to reach the server; auto follows the jitter", AllowAuto: true,
		Default: game.Value{Auto: true}, Max: game.Value{Time: maxLead / 2},
	}
	hits = game.Setting{
		Name: "hits", Help: "who judges a hit: the server with rewind, in the present or with the victim's veto, or the attacker's client",
		Kind: game.ChoiceSetting, Choices: []string{withRewind, inPresent, byVictim, byClient}, Default: game.Value{Choice: withRewind},
	}
	predict   = game.NewSwitch("predict", "client-side prediction: show a player's own presses at once", true)
	reconcile = game.NewSwitch("reconcile", "server reconciliation: replay the presses that a snapshot lacks; false forgets them until they come back", true)
	subtick   = game.NewSwitch("subtick", "a press carries its time within the tick; false makes it wait for the next", true)
)

// Model returns the model.
func Model() netcode.Model {
	return netcode.Model{
		Name: "rollback", Summary: "clients predict, and the server rewinds to what they saw",
		Settings: authority.Settings(maxRewind, moves, projectilePolicy, inputBuffer, hits, predict, reconcile, subtick),
		Counters: authority.Counters(limitedRewinds, limitedStamps, lateInputs, rollbackDepth),
		NewHub:   newServer, NewClient: newClient, LeftOut: leftOut,
	}
}

// leads reports whether clients run ahead. They must if the game cannot backdate a move.
func leads(config netcode.Config, rewinds bool) bool {
	return config.Settings.Get(predict).On && (!rewinds || config.Settings.Get(moves).Choice == lead)
}

// judgeOf returns the value of hits, as far as the game can defer them.
func judgeOf(config netcode.Config) string {
	judge := config.Settings.Get(hits).Choice
	if defers(judge) && !config.Setup.Game.Defers {
		return withRewind
	}
	return judge
}

func defers(judge string) bool { return judge == byVictim || judge == byClient }

// leadFor is how far ahead of the server a client must run for its commands to come in time.
func leadFor(buffer game.Value, ping, jitter, wait time.Duration) time.Duration {
	if buffer.Auto {
		buffer.Time = wait + 2*jitter
	}
	return min(ping/2+buffer.Time, maxLead)
}

func leftOut(config netcode.Config) string {
	return strings.Trim(compensationLeftOut(config)+"; "+authority.LeftOut(config), "; ")
}

func compensationLeftOut(config netcode.Config) string {
	if judgeOf(config) != config.Settings.Get(hits).Choice {
		return "the game cannot defer its hits, so the server alone judges them"
	}
	if game.NewSimulator(config.Setup).Rewinds() {
		return ""
	}
	return "the game has no lag compensation, so clients lead and hits are judged in the present, whatever max_rewind and moves say"
}
