package reports

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/reports/internal/stats"
)

func said(totals *summary, g gauge) string {
	return strings.Join(totals.sentences(totals.tally(g)), "\n")
}

func TestFindingsSayWhatTheMatchesShow(t *testing.T) {
	// Luck is far larger than the effect, so only pairing by seed can find it.
	totals := inventAll(t, newSweep(t, oneThrow, 40, "P2.ping=300,100,200"), func(at trial) measure.Player {
		share := 0.1 + 0.8*float64(at.round%2) + 0.001*float64(at.round*at.point%3)
		if at.model == 1 && at.point == 0 {
			share -= 0.05
		}
		return measure.Player{DamageShare: share, ResponseMS: measure.Spread{Mean: 50 + 100*float64(at.model), N: 1}}
	})
	wantAll(t, said(totals, damageShare), "As P2.ping goes from 100 ms to 300 ms, it falls under", "authority (50 to 45%, a change of -5.15 to -5.05)",
		"there is no clear difference from an even share under lockstep (50%) and authority (45%)", "lowest under authority (45%)")
	wantAll(t, said(totals, response), "there is no clear difference under lockstep (50 ms at both) and authority",
		"At P2.ping = 300 ms, it is lowest under lockstep (50 ms) and highest under authority (150 ms).")
	wantAll(t, said(totals, stalls), "zero in every match")
}

func TestAFewMatchesThatAgreeProveNothing(t *testing.T) {
	for matches, want := range map[int]string{1: "cannot tell", 8: "takes --matches 9 or more", 9: "above an even share"} {
		totals := inventAll(t, newSweep(t, oneThrow, matches), func(trial) measure.Player { return measure.Player{DamageShare: 1} })
		wantAll(t, said(totals, damageShare), want)
	}
}

func TestSixWinsOfSevenAreNoFinding(t *testing.T) {
	s := newSweep(t, oneThrow, 7)
	s.Models = s.Models[:1]
	totals := inventAll(t, s, func(at trial) measure.Player { return measure.Player{DamageShare: float64(min(at.round, 1))} })
	wantAll(t, said(totals, damageShare), "The matches are too few to tell under lockstep (86%).")
}

func TestAWideIntervalIsNotCalledNoDifference(t *testing.T) {
	totals := inventAll(t, newSweep(t, oneThrow, 20, "P2.ping=100,300"), func(at trial) measure.Player {
		return measure.Player{DamageShare: float64((at.round + at.point) % 2)}
	})
	wantAll(t, said(totals, damageShare), "to 300 ms, the matches are too few to tell under lockstep (50 to 50%")
}

var aFinding = regexp.MustCompile(`(?i)it (rises|falls|is (above|below|lowest))`)

// Every gauge of every cell has the same noise, so whatever the report states is false.
func TestLuckSeldomPutsAFindingInAReport(t *testing.T) {
	const sweeps = 300
	random := rand.New(rand.NewPCG(3, 4))
	d := emptySummary(t, newSweep(t, oneThrow, 20, "netcode.interpolation=auto,50,100,150")).design
	alarms, alone := 0, 0
	for range sweeps {
		totals := newSummary(d, metricNames())
		for at := range d.trials(wholeSweep) {
			for _, tally := range totals.tallies {
				value := 100 + 10*random.NormFloat64()
				if isRate(tally.metric) {
					value = float64(random.IntN(2))
				}
				tally.add(d.cellIndex(at.cell), value)
			}
		}
		if aFinding.MatchString(fmt.Sprint(totals.findings())) {
			alarms++
		}
		if slices.ContainsFunc(totals.tallies, func(t *tally) bool {
			return slices.ContainsFunc(t.contrasts, func(c contrast) bool { return c.Verdict(stats.Usual).IsClear() })
		}) {
			alone++
		}
	}
	if alarms > sweeps/20 || alone < sweeps/2 {
		t.Errorf("of %d reports, %d have a finding, and %d would if each comparison stood alone", sweeps, alarms, alone)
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
