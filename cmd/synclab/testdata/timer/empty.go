//go:build !release

package main

import (
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/netcode"
)

// emptyGame counts its ticks and holds each player's button, so that a match costs only its netcode.
var emptyGame = &game.Game{
	Name: "empty", Actions: []game.ActionSpec{{Name: "button", Choices: []string{"up", "down"}}},
	New: func(*game.Setup) game.Simulation { return emptySimulation{} },
}

type emptyState struct {
	tick    game.Tick
	buttons [2]int
}

func (s *emptyState) CopyFrom(other game.State) { *s = *other.(*emptyState) }

func (s *emptyState) Hash() game.Hash {
	return game.Hash(s.tick).Fold(uint64(s.buttons[0])).Fold(uint64(s.buttons[1]))
}

type emptySimulation struct{}

func (emptySimulation) NewState() game.State        { return new(emptyState) }
func (emptySimulation) Draw(game.State, *game.View) {}

func (emptySimulation) Interpolate(_, _ *game.World, _ game.Time, view *game.View) {
	view.Bodies = append(view.Bodies, make([]game.DrawnBody, 2)...)
}

func (emptySimulation) Step(state game.State, step *game.Step) {
	s := state.(*emptyState)
	s.tick = step.Tick
	for i := range step.Inputs {
		s.buttons[step.Inputs[i].Seat] = step.Inputs[i].Choice
	}
}

// nobody observes nothing.
type nobody struct{}

func (nobody) Count(_, _ game.Seat, _ int)                    {}
func (nobody) Pressed(match.Press)                            {}
func (nobody) Sent(match.Packet)                              {}
func (nobody) Drew(time.Duration, game.Seat, *game.View)      {}
func (nobody) Confirmed(time.Duration, netcode.ConfirmedTick) {}
