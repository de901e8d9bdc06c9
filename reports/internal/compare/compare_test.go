package compare

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports/internal/limit"
	"github.com/synclab-dev/synclab/reports/internal/reporttest"
	"github.com/synclab-dev/synclab/reports/internal/runner"
	"github.com/synclab-dev/synclab/reports/internal/stats"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

// twoScenarios changes B by pairs of a path and a value.
func twoScenarios(t *testing.T, text string, matches int, changes ...string) Config {
	t.Helper()
	var overrides []scenario.Override
	for change := range slices.Chunk(changes, 2) {
		overrides = append(overrides, scenario.Override{Path: change[0], Value: change[1]})
	}
	models := reporttest.Catalog.Models
	return Config{A: Side{"a", reporttest.Parse(t, text), models}, B: Side{"b", reporttest.Parse(t, text, overrides...), models}, Catalog: reporttest.Catalog, Matches: matches, Seed: 1}
}

func mustCompare(t *testing.T, c Config) *result {
	t.Helper()
	r, err := c.compare(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func (r *result) find(model, player, metric string) *difference {
	return r.differences[slices.IndexFunc(r.differences, func(d *difference) bool {
		return r.b.Models[d.Model] == model && d.Player == player && d.Metric == metric
	})]
}

func TestAScenarioDoesNotDifferFromItself(t *testing.T) {
	c := twoScenarios(t, reporttest.Skirmish, 6, "players.1.name", "renamed")
	c.Limits = []string{"damage_share>=0", "input_delay_ms<=0"}
	r := mustCompare(t, c)
	reporttest.WantAll(t, r.summary(), "No difference", "damage_share>=0 is kept")
	if d := r.find("authority", "renamed", "bytes_up"); r.tested != 0 || len(r.breaches) > 0 || d.Before.IsZero() || d.Estimate != (stats.Estimate{N: 6}) {
		t.Errorf("%d differ, %v, and %+v", r.tested, r.breaches, d.Estimate)
	}
}

func TestAChangeIsFoundAndBreaksOnlyALimitThatItsWholeIntervalDoes(t *testing.T) {
	c := twoScenarios(t, reporttest.Skirmish, 16, "P2.ping", "290")
	c.A.Models, c.JSON, c.Dir = c.A.Models[1:], true, t.TempDir()
	// The extra round trip is 200 ms.
	c.Limits = []string{"P2.response_ms.mean<100ms", "P2.response_ms.mean<195", "P1.response_ms.mean<20"}
	var out bytes.Buffer
	files, err := c.Run(t.Context(), &out)
	if !errors.Is(err, limit.ErrBroken) || strings.Count(err.Error(), "\n") != 1 || len(files) != 3 {
		t.Fatalf("got %v and %v", err, files)
	}
	var doc struct {
		Differences []struct {
			Model, Player, Metric, Verdict string
			A, B, Diff                     float64
			Low                            float64 `json:"ci_low"`
			High                           float64 `json:"ci_high"`
			N                              int
		}
		Limits []limit.Check
	}
	if err := json.Unmarshal(out.Bytes(), &doc); err != nil {
		t.Fatal(err)
	}
	_, rows := reporttest.ReadTable(t, c.Dir, tableFile)
	i := slices.IndexFunc(rows, func(row map[string]string) bool { return row["player"] == "P2" && row["metric"] == "response_ms.mean" })
	if d := doc.Differences[i]; d.Model != "authority" || d.Verdict != "higher" || rows[i]["verdict"] != "higher" || d.N != 16 || d.Low > 195 || d.High < 200 || d.Low < 150 || d.B-d.A-d.Diff > 1e-5 {
		t.Errorf("got %+v", d)
	}
	if want := []limit.Check{{Limit: c.Limits[2], Kept: true, Settled: true}, {Limit: c.Limits[0], Settled: true}, {Limit: c.Limits[1], Kept: true}}; !slices.Equal(doc.Limits, want) {
		t.Errorf("got %v, want %v", doc.Limits, want)
	}
	reporttest.WantAll(t, reporttest.SVGText(t, reporttest.ReadFile(t, c.Dir, figureName+".svg")), "response_ms.mean", "authority, P2", "P2.link.ping: 90ms in A, 290ms in B")

	reporttest.WriteFile(t, filepath.Join(c.Dir, tableFile), []byte("mine"))
	_, err = c.Run(t.Context(), io.Discard)
	reporttest.WantError(t, err, "move it")
}

func TestAChangeOfUnderAThousandthIsNoVerdict(t *testing.T) {
	for change, want := range map[float64]stats.Verdict{0.03: stats.Unclear, 0.05: stats.Higher, -0.05: stats.Lower} {
		d := difference{total: new(total)}
		for range 20 {
			d.Add(40, 40+change)
		}
		if d.estimate(stats.Usual); d.verdict != want {
			t.Errorf("%v on 40 is %s", change, d.verdictWord())
		}
	}
}

func TestAFigureThatIsGoneOrAFailedMatchIsNoPass(t *testing.T) {
	c := twoScenarios(t, reporttest.OneThrow, 2, "P2.script", "[]", "faults", "[{at: 500ms, node: P2, corrupt: hp}]")
	c.Limits = []string{"hit_rate>-1%"}
	_, err := c.Run(t.Context(), io.Discard)
	reporttest.WantError(t, err, "2 in B (b)", "With seed 1 under lockstep, it desynced", "under authority, no pair of matches measured it for P2")
}

// Both sides are drawn from one pool of real matches, so every change is a false alarm.
func TestLuckSeldomPassesForAChange(t *testing.T) {
	const tries, matches = 100, 20
	c := twoScenarios(t, reporttest.Skirmish, 200)
	pool, err := c.open(t.Context(), "", c.A)
	if err != nil {
		t.Fatal(err)
	}
	var rounds [][]sweep.PlayedMatch
	for round := range pool.rounds(pool.hasSeed, &err) {
		rounds = append(rounds, slices.Clone(round))
	}
	random, alarms, alone := rand.New(rand.NewPCG(1, 2)), 0, 0
	for range tries {
		p, err := newPairing(pool, pool)
		if err != nil {
			t.Fatal(err)
		}
		for two := range slices.Chunk(random.Perm(len(rounds))[:2*matches], 2) {
			p.add(rounds[two[0]], rounds[two[1]])
		}
		r := p.judge(nil, nil)
		alarms += min(r.clearCount(), 1)
		if slices.ContainsFunc(r.differences, func(d *difference) bool { return d.Verdict(stats.Usual).IsClear() }) {
			alone++
		}
	}
	if t.Logf("%d of %d cry wolf, and %d would if each figure stood alone", alarms, tries, alone); alarms > tries/20 || alone < tries/5 {
		t.Fail()
	}
}

func swept(t *testing.T, seed uint64, matches int, vary ...string) Side {
	t.Helper()
	s := reporttest.NewSweep(t, reporttest.Skirmish, matches, vary...)
	s.Seed = seed
	if err := runner.Play(t.Context(), s, io.Discard); err != nil {
		t.Fatal(err)
	}
	return Side{Name: s.Dir}
}

func TestFoldersPairByPointAndSeed(t *testing.T) {
	const interpolation = "netcode.interpolation=auto"
	c := Config{A: swept(t, 1, 4, "P2.ping=40,200", interpolation), B: swept(t, 2, 5, interpolation, "P2.ping=0.2s,300"), Catalog: reporttest.Catalog}
	r := mustCompare(t, c)
	// Seeds 2 to 4 meet themselves, and 1 meets 5.
	if d := r.find("authority", "P2", "bytes_up"); d.N != 4 || d.Differing() != 1 {
		t.Errorf("%d of %d pairs differ", d.Differing(), d.N)
	}
	reporttest.WantAll(t, strings.Join(strings.Fields(r.summary()), " "), "3 of them on the same seeds", "1 seed of the larger sweep", "2 points (", "too small")

	// The first release's folder has fewer metrics.
	c.B.Name = "../runner/testdata/sweep-format-1"
	reporttest.WantAll(t, strings.Join(strings.Fields(mustCompare(t, c).summary()), " "), "synclab: v1 in A, 0.1.0 in B", "2 pairs of matches", "metrics (lost_presses")

	matches := filepath.Join(c.A.Name, sweep.MatchesFile)
	whole := reporttest.ReadFile(t, matches)
	if err := os.Truncate(matches, int64(len(whole)-400)); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		_, err := c.Run(t.Context(), io.Discard)
		reporttest.WantError(t, err, "has only 15 of its 16 matches")
		c.A, c.B = c.B, c.A
	}
}
