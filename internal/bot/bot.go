// Package bot plays the game in place of a person, from a script or by reacting.
//
// A player knows the rules, the map and its own screen. It never learns which
// model draws that screen, and it computes in integers, so that a seed gives the
// same presses on every machine.
package bot

import (
	"time"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/sim"
	"github.com/synclab-dev/synclab/netcode"
)

// Player sits at one screen. Its commands have no Seq: the driver numbers them.
type Player interface {
	// Frame shows the player a frame and appends what it presses. It is called
	// during the warm-up too, when now is negative and nothing is pressed.
	Frame(now time.Duration, view *netcode.View, presses []sim.Command) []sim.Command
	// Next returns the time of the next scripted press, if there is one.
	Next() (time.Duration, bool)
	// Press takes that press, given the last frame drawn. It returns false for a
	// press aimed at a body that the frame does not show.
	Press(view *netcode.View) (sim.Command, bool)
}

// New returns the player that the scenario puts in a seat.
func New(s *scenario.Scenario, seat sim.Seat, seed uint64) Player {
	if s.Players[seat].Bot != nil {
		return newDuellist(s, seat, seed)
	}
	return &script{left: s.Players[seat].Script}
}

// script presses at stated times. An empty one stands still.
type script struct{ left []scenario.Press }

func (*script) Frame(_ time.Duration, _ *netcode.View, presses []sim.Command) []sim.Command {
	return presses
}

func (s *script) Next() (time.Duration, bool) {
	if len(s.left) == 0 {
		return 0, false
	}
	return s.left[0].At, true
}

func (s *script) Press(view *netcode.View) (sim.Command, bool) {
	if len(s.left) == 0 {
		return sim.Command{}, false
	}
	press := s.left[0]
	s.left = s.left[1:]
	if press.Aim == sim.Nobody {
		return sim.Command{Action: press.Action, Target: press.Target}, true
	}
	if !view.Ready || !view.Bodies[press.Aim].Present {
		return sim.Command{}, false
	}
	return sim.Command{Action: press.Action, Target: view.Bodies[press.Aim].Pos}, true
}
