// Package scenario reads scenario files, applies overrides to them, and finds the
// built-in ones.
package scenario

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netsim"
)

// Scenario is a checked scenario with every default filled in. Times count from
// the end of the warm-up.
type Scenario struct {
	Name string
	Game *game.Game
	// Lesson says in one line what the scenario shows.
	Lesson string
	// Chart is the one of [Charts] that shows it, or is empty.
	Chart string
	// Models names the models that it applies to. Empty means all.
	Models    []string
	Duration  time.Duration
	TickRate  game.Rate
	FrameRate game.Rate
	// Pipeline, unless it is nil, is that of every client.
	Pipeline *Pipeline
	// Preset names the one that it was made with, or is empty.
	Preset  string
	Rules   game.Values
	Netcode game.Values
	// TickCost is how long the server works on each tick.
	TickCost time.Duration
	Server   Server
	Arena    *game.Arena
	Players  []Player
	// Paths are direct links between players, which only peer models use.
	Paths    []Path
	Monsters []game.Monster
	// SwapSeats lets the bots take turns in each other's seats. See [Scenario.Seated].
	SwapSeats bool
	// Peek asks for the peeker's advantage between two bots, unless it is nil.
	Peek *Peek
	// Faults are in order of time.
	Faults []Fault
	Expect []Expectation

	// settings say how to write the values of Netcode.
	settings []game.Setting
	// counted remembers the entries that had a count, and tiling a map that grows, so that both can be set again.
	counted counted
	tiling  tiling
	// namesGame is set unless the game is the catalog's first.
	namesGame bool
}

// Player is one seat of a scenario.
type Player struct {
	Name  string
	Start game.Point
	Link  Link
	Clock Clock
	// Script is in order of time. A player with no script and no bot stands still.
	Script []Press
	Bot    *Bot
	// Joins is 0 for a player who is there from the start, and Leaves for one who stays.
	Joins, Leaves time.Duration
	Cheat         Cheat
	// LocalLatency is from hand to client and from client to eye, half each.
	LocalLatency time.Duration
	// FrameRate, unless it is 0, and Netcode replace the scenario's.
	FrameRate game.Rate
	Netcode   game.Values
}

// Clock is how a player's clock differs from true time.
type Clock struct {
	Offset time.Duration
	// Drift is the share by which it runs fast, or slow if negative.
	Drift netsim.Share
}

// Press is one line of a script.
type Press struct {
	At     time.Duration
	Action game.Action
	Choice int
	// Aim is the body to target, where the player's own screen shows it. With
	// game.Nobody the target is Target.
	Aim    game.Seat
	Target game.Point
}

// Bot is a reacting player.
type Bot struct {
	Kind   *game.BotKind
	Traits game.Values
}

// Cheat is how a player's client misbehaves.
type Cheat struct {
	// HoldCommands keeps packets with commands back, and releases them together at this interval.
	HoldCommands time.Duration
	// ForgeTime is added to the times that its commands claim.
	ForgeTime time.Duration
	// ClaimHits reports a hit for every attack, where the client is the judge.
	ClaimHits bool
}

// Fault is one thing that goes wrong. Exactly one of the fields after Node is set.
type Fault struct {
	At time.Duration
	// For is how long it lasts. A link change without it stays.
	For time.Duration
	// Over is how long a link change takes.
	Over time.Duration
	// Node is a player's seat or netcode.Hub, where an outage or a hold hits every link.
	Node game.Seat

	// Outage loses the packets sent while it lasts. Hold sends them when it ends.
	Outage, Hold Direction
	Link         *LinkChange
	Freeze       bool
	// Corrupt is one of the game's Corruptible fields.
	Corrupt string
}

// Direction is a set of a link's two directions.
type Direction uint8

// Up is towards the hub.
const (
	Up Direction = 1 << iota
	Down
	Both = Up | Down
)

// LinkChange holds the values that a fault replaces. The others stay.
type LinkChange struct {
	Ping, Jitter *time.Duration
	Loss         *netsim.Share
}

// Expectation is one line under `expect:`.
type Expectation struct {
	// Model is a model's name, or empty for all of them.
	Model string
	// Seat is the player whose figure it is, or netcode.Hub for a figure of the run.
	Seat game.Seat
	// Figure is a name such as "hits_taken", "response_ms.p99" or "desync.tick".
	Figure string
	// The figure must lie from Min to Max, ends included. An open end is infinite.
	Min, Max float64
	// Path and Want are the key and value as the author wrote them, and Place is the file and line.
	Path, Want, Place string
}

// AppliesTo reports whether the scenario is meant for a model.
func (s *Scenario) AppliesTo(model string) bool {
	return len(s.Models) == 0 || slices.Contains(s.Models, model)
}

// Ticks returns the number of ticks in a match.
func (s *Scenario) Ticks() game.Tick { return s.TickRate.Ticks(s.Duration) }

// FrameRateOf returns that of a player's screen.
func (s *Scenario) FrameRateOf(seat game.Seat) game.Rate {
	return cmp.Or(s.Players[seat].FrameRate, s.FrameRate)
}

// NetcodeOf returns the settings of a player's client.
func (s *Scenario) NetcodeOf(seat game.Seat) game.Values {
	if s.Players[seat].Netcode == nil {
		return s.Netcode
	}
	merged := game.Values{}
	maps.Copy(merged, s.Netcode)
	maps.Copy(merged, s.Players[seat].Netcode)
	return merged
}

// Setup returns what the game needs to know, with seed for the world's generator.
func (s *Scenario) Setup(seed uint64) game.Setup {
	setup := game.Setup{Game: s.Game, Rules: s.Rules, Rate: s.TickRate, Arena: s.Arena, Monsters: s.Monsters, Seed: seed}
	for _, player := range s.Players {
		setup.Players = append(setup.Players, game.Entrant{Name: player.Name, Start: player.Start, Late: player.Joins > 0})
	}
	return setup
}
