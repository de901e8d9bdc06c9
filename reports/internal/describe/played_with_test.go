package describe_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports/internal/describe"
	"github.com/synclab-dev/synclab/reports/internal/reporttest"
)

func TestAVariedValueIsNotStatedAsFixed(t *testing.T) {
	log := filepath.Join(t.TempDir(), "home.csv")
	reporttest.WriteFile(t, log, []byte("time,rtt_ms\n0,30\n1,40\n2,35\n3,50\n"))
	s := reporttest.Parse(t, reporttest.Skirmish, scenario.Override{Path: "P1.link", Value: log}, scenario.Override{Path: "P2.up.delay", Value: "70"})
	reporttest.WantAll(t, strings.Join(describe.PlayedWith(s), "\n"), "home.csv", "bot of P1 and P2:", "delay=70ms")
	for paths, c := range map[string]struct{ want, stale string }{
		"P2.ping":           {"ping=varied", "delay"},
		"all.link P2.ping":  {"link of P1 and P2: varied", "jitter"},
		"all.bot.reaction":  {"reaction=varied", "230ms"},
		"duration rules.hp": {"hp=varied", "duration=3s"},
		"players":           {"players=varied", "bot"},
	} {
		text := strings.Join(describe.PlayedWith(s, strings.Fields(paths)...), "\n")
		reporttest.WantAll(t, text, c.want)
		reporttest.WantNone(t, text, c.stale)
	}
}
