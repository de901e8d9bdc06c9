// Package fighter is a small fighting game: two players on a line walk, block, and attack
// with moves that have startup, active and recovery frames. It is the home ground of peer
// rollback.
//
// It leaves encoding, interpolation and prediction to package game, as a user's game would.
package fighter

import (
	_ "embed"

	"github.com/synclab-dev/synclab/game"
)

// The actions. A Stick command's choice is Neutral, Left or Right.
const (
	Jab game.Action = iota
	Heavy
	Throw
	Stick
)

// The choices of Stick. Each is held until the next.
const (
	Neutral = iota
	Left
	Right
)

var (
	//go:embed scenarios/fight.yaml
	fightScenario string
	//go:embed scenarios/heavy.yaml
	heavyScenario string
)

// Game returns the game.
func Game() *game.Game {
	return &game.Game{
		Name: "fighter", Summary: "two players on a line walk, block, jab, swing and throw",
		Actions: []game.ActionSpec{
			Jab:   {Name: "jab", Help: "strike too quickly to be seen coming", Attack: true, Words: game.Words{Does: "jabs", Did: "jabbed"}},
			Heavy: {Name: "heavy", Help: "strike slowly, far and hard", Attack: true, Words: game.Words{Does: "swings a heavy", Did: "swung a heavy"}},
			Throw: {Name: "throw", Help: "grab from close by, through a block", Attack: true, Words: game.Words{Does: "tries a throw", Did: "tried a throw"}},
			Stick: {Name: "stick", Help: "walk; holding back blocks", Choices: []string{"neutral", "left", "right"}, Words: game.Words{Does: "holds"}},
		},
		New:   func(setup *game.Setup) game.Simulation { return &simulation{readRules(setup)} },
		Rules: ruleSettings(),
		Physics: func(values game.Values) game.Physics {
			return game.Physics{Speed: values.Get(speed).Speed, Radius: halfWidth}
		},
		Size: game.Point{X: stageWidth, Y: stageHeight}, MaxPlayers: 2, Paint: paint,
		Bots:      []game.BotKind{sparrerKind()},
		Scenarios: []game.Scenario{{Name: "fight", YAML: fightScenario}, {Name: "heavy", YAML: heavyScenario}},
		Figures:   []string{unseenStartupFrames, heavyBlockRate}, NewMeter: newMeter,
		Corruptible: []string{"hp", "x"},
	}
}
