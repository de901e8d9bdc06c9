package sweep_test

import (
	"strings"
	"testing"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/reports/internal/reporttest"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

func TestBandwidthIsForEachSecondOfEachPoint(t *testing.T) {
	totals := reporttest.SummaryOf(t, reporttest.NewSweep(t, reporttest.OneThrow, 1, "duration=2s,4s"), func(sweep.Trial) measure.Player { return measure.Player{BytesUp: 16_000} })
	if short, long := totals.Estimate(sweep.Upload, sweep.Cell{Model: 0, Point: 0}).Mean, totals.Estimate(sweep.Upload, sweep.Cell{Model: 0, Point: 1}).Mean; short != 4 || long != 2 {
		t.Errorf("16 kB between two players is %v and %v kB/s, want 4 and 2", short, long)
	}
}

func TestUnmeasuredMetricsAreLeftOut(t *testing.T) {
	s := reporttest.NewSweep(t, reporttest.OneThrow, 1)
	totals := reporttest.EmptySummary(t, s)
	reporttest.AddMatch(t, totals, sweep.Trial{}, measure.Player{Throws: 2, HitRate: 0.5})
	reporttest.AddMatch(t, totals, sweep.Trial{Round: 1}, measure.Player{})
	var out strings.Builder
	if err := totals.WriteCSV(&out); err != nil {
		t.Fatal(err)
	}
	reporttest.WantAll(t, out.String(), "model,player,metric,", "lockstep,P2,hit_rate,0.5,,,1\n", "lockstep,P1,throws,0,0,0.841886,2\n")
	reporttest.WantNone(t, out.String(), "P1,hit_rate", "authority")
}
