package match_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/game/spear"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/scenario"
)

const duelRules = "rules: {hp: 3, speed: 300, radius: 30, respawn: 1s, spear_speed: 1400, spear_radius: 10, spear_range: 900, cooldown: 800ms}\n"

func parse(t *testing.T, text string) *scenario.Scenario {
	t.Helper()
	s, err := scenario.Parse("test", []byte(text), scenario.Catalog{Games: []*game.Game{spear.Game()}})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func bots(count int) string { return "players: [" + strings.Repeat("{bot: {}},", count) + "]\n" }

// screen shows living bodies at those places.
func screen(places ...game.Point) *game.View {
	view := &game.View{Ready: true}
	for _, place := range places {
		view.Bodies = append(view.Bodies, game.DrawnBody{Present: true, HP: 1, Pos: place})
	}
	return view
}

var me, foe = game.At(200, 500), game.At(760, 500)

// watch shows one frame through a second of warm-up and then until end, and returns the presses of one kind.
func watch(p *match.Controller, end time.Duration, action game.Action, view *game.View) (presses []game.Command) {
	for now := -time.Second; now < end; now += 10 * time.Millisecond {
		presses = p.Frame(now, view, presses)
	}
	return slices.DeleteFunc(presses, func(c game.Command) bool { return c.Action != action })
}

func TestAScriptAimsWhereItsScreenShowsTheTarget(t *testing.T) {
	s := parse(t, "players: [{script: [{at: 1s, throw: P2}, {at: 2s, move: [5, 6]}, {at: 3s, throw: P2}]}, {}]")
	p, view := match.NewController(s, 0, 1), screen(me, foe)
	for i, want := range []game.Command{{Action: spear.Throw, Target: foe}, {Action: spear.Move, Target: game.At(5, 6)}} {
		at, _ := p.Next()
		if got, ok := p.Press(view); !ok || got != want || at != time.Duration(i+1)*time.Second {
			t.Errorf("pressed %+v at %v, want %+v", got, at, want)
		}
	}
	view.Bodies[1].Present = false
	if got, ok := p.Press(view); ok {
		t.Errorf("pressed %+v at a player who has left", got)
	}
	for _, idle := range []*match.Controller{p, match.NewController(s, 1, 1)} {
		if _, more := idle.Next(); more || len(idle.Frame(0, view, nil)) > 0 {
			t.Error("a player with no script left went on pressing")
		}
	}
}

func TestABotThatDoesNotStrafeWalksByItsScript(t *testing.T) {
	s := parse(t, duelRules+"players: [{bot: {strafe: false}, script: [{at: 1s, move: [5, 6]}]}, {}]")
	p, view := match.NewController(s, 0, 1), screen(me, foe)
	if moves := watch(p, 3*time.Second, spear.Move, view); len(moves) > 0 {
		t.Errorf("it chose to walk: %+v", moves)
	}
	if command, pressed := p.Press(view); !pressed || command.Target != game.At(5, 6) {
		t.Errorf("its script gave %+v", command)
	}
	if throws := watch(match.NewController(s, 0, 1), 3*time.Second, spear.Throw, view); len(throws) < 3 {
		t.Errorf("it threw %d times", len(throws))
	}
}

func TestABotRestsUntilItsScreenIsReady(t *testing.T) {
	s := parse(t, duelRules+bots(2))
	for _, action := range []game.Action{spear.Move, spear.Throw} {
		if presses := watch(match.NewController(s, 0, 1), time.Second, action, &game.View{}); len(presses) > 0 {
			t.Errorf("pressed %v on a blank screen", presses)
		}
	}
}

// localMatch is a match with no network, in which everyone sees the true world.
type localMatch struct {
	simulator *game.Simulator
	world     *game.World
	players   []*match.Controller
	view      game.View
	presses   []game.Command
	inputs    []game.Input
	seqs      []game.Seq
	counts    []tally
}

type tally struct{ throws, hits, refused, living, still int }

func newLocalMatch(s *scenario.Scenario, seed uint64) *localMatch {
	m := &localMatch{simulator: game.NewSimulator(s.Setup(seed)), seqs: make([]game.Seq, len(s.Players)), counts: make([]tally, len(s.Players))}
	m.world = m.simulator.NewWorld(0)
	for seat := range game.Seat(len(s.Players)) {
		m.players = append(m.players, match.NewController(s, seat, seed))
	}
	return m
}

func (m *localMatch) play(d time.Duration) *localMatch {
	for range m.simulator.Rate.Ticks(d) {
		now := m.simulator.Rate.TimeOf(m.world.Tick)
		m.simulator.DrawWorld(m.world, &m.view)
		m.inputs = m.inputs[:0]
		for seat, player := range m.players {
			m.presses = player.Frame(now.Sub(0), &m.view, m.presses[:0])
			for _, press := range m.presses {
				m.seqs[seat]++
				press.Seq = m.seqs[seat]
				m.inputs = append(m.inputs, game.Input{Seat: game.Seat(seat), Command: press})
			}
			if body := &m.view.Bodies[seat]; body.Alive() {
				m.counts[seat].living++
				if body.Velocity == (game.Point{}) {
					m.counts[seat].still++
				}
			}
		}
		for _, event := range m.simulator.Step(m.world, m.inputs) {
			switch event.Kind {
			case game.Acted:
				if event.Action == spear.Throw {
					m.counts[event.Seat].throws++
				}
			case game.Hit:
				m.counts[event.Seat].hits++
			case game.Refused:
				m.counts[event.Seat].refused++
			}
		}
	}
	return m
}

func TestNoSeatIsFavoured(t *testing.T) {
	for players, matches := range map[int]int{2: 600, 4: 150} {
		s := parse(t, duelRules+bots(players))
		shares := make([][]float64, players)
		for seed := range uint64(matches) {
			counts, total := newLocalMatch(s, seed+1).play(20*time.Second).counts, 0
			for _, c := range counts {
				total += c.hits
			}
			for seat, c := range counts {
				if total > 0 {
					shares[seat] = append(shares[seat], float64(c.hits)/float64(total))
				}
			}
		}
		for seat, samples := range shares {
			const z999 = 3.29
			mean, sd := stat.MeanStdDev(samples, nil)
			if len(samples) < matches/2 || math.Abs(mean-1/float64(players)) > z999*stat.StdErr(sd, float64(len(samples))) {
				t.Errorf("seat %d of %d dealt %.3f of the damage in %d matches", seat, players, mean, len(samples))
			}
		}
	}
}

func TestBotsKeepMovingAndFightingAnywhere(t *testing.T) {
	for name, text := range map[string]string{
		"duel":          duelRules + bots(2),
		"sixteen":       duelRules + bots(16),
		"one corner":    duelRules + "players: [{bot: {}, start: [0, 0]}, {bot: {}, start: [0, 0]}]",
		"maze":          duelRules + "players: [{bot: &b {cover: false}}, {bot: *b}, {bot: *b}]\n" + `map: ["..#..", ".#...", ".#.#.", "...#.", "..#.."]`,
		"corridor":      duelRules + bots(2) + `map: ["########", "........", "########"]`,
		"default rules": bots(2),
	} {
		hits := 0
		for seat, c := range newLocalMatch(parse(t, text), 1).play(time.Minute).counts {
			if hits += c.hits; c.throws < 10 || c.refused > 0 || c.still > c.living/20 {
				t.Errorf("%s: seat %d: %+v", name, seat, c)
			}
		}
		if hits == 0 && name != "default rules" { // Its spears are slow enough to dodge.
			t.Errorf("%s: nobody hit", name)
		}
	}
}

func TestExtremeRulesAndTraitsStayInRange(t *testing.T) {
	for _, text := range []string{
		"rules: {speed: 100000, spear_speed: 1, spear_range: 100000}\n" + bots(2),
		"rules: {speed: 1, spear_speed: 100000, spear_range: 1, radius: 10000}\n" + bots(2),
		"players: [{bot: {reaction: 0, strafe_min: 0, strafe_mean: 0, hesitation: 0, stride: 1, near: 0, far: 1}}," +
			" {bot: {reaction: 1us, reaction_sd: 1s, reaction_offset_sd: 1s, aim_error: 45, stride: 20000}}]",
	} {
		m, presses := newLocalMatch(parse(t, text), 1), 0
		for range 600 {
			for _, input := range m.play(time.Millisecond).inputs {
				if presses++; input.Target.Len() > game.MaxLength {
					t.Fatalf("%s: pressed %+v", text, input)
				}
			}
		}
		if presses == 0 {
			t.Errorf("%s: nobody pressed", text)
		}
	}
}

func TestDuellistsKeepTheirDistance(t *testing.T) {
	m, inBand := newLocalMatch(parse(t, duelRules+bots(2)), 1), 0
	const samples = 1200
	for range samples {
		m.simulator.DrawWorld(m.play(100*time.Millisecond).world, &m.view)
		bodies := m.view.Bodies
		if gap := bodies[0].Pos.Sub(bodies[1].Pos).Len().Units(); gap >= 400 && gap <= 700 {
			inBand++
		}
	}
	if inBand < samples*2/3 {
		t.Errorf("400 to 700 apart in %d of %d samples", inBand, samples)
	}
}

func TestDodgingAvoidsSpears(t *testing.T) {
	s := parse(t, strings.Replace(duelRules, "1400", "1000", 1)+"players: [{bot: {}}, {bot: {dodge: false}}]")
	if counts := newLocalMatch(s, 1).play(10 * time.Minute).counts; counts[0].hits < 2*counts[1].hits || counts[0].hits < 20 {
		t.Errorf("the dodger hit %d times and was hit %d times", counts[0].hits, counts[1].hits)
	}
}

func TestTheSeedDecidesTheMatch(t *testing.T) {
	s := parse(t, duelRules+bots(3))
	var hashes []game.Hash
	for _, seed := range []uint64{1, 1, 2} {
		m := newLocalMatch(s, seed)
		m.simulator.Seed = 0 // So that the world's own generator is no cause of a difference.
		m.world = m.simulator.NewWorld(0)
		hashes = append(hashes, m.play(5*time.Second).world.Hash())
	}
	if len(slices.Compact(slices.Clone(hashes))) != 2 || hashes[0] != hashes[1] {
		t.Errorf("seeds 1, 1 and 2 gave %v", hashes)
	}
}

func TestFramesDoNotAllocate(t *testing.T) {
	m := newLocalMatch(parse(t, duelRules+bots(4)), 1).play(time.Minute)
	if allocations := testing.AllocsPerRun(1, func() { m.play(10 * time.Second) }); allocations > 0 {
		t.Errorf("%v allocations in ten seconds", allocations)
	}
}
