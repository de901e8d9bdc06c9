package reports

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/synclab-dev/synclab/internal/measure"
)

func said(totals *summary, g gauge) string {
	return strings.Join(totals.sentences(totals.tally(g)), "\n")
}

func TestFindingsSayWhatTheMatchesShow(t *testing.T) {
	// Luck is far larger than the effect, so only pairing by seed can find it.
	totals := inventAll(t, newSweep(t, oneThrow, 10, "P2.ping=300,100,200"), func(at trial) measure.Player {
		share := 0.1 + 0.8*float64(at.round%2) + 0.001*float64(at.round*at.point%3)
		if at.model == 1 && at.point == 0 {
			share -= 0.05
		}
		return measure.Player{DamageShare: share, ResponseMS: measure.Spread{Mean: 50 + 100*float64(at.model), N: 1}}
	})
	wantAll(t, said(totals, damageShare), "As P2.ping goes from 100 ms to 300 ms, it falls under", "authority (50 to 45%, by 5.09 ± 0.07)",
		"there is no clear difference from an even share under lockstep (50%) and authority (45%)", "lowest under authority (45%)")
	wantAll(t, said(totals, response), "there is no clear difference under lockstep (50 ms at both) and authority",
		"At P2.ping = 300 ms, it is lowest under lockstep (50 ms) and highest under authority (150 ms).")
	wantAll(t, said(totals, stalls), "zero in every match")
}

func TestAFewMatchesThatAgreeProveNothing(t *testing.T) {
	for matches, want := range map[int]string{1: "cannot tell", 3: "too few to be sure", 8: "above an even share"} {
		totals := inventAll(t, newSweep(t, oneThrow, matches), func(trial) measure.Player { return measure.Player{DamageShare: 1} })
		wantAll(t, said(totals, damageShare), want)
	}
}

func TestLuckIsSeldomCalledAFinding(t *testing.T) {
	const sweeps = 400
	random := rand.New(rand.NewPCG(3, 4))
	d := emptySummary(t, newSweep(t, oneThrow, 8, "netcode.interpolation=auto,50,100,150")).design
	alarms := 0
	for range sweeps {
		totals := newSummary(d, metricNames())
		for at := range d.trials(wholeSweep) {
			totals.tally(response).add(d.cellIndex(at.cell), 100+10*random.NormFloat64())
		}
		if text := said(totals, response); strings.Contains(text, "rises") || strings.Contains(text, "falls") {
			alarms++
		}
	}
	// Six comparisons at 95% each would raise the alarm in a fifth of the sweeps.
	if alarms < sweeps/100 || alarms > sweeps*8/100 {
		t.Errorf("%d of %d sweeps of pure noise have a finding, want about 5%%", alarms, sweeps)
	}
}

func TestTheWorstMatchesComeWithTheirCommands(t *testing.T) {
	totals := inventAll(t, newSweep(t, oneThrow, 3, "P1.start=[0, 0],[5, 5]"), func(at trial) measure.Player {
		if at == (trial{cell{1, 1}, 2}) {
			return measure.Player{SurpriseHits: 4}
		}
		return measure.Player{}
	})
	got := totals.replays("my sweep", ordeal{surpriseHits, 1})
	want := replay{"authority", "Surprise hits: 4", "synclab watch 'my sweep/scenario.yaml' --model authority --set 'P1.start=[5, 5]' --seed 9"}
	if len(got) != 1 || got[0] != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
