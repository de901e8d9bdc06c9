package spear

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
)

var (
	rates = []game.Rate{10, 20, 30, 60, 64, 128}
	maze  = []string{"..#..", ".#...", ".#.#.", "...#.", "..#.."}
)

// testSetup is a setup with its rules as fields, for a test to change.
type testSetup struct {
	game.Setup
	Rules rules
}

func (s testSetup) build() game.Setup {
	r, setup := s.Rules, s.Setup
	setup.Game, setup.Rules = Game(), game.Values{
		"hp": {Count: r.HP}, "speed": {Speed: r.Speed}, "radius": {Length: r.Radius}, "damage": {Count: r.Damage},
		"respawn": {Time: r.Respawn}, "spear_speed": {Speed: r.SpearSpeed}, "spear_radius": {Length: r.SpearRadius},
		"spear_range": {Length: r.SpearRange}, "cooldown": {Time: r.Cooldown}, "poison": {On: r.Poison != poisonRules{}},
		"poison.damage": {Count: r.Poison.Damage}, "poison.every": {Time: r.Poison.Every}, "poison.for": {Time: r.Poison.For},
	}
	return setup
}

func (s testSetup) simulator() *game.Simulator { return game.NewSimulator(s.build()) }

func worldOf(w *state) *game.World { return &game.World{Tick: w.Tick, State: w} }

// difference names the first field in which two states differ, or is empty.
func (s testSetup) difference(a, b *state) string {
	return s.simulator().Difference(worldOf(a), worldOf(b)).Field
}

// field returns default rules at 10 Hz on the open field, with a player at each start.
func field(starts ...game.Point) testSetup {
	setup := testSetup{game.Setup{Rate: 10, Arena: game.OpenField(), Seed: 1}, readRules(nil)}
	for i, start := range starts {
		setup.Players = append(setup.Players, game.Entrant{Name: fmt.Sprintf("P%d", i+1), Start: start})
	}
	return setup
}

func arenaOf(t testing.TB, rows ...string) *game.Arena {
	t.Helper()
	arena, err := game.ParseArena(rows)
	if err != nil {
		t.Fatal(err)
	}
	return arena
}

// These tell the actions of game.Acted events apart.
const (
	moved = game.Noted + 1 + iota
	stopped
	threw
)

func kindOf(e game.Event) game.EventKind {
	if e.Kind == game.Acted {
		return [...]game.EventKind{Move: moved, Stop: stopped, Throw: threw}[e.Action]
	}
	return e.Kind
}

// match is a game with its world, and all that has happened in it.
type match struct {
	*simulation
	simulator *game.Simulator
	// world is the state within whole.
	whole   *game.World
	world   *state
	history []*state
	log     []game.Event
	pressed [game.MaxPlayers]game.Seq
}

func newMatch(s testSetup) *match {
	m, setup := &match{}, s.build()
	create := setup.Game.New
	setup.Game.New = func(setup *game.Setup) game.Simulation {
		m.simulation = create(setup).(*simulation)
		return m.simulation
	}
	m.simulator = game.NewSimulator(setup)
	m.simulator.UsePast(m)
	m.whole = m.simulator.NewWorld(0)
	m.world = stateOf(m.whole)
	m.remember()
	return m
}

func (m *match) remember() {
	m.history = append(m.history, &state{})
	m.history[m.world.Tick].CopyFrom(m.world)
}

func (m *match) Around(t game.Time) (older, newer *game.World) {
	next, last := int(m.Rate.TickAt(t+1)), len(m.history)-1
	if next <= 0 || next > last {
		nearest := worldOf(m.history[min(max(next, 0), last)])
		return nearest, nearest
	}
	return worldOf(m.history[next-1]), worldOf(m.history[next])
}

// step numbers the inputs, runs them in the next tick and returns its events.
func (m *match) step(inputs ...game.Input) []game.Event {
	for i := range inputs {
		if in := &inputs[i]; in.Action <= Throw {
			m.pressed[in.Seat]++
			in.Seq = m.pressed[in.Seat]
		}
	}
	events := slices.Clone(m.simulator.Step(m.whole, inputs))
	m.log = append(m.log, events...)
	m.remember()
	return events
}

