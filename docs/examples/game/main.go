// This program is synclab with a game of its own, in which players race for coins.
package main

import (
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/game/bot"
	"github.com/synclab-dev/synclab/lab"
)

func main() { lab.Main(lab.WithGame(coins())) }

const example = `
game: coins
lesson: Whoever sees a coin first, and moves first, takes it.
duration: 60s
players:
  - {link: {ping: 20ms}, bot: {}}
  - {link: {ping: 200ms}, bot: {}}
expect:
  all: {P1.damage: ">0", P2.damage: ">0"}
`

// The one action is a stick. It is held, so it travels only when it changes.
const steer game.Action = 0

var (
	ways     = []string{"rest", "left", "right", "up", "down", "up-left", "up-right", "down-left", "down-right"}
	headings = []game.Point{{}, {X: -1}, {X: 1}, {Y: -1}, {Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: 1, Y: 1}}

	// A scenario may change this as rules.speed.
	speed = game.NewSpeed("speed", "of a runner", 400*game.Unit, game.Unit, 2000*game.Unit)
)

const (
	side   = 600
	radius = 30 * game.Unit
)

func coins() *game.Game {
	return &game.Game{
		Name: "coins", Summary: "race for the coin",
		Actions: []game.ActionSpec{steer: {Name: "steer", Help: "run that way", Choices: ways}},
		New: func(setup *game.Setup) game.Simulation {
			return &race{Setup: setup, speed: setup.Rules.Get(speed).Speed}
		},
		Rules: []game.Setting{speed},
		Physics: func(rules game.Values) game.Physics {
			return game.Physics{Speed: rules.Get(speed).Speed, Radius: radius}
		},
		Size: game.At(side, side), Props: []string{"coin"},
		Bots:      []game.BotKind{{Name: "chaser", Summary: "runs for the coin that it sees", Traits: bot.ReactionTraits(), New: newChaser}},
		Scenarios: []game.Scenario{{Name: "example", YAML: example}},
	}
}

// state is all that changes. synclab encodes, hashes and compares its fields.
type state struct {
	Runners []runner
	Coin    game.Point
	// Round counts the coins that have been taken.
	Round  int
	Random game.Random
}

type runner struct {
	Pos, Heading game.Point
	Score        int32
}

func (s *state) CopyFrom(other game.State) {
	*s = *other.(*state)
	s.Runners = slices.Clone(s.Runners)
}

func (s *state) dropCoin() {
	s.Coin = game.At(int(s.Random.Below(side)), int(s.Random.Below(side)))
}

// race is the simulation. It holds only what never changes.
type race struct {
	*game.Setup
	speed game.Speed
}

func (r *race) NewState() game.State {
	s := &state{Random: game.Random(r.Seed)}
	for _, player := range r.Players {
		s.Runners = append(s.Runners, runner{Pos: player.Start})
	}
	s.dropCoin()
	return s
}

func (r *race) Step(current game.State, step *game.Step) {
	s := current.(*state)
	for _, in := range step.Inputs {
		// A join or a leave has choice 0, so it lets go of the stick.
		s.Runners[in.Seat].Heading = headings[in.Choice]
	}
	taken := false
	for seat := range game.Seat(len(s.Runners)) {
		me := &s.Runners[seat]
		stride := me.Heading.Scale(int64(game.Unit), 1).Resize(r.speed.Over(step.End.Sub(step.Start)))
		me.Pos = me.Pos.Add(stride).Clamp(r.Arena.Low, r.Arena.High)
		// All who reach it in the same tick score, so that no seat is favoured.
		if step.Players[seat].Present && me.Pos.Sub(s.Coin).Len() <= 2*radius {
			me.Score++
			taken = true
			// Fairness is a share of damage, so a point is damage to the coin.
			step.Hurt(seat, r.coin(), 1)
		}
	}
	if taken {
		s.Round++
		s.dropCoin()
	}
}

// coin is the seat after the players'.
func (r *race) coin() game.Seat { return game.Seat(len(r.Players)) }

func (r *race) Draw(current game.State, view *game.View) {
	s := current.(*state)
	for seat, runner := range s.Runners {
		view.Bodies[seat].Pos, view.Bodies[seat].Score = runner.Pos, runner.Score
	}
	// A new Life says that the coin appeared there, and did not fly there.
	view.Bodies[r.coin()].Pos, view.Bodies[r.coin()].Life = s.Coin, s.Round
}

// chaser knows only its own screen, and notices a new coin one reaction after it is drawn.
type chaser struct {
	seat      game.Seat
	reactions bot.Reactions
	coin      game.Point
	noticesAt time.Duration
	holding   int
}

func newChaser(config game.BotConfig) game.Bot {
	return &chaser{seat: config.Seat, reactions: bot.NewReactions(config.Traits, bot.NewDice(config.Setup.Seed, config.Seat))}
}

func (c *chaser) Frame(now time.Duration, view *game.View, presses []game.Command) []game.Command {
	if coin := view.Bodies[len(view.Bodies)-1].Pos; coin != c.coin {
		c.coin, c.noticesAt = coin, max(now, 0)+c.reactions.Next()
	}
	if now < c.noticesAt {
		return presses
	}
	gap := c.coin.Sub(view.Bodies[c.seat].Pos)
	way := slices.Index(headings, game.Point{X: lean(gap.X), Y: lean(gap.Y)})
	if way == c.holding {
		return presses
	}
	c.holding = way
	return append(presses, game.Command{Action: steer, Choice: way})
}

// lean is which way to push the stick along one axis.
func lean(gap game.Length) game.Length {
	return min(max(gap/radius, -1), 1)
}
