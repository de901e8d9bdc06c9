package limit_test

import (
	"testing"

	"github.com/synclab-dev/synclab/reports/internal/limit"
	"github.com/synclab-dev/synclab/reports/internal/reporttest"
)

func names(t *testing.T) limit.Names {
	t.Helper()
	return limit.Names{Scenario: reporttest.Parse(t, reporttest.OneThrow), Metrics: reporttest.Catalog.Metrics}
}

func TestALimitTakesUnitsAndSigns(t *testing.T) {
	for text, want := range map[string]struct {
		seat             int
		allowed, refused float64
	}{
		"P2.stall_ms<100":            {1, 99.9, 100},
		"P1.stall_ms <= 0.1s":        {0, 100, 100.1},
		"response_ms.p99<+2f":        {limit.Everyone, 199, 200},
		"all.response_ms.mean>=-5ms": {limit.Everyone, -5, -5.1},
		"P2.damage_share>-0.02":      {1, -0.019, -0.02},
		"P2.damage_share>−2%":        {1, -0.019, -0.02},
		"P2.view_error.mean<=0.3":    {1, 0.30000000000000004, 0.31},
	} {
		limits, err := names(t).Limits([]string{text})
		if err != nil {
			t.Fatal(err)
		}
		if l := limits[0]; l.Seat != want.seat || !l.Allows(want.allowed) || l.Allows(want.refused) {
			t.Errorf("%s reads as %+v", text, l)
		}
	}
}

func TestABadLimitNamesTheCure(t *testing.T) {
	for text, want := range map[string]string{
		"P2.stall_ms":     "in quotes for the shell",
		"P3.stall_ms<1":   `unknown player "P3"`,
		"response_ms<1":   "add .mean",
		"damage_share>45": "as in 45%",
		"hits<5ms":        "no value of hits",
		"hits<NaN":        "no value of hits",
		"hits<--1":        "no value of hits",
		"1<hits<5":        "unknown metric",
	} {
		_, err := names(t).Limits([]string{text})
		reporttest.WantError(t, err, text, want)
	}
}