func (m *match) runTo(tick game.Tick) {
	for m.world.Tick < tick {
		m.step()
	}
}

func (m *match) runFor(d time.Duration) { m.runTo(m.world.Tick + m.Rate.Ticks(d)) }

func (m *match) body(seat game.Seat) *body { return &m.world.Bodies[seat] }

func (m *match) all(kind game.EventKind) []game.Event {
	return slices.DeleteFunc(slices.Clone(m.log), func(e game.Event) bool { return kindOf(e) != kind })
}

func (m *match) only(t *testing.T, kind game.EventKind) game.Event {
	t.Helper()
	events := m.all(kind)
	if len(events) != 1 {
		t.Fatalf("want one %v, got %+v", kind, events)
	}
	return events[0]
}

func (m *match) wantTicks(t *testing.T, kind game.EventKind, want ...game.Tick) {
	t.Helper()
	var got []game.Tick
	for _, event := range m.all(kind) {
		got = append(got, event.Tick)
	}
	if !slices.Equal(got, want) {
		t.Errorf("%v in ticks %v, want %v", kind, got, want)
	}
}

func (m *match) wantAt(t *testing.T, seat game.Seat, want game.Point) {
	t.Helper()
	if got := m.body(seat).Pos; got != want {
		t.Errorf("tick %d: %s is at %v, want %v", m.world.Tick, m.Name(seat), got, want)
	}
}

func order(seat game.Seat, action game.Action) game.Input {
	return game.Input{Seat: seat, Command: game.Command{Action: action}}
}

func move(seat game.Seat, goal game.Point) game.Input {
	return game.Input{Seat: seat, Command: game.Command{Action: Move, Target: goal}}
}

func throw(seat game.Seat, aim game.Point) game.Input {
	return game.Input{Seat: seat, Command: game.Command{Action: Throw, Target: aim}}
}

func granted(in game.Input, grant game.Grant) game.Input {
	in.Grant = grant
	return in
}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0x9e3779b97f4a7c15)) }

func pointIn(random *rand.Rand, low, high game.Point) game.Point {
	return low.Add(game.Point{X: game.Length(random.Int64N(int64(high.X - low.X))), Y: game.Length(random.Int64N(int64(high.Y - low.Y)))})
}

// brawl returns a fight in the maze that uses every rule, and the inputs of each tick.
func brawl(t testing.TB, ticks int) (testSetup, [][]game.Input) {
	t.Helper()
	setup := field(game.At(0, 0), game.At(400, 400), game.At(0, 400), game.At(400, 0))
	setup.Rate, setup.Arena = 30, arenaOf(t, maze...)
	setup.Monsters = []game.Monster{{Name: "guard", Route: []game.Point{game.At(300, 0), game.At(0, 300)}}}
	setup.Rules.HP, setup.Rules.Speed, setup.Rules.Respawn, setup.Rules.Cooldown = 3, game.Speed(250*game.Unit), 500*ms, 300*ms
	setup.Rules.Poison = poisonRules{Damage: 1, Every: 400 * ms, For: 500 * ms}
	random, script := seeded(1), make([][]game.Input, ticks)
	for tick := range script {
		for seat := range game.Seat(len(setup.Players)) {
			if random.IntN(5) > 0 {
				continue
			}
			actions := [...]game.Action{Move, Move, Move, Stop, Throw, Throw, Throw, Throw}
			command := game.Command{Seq: game.Seq(tick + 1), Action: actions[random.IntN(len(actions))], Target: pointIn(random, game.At(-100, -100), game.At(500, 500))}
			grant := game.Grant{Backdate: time.Duration(random.IntN(100)) * ms, HeadStart: time.Duration(random.IntN(100)) * ms}
			script[tick] = append(script[tick], game.Input{Seat: seat, Command: command, Grant: grant})
		}
	}
	script[ticks/3] = append(script[ticks/3], order(3, game.Leave))
	script[ticks/2] = append(script[ticks/2], order(3, game.Join))
	return setup, script
}
