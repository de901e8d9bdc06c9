package scene

import (
	"fmt"
	"time"

	"github.com/synclab-dev/synclab/authority"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/game/spear"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/lockstep"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/rollback"
	"github.com/synclab-dev/synclab/rollback/p2p"
)

const ms = time.Millisecond

// field returns a scenario of 3 s at 10 Hz, with a player standing at each place.
func field(starts ...game.Point) *scenario.Scenario {
	s := &scenario.Scenario{
		Name: "field", Duration: 3 * time.Second, TickRate: 10, FrameRate: 50,
		Game: spear.Game(), Rules: game.Values{}, Arena: game.OpenField(),
	}
	for i, start := range starts {
		s.Players = append(s.Players, scenario.Player{
			Name: fmt.Sprint("P", i+1), Start: start, Link: scenario.Link{Ping: time.Duration(i+1) * 200 * ms},
		})
	}
	return s
}

// orders are the inputs of each tick.
type orders map[game.Tick][]game.Input

func order(seat game.Seat, action game.Action, x, y int) game.Input {
	return game.Input{Seat: seat, Command: game.Command{Seq: 1, Action: action, Target: game.At(x, y)}}
}

// meddling changes a frame before it is taped.
type meddling func(at time.Duration, seat game.Seat, view *game.View)

func stall(viewer game.Seat, from, to time.Duration, blamed ...game.Seat) meddling {
	return func(at time.Duration, seat game.Seat, view *game.View) {
		for _, other := range blamed {
			if seat == viewer && at >= from && at < to {
				view.WaitingFor = view.WaitingFor.With(other)
			}
		}
	}
}

// staged tapes a game with no model: each screen shows the confirmed world half
// its ping late, so a test can work out what belongs in every pane.
func staged(s *scenario.Scenario, script orders, meddlings ...meddling) *recording.Tape {
	recorder, played := recording.NewRecorder(s, "staged"), game.NewSimulator(s.Setup(1))
	world, worlds := played.NewWorld(0), make([]game.World, s.Ticks()+1)
	var next game.Tick
	var view game.View
	for frame := range s.FrameRate.Ticks(s.Duration) + 1 {
		at := s.FrameRate.Span(frame)
		for ; s.TickRate.Span(next) <= at; next++ {
			final := netcode.ConfirmedTick{World: world}
			if next > 0 {
				final.Events = played.Step(world, script[next])
			}
			worlds[next].CopyFrom(world)
			recorder.Confirmed(s.TickRate.Span(next), final)
		}
		for seat, player := range s.Players {
			shown := game.Time(0).Add(max(at-player.Link.Ping/2, 0))
			tick := s.TickRate.TickAt(shown)
			played.Draw(&worlds[max(tick-1, 0)], &worlds[tick], shown, &view)
			view.Time = game.Time(0).Add(at - player.Link.Ping/2) // As if it had been running through a warm-up.
			for _, meddle := range meddlings {
				meddle(at, game.Seat(seat), &view)
			}
			recorder.Drew(at, game.Seat(seat), &view)
		}
	}
	return recorder.Finish(&measure.Result{})
}

// skirmish has P2 hit a standing P1 in tick 3. P1 walks off from tick 11.
func skirmish(meddlings ...meddling) *recording.Tape {
	return staged(field(game.At(0, 0), game.At(0, 140)), orders{
		1: {order(1, spear.Throw, 0, 0)}, 11: {order(0, spear.Move, 150, 0)},
	}, meddlings...)
}

// unplayed is the tape of a match that drew nothing.
func unplayed(failure string) *recording.Tape {
	return recording.NewRecorder(field(game.At(0, 0), game.At(0, 140)), "broken").Finish(&measure.Result{Failure: failure})
}

func replayOf(tapes ...*recording.Tape) *Replay { return newReplay(tapes) }

func paneStateAt(tape *recording.Tape, viewer game.Seat, at time.Duration) paneState {
	return newPaneState(&tape.Header, tape.MomentAt(at), viewer)
}

var models = []netcode.Model{lockstep.Model(), authority.Model(), rollback.Model(), p2p.Model()}

// Indexes in models.
const authorityRow, rollbackRow = 1, 2

// slidersOf returns a slider for each player's ping, jitter and loss, and one for the rewind cap.
func slidersOf(s *Replay) (sliders []Slider) {
	for seat := range game.Seat(len(s.roster.Players)) {
		for _, name := range []string{"ping", "jitter", "loss"} {
			sliders = append(sliders, Slider{Seat: seat, Name: name, Unit: "ms", Value: 1000, Max: 1000, Step: 10})
		}
	}
	return append(sliders, Slider{Seat: game.Nobody, Name: "rewind cap", Unit: "ms", Value: 1500, Max: 2000, Step: 10})
}
