package main

// The conformance suite stages scenarios under every model that models() lists.
// This file is its stage: it plays a match and keeps all that there was to see.

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/sim"
	"github.com/synclab-dev/synclab/internal/soak"
	"github.com/synclab-dev/synclab/netcode"
)

const ms = time.Millisecond

// staged reads a built-in's name or a scenario's text, and applies PATH=VALUE sets.
func staged(t testing.TB, source string, sets ...string) *scenario.Scenario {
	t.Helper()
	text, err := scenario.BuiltinText(source)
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
	setup := sim.Setup{Rules: sim.DefaultRules(), Rate: 60, Arena: sim.OpenField(), Players: make([]sim.Entrant, 2)}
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
	scenario *scenario.Scenario
	seed     uint64

	presses []match.Press
	packets []match.Packet
	// frames are by seat, and ticks by number.
	frames     [][]shownFrame
	ticks      []confirmedTick
	violations []*soak.Violation
}

type shownFrame struct {
	at time.Duration
	netcode.View
}

type confirmedTick struct {
	at     time.Duration
	world  sim.World
	inputs []sim.Input
	events []sim.Event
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
	p := &performance{scenario: s, seed: seed, frames: make([][]shownFrame, len(s.Players))}
	checker := soak.NewChecker(s, model, seed)
	p.Result = measure.RunDetailed(s, checker.Model, seed, p, checker)
	p.violations = checker.Finish(p.Failure, p.Desync != nil)
	return p
}

func (p *performance) Pressed(press match.Press) { p.presses = append(p.presses, press) }

func (p *performance) Sent(packet match.Packet) { p.packets = append(p.packets, packet) }

func (p *performance) Drew(at time.Duration, seat sim.Seat, view *netcode.View) {
	if view.Ready {
		frame := shownFrame{at: at}
		frame.CopyFrom(view)
		p.frames[seat] = append(p.frames[seat], frame)
	}
}

func (p *performance) Confirmed(at time.Duration, final netcode.ConfirmedTick) {
	tick := confirmedTick{at: at, inputs: slices.Clone(final.Inputs), events: slices.Clone(final.Events)}
	tick.world.CopyFrom(final.World)
	p.ticks = append(p.ticks, tick)
}

// events returns the confirmed events of one kind.
func (p *performance) events(kind sim.EventKind) (found []sim.Event) {
	for _, tick := range p.ticks {
		for _, event := range tick.events {
			if event.Kind == kind {
				found = append(found, event)
			}
		}
	}
	return found
}

// only returns the one event of a kind.
func (p *performance) only(t *testing.T, kind sim.EventKind) sim.Event {
	t.Helper()
	found := p.events(kind)
	if len(found) != 1 {
		t.Fatalf("%d %v events, want one: %+v", len(found), kind, found)
	}
	return found[0]
}

// frameAt returns what a screen showed at a true time.
func (p *performance) frameAt(seat sim.Seat, at time.Duration) *shownFrame {
	frames := p.frames[seat]
	later := slices.IndexFunc(frames, func(f shownFrame) bool { return f.at > at })
	if later < 0 {
		later = len(frames)
	}
	return &frames[max(later-1, 0)]
}

func (p *performance) lastWorld() *sim.World { return &p.ticks[len(p.ticks)-1].world }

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
