// Package labtest holds a game or a sync model to synclab's conformance suite, and plays
// matches from a test. Everything in it is seeded, so a failure comes again.
package labtest

import (
	"fmt"
	"slices"
	"testing"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/soak"
	"github.com/synclab-dev/synclab/lab"
	"github.com/synclab-dev/synclab/lab/internal/additions"
	"github.com/synclab-dev/synclab/netcode"
)

// soakMatches is how many random matches each game plays under each model.
const soakMatches = 12

// Game fails the test unless the game can be kept in sync. It takes a few seconds.
//
// A sync test plays the game's scenarios and random presses, rolls back on every tick, and
// names the first field that differs, with both values. Then each scenario runs under every
// model, and so do random matches with faults, which must keep the soak's invariants.
func Game(t testing.TB, g *game.Game, options ...lab.Option) {
	t.Helper()
	options = append([]lab.Option{lab.WithGame(g)}, options...)
	c := catalog(t, options)
	must(t, syncTest(c, c.Featured))
	for _, builtin := range g.Scenarios {
		for _, model := range c.Models {
			must(t, checkRepeats(c, builtin.Name, model))
		}
	}
	for _, model := range c.Models {
		must(t, shortSoak(c, c.Featured, model))
	}
}

// Model fails the test unless the model keeps every game in sync. It takes a few seconds.
//
// Random matches with faults must keep the soak's invariants, a seed must give the same
// match twice, and no garbled packet may make a node panic.
func Model(t testing.TB, model netcode.Model, options ...lab.Option) {
	t.Helper()
	c := catalog(t, append([]lab.Option{lab.WithModel(model)}, options...))
	for _, g := range c.Games {
		must(t, shortSoak(c, g, model))
	}
	must(t, checkRepeats(c, "duel", model))
	must(t, checkGarbled(c, model))
}

// Result is a [lab.Result] that fails the test in place of returning errors.
type Result struct {
	*lab.Result
	t testing.TB
}

// Play is [lab.Play], and fails the test on any error.
func Play(t testing.TB, m lab.Match, options ...lab.Option) Result {
	t.Helper()
	result, err := lab.Play(m, options...)
	must(t, err)
	return Result{result, t}
}

// Metric is [lab.Result.Metric], and fails the test if the match gave no such figure.
func (r Result) Metric(name string) float64 {
	r.t.Helper()
	value, err := r.Result.Metric(name)
	must(r.t, err)
	return value
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func catalog(t testing.TB, options []lab.Option) scenario.Catalog {
	t.Helper()
	c, err := additions.Catalog(lab.Games(), lab.Models(), options)
	must(t, err)
	return c
}

func shortSoak(c scenario.Catalog, g *game.Game, model netcode.Model) error {
	for seed := range uint64(soakMatches) {
		seed += 1 + soakMatches*uint64(slices.Index(netcode.Names(c.Models), model.Name))
		s, _, err := soak.Generate(c, g, []netcode.Model{model}, seed)
		if err != nil {
			return err
		}
		if violation := soak.Check(s, model, seed); violation != nil {
			s, violation = soak.Shrink(s, c, model, seed, violation)
			return fmt.Errorf("%s under %s %w\nTo see it, save this as a file, and soak, run or watch it with --seed %d:\n%s", g.Name, model.Name, violation, seed, s.Text())
		}
	}
	return nil
}
