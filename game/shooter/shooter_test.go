package shooter

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
)

const left, right, up, downRight stick = 1, 2, 3, 8

// match is a game with no model, whose past has a snapshot every so many ticks.
type match struct {
	*game.Simulator
	world     *game.World
	snapshots []*game.World
	every     game.Tick
	seq       game.Seq
}

func newMatch(rate game.Rate, values game.Values, rows []string, starts ...game.Point) *match {
	setup := game.Setup{Game: Game(), Rules: values, Rate: rate, Arena: game.OpenField(), Seed: 1}
	if rows != nil {
		setup.Arena, _ = game.ParseArena(rows)
	}
	for i, start := range starts {
		setup.Players = append(setup.Players, game.Entrant{Name: "P" + string(rune('1'+i)), Start: start})
	}
	m := &match{Simulator: game.NewSimulator(setup), every: 1}
	m.world, m.snapshots = m.NewWorld(0), []*game.World{m.NewWorld(0)}
	m.UsePast(m)
	return m
}

func (m *match) Around(t game.Time) (older, newer *game.World) {
	next := slices.IndexFunc(m.snapshots, func(w *game.World) bool { return m.Rate.TimeOf(w.Tick) > t })
	if next < 0 {
		return m.snapshots[len(m.snapshots)-1], m.snapshots[len(m.snapshots)-1]
	}
	return m.snapshots[max(next-1, 0)], m.snapshots[next]
}

func (m *match) step(inputs ...game.Input) []game.Event {
	for i := range inputs {
		m.seq++
		inputs[i].Seq = m.seq
	}
	events := m.Step(m.world, inputs)
	if m.world.Tick%m.every == 0 {
		m.snapshots = append(m.snapshots, &game.World{})
		m.snapshots[len(m.snapshots)-1].CopyFrom(m.world)
	}
	return events
}

func (m *match) wait(d time.Duration) {
	for range m.Rate.Ticks(d) {
		m.step()
	}
}

func (m *match) body(seat game.Seat) *body { return &stateOf(m.world).Bodies[seat] }

func push(seat game.Seat, s stick, backdate time.Duration) game.Input {
	return game.Input{Seat: seat, Command: game.Command{Action: Move, Choice: int(s)}, Grant: game.Grant{Backdate: backdate}}
}

func fireAt(seat game.Seat, target game.Point, grant game.Grant) game.Input {
	return game.Input{Seat: seat, Command: game.Command{Action: Fire, Target: target}, Grant: grant}
}

func hitsIn(events []game.Event) []game.Event {
	return slices.DeleteFunc(slices.Clone(events), func(e game.Event) bool { return e.Kind != game.Hit })
}

var west, east = game.At(200, 500), game.At(800, 500)

func TestCounterStrafingStopsSoonerAtEveryTickRate(t *testing.T) {
	for _, rate := range []game.Rate{10, 60, 128} {
		// From 250 units a second, a steady stop in 200 ms takes 25 units, and one in 100 ms half that.
		for brake, want := range map[stick]game.Length{rest: 25_000, left: 12_500} {
			m := newMatch(rate, nil, nil, west, east)
			m.step(push(0, right, 0))
			m.wait(time.Second)
			from := m.body(0).Pos.X
			m.step(push(0, brake, 0))
			m.wait(200 * ms)
			m.step(push(0, rest, rate.Span(rate.Ticks(200*ms)+1)-100*ms))
			m.wait(time.Second)
			if b := m.body(0); abs(b.Pos.X-from-want) > 50 || b.Velocity != (game.Point{}) {
				t.Errorf("%d Hz, stick %d: went on for %d, and ends at a velocity of %v", rate, brake, b.Pos.X-from, b.Velocity)
			}
		}
	}
}

func TestABodySlidesAlongAWallAndRoundItsEnd(t *testing.T) {
	m := newMatch(60, nil, []string{"...", "##.", "..."}, game.At(0, 0), game.At(0, 200))
	m.step(push(0, downRight, 0))
	m.wait(600 * ms)
	if b := m.body(0); b.Pos.Y != 30*unit || b.Velocity.Y != 0 || b.Velocity.X < 170*unit {
		t.Errorf("on the wall: %+v", b.motion)
	}
	if m.wait(3 * time.Second); m.body(0).Pos != game.At(230, 230) {
		t.Errorf("ends at %v", m.body(0).Pos)
	}
}

func TestABackdatedMoveEndsWhereATimelyOneDoes(t *testing.T) {
	timely, late := newMatch(50, nil, nil, west, east), newMatch(50, nil, nil, west, east)
	late.every = 3
	for tick := range 60 {
		for m, delay := range map[*match]int{timely: 0, late: 9} {
			if s, pressed := map[int]stick{5: right, 8: up, 30: left}[tick-delay]; pressed {
				m.step(push(0, s, time.Duration(delay)*20*ms-7*ms))
			} else {
				m.step()
			}
		}
	}
	if a, b := timely.body(0).motion, late.body(0).motion; a != b || a.Pos == west {
		t.Errorf("%+v against %+v", a, b)
	}
}

func TestTheEarlierKillInATickPreventsTheLaterShot(t *testing.T) {
	for _, c := range []struct {
		p1, p2 time.Duration
		hp     [2]int
	}{{3 * ms, 4 * ms, [2]int{1, 0}}, {4 * ms, 3 * ms, [2]int{0, 1}}, {3 * ms, 3 * ms, [2]int{0, 0}}} {
		m := newMatch(60, game.Values{"hp": {Count: 1}}, nil, west, east)
		events := m.step(fireAt(0, east, game.Grant{Backdate: -c.p1}), fireAt(1, west, game.Grant{Backdate: -c.p2}))
		refused := slices.ContainsFunc(events, func(e game.Event) bool { return e.Reason == game.Dead })
		if got := [2]int{m.body(0).HP, m.body(1).HP}; got != c.hp || refused == (c.p1 == c.p2) {
			t.Errorf("%+v: health %v after %+v", c, got, events)
		}
	}
}

