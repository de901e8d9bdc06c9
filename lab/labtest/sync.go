package labtest

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/authority"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/soak"
	"github.com/synclab-dev/synclab/netcode"
)

const (
	// syncDepth is how many ticks each rollback replays.
	syncDepth = 8
	// randomLogs is how many matches of random presses are tested, and longestLog how many ticks of each.
	randomLogs, longestLog = 8, 3000

	usualCauses = "may range over a map, read a clock or a global random source, or keep something in a package variable"
)

// inputLog is a [match.Observer] that keeps each tick's inputs.
type inputLog [][]game.Input

func (*inputLog) Pressed(match.Press)                       {}
func (*inputLog) Sent(match.Packet)                         {}
func (*inputLog) Drew(time.Duration, game.Seat, *game.View) {}

func (l *inputLog) Confirmed(_ time.Duration, tick netcode.ConfirmedTick) {
	if tick.World.Tick > 0 && len(*l) < longestLog {
		*l = append(*l, slices.Clone(tick.Inputs))
	}
}

// syncTest takes its inputs from matches under server authority, which even a game that desyncs can play.
func syncTest(c scenario.Catalog, g *game.Game) error {
	var scenarios []*scenario.Scenario
	for _, builtin := range g.Scenarios {
		s, err := opening(c, builtin.Name)
		if err != nil {
			return err
		}
		scenarios = append(scenarios, s)
	}
	for seed := range uint64(randomLogs) {
		s, _, err := soak.Generate(c, g, c.Models, seed+1)
		if err != nil {
			return err
		}
		scenarios = append(scenarios, s)
	}
	responds := false
	for _, s := range scenarios {
		var log inputLog
		failure := match.Run(s, authority.Model(), 1, &log).Failure
		t := syncRun{setup: s.Setup(1), log: log}
		// The sync test goes first, as it can say why a match failed.
		if err := t.run(); err != nil {
			return fmt.Errorf("%s, in the sync test of %s: %w", g.Name, s.Name, err)
		} else if failure != "" {
			return fmt.Errorf("%s, in %s: %s", g.Name, s.Name, failure)
		}
		responds = responds || t.responds
	}
	if !responds {
		return fmt.Errorf("%s: no press ever changed its state, so there was nothing to test; does Step read step.Inputs?", g.Name)
	}
	return nil
}

// syncRun is the sync test of one match's inputs.
type syncRun struct {
	setup game.Setup
	// log has the inputs of tick n at n-1.
	log inputLog
	// straight has the worlds of a run that copies nothing, each made from its bytes.
	straight []*game.World
	tick     game.Tick
	// responds is set if the inputs made a difference.
	responds bool
}

func (t *syncRun) run() (err error) {
	defer match.OnPanic(t.setup.Seed, func() (string, game.Tick) { return "the test's node", t.tick }, func(failure string) { err = errors.New(failure) })
	for _, check := range []func() error{t.runStraight, t.checkCopies, t.rollBack} {
		if err := check(); err != nil {
			return fmt.Errorf("tick %d: %w", t.tick, err)
		}
	}
	return nil
}

// differs returns an error, made of a format for a [game.Difference], unless the worlds are equal.
func differs(s *game.Simulator, a, b *game.World, format string) error {
	if d := s.Difference(a, b); d != (game.Difference{}) {
		return fmt.Errorf(format, d)
	}
	return nil
}

// runStraight steps two nodes side by side, and a third on no inputs but joins and leaves.
func (t *syncRun) runStraight() error {
	one, other, idle := game.NewSimulator(t.setup), game.NewSimulator(t.setup), game.NewSimulator(t.setup)
	a, b, untouched := one.NewWorld(0), other.NewWorld(0), idle.NewWorld(0)
	var views [2]game.View
	for t.tick = 0; ; t.tick++ {
		if err := differs(one, a, b, "two nodes ran the same inputs, and differ in %v; the game "+usualCauses); err != nil {
			return err
		}
		if err := t.keep(one, a); err != nil {
			return err
		}
		if err := t.checkDraw(one, other, a, b, &views); err != nil || int(t.tick) == len(t.log) {
			return err
		}
		inputs := t.log[t.tick]
		if first, second := one.Step(a, inputs), other.Step(b, inputs); !slices.Equal(first, second) && a.Hash() == b.Hash() {
			t.tick++
			return fmt.Errorf("two nodes ran the same inputs, and differ in their events (%+v against %+v); Step %s", first, second, usualCauses)
		}
		idle.Step(untouched, slices.DeleteFunc(slices.Clone(inputs), func(in game.Input) bool { return in.Action < game.Join }))
		t.responds = t.responds || !reflect.DeepEqual(a.State, untouched.State)
	}
}

