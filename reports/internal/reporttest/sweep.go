package reporttest

import (
	"testing"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

// EmptySummary has no match yet.
func EmptySummary(t *testing.T, s sweep.Config) *sweep.Summary {
	t.Helper()
	d, err := s.NewDesign()
	if err != nil {
		t.Fatal(err)
	}
	return sweep.NewSummary(d, d.MetricNames())
}

// AddMatch adds a match in which P1 did nothing.
func AddMatch(t *testing.T, totals *sweep.Summary, at sweep.Trial, p2 measure.Player) {
	t.Helper()
	match := sweep.PlayedMatch{Trial: at}
	for _, row := range totals.MatchRows(at, totals.Scenario, measure.Result{Players: []measure.Player{{}, p2}}) {
		if err := match.AddRow(totals.Design, row); err != nil {
			t.Fatal(err)
		}
	}
	totals.Add(match)
}

// SummaryOf fills a sweep with made-up matches, in which p2 gives P2's metrics.
func SummaryOf(t *testing.T, s sweep.Config, p2 func(sweep.Trial) measure.Player) *sweep.Summary {
	t.Helper()
	totals := EmptySummary(t, s)
	for at := range totals.Trials(sweep.WholeSweep) {
		AddMatch(t, totals, at, p2(at))
	}
	return totals
}

// NewSweep runs both models into a temporary folder. Each of vary is as --vary takes it.
func NewSweep(t *testing.T, text string, matches int, vary ...string) sweep.Config {
	t.Helper()
	s := sweep.Config{Scenario: Parse(t, text), Catalog: Catalog, Models: Catalog.Models, Matches: matches, Seed: 7, Version: "v1", Dir: t.TempDir()}
	for _, spec := range vary {
		axis, err := scenario.ParseAxis(s.Scenario, Catalog, spec)
		if err != nil {
			t.Fatal(err)
		}
		s.Axes = append(s.Axes, axis)
	}
	return s
}