func TestAShotLeavesFromWhereTheShooterIsWithinTheTick(t *testing.T) {
	m := newMatch(10, nil, nil, west, east)
	m.step(push(0, right, 0))
	m.wait(200 * ms)
	want := m.body(0).Pos.Add(game.At(10, 0))
	if m.step(fireAt(0, east, game.Grant{Backdate: -40 * ms})); stateOf(m.world).Shots[0].From != want {
		t.Errorf("got %+v, want it from %v", stateOf(m.world).Shots, want)
	}
}

func TestARewindFindsTheTargetWhereAScreenDrewIt(t *testing.T) {
	const back = 237 * ms
	for grant, hits := range map[game.Grant]bool{
		{Lag: back}: true, {HeadStart: back, Rewound: true}: true, {Lag: 37 * ms, HeadStart: 200 * ms, Rewound: true}: true, {HeadStart: back}: false, {}: false,
	} {
		m := newMatch(60, nil, nil, west, east)
		m.every = 3
		m.step(push(1, up, 0))
		m.wait(300 * ms)
		var view game.View
		seen := m.Rate.TimeOf(m.world.Tick).Add(-back)
		older, newer := m.Around(seen)
		m.Draw(older, newer, seen, &view)
		got := hitsIn(m.step(fireAt(0, view.Bodies[1].Pos, grant)))
		if len(got) == 1 != hits || hits && (got[0].Place != view.Bodies[1].Pos || got[0].Rewind != back) {
			t.Errorf("%+v: %+v, with the target drawn at %v", grant, got, view.Bodies[1].Pos)
		}
	}
}

func TestWallsAndTheCooldownStopShots(t *testing.T) {
	m := newMatch(60, nil, []string{".#."}, game.At(0, 0), game.At(200, 0))
	if events := m.step(fireAt(0, game.At(200, 0), game.Grant{})); len(hitsIn(events)) > 0 || stateOf(m.world).Shots[0].To.X > 50*unit {
		t.Errorf("through a wall: %+v", events)
	}
	if events := m.step(fireAt(0, game.At(200, 0), game.Grant{})); events[0].Reason != game.Cooldown {
		t.Errorf("a tick later: %+v", events)
	}
}

func TestADeferredHitHurtsOnlyAsAStrike(t *testing.T) {
	m := newMatch(60, nil, nil, west, east)
	m.Defers = true
	if events := m.step(fireAt(0, east, game.Grant{})); events[len(events)-1].Kind != game.Deferred || m.body(1).HP != 4 {
		t.Errorf("%+v", events)
	}
	if m.step(game.Input{Command: game.Command{Action: game.Strike, Choice: 1}, Grant: game.Grant{Attack: 1}}); m.body(1).HP != 3 {
		t.Errorf("the strike leaves %d", m.body(1).HP)
	}
}

func TestAScreenExtrapolatesByVelocityAndNotByTheStick(t *testing.T) {
	m := newMatch(50, nil, nil, west, east)
	m.step(push(0, right, 0))
	m.wait(200 * ms)
	m.step(push(0, left, -20*ms))
	var view game.View
	m.Draw(m.world, m.world, m.Rate.TimeOf(m.world.Tick).Add(200*ms), &view)
	if want := m.body(0).Pos.Add(game.At(50, 0)); view.Bodies[0].Pos != want {
		t.Errorf("drawn at %v, want %v", view.Bodies[0].Pos, want)
	}
}

func TestBearingsAreTrueToADegree(t *testing.T) {
	for want := range int32(360) {
		sin, cos := math.Sincos(float64(want) * math.Pi / 180)
		if got := bearing(game.Point{X: game.Length(cos * 1e6), Y: game.Length(sin * 1e6)}); got != want {
			t.Errorf("got %d, want %d", got, want)
		}
	}
}

func TestADeltaRestoresItsWorldAndADamagedOneIsHarmless(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	m := newMatch(30, nil, []string{"....", ".#..", "...."}, game.At(0, 0), game.At(300, 0), game.At(300, 200))
	for range 300 {
		seat := game.Seat(random.IntN(3))
		m.step(push(seat, stick(random.IntN(len(pushes))), -time.Duration(random.IntN(30))*ms), fireAt(seat, m.body((seat+1)%3).Pos, game.Grant{}))
	}
	var read game.World
	var view game.View
	for i, world := range m.snapshots {
		for _, baseline := range []*game.World{{}, m.snapshots[max(i-5, 0)], m.snapshots[max(i-50, 0)]} {
			delta := m.AppendDelta(nil, baseline, world)
			if !m.ReadDelta(delta, baseline, world.Tick, &read) || !slices.Equal(stateOf(&read).Bodies, stateOf(world).Bodies) || read.Hash() != world.Hash() {
				t.Fatalf("tick %d differs in %v", world.Tick, m.Difference(world, &read))
			}
			if m.ReadDelta(delta[:random.IntN(len(delta))], baseline, world.Tick, &read) {
				t.Fatalf("tick %d: half a delta was read", world.Tick)
			}
			if delta[random.IntN(len(delta))] = byte(random.Uint32()); m.ReadDelta(delta, baseline, world.Tick, &read) {
				m.Step(&read, []game.Input{push(0, left, 100*ms), fireAt(1, west, game.Grant{Lag: 50 * ms})})
				m.DrawWorld(&read, &view)
			}
		}
	}
}
