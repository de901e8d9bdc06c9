package sweep_test

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/synclab-dev/synclab/reports/internal/reporttest"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

// Rare wins are the worst case for stopping early, as a sample without any looks precise.
func TestIntervalsHoldWhereAPreciseSweepStops(t *testing.T) {
	const sweeps, truth, margin = 200, 0.06, 0.05
	s := reporttest.NewSweep(t, reporttest.OneThrow, 10_000)
	s.Models, s.Precision = s.Models[:1], []string{"5%"}
	planned, random := reporttest.EmptySummary(t, s).Design, rand.New(rand.NewPCG(5, 6))
	fill := func(totals *sweep.Summary) *sweep.Summary {
		for totals.Matches < totals.Seeds.Count {
			match, won := sweep.PlayedMatch{}, 0
			if random.Float64() < truth {
				won = 1
			}
			for _, share := range []int{1 - won, won} {
				if err := match.AddRow(totals.Design, []string{"", "", "", strconv.Itoa(share), "", ""}); err != nil {
					t.Fatal(err)
				}
			}
			totals.Add(match)
		}
		return totals
	}
	missed, doubled, columns := 0, 0, []string{"damage_share"}
	for range sweeps {
		d := *planned
		d.Precision = new(*d.Precision)
		var err error
		if d.Seeds.Count, err = fill(sweep.NewSummary(d.Pilot(), columns)).SeedsNeeded(); err != nil {
			t.Fatal(err)
		}
		d.Precision.Look = 1
		totals := sweep.NewSummary(&d, columns)
		for fill(totals).LookAgain() {
			doubled++
		}
		e := totals.Estimate(sweep.DamageShare, sweep.Cell{}).Scaled(0.01)
		if e.Margin() > margin || !totals.IsPrecise() {
			t.Fatalf("it stopped at %+v", e)
		} else if e.Excludes(truth) {
			missed++
		}
	}
	if t.Logf("%d of %d missed, with %d doublings", missed, sweeps, doubled); missed > sweeps/20 || doubled == 0 {
		t.Fail()
	}
}
