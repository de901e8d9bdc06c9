package sweep_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/synclab-dev/synclab/reports/internal/reporttest"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

func TestShardsShareOutEveryMatchOnce(t *testing.T) {
	d := reporttest.EmptySummary(t, reporttest.NewSweep(t, reporttest.OneThrow, 5, "P2.ping=1,2,3")).Design
	for _, count := range []int{1, 2, 3, 7, 40} {
		seen := map[sweep.Trial]int{}
		for i := range count {
			part := sweep.Shard{Index: i + 1, Count: count}
			trials := slices.Collect(d.Trials(part))
			if len(trials) != d.Size(part) {
				t.Errorf("shard %s has %d matches, and counts %d", part, len(trials), d.Size(part))
			}
			for _, at := range trials {
				if seen[at]++; seen[at] > 1 {
					t.Errorf("%v is in two of %d shards", at, count)
				}
			}
		}
		if len(seen) != 2*3*5 {
			t.Errorf("%d shards have %d matches", count, len(seen))
		}
	}
}

func TestShortLabelsStayDistinct(t *testing.T) {
	for want, labels := range map[string][]string{
		"a.log b.log":     {"/home/logs/a.log", "/home/logs/b.log"},
		"1/a.log 2/a.log": {"1/a.log", "2/a.log"},
		"the-player-alice-ping.log the-player-bob-ping.log": {"logs/the-player-alice-ping.log", "logs/the-player-bob-ping.log"},
	} {
		if got := strings.Join(sweep.ShortLabels(labels), " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
