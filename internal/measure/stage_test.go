package measure

import (
	"slices"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/game/spear"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

const ms = time.Millisecond

const (
	p1 game.Seat = iota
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
	views   []game.View
	world   *game.World
	pressed []game.Seq
}

// puppet is a game's state and its simulation: it shows whatever a test puts in it.
type puppet struct{ game.View }

// puppetGame has the spear game's actions and rules.
func puppetGame() *game.Game {
	g := spear.Game()
	g.New = func(setup *game.Setup) game.Simulation {
		p, spears := new(puppet), *setup
		spears.Game = spear.Game()
		simulator := game.NewSimulator(spears)
		simulator.DrawWorld(simulator.NewWorld(0), &p.View)
		return p
	}
	return g
}

func (p *puppet) CopyFrom(other game.State) { p.View.CopyFrom(&other.(*puppet).View) }
func (*puppet) Step(game.State, *game.Step) {}

func (p *puppet) NewState() game.State {
	state := new(puppet)
	state.CopyFrom(p)
	return state
}

func (*puppet) Draw(state game.State, view *game.View) {
	view.Bodies, view.Attacks = slices.Clone(state.(*puppet).Bodies), slices.Clone(state.(*puppet).Attacks)
}

// shown is what the confirmed world looks like.
func (s *stage) shown() *puppet { return s.world.State.(*puppet) }

func parse(t *testing.T, text string) *scenario.Scenario {
	t.Helper()
	catalog := scenario.Catalog{
		Models: []netcode.Model{{Name: "made-up", Counters: []string{"resyncs"}}, {Name: "other", Counters: []string{"resyncs"}}},
		Games:  []*game.Game{puppetGame()}, RunFigures: RunFigures(),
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
	simulator := game.NewSimulator(o.setup)
	s := &stage{observer: o, world: simulator.NewWorld(0), views: make([]game.View, len(o.seats)), pressed: make([]game.Seq, len(o.seats))}
	for i := range s.views {
		simulator.DrawWorld(s.world, &s.views[i])
	}
	return s
}

func (s *stage) body(screen, of game.Seat) *game.DrawnBody { return &s.views[screen].Bodies[of] }

// draw shows each of the screens as it now stands, with its game time at true time.
func (s *stage) draw(at time.Duration, screens ...game.Seat) {
	for _, seat := range screens {
		s.views[seat].Time = game.Time(0).Add(at)
		s.redraw(at, seat)
	}
}

// redraw shows a frame whose game time has not moved.
func (s *stage) redraw(at time.Duration, screen game.Seat, waitingFor ...game.Seat) {
	view := &s.views[screen]
	for _, seat := range waitingFor {
		view.WaitingFor = view.WaitingFor.With(seat)
	}
	s.Drew(at, screen, view)
	view.WaitingFor = game.SeatSet{}
}

func (s *stage) press(at time.Duration, seat game.Seat, action game.Action) game.AttackID {
	s.pressed[seat]++
	s.Pressed(match.Press{At: at, Seat: seat, Command: game.Command{Seq: s.pressed[seat], Action: action}})
	return game.AttackID{Attacker: seat, Seq: s.pressed[seat]}
}

// confirm makes a tick final at its own time. A spear is in the air only if the test has put it in the world.
func (s *stage) confirm(tick game.Tick, events ...game.Event) {
	s.world.Tick = tick
	for i := range events {
		events[i].Tick = tick
		if seat := events[i].Seat; s.isPlayer(seat) {
			s.world.Players[seat].Acted = max(s.world.Players[seat].Acted, events[i].Seq)
		}
	}
	s.Confirmed(s.setup.Rate.Span(tick), netcode.ConfirmedTick{World: s.world, Events: events})
}

func (s *stage) end() Result { return s.result("made-up", match.Outcome{}) }

func answer(press game.AttackID, kind game.EventKind) game.Event {
	return game.Event{Kind: kind, Seat: press.Attacker, Seq: press.Seq, Other: game.Nobody}
}

func hit(spear game.AttackID, victim game.Seat) game.Event {
	return game.Event{Kind: game.Hit, Seat: spear.Attacker, Seq: spear.Seq, Other: victim, Damage: 1}
}

func flying(id game.AttackID, x, y int) game.DrawnAttack {
	return game.DrawnAttack{AttackID: id, From: game.At(0, y), Pos: game.At(x, y), To: game.At(300, y), Victim: game.Nobody}
}

func landed(id game.AttackID, x int, victim game.Seat) game.DrawnAttack {
	spear := flying(id, x, 0)
	spear.Landed, spear.Victim = true, victim
	return spear
}

// drawSpear draws a frame whose only spear is this one.
func (s *stage) drawSpear(at time.Duration, screen game.Seat, spear game.DrawnAttack) {
	s.views[screen].Attacks = []game.DrawnAttack{spear}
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
