package runner

import (
	"io"
	"strings"
	"testing"

	"github.com/synclab-dev/synclab/reports/internal/reporttest"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

func TestASweepFollowsAGamesFiguresAndClaimsNoDamage(t *testing.T) {
	s := reporttest.NewSweep(t, reporttest.Counting, 2, "netcode.input_delay=0:4f:2f")
	var out strings.Builder
	if err := Play(t.Context(), s, &out); err != nil {
		t.Fatal(err)
	}
	header, rows := reporttest.ReadTable(t, s.Dir, sweep.MatchesFile)
	reporttest.WantAll(t, header, ",pop_ins,taps,figure:seed,tap_rate,debt,never,input_delay_ms,")
	// These are P1 and P2 under lockstep at 4f, and P2 under authority.
	for row, want := range map[int]map[string]string{
		8:  {"netcode.input_delay": "4", "taps": "", "damage_share": "", "win_rate": ""},
		9:  {"taps": "3", "figure:seed": "0", "debt": "-3", "never": "", "input_delay_ms": "66.666"},
		11: {"taps": "3", "input_delay_ms": ""},
	} {
		for column, value := range want {
			if got := rows[row][column]; got != value {
				t.Errorf("row %d has %s %q, want %q", row, column, got, value)
			}
		}
	}
	summary := string(reporttest.ReadFile(t, s.Dir, sweep.SummaryFile))
	reporttest.WantAll(t, summary, "lockstep,4,P2,tap_rate,1.5,1.5,1.5,2")
	reporttest.WantNone(t, summary, "P1,taps", "never", "damage_share")

	words := strings.ReplaceAll(out.String(), s.Dir, "") + reporttest.SVGText(t, reporttest.ReadFile(t, s.Dir, "fairness.svg"))
	reporttest.WantAll(t, words, "game=count", "netcode.input_delay (ticks)", "how the players fare", "Nobody scored in any match", "debt", "1.5 (all alike)")
	reporttest.WantNone(t, strings.ToLower(words), "damage", "hit", "disputes", "spear", "throw", "never", "tap_rate (%)")

	before := reporttest.Contents(t, s.Dir)
	if err := (Report{Sources: []string{s.Dir}, Catalog: s.Catalog}).Run(io.Discard); err != nil {
		t.Fatal(err)
	}
	if string(reporttest.ReadFile(t, s.Dir, sweep.PageFile)) != before[sweep.PageFile] {
		t.Error("report drew another page")
	}
}
