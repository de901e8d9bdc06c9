package runner

import (
	"strings"
	"testing"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/reports/internal/reporttest"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

func TestFindingsStateWhatTheyWerePlayedWith(t *testing.T) {
	s := reporttest.NewSweep(t, reporttest.Skirmish+"netcode: {input_delay: 40ms}", 2, "P2.ping=40,200", "netcode.interpolation=50,100")
	s.Scenario.Players[1].Bot.Traits["dodge"] = game.Value{}
	printed := strings.Join(strings.Fields(mustRun(t, s)), " ")
	for _, text := range []string{printed, string(reporttest.ReadFile(t, s.Dir, sweep.PageFile))} {
		reporttest.WantAll(t, text, "duration=3s, tick_rate=30", "cooldown=300ms", "link of P1: ping=20ms, jitter=3ms", "link of P2: ping=varied, jitter=8ms, loss=3%",
			"bot of P2: reaction=230ms", "dodge=true", "dodge=false", "lockstep: ", "input_delay=40ms", "snapshot_rate=auto", "interpolation=varied")
	}
}
