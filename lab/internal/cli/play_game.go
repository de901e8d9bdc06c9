//go:build !js

package cli

import (
	"slices"
	"time"

	"github.com/synclab-dev/synclab/clients"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

const userSeat game.Seat = 0

// localGame is the [clients.Game] whose nodes are all simulated. Its methods are for the window's goroutine.
type localGame struct {
	plan    *plan
	command string
	board   *sliderBoard
	sliders []clients.Slider
	// scenario has the sliders' values, and the user in its seat.
	scenario *scenario.Scenario
	round    *round
	// tapes holds the last match under each model that has been played.
	tapes []*recording.Tape
}

func newLocalGame(p *plan, command string) *localGame {
	g := &localGame{plan: p, command: command, scenario: withUser(p.scenario, p.seed)}
	g.board = newSliderBoard(g.scenario, catalog().Models)
	g.sliders = slices.Clone(g.board.sliders)
	return g
}

// withUser takes the first player's bot and script away, which also keeps it in its seat.
func withUser(s *scenario.Scenario, seed uint64) *scenario.Scenario {
	changed := *s
	changed.Players, changed.Peek = slices.Clone(s.Players), nil
	changed.Players[userSeat].Bot, changed.Players[userSeat].Script = nil, nil
	return changed.Seated(seed)
}

func (g *localGame) Feed() *recording.Feed { return g.round.feed }

func (g *localGame) Press(command game.Command) {
	g.round.do(func(c *match.Controls) { c.Press(userSeat, command) })
}

// slide changes a link or a path in the middle of the match. A model reads its settings only
// as it starts, so a new one restarts the match, if that model has it.
func (g *localGame) slide(moved clients.Slider) error {
	sliders := slices.Clone(g.sliders)
	same := func(s clients.Slider) bool {
		return s.Seat == moved.Seat && s.Peer == moved.Peer && s.Name == moved.Name
	}
	sliders[slices.IndexFunc(sliders, same)] = moved
	changed, _, err := g.board.apply(g.plan.scenario, sliders)
	if err != nil {
		return err
	}
	s, r := withUser(changed, g.plan.seed), g.round
	g.sliders, g.scenario = sliders, s
	if moved.Seat != game.Nobody {
		r.do(func(c *match.Controls) {
			c.Relink(s, moved.Seat)
			r.feed.Relinked(s, moved.Seat)
			if moved.Direct {
				c.Relink(s, moved.Peer)
				r.feed.Relinked(s, moved.Peer)
			}
		})
	} else if slices.ContainsFunc(r.model.Settings, func(s game.Setting) bool { return s.Name == rewindCap }) {
		g.restart(r.model.Name)
	}
	return nil
}

func (g *localGame) restart(model string) {
	g.end()
	all := catalog().Models
	g.round = startRound(g.scenario, all[slices.IndexFunc(all, func(m netcode.Model) bool { return m.Name == model })], g.plan.seed)
}

// end stops the match under way, and returns the tapes.
func (g *localGame) end() []*recording.Tape {
	if g.round == nil {
		return g.tapes
	}
	tape := g.round.stop()
	tape.Command, g.round = g.command, nil
	// A match that was left at once must neither cost the one before it nor take a row beside others.
	stray := func(t *recording.Tape) bool { return t.Length < time.Second }
	if g.tapes = slices.DeleteFunc(g.tapes, stray); len(g.tapes) == 0 || !stray(tape) {
		g.tapes = append(slices.DeleteFunc(g.tapes, func(t *recording.Tape) bool { return t.Model == tape.Model }), tape)
	}
	return g.tapes
}
