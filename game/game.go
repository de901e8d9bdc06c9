// Package game is the contract between a game and everything else: sync models, bots,
// metrics and windows. It also has the integer geometry and time that they share.
//
// A game is a [Game] that makes a [Simulation], which steps and draws a [State]. That is
// all that it needs to run under every model. The optional interfaces [Rewinder],
// [Predictable], [Interpolator], [Codec], [Validator], [Tracker], [Replicator] and [Corrupter] refine it.
//
// Tick n covers the time from tick n-1 to tick n, and its commands act at the start of
// that span. Held input, such as a stick, lives in the state and travels as a command
// only when it changes, so that "nothing new" is the right guess for a late peer.
package game

import (
	"slices"
	"time"
)

// Game describes a game. Only Name, Actions and New are required.
type Game struct {
	// Name is what a scenario gives as `game:`.
	Name string
	// Summary is the idea in a few words.
	Summary string
	// Actions are what players can press. An [Action] is an index into them.
	Actions []ActionSpec
	// New returns the simulation of one node of a match.
	New func(*Setup) Simulation

	// Rules are the keys under `rules:`. Their values are in [Setup.Rules].
	Rules []Setting
	// Physics says how bodies move and touch under those rules.
	Physics func(rules Values) Physics
	// Size is that of the field, which is otherwise 1000 units square.
	Size Point
	// MaxPlayers, unless it is 0, is a limit below [MaxPlayers].
	MaxPlayers int
	// Maps and Monsters are set if a scenario may have those.
	Maps, Monsters bool
	// Defers is set if Step honours [Step.Defer] and [Step.Strikes], so that a client or a victim can judge hits.
	Defers bool
	// Netcode holds the game's own defaults for the models' settings.
	Netcode Values
	// Props name the bodies that are neither players nor monsters, such as a ball. They take the last seats.
	Props []string

	// Paint turns a view into shapes. Without it the field is seen from above, with a disc
	// for each body and an arrow for each attack. See [Picture] for the shapes.
	Paint func(setup *Setup, view *View, picture *Picture)

	// Bots can play it. The first is that of `bot: {}`.
	Bots []BotKind
	// Scenarios are built in, in a good order to meet them.
	Scenarios []Scenario
	// Figures name what NewMeter's meters report for each player.
	Figures  []string
	NewMeter func(*Setup) Meter
	// Corruptible names the fields that a [Corrupter] can spoil.
	Corruptible []string
}

// Scenario is a scenario file that is built in.
type Scenario struct {
	Name string
	YAML string
}

// Physics is what metrics and models may know of a game's rules. Any of it may be 0.
type Physics struct {
	// Speed is the most at which a body moves, so that a faster step on a screen is a
	// correction. With 0, a step is held to the velocities that were drawn.
	Speed Speed
	// Radius is that of a body.
	Radius Length
	// Reach is the distance between centres at which a projectile touches a body. With
	// 0, attacks are no projectiles, and a screen shows a hit only by [DrawnAttack.Victim].
	Reach Length
	// Cooldown is the least time that the game allows between a player's attacks. Models then give a [Grant.Grace].
	Cooldown time.Duration
}

// Simulation runs the rules for one node. It may keep working memory, but whatever
// affects a later tick belongs in the State.
type Simulation interface {
	// NewState returns the state before anything has happened.
	NewState() State
	// Step runs one tick. The same state and inputs must give the same result on every
	// node, so it may not range over a map, or read a clock or a global random source.
	Step(state State, step *Step)
	// Draw puts a state on a screen. The view comes with each body alive at its start.
	Draw(state State, view *View)
}

// State is the whole state of a game after a tick.
//
// It is a pointer to a struct of numbers, booleans and strings, and of arrays, slices and
// structs of those, exported or not. Its fields are then encoded, hashed and compared
// for it. With a [Codec] it may be anything.
type State interface {
	// CopyFrom makes the state equal to another of its type, sharing no memory with it.
	// It must work on the zero value.
	CopyFrom(other State)
}

// Rewinder is a simulation with lag compensation: it honours the times in a [Grant].
// Without it, a server runs commands as they come and judges hits in the present.
type Rewinder interface {
	// UsePast hands it the node's history, before the first tick.
	UsePast(Past)
}

// Past is a node's record of earlier ticks.
type Past interface {
	// Around returns the worlds on either side of a time. Beyond either end of the record, both are the nearest.
	Around(t Time) (older, newer *World)
}

// Interpolator is a simulation that draws between two states for itself. Without it,
// bodies move in a straight line from one to the other, and stop at the newest.
type Interpolator interface {
	// Interpolate fills an empty view. The time may lie past both worlds.
	Interpolate(older, newer *World, t Time, view *View)
}

// Codec is a simulation that encodes and compares worlds for itself, to be smaller or
// quicker. Its State must then have a method Hash() Hash that covers the whole world.
type Codec interface {
	// AppendDelta writes a world as its difference from a baseline, whose State is nil for the whole world.
	AppendDelta(packet []byte, baseline, world *World) []byte
	// ReadDelta fills a world whose Tick is set. It reports whether the bytes made one that the game could have.
	ReadDelta(delta []byte, baseline, into *World) bool
	// Difference finds the first field in which two worlds differ.
	Difference(a, b *World) Difference
}

// Validator is a simulation that checks a state which came over the network, so that a
// damaged one is dropped before it can make Step or Draw panic.
type Validator interface {
	Valid(State) bool
}

// Tracker is a simulation that can tell, more cheaply than by drawing a world, whether that
// would show an attack that has not yet landed. It changes no result.
type Tracker interface {
	UnderWay(*World, AttackID) bool
}

// Corrupter is a simulation that can stage a determinism bug.
type Corrupter interface {
	// Corrupt nudges one of [Game.Corruptible].
	Corrupt(state State, seat Seat, field string)
}

// Meter measures a game's own figures. Like every metric, it sees only screens and
// confirmed events, which are lent for the call. Times are true time.
type Meter interface {
	Drew(at time.Duration, screen Seat, view *View)
	Confirmed(at time.Duration, events []Event)
	// Report gives each of [Game.Figures] that the match gave a value.
	Report(report func(seat Seat, figure string, value float64))
}

// Bot returns the kind of bot with that name, or nil.
func (g *Game) Bot(name string) *BotKind {
	if i := slices.IndexFunc(g.Bots, func(b BotKind) bool { return b.Name == name }); i >= 0 {
		return &g.Bots[i]
	}
	return nil
}

// Timed is a simulation that lists its timers, for a window to draw.
type Timed interface {
	// AppendTimers adds those that are running in a state.
	AppendTimers(timers []Timer, state State) []Timer
}

// Timer is one that is running. A body has at most one of each name.
type Timer struct {
	Name string
	Seat Seat
	// Due is when it next fires.
	Due Time
}
