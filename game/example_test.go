package game_test

import (
	"fmt"
	"time"

	"github.com/synclab-dev/synclab/game"
)

// tug is a whole game: each pull drags the rope a unit towards its player.
type tug struct{}

type rope struct{ Knot game.Point }

func (r *rope) CopyFrom(other game.State) { *r = *other.(*rope) }

func (tug) NewState() game.State { return &rope{game.At(500, 500)} }

func (tug) Step(state game.State, step *game.Step) {
	for _, in := range step.Inputs {
		if in.Action == 0 {
			state.(*rope).Knot.X += game.Length(2*in.Seat-1) * game.Unit
		}
	}
}

func (tug) Draw(state game.State, view *game.View) { view.Bodies[2].Pos = state.(*rope).Knot }

// A model runs a game through a [game.Simulator], which also sends and compares its worlds.
func Example() {
	g := &game.Game{Name: "tug", Actions: []game.ActionSpec{{Name: "pull"}}, Props: []string{"knot"}, New: func(*game.Setup) game.Simulation { return tug{} }}
	simulator := game.NewSimulator(game.Setup{Game: g, Rate: 60, Arena: g.Field(), Players: []game.Entrant{{Name: "P1"}, {Name: "P2"}}})

	pulled, idle := simulator.NewWorld(0), simulator.NewWorld(0)
	simulator.Step(pulled, []game.Input{{Seat: 1}})
	simulator.Step(idle, nil)
	fmt.Println(g.Check(), simulator.Difference(idle, pulled))
	// Output: <nil> Knot.X (500000 against 501000)
}

func ExampleRate() {
	const rate game.Rate = 60
	fmt.Println(rate.Span(3), rate.Ticks(40*time.Millisecond))
	// Output: 50ms 3
}
