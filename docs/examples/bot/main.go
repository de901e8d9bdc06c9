// This program is synclab with a bot of its own for the spear game: a turret, which
// stands still and throws at where its screen says that a target is heading.
package main

import (
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/game/bot"
	"github.com/synclab-dev/synclab/game/spear"
	"github.com/synclab-dev/synclab/lab"
)

func main() {
	kind := game.BotKind{Name: "turret", Summary: "stands still and leads its target", Traits: []game.Setting{lead, spread}, New: newTurret}
	lab.Main(lab.WithBot("spear", kind), lab.WithScenario("example", example))
}

const example = `
lesson: A turret on a slow link aims at an old picture, and only some models forgive it.
duration: 60s
swap_seats: false
rules: {speed: 300, radius: 30, respawn: 1s, spear_speed: 1400, spear_range: 900, cooldown: 800ms}
players:
  - {link: {ping: 200ms}, bot: {kind: turret}}
  - {link: {ping: 20ms}, bot: {dodge: false}}
expect:
  all: {P1.throws: ">20"}
`

// A scenario may change these, as in --vary P1.bot.lead=0:800:100.
var (
	lead   = game.NewTime("lead", "how far ahead of its target it aims", 350*time.Millisecond, 0, 2*time.Second)
	spread = game.NewCount("spread", "deviation of its aim, in degrees", 2, 0, 45)
)

type turret struct {
	game.BotConfig
	// Dice give the same rolls for the same seed on every machine.
	dice     bot.Dice
	cooldown time.Duration
	readyAt  time.Duration
}

func newTurret(config game.BotConfig) game.Bot {
	return &turret{BotConfig: config, dice: bot.NewDice(config.Setup.Seed, config.Seat), cooldown: config.Setup.Physics().Cooldown}
}

// Frame is given the screen, and nothing else of the match.
func (t *turret) Frame(now time.Duration, view *game.View, presses []game.Command) []game.Command {
	me := &view.Bodies[t.Seat]
	if now < t.readyAt || !me.Alive() {
		return presses
	}
	for seat := range game.Seat(len(t.Setup.Players)) {
		if target := &view.Bodies[seat]; seat != t.Seat && target.Alive() {
			ahead := target.Pos.Add(target.Velocity.Scale(t.Traits.Get(lead).Time.Milliseconds(), 1000))
			slip := t.dice.Slip(game.Angle(t.Traits.Get(spread).Count) * game.Degree)
			t.readyAt = now + t.cooldown + t.dice.UpTo(200*time.Millisecond)
			return append(presses, game.Command{Action: spear.Throw, Target: me.Pos.Add(bot.Rotate(ahead.Sub(me.Pos), slip))})
		}
	}
	return presses
}
