package sim

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

const ms = time.Millisecond

var (
	rates = []Rate{10, 20, 30, 60, 64, 128}
	maze  = []string{"..#..", ".#...", ".#.#.", "...#.", "..#.."}
)

// field returns default rules at 10 Hz on the open field, with a player at each start.
func field(starts ...Point) Setup {
	setup := Setup{Rules: DefaultRules(), Rate: 10, Arena: OpenField(), Seed: 1}
	for i, start := range starts {
		setup.Players = append(setup.Players, Entrant{Name: fmt.Sprintf("P%d", i+1), Start: start})
	}
	return setup
}

func arenaOf(t testing.TB, rows ...string) *Arena {
	t.Helper()
	arena, err := ParseArena(rows)
	if err != nil {
		t.Fatal(err)
	}
	return arena
}

// match is a game with its world, and all that has happened in it.
type match struct {
	*Game
	world   *World
	history []World
	log     []Event
	pressed [MaxPlayers]Seq
}

func newMatch(setup Setup) *match {
	m := &match{Game: NewGame(setup)}
	m.world, m.Past = m.NewWorld(0), m
	m.remember()
	return m
}

func (m *match) remember() {
	m.history = append(m.history, World{})
	m.history[m.world.Tick].CopyFrom(m.world)
}

func (m *match) Body(seat Seat, tick Tick) (Point, int) {
	body := m.history[max(tick, 0)].Bodies[seat]
	return body.Pos, body.Life
}

// step numbers the inputs, runs them in the next tick and returns its events.
func (m *match) step(inputs ...Input) []Event {
	for i := range inputs {
		if in := &inputs[i]; in.Action <= Throw {
			m.pressed[in.Seat]++
			in.Seq = m.pressed[in.Seat]
		}
	}
	events := slices.Clone(m.Step(m.world, inputs))
	m.log = append(m.log, events...)
	m.remember()
	return events
}

func (m *match) runTo(tick Tick) {
	for m.world.Tick < tick {
		m.step()
	}
}

func (m *match) runFor(d time.Duration) { m.runTo(m.world.Tick + m.Rate.Ticks(d)) }

func (m *match) body(seat Seat) *Body { return &m.world.Bodies[seat] }

func (m *match) all(kind EventKind) []Event {
	return slices.DeleteFunc(slices.Clone(m.log), func(e Event) bool { return e.Kind != kind })
}

func (m *match) only(t *testing.T, kind EventKind) Event {
	t.Helper()
	events := m.all(kind)
	if len(events) != 1 {
		t.Fatalf("want one %v, got %+v", kind, events)
	}
	return events[0]
}

func (m *match) wantTicks(t *testing.T, kind EventKind, want ...Tick) {
	t.Helper()
	var got []Tick
	for _, event := range m.all(kind) {
		got = append(got, event.Tick)
	}
	if !slices.Equal(got, want) {
		t.Errorf("%v in ticks %v, want %v", kind, got, want)
	}
}

func (m *match) wantAt(t *testing.T, seat Seat, want Point) {
	t.Helper()
	if got := m.body(seat).Pos; got != want {
		t.Errorf("tick %d: %s is at %v, want %v", m.world.Tick, m.Name(seat), got, want)
	}
}

func order(seat Seat, action Action) Input {
	return Input{Seat: seat, Command: Command{Action: action}}
}

func move(seat Seat, goal Point) Input {
	return Input{Seat: seat, Command: Command{Action: Move, Target: goal}}
}

func throw(seat Seat, aim Point) Input {
	return Input{Seat: seat, Command: Command{Action: Throw, Target: aim}}
}

func (in Input) with(grant Grant) Input {
	in.Grant = grant
	return in
}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, goldenGamma)) }

func pointIn(random *rand.Rand, low, high Point) Point {
	return low.Add(Point{Length(random.Int64N(int64(high.X - low.X))), Length(random.Int64N(int64(high.Y - low.Y)))})
}

// brawl returns a fight in the maze that uses every rule, and the inputs of each tick.
func brawl(t testing.TB, ticks int) (Setup, [][]Input) {
	t.Helper()
	setup := field(At(0, 0), At(400, 400), At(0, 400), At(400, 0))
	setup.Rate, setup.Arena = 30, arenaOf(t, maze...)
	setup.Monsters = []Monster{{Name: "guard", Route: []Point{At(300, 0), At(0, 300)}}}
	setup.Rules.HP, setup.Rules.Speed, setup.Rules.Respawn, setup.Rules.Cooldown = 3, Speed(250*Unit), 500*ms, 300*ms
	setup.Rules.Poison = Poison{Damage: 1, Every: 400 * ms, For: 500 * ms}
	random, script := seeded(1), make([][]Input, ticks)
	for tick := range script {
		for seat := range Seat(len(setup.Players)) {
			if random.IntN(5) > 0 {
				continue
			}
			actions := [...]Action{Move, Move, Move, Stop, Throw, Throw, Throw, Throw}
			command := Command{Seq(tick + 1), actions[random.IntN(len(actions))], pointIn(random, At(-100, -100), At(500, 500))}
			grant := Grant{Backdate: time.Duration(random.IntN(100)) * ms, HeadStart: time.Duration(random.IntN(100)) * ms}
			script[tick] = append(script[tick], Input{seat, command, grant})
		}
	}
	script[ticks/3] = append(script[ticks/3], order(3, Leave))
	script[ticks/2] = append(script[ticks/2], order(3, Join))
	return setup, script
}
