package scene

import (
	"fmt"
	"time"

	"github.com/synclab-dev/synclab/authority"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/sim"
	"github.com/synclab-dev/synclab/lockstep"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/rollback"
	"github.com/synclab-dev/synclab/rollback/p2p"
)

const ms = time.Millisecond

// field returns a scenario of 3 s at 10 Hz, with a player standing at each place.
func field(starts ...sim.Point) *scenario.Scenario {
	s := &scenario.Scenario{
		Name: "field", Duration: 3 * time.Second, TickRate: 10, FrameRate: 50,
		Rules: sim.DefaultRules(), Arena: sim.OpenField(),
	}
	for i, start := range starts {
		s.Players = append(s.Players, scenario.Player{
			Name: fmt.Sprint("P", i+1), Start: start, Link: scenario.Link{Ping: time.Duration(i+1) * 200 * ms},
		})
	}
	return s
}

// orders are the inputs of each tick.
type orders map[sim.Tick][]sim.Input

func order(seat sim.Seat, action sim.Action, x, y int) sim.Input {
	return sim.Input{Seat: seat, Command: sim.Command{Seq: 1, Action: action, Target: sim.At(x, y)}}
}

// meddling changes a frame before it is taped.
type meddling func(at time.Duration, seat sim.Seat, view *netcode.View)

func stall(viewer sim.Seat, from, to time.Duration, blamed ...sim.Seat) meddling {
	return func(at time.Duration, seat sim.Seat, view *netcode.View) {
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
	recorder, game := recording.NewRecorder(s, "staged"), sim.NewGame(s.Setup(1))
	world, worlds := game.NewWorld(0), make([]sim.World, s.Ticks()+1)
	var next sim.Tick
	var view netcode.View
	for frame := range s.FrameRate.Ticks(s.Duration) + 1 {
		at := s.FrameRate.Span(frame)
		for ; s.TickRate.Span(next) <= at; next++ {
			final := netcode.ConfirmedTick{World: world}
			if next > 0 {
				final.Events = game.Step(world, script[next])
			}
			worlds[next].CopyFrom(world)
			recorder.Confirmed(s.TickRate.Span(next), final)
		}
		for seat, player := range s.Players {
			shown := sim.Time(0).Add(max(at-player.Link.Ping/2, 0))
			tick := s.TickRate.TickAt(shown)
			view.Draw(game, &worlds[max(tick-1, 0)], &worlds[tick], shown)
			view.Time = sim.Time(0).Add(at - player.Link.Ping/2) // As if it had been running through a warm-up.
			for _, meddle := range meddlings {
				meddle(at, sim.Seat(seat), &view)
			}
			recorder.Drew(at, sim.Seat(seat), &view)
		}
	}
	return recorder.Finish(&measure.Result{})
}

// skirmish has P2 hit a standing P1 in tick 3. P1 walks off from tick 11.
func skirmish(meddlings ...meddling) *recording.Tape {
	return staged(field(sim.At(0, 0), sim.At(0, 140)), orders{
		1: {order(1, sim.Throw, 0, 0)}, 11: {order(0, sim.Move, 150, 0)},
	}, meddlings...)
}

// unplayed is the tape of a match that drew nothing.
func unplayed(failure string) *recording.Tape {
	return recording.NewRecorder(field(sim.At(0, 0), sim.At(0, 140)), "broken").Finish(&measure.Result{Failure: failure})
}

func replayOf(tapes ...*recording.Tape) *Replay { return newReplay(tapes) }

func paneStateAt(tape *recording.Tape, viewer sim.Seat, at time.Duration) paneState {
	return newPaneState(&tape.Header, tape.MomentAt(at), viewer)
}

var models = []netcode.Model{lockstep.Model(), authority.Model(), rollback.Model(), p2p.Model()}

// Indexes in models.
const authorityRow, rollbackRow = 1, 2

// slidersOf returns a slider for each player's ping, jitter and loss, and one for the rewind cap.
func slidersOf(s *Replay) (sliders []Slider) {
	for seat := range sim.Seat(len(s.roster.Players)) {
		for _, name := range []string{"ping", "jitter", "loss"} {
			sliders = append(sliders, Slider{Seat: seat, Name: name, Unit: "ms", Value: 1000, Max: 1000, Step: 10})
		}
	}
	return append(sliders, Slider{Seat: sim.Nobody, Name: "rewind cap", Unit: "ms", Value: 1500, Max: 2000, Step: 10})
}