// keep sends a world whole and as a delta, and keeps what arrives.
func (t *syncRun) keep(s *game.Simulator, world *game.World) error {
	baselines := []*game.World{{}}
	if len(t.straight) > 0 {
		baselines = append(baselines, t.straight[max(len(t.straight)-syncDepth, 0)])
	}
	for i, baseline := range baselines {
		arrived := new(game.World)
		if !s.ReadDelta(s.AppendDelta(nil, baseline, world), baseline, world.Tick, arrived) {
			return errors.New("a node refuses the state that another sends; it holds over 65,536 numbers, or the game's Valid or ReadDelta is too strict")
		}
		if err := differs(s, world, arrived, "the state changes as it is sent, in %v"); err != nil {
			return err
		}
		if i == 0 {
			t.straight = append(t.straight, arrived)
		}
	}
	return nil
}

func (t *syncRun) checkDraw(one, other *game.Simulator, a, b *game.World, views *[2]game.View) error {
	one.DrawWorld(a, &views[0])
	other.DrawWorld(b, &views[1])
	view := &views[0]
	if len(view.Bodies) != t.setup.Bodies() {
		return fmt.Errorf("the game draws %d bodies where it has %d; Draw fills in those of view.Bodies, and others need a name in Game.Props", len(view.Bodies), t.setup.Bodies())
	}
	if !reflect.DeepEqual(views[0], views[1]) {
		return fmt.Errorf("one state is drawn in two ways (%+v against %+v); Draw %s", views[0], views[1], usualCauses)
	}
	for _, attack := range view.Attacks {
		if attack.Attacker < 0 || int(attack.Attacker) >= len(t.setup.Players) || attack.Victim < game.Nobody || int(attack.Victim) >= len(view.Bodies) {
			return fmt.Errorf("an attack is drawn with an Attacker who is no player, or a Victim who is no body: %+v", attack)
		}
	}
	if paint := t.setup.Game.Paint; paint != nil {
		paint(&t.setup, view, new(game.Picture))
	}
	return differs(one, t.straight[t.tick], a, "Draw changes the state, in %v")
}

// checkCopies copies each tick into an empty world and into a used one, and steps the original on.
func (t *syncRun) checkCopies() error {
	s := game.NewSimulator(t.setup)
	world, used, shared := s.NewWorld(0), new(game.World), ""
	for t.tick = 0; int(t.tick) < len(t.log); t.tick++ {
		copies := []*game.World{new(game.World), used}
		for _, copied := range copies {
			copied.CopyFrom(world)
			if err := differs(s, world, copied, "CopyFrom leaves out %v"); err != nil {
				return err
			}
			shared = cmp.Or(shared, sharedSlice(reflect.ValueOf(world.State).Elem(), reflect.ValueOf(copied.State).Elem(), ""))
		}
		s.Step(world, t.log[t.tick])
		for _, copied := range copies {
			if err := differs(s, t.straight[t.tick], copied, "CopyFrom shares memory: stepping the original changed its copy's %v; "+cloneHint); err != nil {
				return err
			}
		}
	}
	if shared != "" {
		return fmt.Errorf("CopyFrom shares the slice %s with its copy; %s", shared[1:], cloneHint)
	}
	return nil
}

const cloneHint = "clone each slice, as in s.Items = slices.Clone(other.Items)"

// sharedSlice returns the path of the first slice that has the same memory in both, or "".
func sharedSlice(a, b reflect.Value, path string) (shared string) {
	switch a.Kind() {
	case reflect.Struct:
		for i := 0; i < a.NumField() && shared == ""; i++ {
			shared = sharedSlice(a.Field(i), b.Field(i), path+"."+a.Type().Field(i).Name)
		}
	case reflect.Slice:
		if a.Cap() > 0 && a.Type().Elem().Size() > 0 && a.Pointer() == b.Pointer() {
			return path
		}
		fallthrough
	case reflect.Array:
		for i := 0; i < min(a.Len(), b.Len()) && shared == "" && !a.Type().Elem().Comparable(); i++ {
			shared = sharedSlice(a.Index(i), b.Index(i), path+"[]")
		}
	default:
	}
	return shared
}

// rollBack runs each tick first on another's inputs, and then again from some ticks before.
func (t *syncRun) rollBack() error {
	s := game.NewSimulator(t.setup)
	world := s.NewWorld(0)
	var saved [syncDepth + 1]game.World
	saved[0].CopyFrom(world)
	for now := range len(t.log) {
		t.tick = game.Tick(now + 1)
		guess := slices.DeleteFunc(slices.Clone(t.log[(now+len(t.log)/3)%len(t.log)]), func(in game.Input) bool { return in.Action >= game.Join })
		s.Step(world, guess)
		from := max(now-syncDepth+1, 0)
		world.CopyFrom(&saved[from%len(saved)])
		for tick := from; tick <= now; tick++ {
			s.Step(world, t.log[tick])
			saved[(tick+1)%len(saved)].CopyFrom(world)
		}
		if err := differs(s, t.straight[now+1], world, "a straight run and a rollback differ in %v; whatever a later tick depends on belongs in the State, not in the Simulation"); err != nil {
			return err
		}
	}
	return nil
}
