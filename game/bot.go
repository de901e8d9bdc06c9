package game

import "time"

// BotKind describes a way to play a game in place of a person.
type BotKind struct {
	// Name is what a scenario gives as `bot: {kind: NAME}`.
	Name    string
	Summary string
	// Traits are the other keys under `bot:`.
	Traits []Setting
	// Check, unless it is nil, refuses traits that don't go together, or with a script.
	Check func(traits Values, scripted bool) error
	New   func(BotConfig) Bot
}

// BotConfig is what a bot knows beforehand. It never learns which model draws its screen.
type BotConfig struct {
	Setup     *Setup
	Seat      Seat
	Traits    Values
	FrameRate Rate
}

// Bot sits at one screen. A seed must give the same presses on every machine, so its
// chance comes from [Setup.Seed]; package bot has dice for that.
type Bot interface {
	// Frame shows the bot a frame that is ready, which is lent, and appends what it presses, without a Seq.
	// It is called during the warm-up too, when now is negative and presses are ignored.
	Frame(now time.Duration, view *View, presses []Command) []Command
}

// ScriptFollower is a bot that is told of the presses that a script makes for its player.
type ScriptFollower interface {
	Scripted(now time.Duration, command Command)
}
