package reports

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/synclab-dev/synclab/internal/scenario"
)

func TestFindingsStateWhatTheyWerePlayedWith(t *testing.T) {
	s := newSweep(t, skirmish+"netcode: {input_delay: 40ms}", 2, "P2.ping=40,200", "netcode.interpolation=50,100")
	s.Scenario.Players[1].Bot.Dodge = false
	printed := strings.Join(strings.Fields(mustRun(t, s)), " ")
	for _, text := range []string{printed, string(readFile(t, s.Dir, pageFile))} {
		wantAll(t, text, "duration=3s, tick_rate=30", "cooldown=300ms", "link of P1: ping=20ms, jitter=3ms", "link of P2: ping=varied, jitter=8ms, loss=3%",
			"bot of P2: reaction=230ms", "dodge=true", "dodge=false", "lockstep: ", "input_delay=40ms", "snapshot_rate=auto", "interpolation=varied")
	}
}

func TestAVariedValueIsNotStatedAsFixed(t *testing.T) {
	log := filepath.Join(t.TempDir(), "home.csv")
	writeFile(t, log, []byte("time,rtt_ms\n0,30\n1,40\n2,35\n3,50\n"))
	s := parse(t, skirmish, scenario.Override{Path: "P1.link", Value: log}, scenario.Override{Path: "P2.up.delay", Value: "70"})
	wantAll(t, strings.Join(playedWith(s), "\n"), "home.csv", "bot of P1 and P2:", "delay=70ms")
	for paths, c := range map[string]struct{ want, stale string }{
		"P2.ping":           {"ping=varied", "delay"},
		"all.link P2.ping":  {"link of P1 and P2: varied", "jitter"},
		"all.bot.reaction":  {"reaction=varied", "230ms"},
		"duration rules.hp": {"hp=varied", "duration=3s"},
		"players":           {"players=varied", "bot"},
	} {
		text := strings.Join(playedWith(s, strings.Fields(paths)...), "\n")
		wantAll(t, text, c.want)
		wantNone(t, text, c.stale)
	}
}
