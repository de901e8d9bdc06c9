package clients

import (
	"fmt"
	"time"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/netcode"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/sim"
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

// staged records a game with no model: each screen shows the confirmed world half
// its ping late, so a test can work out what belongs in every pane.
func staged(s *scenario.Scenario, script orders) *recording.Recording {
	r := &recording.Recording{
		Scenario: s, Result: measure.Result{Model: "staged"}, Length: s.Duration,
		Screens: make([][]recording.Frame, len(s.Players)),
	}
	game := sim.NewGame(s.Setup(1))
	world, worlds := game.NewWorld(0), make([]sim.World, s.Ticks()+1)
	for tick := range s.Ticks() + 1 {
		frame := recording.Frame{At: s.TickRate.Span(tick)}
		if tick > 0 {
			for _, event := range game.Step(world, script[tick]) {
				r.Events = append(r.Events, measure.Ruling{Event: event, At: frame.At})
			}
		}
		worlds[tick].CopyFrom(world)
		frame.Draw(game, world, world, s.TickRate.TimeOf(tick))
		r.Confirmed = append(r.Confirmed, frame)
	}
	for seat, player := range s.Players {
		for n := range s.FrameRate.Ticks(s.Duration) + 1 {
			frame := recording.Frame{At: s.FrameRate.Span(n)}
			shown := sim.Time(0).Add(max(frame.At-player.Link.Ping/2, 0))
			tick := max(s.TickRate.TickAt(shown), 1)
			frame.Draw(game, &worlds[tick-1], &worlds[tick], shown)
			r.Screens[seat] = append(r.Screens[seat], frame)
		}
	}
	return r
}

// skirmish has P2 hit a standing P1 in tick 3. P1 walks off from tick 11.
func skirmish() *recording.Recording {
	return staged(field(sim.At(0, 0), sim.At(0, 140)), orders{
		1: {order(1, sim.Throw, 0, 0)}, 11: {order(0, sim.Move, 150, 0)},
	})
}

func stall(frames []recording.Frame, from, to time.Duration, blamed ...sim.Seat) {
	var set netcode.SeatSet
	for _, seat := range blamed {
		set = set.With(seat)
	}
	for i := range frames {
		if frames[i].At >= from && frames[i].At < to {
			frames[i].WaitingFor = set
		}
	}
}

func showOf(recordings ...*recording.Recording) *show { return newShow(recordings) }
