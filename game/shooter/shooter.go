// Package shooter is a top-down game with walls, a held stick and a hitscan weapon. It is
// the home ground of client prediction with server rewind.
//
// One function moves a body for the server and for prediction, and one places a body
// between two snapshots for a screen and for a rewind. That is why the two agree exactly.
package shooter

import (
	"embed"
	"time"

	"github.com/synclab-dev/synclab/game"
)

// The actions. Move is the stick, and Aim and Fire are aimed.
const (
	Move game.Action = iota
	Aim
	Fire
)

// Game returns the game.
func Game() *game.Game {
	return &game.Game{
		Name: "shooter", Summary: "strafe round walls, and fire a hitscan weapon",
		Actions: []game.ActionSpec{
			Move: {
				Name: "move", Help: "hold the stick", Words: game.Words{Does: "moves"},
				Choices: []string{"rest", "left", "right", "up", "down", "up-left", "up-right", "down-left", "down-right"},
			},
			Aim:  {Name: "aim", Help: "turn to face there", Aimed: true, Words: game.Words{Does: "aims at"}},
			Fire: {Name: "fire", Help: "fire that way", Aimed: true, Attack: true, Words: game.Words{Does: "fires at", Did: "fired", Object: "shot"}},
		},
		New:   func(setup *game.Setup) game.Simulation { return newSimulation(setup) },
		Rules: []game.Setting{hp, speed, acceleration, friction, radius, damage, cooldown, weaponRange, respawn},
		Physics: func(values game.Values) game.Physics {
			r := readRules(values)
			return game.Physics{Speed: r.Speed, Radius: r.Radius, Cooldown: r.Cooldown}
		},
		Maps: true, Defers: true, Netcode: game.Values{"moves": {Choice: "lead"}},
		Bots:        []game.BotKind{riflemanKind()},
		Scenarios:   []game.Scenario{scenario("firefight"), scenario("corner"), scenario("royale")},
		Corruptible: []string{"hp", "x", "y", "random"},
	}
}

//go:embed scenarios/*.yaml
var scenarioFiles embed.FS

func scenario(name string) game.Scenario {
	text, _ := scenarioFiles.ReadFile("scenarios/" + name + ".yaml") // An empty one fails the golden test.
	return game.Scenario{Name: name, YAML: string(text)}
}

const (
	unit, ms        = game.Unit, time.Millisecond
	maxHP, maxSpeed = 10_000, 10_000 * unit
)

var (
	hp           = game.NewCount("hp", "health", 4, 1, maxHP).Trying("1", "4", "20")
	speed        = game.NewSpeed("speed", "top speed", 250*unit, unit, maxSpeed).Trying("120", "250", "900")
	acceleration = game.NewTime("acceleration", "time from rest to top speed", 100*ms, ms, 10*time.Second).Trying("1", "100", "400")
	friction     = game.NewTime("friction", "time from top speed to rest, with the stick let go", 200*ms, ms, 10*time.Second).Trying("1", "200", "600")
	radius       = game.NewLength("radius", "of a body and its hitbox", 20*unit, unit, 10_000*unit).Trying("5", "20", "60")
	damage       = game.NewCount("damage", "of a hit", 1, 0, maxHP)
	cooldown     = game.NewTime("cooldown", "least time between shots", 150*ms, 20*ms, time.Hour).Trying("20", "150", "800")
	weaponRange  = game.NewLength("range", "how far a shot carries", 2000*unit, unit, game.MaxLength).Trying("300", "2000")
	respawn      = game.NewTime("respawn", "wait after a death", time.Second, 0, time.Hour).Trying("0", "500", "1500")
)

type rules struct {
	HP, Damage             int
	Speed                  game.Speed
	Acceleration, Friction time.Duration
	Radius, Range          game.Length
	Cooldown, Respawn      time.Duration
}

func readRules(v game.Values) rules {
	return rules{
		HP: v.Get(hp).Count, Damage: v.Get(damage).Count, Speed: v.Get(speed).Speed,
		Acceleration: v.Get(acceleration).Time, Friction: v.Get(friction).Time,
		Radius: v.Get(radius).Length, Range: v.Get(weaponRange).Length, Cooldown: v.Get(cooldown).Time, Respawn: v.Get(respawn).Time,
	}
}
