package sweep_test

import (
	"math"
	"testing"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/workers"
	"github.com/synclab-dev/synclab/reports/internal/format"
	"github.com/synclab-dev/synclab/reports/internal/reporttest"
	"github.com/synclab-dev/synclab/reports/internal/stats"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

func TestEachKindOfMetricHasItsInterval(t *testing.T) {
	for metric, want := range map[string]string{
		"win_rate": "0 (0 to 0.17)", "damage_share": "0 (0 to 0.17)", "denied_hits": "0 (0 to 0.17)",
		"stall_ms": "0 (all alike)", "view_error.mean": "0 (all alike)", "x": "0 (all alike)",
	} {
		if got := format.WithInterval(reporttest.EstimateOf(metric, make([]float64, 20)...)); got != want {
			t.Errorf("%s: 20 zeros give %s, want %s", metric, got, want)
		}
	}
	if e := reporttest.EstimateOf("hits", 0, 1, 1); e.Low != 0 || e.High <= 1 {
		t.Errorf("hits: got %+v, want it clipped below only", e)
	}
	if e := reporttest.EstimateOf("x", 0, 1, 1); e.Low >= 0 || e.High <= 1 {
		t.Errorf("x was clipped: %+v", e)
	}
}

// Equal bots on equal links have half of the damage each, whatever the model does.
// Short matches make the shares as far from normal as they get: mostly 0, 1/2 and 1.
func TestIntervalsOfRealMatchesCoverAnEvenShare(t *testing.T) {
	const sweeps, matches = 300, 12
	s := reporttest.Parse(t, reporttest.Skirmish, scenario.Override{Path: "all.link", Value: "{ping: 60}"}, scenario.Override{Path: "duration", Value: "2s"})
	seeds := func(yield func(uint64) bool) {
		for seed := range uint64(sweeps * matches) {
			if !yield(seed) {
				return
			}
		}
	}
	play := func(seed uint64) float64 {
		return sweep.Play(s, reporttest.Catalog.Models[1], seed).Players[1].DamageShare
	}
	var shares, all stats.Sample
	covered := 0
	for _, share := range workers.InOrder(seeds, workers.For(0), play) {
		all.Add(math.Abs(share - 0.5))
		if shares.Add(share); shares.N() < matches {
			continue
		}
		if !shares.Estimate(stats.Share, stats.Usual).Excludes(0.5) {
			covered++
		}
		shares = stats.Sample{}
	}
	if all.Mean() < 0.1 {
		t.Fatalf("a share is only %.3f from even on average", all.Mean())
	}
	if t.Logf("%d of %d cover it", covered, sweeps); covered < sweeps*95/100 {
		t.Error("want at least 95%")
	}
}
