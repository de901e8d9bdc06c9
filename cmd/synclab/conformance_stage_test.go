package main

// The conformance suite stages scenarios under every model that models() lists.
// This file is its stage: it plays a match and keeps all that there was to see.

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/game/spear"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/soak"
	"github.com/synclab-dev/synclab/netcode"
)

const ms = time.Millisecond

// staged reads a built-in's name or a scenario's text, and applies PATH=VALUE sets.
func staged(t testing.TB, source string, sets ...string) *scenario.Scenario {
	t.Helper()
	text, err := catalog().BuiltinText(source)
	if err != nil {
		text = []byte(source)
	}
	var overrides []scenario.Override
	for _, set := range sets {
		path, value, _ := strings.Cut(set, "=")
		overrides = append(overrides, scenario.Override{Path: path, Value: value, Origin: set})
	}
	s, err := scenario.Parse("staged", text, catalog(), overrides...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// isPeerModel tells the two families apart by whether a client holds the confirmed world.
func isPeerModel(model netcode.Model) bool {
	setup := game.Setup{Game: spear.Game(), Rate: 60, Arena: game.OpenField(), Players: make([]game.Entrant, 2)}
	_, simulates := model.NewClient(netcode.Config{Setup: setup}, 0).(netcode.Corruptible)
	return simulates
}

func peerModels() []netcode.Model {
	return slices.DeleteFunc(models(), func(m netcode.Model) bool { return !isPeerModel(m) })
}

func serverModels() []netcode.Model { return slices.DeleteFunc(models(), isPeerModel) }

func modelNamed(name string) netcode.Model {
	return models()[slices.IndexFunc(models(), func(m netcode.Model) bool { return m.Name == name })]
}

func under(t *testing.T, some []netcode.Model, test func(*testing.T, netcode.Model)) {
	t.Helper()
	for _, model := range some {
		t.Run(model.Name, func(t *testing.T) {
			t.Parallel()
			test(t, model)
		})
	}
}

// performance is a match with all that happened in it.
type performance struct {
	measure.Result
	scenario  *scenario.Scenario
	seed      uint64
	simulator *game.Simulator

	presses []match.Press
	packets []match.Packet
	// frames are by seat, and ticks by number.
	frames     [][]shownFrame
	ticks      []confirmedTick
	violations []*soak.Violation
}

type shownFrame struct {
	at time.Duration
	game.View
}

type confirmedTick struct {
	at   time.Duration
	hash game.Hash
	// world is drawn at its own time.
	world  game.View
	inputs []game.Input
	events []game.Event
}

// perform plays a match and checks the invariants that hold in every one.
func perform(t *testing.T, s *scenario.Scenario, model netcode.Model, seed uint64) *performance {
	t.Helper()
	p := performUnchecked(s, model, seed)
	if err := p.brokenInvariant(); err != nil {
		t.Fatalf("seed %d: %v", seed, err)
	}
	return p
}

func performUnchecked(s *scenario.Scenario, model netcode.Model, seed uint64) *performance {
	p := &performance{scenario: s, seed: seed, simulator: game.NewSimulator(s.Setup(seed)), frames: make([][]shownFrame, len(s.Players))}
	checker := soak.NewChecker(s, model, seed)
	p.Result = measure.RunDetailed(s, checker.Model, seed, p, checker)
	p.violations = checker.Finish(p.Failure, p.Desync != nil)
	return p
}

func (p *performance) Pressed(press match.Press) { p.presses = append(p.presses, press) }

func (p *performance) Sent(packet match.Packet) { p.packets = append(p.packets, packet) }

func (p *performance) Drew(at time.Duration, seat game.Seat, view *game.View) {
	if view.Ready {
		frame := shownFrame{at: at}
		frame.CopyFrom(view)
		p.frames[seat] = append(p.frames[seat], frame)
	}
}

func (p *performance) Confirmed(at time.Duration, final netcode.ConfirmedTick) {
	tick := confirmedTick{at: at, hash: final.World.Hash(), inputs: slices.Clone(final.Inputs), events: slices.Clone(final.Events)}
	p.simulator.DrawWorld(final.World, &tick.world)
	p.ticks = append(p.ticks, tick)
}

// events returns the confirmed events with a name.
func (p *performance) events(name string) (found []game.Event) {
	for _, tick := range p.ticks {
		for _, event := range tick.events {
			if p.scenario.Game.EventName(event) == name {
				found = append(found, event)
			}
		}
	}
	return found
}

// only returns the one event with a name.
func (p *performance) only(t *testing.T, name string) game.Event {
	t.Helper()
	found := p.events(name)
	if len(found) != 1 {
		t.Fatalf("%d %v events, want one: %+v", len(found), name, found)
	}
	return found[0]
}

// frameAt returns what a screen showed at a true time.
func (p *performance) frameAt(seat game.Seat, at time.Duration) *shownFrame {
	frames := p.frames[seat]
	later := slices.IndexFunc(frames, func(f shownFrame) bool { return f.at > at })
	if later < 0 {
		later = len(frames)
	}
	return &frames[max(later-1, 0)]
}

func (p *performance) lastWorld() *game.View { return &p.ticks[len(p.ticks)-1].world }

// walkBegan returns the time from which a player's last move counted.
func (p *performance) walkBegan(seat game.Seat) (began game.Time) {
	for _, tick := range p.ticks {
		for _, in := range tick.inputs {
			if in.Seat == seat && in.Action == spear.Move {
				began = tick.world.Time.Add(-p.scenario.TickRate.Span(1) - in.Backdate)
			}
		}
	}
	return began
}

func near[N ~int | ~int64 | ~float64](got, want, tolerance N) bool {
	return got >= want-tolerance && got <= want+tolerance
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}
