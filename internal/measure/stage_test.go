package measure

import (
	"testing"
	"time"

	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/sim"
	"github.com/synclab-dev/synclab/netcode"
)

const ms = time.Millisecond

const (
	p1 sim.Seat = iota
	p2
	p3
	monster
)

// With the default rules these rates make the sums easy: a tick is 100 ms, a frame
// 10 ms and a unit's walk, the reach 55 and the tolerance 2.
const (
	rates = "tick_rate: 10\nframe_rate: 100\n"
	pair  = rates + "players: [{start: [0, 0]}, {start: [200, 0]}]\n"
	trio  = rates + "players: [{start: [0, 0]}, {start: [200, 0]}, {start: [200, 200]}]\nmonsters: [{route: [[0, 200]]}]\n"
)

// stage feeds an observer made-up screens and ticks. No model runs.
type stage struct {
	*observer
	views   []netcode.View
	world   *sim.World
	pressed []sim.Seq
}

func parse(t *testing.T, text string) *scenario.Scenario {
	t.Helper()
	catalog := scenario.Catalog{
		Models:     []netcode.Model{{Name: "made-up", Counters: []string{"resyncs"}}, {Name: "other", Counters: []string{"resyncs"}}},
		RunFigures: RunFigures(),
	}
	for _, metric := range Metrics() {
		catalog.Metrics = append(catalog.Metrics, metric.Name)
	}
	s, err := scenario.Parse("test", []byte(text), catalog)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func newStage(t *testing.T, text string) *stage {
	t.Helper()
	o := newObserver(parse(t, text), true)
	game := sim.NewGame(o.setup)
	s := &stage{observer: o, world: game.NewWorld(0), views: make([]netcode.View, len(o.seats)), pressed: make([]sim.Seq, len(o.seats))}
	for i := range s.views {
		s.views[i].Draw(game, s.world, s.world, 0)
	}
	return s
}

func (s *stage) body(screen, of sim.Seat) *netcode.DrawnBody { return &s.views[screen].Bodies[of] }

// draw shows each of the screens as it now stands, with its game time at true time.
func (s *stage) draw(at time.Duration, screens ...sim.Seat) {
	for _, seat := range screens {
		s.views[seat].Time = sim.Time(0).Add(at)
		s.redraw(at, seat)
	}
}

// redraw shows a frame whose game time has not moved.
func (s *stage) redraw(at time.Duration, screen sim.Seat, waitingFor ...sim.Seat) {
	view := &s.views[screen]
	for _, seat := range waitingFor {
		view.WaitingFor = view.WaitingFor.With(seat)
	}
	s.Drew(at, screen, view)
	view.WaitingFor = 0
}

func (s *stage) press(at time.Duration, seat sim.Seat, action sim.Action) sim.SpearID {
	s.pressed[seat]++
	s.Pressed(match.Press{At: at, Seat: seat, Command: sim.Command{Seq: s.pressed[seat], Action: action}})
	return sim.SpearID{Thrower: seat, Seq: s.pressed[seat]}
}

// confirm makes a tick final at its own time. A spear is in the air only if the test has put it in the world.
func (s *stage) confirm(tick sim.Tick, events ...sim.Event) {
	s.world.Tick = tick
	for i := range events {
		events[i].Tick = tick
		body := &s.world.Bodies[events[i].Seat]
		body.Acted = max(body.Acted, events[i].Seq)
	}
	s.Confirmed(s.setup.Rate.Span(tick), netcode.ConfirmedTick{World: s.world, Events: events})
}

func (s *stage) end() Result { return s.result("made-up", match.Outcome{}) }

func answer(press sim.SpearID, kind sim.EventKind) sim.Event {
	return sim.Event{Kind: kind, Seat: press.Thrower, Seq: press.Seq, Other: sim.Nobody}
}

func hit(spear sim.SpearID, victim sim.Seat) sim.Event {
	return sim.Event{Kind: sim.Hit, Seat: spear.Thrower, Seq: spear.Seq, Other: victim, Damage: 1}
}

func flying(id sim.SpearID, x, y int) netcode.DrawnSpear {
	return netcode.DrawnSpear{SpearID: id, From: sim.At(0, y), Pos: sim.At(x, y), To: sim.At(300, y), Victim: sim.Nobody}
}

func landed(id sim.SpearID, x int, victim sim.Seat) netcode.DrawnSpear {
	spear := flying(id, x, 0)
	spear.Landed, spear.Victim = true, victim
	return spear
}

// drawSpear draws a frame whose only spear is this one.
func (s *stage) drawSpear(at time.Duration, screen sim.Seat, spear netcode.DrawnSpear) {
	s.views[screen].Spears = []netcode.DrawnSpear{spear}
	s.draw(at, screen)
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

// once is the spread of a single sample.
func once(value float64) Spread { return Spread{Mean: value, P50: value, P99: value, N: 1} }
