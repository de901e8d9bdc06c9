package assess

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/synclab-dev/synclab/internal/trace"
	"github.com/synclab-dev/synclab/reports/internal/reporttest"
	"github.com/synclab-dev/synclab/reports/internal/surface"
)

var tries = flag.Int("tries", 0, "count how often the intervals hold the truth in this many made-up assessments")

func configOf(t *testing.T, table string) Config {
	t.Helper()
	population, err := trace.ReadPopulation("players.csv", strings.NewReader(table), trace.PopulationOptions{})
	if err != nil {
		t.Fatal(err)
	}
	c := reporttest.Catalog
	return Config{Scenario: reporttest.Parse(t, reporttest.Skirmish), Catalog: c, Models: c.Models[:1], Population: population, Matches: 1200, Seed: 1, Dir: "out"}
}

// skewed has 300 players with a median of 60 ms and a long tail.
func skewed() string {
	table := "ping_ms\n"
	for i := range 300 {
		table += fmt.Sprintf("%.1f\n", 60*math.Exp(math.Erfinv((float64(i)+0.5)/150-1)))
	}
	return table
}

// truth is the slower player's expected share, for pings in milliseconds.
type truth func(quicker, slower float64) float64

func level(_, _ float64) float64 { return even }

func steep(quicker, slower float64) float64 { return even - 0.36*math.Tanh((slower-quicker)/130) }

// madeUp draws the plan's pairings, and gives each a share that scatters as a duel's does. A player's response is its ping.
func madeUp(t *testing.T, c Config, share truth) *Tally {
	t.Helper()
	plan, err := c.NewPlan()
	if err != nil {
		t.Fatal(err)
	}
	tally, dice := plan.NewTally(nil), rand.New(rand.NewPCG(c.Seed, 0))
	for seed := c.Seed; seed < c.Seed+uint64(c.Matches); seed++ {
		p, delayTo := plan.pairingOf(seed)
		quicker, slower := float64(millis(p.quicker.Ping)), float64(millis(p.slower.Ping))
		mean := share(quicker, slower)
		m := played{surface.Match{First: p.slower, Second: p.quicker, Share: mean + 0.26*math.Sqrt(mean*(1-mean))*dice.NormFloat64()},
			p, float64(*cmp.Or(delayTo, new(Millis(math.NaN())))), []feeling{{response: quicker}, {response: slower}}}
		if seed/2%2 == 0 {
			m.Match = surface.Match{First: m.Second, Second: m.First, Share: 1 - m.Share}
		}
		tally.matches[0] = append(tally.matches[0], m)
	}
	return tally
}

// trulyUnfair goes through every player and each opponent that the rule allows it.
func trulyUnfair(pool *Pool, rule Rule, share truth) float64 {
	var unfair, admitted float64
	for _, a := range pool.Members {
		var bad, all float64
		for _, b := range pool.Members {
			quicker, slower := float64(millis(min(a.Ping, b.Ping))), float64(millis(max(a.Ping, b.Ping)))
			if rule.MaxPing != nil && slower > float64(*rule.MaxPing) || rule.MaxGap != nil && slower-quicker > float64(*rule.MaxGap)+1e-9 {
				continue
			} else if rule.DelayToGap != nil {
				quicker = max(quicker, slower-float64(*rule.DelayToGap))
			}
			if all += b.Weight; math.Abs(share(quicker, slower)-even) > 0.05 {
				bad += b.Weight
			}
		}
		if all > 0 {
			unfair, admitted = unfair+a.Weight*bad/all, admitted+a.Weight
		}
	}
	return unfair / admitted
}

func holds(e *Estimate, value float64) bool { return e.Low-1e-4 <= value && value <= e.High+1e-4 }

func TestLopsidedMatchesAreNotUnfairPairings(t *testing.T) {
	tally, lopsided := madeUp(t, configOf(t, skewed()), level), 0
	for _, m := range tally.matches[0] {
		if math.Abs(m.Share-even) > 0.05 {
			lopsided++
		}
	}
	r := tally.Report()
	if open := r.Results[len(r.Results)-1]; lopsided < 750 || open.MaxPing != nil || open.Unfair.Mean > 0.02 {
		t.Errorf("%d of 1200 matches are lopsided, and %s has %v unfair pairings", lopsided, open.Rule, open.Unfair)
	}
}

