// Package spear is the game that synclab starts with: players click to walk, and throw
// slow spears. It is the home ground of server authority.
//
// Positions are functions of time, so a walk takes as long at every tick rate and a server
// can count it from any moment. It implements every optional interface of package game.
package spear

import (
	"embed"
	"time"

	"github.com/synclab-dev/synclab/game"
)

// The actions. Move and Throw are aimed.
const (
	Move game.Action = iota
	Stop
	Throw
)

// Game returns the game.
func Game() *game.Game {
	return &game.Game{
		Name: "spear", Summary: "click to walk, and throw slow spears",
		Actions: []game.ActionSpec{
			Move:  {Name: "move", Help: "walk there", Aimed: true, Words: game.Words{Does: "sets off for"}},
			Stop:  {Name: "stop", Help: "stop", Key: 'S', Words: game.Words{Does: "stops"}},
			Throw: {Name: "throw", Help: "throw a spear that way", Aimed: true, Attack: true, Words: game.Words{Does: "throws at", Did: "threw", Object: "spear"}},
		},
		New: func(setup *game.Setup) game.Simulation { return newSimulation(setup) },
		Rules: []game.Setting{
			hp, speed, radius, damage, respawn, spearSpeed, spearRadius, spearRange, cooldown, poison, poisonDamage, poisonEvery, poisonFor, poisonCancels,
		},
		Physics: func(values game.Values) game.Physics {
			r := readRules(values)
			return game.Physics{Speed: r.Speed, Radius: r.Radius, Reach: r.Reach(), Cooldown: r.Cooldown}
		},
		Maps: true, Defers: true, Monsters: true, Bots: []game.BotKind{duellistKind()}, Scenarios: scenarios(),
		Corruptible: []string{"hp", "x", "y", "random"},
	}
}

//go:embed scenarios/*.yaml
var scenarioFiles embed.FS

func scenarios() (all []game.Scenario) {
	for _, name := range []string{
		"spear", "duel", "cover", "peek", "brawl", "late-command", "lost-command", "clock", "overload",
		"slow-peer", "maze", "late-join", "poison", "cheat", "desync",
		"tick-budget", "per-tick-speed", "spiral", "timers", "fast-clock", "free-clock", "behind-wall", "army",
	} {
		text, _ := scenarioFiles.ReadFile("scenarios/" + name + ".yaml") // An empty one fails the golden test.
		all = append(all, game.Scenario{Name: name, YAML: string(text)})
	}
	return all
}

const (
	unit, maxHP, maxRadius = game.Unit, 10_000, 10_000 * game.Unit
	ms                     = time.Millisecond
)

var (
	hp          = game.NewCount("hp", "health", 10, 1, maxHP).Trying("1", "3", "10")
	speed       = game.NewSpeed("speed", "walking speed", 100*unit, unit, game.MaxLength).Trying("150", "300", "900")
	radius      = game.NewLength("radius", "of a body", 50*unit, unit, maxRadius).Trying("10", "30", "50")
	damage      = game.NewCount("damage", "of a hit", 1, 0, maxHP)
	respawn     = game.NewTime("respawn", "wait after a death", 5*time.Second, 0, time.Hour).Trying("0", "500", "1500")
	spearSpeed  = game.NewSpeed("spear_speed", "of a spear", 300*unit, unit, game.MaxLength).Trying("300", "1400", "20000")
	spearRadius = game.NewLength("spear_radius", "of a spear", 5*unit, 0, maxRadius)
	spearRange  = game.NewLength("spear_range", "how far a spear flies", 300*unit, unit, game.MaxLength).Trying("300", "900")
	cooldown    = game.NewTime("cooldown", "least time between throws", 0, 0, time.Hour).Trying("0", "100", "300", "800")

	poison = game.Setting{Name: "poison", Help: "damage that follows a hit", Kind: game.OptionalGroup}.
		Trying("none", "none", "{damage: 1, every: 300, for: 1s}")
	poisonDamage  = game.NewCount("poison.damage", "of each bite", 1, 0, maxHP)
	poisonEvery   = game.NewTime("poison.every", "time between bites", time.Second, 10*ms, time.Hour)
	poisonFor     = game.NewTime("poison.for", "how long it lasts", 10*time.Second, 10*ms, time.Hour)
	poisonCancels = game.NewSwitch("poison.cancel_on_death", "false leaves its timers running into the next life", true)
)

// rules are stated per second, so they mean the same at every tick rate.
type rules struct {
	HP          int
	Speed       game.Speed
	Radius      game.Length
	Damage      int
	Respawn     time.Duration
	SpearSpeed  game.Speed
	SpearRadius game.Length
	SpearRange  game.Length
	Cooldown    time.Duration
	Poison      poisonRules
}

// poisonRules follow a hit with Damage at each interval. The zero value is no poison.
type poisonRules struct {
	Damage     int
	Every, For time.Duration
	// Outlives is set if a death does not end it.
	Outlives bool
}

func readRules(v game.Values) rules {
	r := rules{
		HP: v.Get(hp).Count, Speed: v.Get(speed).Speed, Radius: v.Get(radius).Length, Damage: v.Get(damage).Count,
		Respawn: v.Get(respawn).Time, SpearSpeed: v.Get(spearSpeed).Speed, SpearRadius: v.Get(spearRadius).Length,
		SpearRange: v.Get(spearRange).Length, Cooldown: v.Get(cooldown).Time,
	}
	if v.Get(poison).On {
		r.Poison = poisonRules{v.Get(poisonDamage).Count, v.Get(poisonEvery).Time, v.Get(poisonFor).Time, !v.Get(poisonCancels).On}
	}
	return r
}

// Reach is the distance between centres at which a spear touches a body.
func (r *rules) Reach() game.Length { return r.Radius + r.SpearRadius }
