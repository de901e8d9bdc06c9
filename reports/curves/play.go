package curves

import (
	"iter"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/workers"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

// Play plays the matches that `synclab sweep` would, in memory and for as long as its results are
// taken. After each it yields a function that gives the plot so far.
func Play(s *scenario.Scenario, c scenario.Catalog, models []netcode.Model, along scenario.Axis, seed uint64, matches int) iter.Seq2[func() Plot, error] {
	return func(yield func(func() Plot, error) bool) {
		// A design wants the name of a folder, though nothing is written here.
		d, err := sweep.Config{Scenario: s, Catalog: c, Models: models, Axes: []scenario.Axis{along}, Seed: seed, Matches: matches, Dir: "."}.NewDesign()
		if err != nil {
			yield(nil, err)
			return
		}
		totals := sweep.NewSummary(d, d.MetricNames())
		play := func(t sweep.TrialWithScenario) [][]string {
			return d.MatchRows(t.Trial, t.Scenario, sweep.Play(t.Scenario, models[t.Model], d.SeedOf(t.Trial)))
		}
		for t, rows := range workers.InOrder(d.WithScenarios(d.Trials(sweep.WholeSweep), &err), workers.For(0), play) {
			if err = add(totals, t.Trial, rows); err != nil {
				break
			}
			if !yield(func() Plot { return plotOf(totals) }, nil) {
				return
			}
		}
		if err != nil {
			yield(nil, err)
		}
	}
}

func add(totals *sweep.Summary, t sweep.Trial, rows [][]string) error {
	match := sweep.PlayedMatch{Trial: t}
	for _, row := range rows {
		if err := match.AddRow(totals.Design, row); err != nil {
			return err
		}
	}
	totals.Add(match)
	return nil
}
