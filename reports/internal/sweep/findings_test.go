package sweep_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/reports/internal/reporttest"
	"github.com/synclab-dev/synclab/reports/internal/stats"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

func findingsOf(totals *sweep.Summary, g sweep.Metric) string {
	return strings.Join(totals.Sentences(totals.TotalsOf(g)), "\n")
}

func TestFindingsSayWhatTheMatchesShow(t *testing.T) {
	// Luck is far larger than the effect, so only pairing by seed can find it.
	totals := reporttest.SummaryOf(t, reporttest.NewSweep(t, reporttest.OneThrow, 40, "P2.ping=300,100,200"), func(at sweep.Trial) measure.Player {
		share := 0.1 + 0.8*float64(at.Round%2) + 0.001*float64(at.Round*at.Point%3)
		if at.Model == 1 && at.Point == 0 {
			share -= 0.05
		}
		return measure.Player{DamageShare: share, ResponseMS: measure.Spread{Mean: 50 + 100*float64(at.Model), N: 1}}
	})
	reporttest.WantAll(t, findingsOf(totals, sweep.DamageShare), "As P2.ping goes from 100 ms to 300 ms, it falls under", "authority (50 to 45%, a change of -5.15 to -5.05)",
		"there is no clear difference from an even share under lockstep (50%) and authority (45%)", "lowest under authority (45%)")
	reporttest.WantAll(t, findingsOf(totals, sweep.Response), "there is no clear difference under lockstep (50 ms at both) and authority",
		"At P2.ping = 300 ms, it is lowest under lockstep (50 ms) and highest under authority (150 ms).")
	reporttest.WantAll(t, findingsOf(totals, sweep.Stalls), "zero in every match")
}

func TestAFewMatchesThatAgreeProveNothing(t *testing.T) {
	for matches, want := range map[int]string{1: "cannot tell", 8: "takes --matches 9 or more", 9: "above an even share"} {
		totals := reporttest.SummaryOf(t, reporttest.NewSweep(t, reporttest.OneThrow, matches), func(sweep.Trial) measure.Player { return measure.Player{DamageShare: 1} })
		reporttest.WantAll(t, findingsOf(totals, sweep.DamageShare), want)
	}
}

func TestSixWinsOfSevenAreNoFinding(t *testing.T) {
	s := reporttest.NewSweep(t, reporttest.OneThrow, 7)
	s.Models = s.Models[:1]
	totals := reporttest.SummaryOf(t, s, func(at sweep.Trial) measure.Player { return measure.Player{DamageShare: float64(min(at.Round, 1))} })
	reporttest.WantAll(t, findingsOf(totals, sweep.DamageShare), "The matches are too few to tell under lockstep (86%).")
}

func TestAWideIntervalIsNotCalledNoDifference(t *testing.T) {
	totals := reporttest.SummaryOf(t, reporttest.NewSweep(t, reporttest.OneThrow, 20, "P2.ping=100,300"), func(at sweep.Trial) measure.Player {
		return measure.Player{DamageShare: float64((at.Round + at.Point) % 2)}
	})
	reporttest.WantAll(t, findingsOf(totals, sweep.DamageShare), "to 300 ms, the matches are too few to tell under lockstep (50 to 50%")
}

var aFinding = regexp.MustCompile(`(?i)it (rises|falls|is (above|below|lowest))`)

// Every metric of every cell has the same noise, so whatever the report states is false.
func TestLuckSeldomPutsAFindingInAReport(t *testing.T) {
	const sweeps = 300
	random := rand.New(rand.NewPCG(3, 4))
	d := reporttest.EmptySummary(t, reporttest.NewSweep(t, reporttest.OneThrow, 20, "netcode.interpolation=auto,50,100,150")).Design
	alarms, alone := 0, 0
	for range sweeps {
		totals := sweep.NewSummary(d, d.MetricNames())
		for at := range d.Trials(sweep.WholeSweep) {
			for _, metric := range totals.Totals {
				value := 100 + 10*random.NormFloat64()
				if stats.IsRate(metric.Name) {
					value = float64(random.IntN(2))
				}
				metric.Add(d.CellIndex(at.Cell), value)
			}
		}
		if aFinding.MatchString(fmt.Sprint(totals.Findings())) {
			alarms++
		}
		if slices.ContainsFunc(totals.Totals, func(t *sweep.MetricTotals) bool {
			return slices.ContainsFunc(t.Contrasts, func(c sweep.Contrast) bool { return c.Verdict(stats.Usual).IsClear() })
		}) {
			alone++
		}
	}
	if alarms > sweeps/20 || alone < sweeps/2 {
		t.Errorf("of %d reports, %d have a finding, and %d would if each comparison stood alone", sweeps, alarms, alone)
	}
}

func TestTheWorstMatchesComeWithTheirCommands(t *testing.T) {
	totals := reporttest.SummaryOf(t, reporttest.NewSweep(t, reporttest.OneThrow, 3, "P1.start=[0, 0],[5, 5]"), func(at sweep.Trial) measure.Player {
		if at == (sweep.Trial{Cell: sweep.Cell{Model: 1, Point: 1}, Round: 2}) {
			return measure.Player{SurpriseHits: 4}
		}
		return measure.Player{}
	})
	got := totals.Replays("my sweep", sweep.Criterion{Metric: sweep.SurpriseHits, Sign: 1})
	want := sweep.Replay{Model: "authority", Why: "Surprise hits: 4", Command: "synclab watch 'my sweep/scenario.yaml' --model authority --set 'P1.start=[5, 5]' --seed 9"}
	if len(got) != 1 || got[0] != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEqualLinksRankNoModelByDamageShare(t *testing.T) {
	const level = "players: [{bot: {}, start: [0, 0]}, {bot: {}, start: [300, 0]}]\n"
	totals := reporttest.SummaryOf(t, reporttest.NewSweep(t, level, 20), func(at sweep.Trial) measure.Player {
		return measure.Player{ResponseMS: measure.Spread{Mean: 50 + 100*float64(at.Model), N: 1}}
	})
	for at := range totals.Trials(sweep.WholeSweep) {
		totals.TotalsOf(sweep.DamageShare).Add(at.Model, 0.3*float64(at.Model))
	}
	reporttest.WantAll(t, findingsOf(totals, sweep.DamageShare), "lag favours nobody", "below an even share")
	reporttest.WantNone(t, findingsOf(totals, sweep.DamageShare), "lowest")
	reporttest.WantAll(t, fmt.Sprint(totals.Answer()), "Response time", "lowest under lockstep (50 ms)")
	if reporttest.EmptySummary(t, reporttest.NewSweep(t, level+"faults: [{at: 1s, for: 1s, node: P2, outage: up}]", 1)).IsLevel() {
		t.Error("one player's outage leaves the links alike")
	}
}

func TestEachOfFourAxesIsAveragedOverTheOthers(t *testing.T) {
	s := reporttest.NewSweep(t, reporttest.OneThrow, 20, "P2.ping=100,200", "P1.ping=10,20", "P1.loss=2,1", "tick_rate=10,20")
	totals := reporttest.SummaryOf(t, s, func(at sweep.Trial) measure.Player {
		return measure.Player{ResponseMS: measure.Spread{Mean: float64(10*at.Point + at.Model), N: 1}}
	})
	reporttest.WantAll(t, findingsOf(totals, sweep.Response),
		"P1.loss goes from 1% to 2%, averaged over P2.ping, P1.ping and tick_rate, it falls under lockstep (85 to 65 ms",
		"At P2.ping = 200 ms, P1.ping = 10 ms, P1.loss = 1% and tick_rate = 10", "lockstep (100 ms)")
}