func TestEachRuleFindsItsShareOfUnfairPairings(t *testing.T) {
	c := configOf(t, skewed())
	c.MaxPing, c.MaxGap, c.DelayToGap = "60,150", "10,60", "5,40"
	r := madeUp(t, c, steep).Report()
	for _, result := range append(r.Alternatives(), r.Results...) {
		if want := trulyUnfair(r.Plan.Pool, result.Rule, steep); math.Abs(result.Unfair.Mean-want) > result.Unfair.High-result.Unfair.Low+0.005 || result.Unfair.High-result.Unfair.Low > 0.4 {
			t.Errorf("%s: got %v, want %.3f", result.Rule, result.Unfair, want)
		}
	}
}

// Pairings are not drawn as often as they would be played, so this holds only if their weights are right.
func TestTheWorstServedAreThePopulationsOwn(t *testing.T) {
	c := configOf(t, skewed())
	c.MaxPing, c.MaxGap, c.Matches = "60", "20", 7000
	r := madeUp(t, c, level).Report()
	for _, row := range []struct {
		Result
		median, worst float64
	}{{r.Results[0], 0.25, 0.475}, {r.Results[1], 0.5, 0.95}, {r.GapLimits[0], 0.5, 0.95}, {r.Delays[0], math.Sqrt(0.5), math.Sqrt(0.95)}} {
		for i, got := range []*Percentile{row.MedianResponse, row.Worst.Response} {
			if want := float64(r.Plan.Pool.Percentile([]float64{row.median, row.worst}[i])); math.Abs(got.Value-want) > 0.06*want {
				t.Errorf("%s: got %v, want %g", row.Rule, *got, want)
			}
		}
	}
}

func TestBucketsCountByWeightAndAreShutOutByRegion(t *testing.T) {
	c := configOf(t, "ping,players,region\n20,40,EU\n20,10,NA\n200,20,NA\n200,30,Asia\n")
	c.MaxPing, c.MaxGap, c.Matches = "10,20,200", "50", 200
	r := madeUp(t, c, steep).Report()
	got := fmt.Sprintln(Table(r.Results, false).Rows, r.GapLimits[0].Pairings, r.Answers[0], r.Population.Ping.P50)
	reporttest.WantAll(t, got, "ping up to 10 ms 0% - - - -]", "ping up to 20 ms 50% 0% 20 ", "ping up to 200 ms 100% 50% 200 ", "no limit 100% 50% 200 ", "]] 0.5 {lockstep limit 20 ms ",
		"It shuts out 50% of players: 100% of Asia and 67% of NA.", "} 110 ms")
}

func TestTheFairRangeIsTheSlowerPlayers(t *testing.T) {
	for fair, want := range map[string]Verdict{"45..100": NoneFits, "0%..55%": NoLimit} {
		c := configOf(t, "ping\n20\n200\n")
		c.Fair, c.MaxPing, c.Matches = fair, "none", 100
		if got := madeUp(t, c, steep).Report().Answers[0]; got.Verdict != want {
			t.Errorf("--fair %s: %v, want %s", fair, got, want)
		}
	}
}

func TestABucketsPlayersAreNotEvenWithEachOther(t *testing.T) {
	c := configOf(t, "ping_ms,players\n0-100,700\n100-300,300\n")
	c.MaxPing, c.Matches = "150", 200
	if got := madeUp(t, c, steep).Report().Results[0]; math.Abs(got.Admitted-0.775) > 1e-9 || got.Unfair.Mean < 0.4 {
		t.Errorf("150 ms admits %g, with %v unfair", got.Admitted, got.Unfair)
	}
}

func TestALimitThatAdmitsNextToNobodyIsNotAdvised(t *testing.T) {
	for _, table := range []string{"ping,players\n10,5\n100,50\n200,45\n", "ping\n10\n100\n200\n"} {
		for _, limits := range []string{"10,100", "100"} {
			c := configOf(t, table)
			c.MaxPing, c.Matches = limits, 100
			if a := madeUp(t, c, steep).Report().Answers[0]; a.Verdict != NoneFits || a.MaxPing != nil || strings.Contains(a.Text, "shuts out") {
				t.Errorf("%q with %s: %v", table, limits, a)
			}
		}
	}
}

