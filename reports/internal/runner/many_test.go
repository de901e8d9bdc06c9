package runner

import (
	"context"
	"io"
	"maps"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/synclab-dev/synclab/reports/internal/reporttest"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

// The last player's seat moves with the count.
const crowd = `
duration: 1s
tick_rate: 10
frame_rate: 10
players:
  - {count: 20, link: {ping: 20ms..140ms}, bot: {}}
  - {name: last, link: {ping: 400ms}, bot: {}}
`

func TestASweepOfTheNumberOfPlayersResumesAndMerges(t *testing.T) {
	config := func() sweep.Config {
		s := reporttest.NewSweep(t, crowd, 2, "players=3,17")
		s.Models = s.Models[1:]
		return s
	}
	straight := config()
	straight.Show, straight.Limits = []string{"last"}, []string{"last.bytes_down>1"}
	var out strings.Builder
	if err := Play(t.Context(), straight, &out); err != nil {
		t.Fatal(err)
	}
	reporttest.WantAll(t, out.String(), "hub's upload (kB/s)", "link of P1 to P17 and last: ping=20ms..400ms", "players=varied")
	reporttest.WantNone(t, out.String(), "P9")

	merged := Report{Dir: t.TempDir(), Catalog: reporttest.Catalog, Show: straight.Show}
	for _, shard := range []string{"1/2", "2/2"} {
		part := config()
		ctx, stop := context.WithCancel(t.Context())
		part.Shard, part.Jobs, part.Progress = shard, 1, func(done, _ int) {
			if done == 1 {
				stop()
			}
		}
		reporttest.WantError(t, Play(ctx, part, io.Discard), "1 of 2 matches kept")
		stop()
		if err := Play(t.Context(), part, io.Discard); err != nil {
			t.Fatal(err)
		}
		merged.Sources = append(merged.Sources, part.Dir)
	}
	if err := merged.Run(io.Discard); err != nil {
		t.Fatal(err)
	}
	if !maps.Equal(reporttest.Contents(t, merged.Dir), reporttest.Contents(t, straight.Dir)) {
		t.Error("the merged folder differs from a straight run's")
	}
	if _, rows := reporttest.ReadTable(t, straight.Dir, sweep.MatchesFile); len(rows) != 2*(4+18) {
		t.Errorf("matches.csv has %d rows", len(rows))
	}
	wantTotalsOfTheRows(t, straight.Dir)
}

// wantTotalsOfTheRows works out the hub's, a band's and a named player's download at 18 players from matches.csv.
func wantTotalsOfTheRows(t *testing.T, dir string) {
	t.Helper()
	var hub, lowest, last float64
	_, rows := reporttest.ReadTable(t, dir, sweep.MatchesFile)
	for _, row := range rows {
		if bytes, _ := strconv.ParseFloat(row["bytes_down"], 64); row["players"] == "17" {
			hub += bytes / 2000
			switch row["player"] {
			case "P1", "P2", "P3", "P4": // 20 to 42.5 ms
				lowest += bytes / 2000 / 4
			case "last":
				last += bytes / 2000
			}
		}
	}
	stored, err := Open(dir, reporttest.Catalog)
	if err != nil {
		t.Fatal(err)
	}
	totals := sweep.NewSummary(stored.Design, stored.Metrics)
	totals.Show([]string{"last"})
	for match, err := range stored.Matches {
		if err != nil {
			t.Fatal(err)
		}
		totals.Add(match)
	}
	at, download := sweep.Cell{Point: 1}, sweep.BandMetrics[3]
	for name, c := range map[string][2]float64{
		"hub":  {totals.Estimate(totals.Headlines()[2], at).Mean, hub},
		"band": {totals.GroupEstimate(download, at, 0).Mean, lowest},
		"last": {totals.GroupEstimate(download, at, len(totals.Bands())).Mean, last},
	} {
		if c[1] == 0 || math.Abs(c[0]-c[1]) > 1e-9 {
			t.Errorf("%s: got %v kB/s, want %v", name, c[0], c[1])
		}
	}
	limits, _ := totals.Names().Limits([]string{"last.bytes_down>1"})
	if checks := totals.Checks(limits); len(checks) != 2 || checks[0].Result.Player != "last" || checks[1].Result.Player != "last" {
		t.Errorf("the limit covers %+v", checks)
	}
}