func TestAWideIntervalAsksForMoreMatches(t *testing.T) {
	for e, want := range map[Estimate]bool{{0.49, 0.07, 0.71}: true, {0.2, 0.01, 0.21}: true, {0.02, 0, 0.09}: true, {0.49, 0.45, 0.53}: false} {
		r := Report{MaxUnfair: 0.05, Results: []Result{{Model: "a", reach: reach{Admitted: 1}, Unfair: &e}}}
		if text := r.answer("a", nil).Text; strings.Contains(text, "More --matches or longer ones, with a new --out") != want {
			t.Error(text)
		}
	}
}

func TestASmallShareOfUnfairPairingsNeedsItsSign(t *testing.T) {
	c := configOf(t, "ping\n20\n200\n")
	c.MaxUnfair, c.Matches = "0.05", 8
	_, err := c.NewPlan()
	reporttest.WantAll(t, fmt.Sprint(err), "write 5% or 0.05%")
	c.MaxUnfair = "0.05%"
	r := madeUp(t, c, level).Report()
	reporttest.WantAll(t, r.Headline()+r.Command(), "under 0.05%,", "--max-unfair 0.05% ")
}

func TestAFewMatchesSettleNothing(t *testing.T) {
	c := configOf(t, skewed())
	c.Matches = 8
	if r := madeUp(t, c, level).Report(); r.Answers[0].Verdict == NoLimit || r.Results[0].Worst.Response != nil {
		t.Errorf("8 matches gave %v", r.Answers[0])
	}
}

func TestIntervalsHoldTheTruth(t *testing.T) {
	if *tries == 0 {
		t.Skip("no -tries")
	}
	for _, shape := range []struct {
		name string
		truth
	}{
		{"level", level}, {"steep", steep},
		{"shallow", func(quicker, slower float64) float64 { return even - 0.1*math.Tanh((slower-quicker)/150) }},
		{"hump", func(quicker, slower float64) float64 {
			gap := (slower - quicker) / 70
			return even + 0.18*gap*math.Exp(-gap)
		}},
		{"cliff", func(quicker, slower float64) float64 {
			past := func(ping float64) float64 { return min(max((ping-140)/20, 0), 1) }
			return even - 0.25*(past(slower)-past(quicker))
		}},
	} {
		c := configOf(t, skewed())
		c.MaxPing = "60,100"
		tooLow := 0
		held, truths, means := make([]int, 3), make([]float64, 3), make([]float64, 3)
		for try := range *tries {
			c.Seed = uint64(1 + try*c.Matches)
			tally := madeUp(t, c, shape.truth)
			fit := tally.fit(0, tally.Pool.spread())
			for i, rule := range []Rule{{MaxPing: new(Millis(60))}, {MaxPing: new(Millis(100))}, {}} {
				e := unfair(fit, tally.Pool.reach(rule), tally.Stored.Question.Fair)
				if truths[i], means[i] = trulyUnfair(tally.Pool, rule, shape.truth), means[i]+e.Mean/float64(*tries); holds(e, truths[i]) {
					held[i]++
				} else if e.High < truths[i] {
					tooLow++
				}
			}
		}
		t.Logf("%s, at 60 ms, 100 ms and no limit: truth %.3f, mean estimate %.3f, held %d of %d, too low %d", shape.name, truths, means, held, *tries, tooLow)
		// A fit smears a cliff and so counts too many, as the manual says. Too few would pass a limit that is not enough.
		if all, intervals := held[0]+held[1]+held[2], 3**tries; 100*all < 85*intervals && shape.name != "cliff" || 10*tooLow > intervals {
			t.Errorf("%s: of %d intervals, %d hold the truth and %d lie under it", shape.name, intervals, all, tooLow)
		}
	}
}

func TestTheHeadlineTellsSureFromProbable(t *testing.T) {
	r := Report{MaxUnfair: 0.05, Answers: []Answer{{Model: "a", Verdict: ProbablyNoLimit}, {Model: "b", Verdict: NoLimit}, {Model: "c", Verdict: ProbablyNoLimit}, {Model: "d", Verdict: Unclear}}}
	reporttest.WantAll(t, r.Headline(), "under 5%, b needs no ping limit, and a and c probably need no ping limit.")
}
