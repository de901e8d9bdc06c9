package tune

import (
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/reports/internal/format"
	"github.com/synclab-dev/synclab/reports/internal/reporttest"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
	"github.com/synclab-dev/synclab/rollback"
	"github.com/synclab-dev/synclab/rollback/p2p"
)

func newTune(t *testing.T, minimize string, limits ...string) Config {
	t.Helper()
	return Config{Scenario: reporttest.Parse(t, reporttest.Skirmish), Catalog: reporttest.Catalog, Models: reporttest.Catalog.Models, Minimize: minimize, Limits: limits, Matches: 3, Seed: 1}
}

func searched(t *testing.T, tune Config) *tuning {
	t.Helper()
	goals, err := tune.goals()
	if err != nil {
		t.Fatal(err)
	}
	outcome, err := newSearch(tune, goals).run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

func TestThePastedPickKeepsItsLimit(t *testing.T) {
	tune := newTune(t, "P1.response_ms.mean", "stall_ms<1ms")
	tune.PlotDir = t.TempDir()
	var out strings.Builder
	files, err := tune.Run(t.Context(), &out)
	if err != nil || len(files) != 2 {
		t.Fatalf("wrote %v: %v", files, err)
	}
	if outcome := searched(t, tune); outcome.goals[2].name != "damage_share" || outcome.estimate(outcome.fresh, 2).Mean > 0.5 {
		t.Errorf("the lower damage share is not shown: %s", outcome.explanation())
	}
	reporttest.WantAll(t, out.String(), "fresh seeds 4 to 15", "models: [authority]")
	reporttest.WantAll(t, reporttest.SVGText(t, reporttest.ReadFile(t, files[1])), "stall_ms<1ms", "the pick", "authority")

	tuned := sweep.Play(reporttest.Parse(t, reporttest.Skirmish+out.String()), reporttest.Catalog.Models[1], 99).Players[0]
	plain := sweep.Play(tune.Scenario, reporttest.Catalog.Models[0], 99).Players[0]
	if tuned.StallMS >= 1 || tuned.ResponseMS.Mean == 0 || tuned.ResponseMS.Mean >= plain.ResponseMS.Mean {
		t.Errorf("tuned it is %+v, and under lockstep %+v", tuned, plain)
	}
}

func TestTuneSaysWhenNothingFits(t *testing.T) {
	tune := newTune(t, "stall_ms", "response_ms.p99<5")
	var out strings.Builder
	if _, err := tune.Run(t.Context(), &out); !errors.Is(err, ErrNothingFits) {
		t.Fatalf("got %v", err)
	}
	reporttest.WantAll(t, out.String(), "Nothing meets the limits. The closest is")
	reporttest.WantNone(t, out.String(), "models:")

	tune.JSON = true
	out.Reset()
	_, _ = tune.Run(t.Context(), &out)
	var document struct {
		Pick       *candidateJSON
		Candidates []candidateJSON
	}
	if err := json.Unmarshal([]byte(out.String()), &document); err != nil || document.Pick != nil || len(document.Candidates) < 10 {
		t.Errorf("%v in %s", err, &out)
	}
}

// With so few matches, the best hit rate of the search is mostly luck.
func TestAPickThatWasLuckyIsNotConfirmed(t *testing.T) {
	tune := newTune(t, "")
	tune.Maximize, tune.Matches = "P2.hit_rate", 2
	first := searched(t, tune)
	luckiest := first.estimate(slices.MinFunc(first.tried, first.compare), 0).Mean
	tune.Limits = []string{"P2.hit_rate>=" + format.Decimal(luckiest-0.001, 4)}
	outcome := searched(t, tune)
	if outcome.confirmed || outcome.fresh == nil || !outcome.fits(outcome.pick) {
		t.Fatalf("a hit rate of %v: %s", luckiest, outcome.explanation())
	}
	reporttest.WantAll(t, strings.Join(strings.Fields(outcome.explanation()), " "), "did in the search, but not on fresh seeds")
}

func TestALargeModelIsSearchedASettingAtATime(t *testing.T) {
	tune := rollbackTune(t, reporttest.OneThrow+"netcode: {max_rewind: 0, moves: backdate}", "P2.denied_hits", "moves")
	outcome := searched(t, tune)
	// P2 gets the hit that it saw once the rewind makes up enough of its ping.
	if outcome.estimate(outcome.tried[0], 0).Mean != 1 || outcome.pick.String() != "rollback with max_rewind 250ms" || len(outcome.tried) > 60 {
		t.Errorf("after %d candidates: %s", len(outcome.tried), outcome.explanation())
	}
	if i := slices.IndexFunc(outcome.tried, func(c *candidate) bool { return strings.Contains(c.String(), "moves") }); i >= 0 {
		t.Errorf("it tried %s", outcome.tried[i])
	}
}

func rollbackTune(t *testing.T, text, minimize string, held ...string) Config {
	t.Helper()
	tune := newTune(t, minimize)
	tune.Catalog.Models = append(slices.Clone(reporttest.Catalog.Models), rollback.Model())
	tune.Models, tune.Held = tune.Catalog.Models[2:], held
	var err error
	if tune.Scenario, err = scenario.Parse("test.yaml", []byte(text), tune.Catalog); err != nil {
		t.Fatal(err)
	}
	return tune
}

// The model lists no cap between 250 and 500 ms, and 350 is the first step that covers the ping.
func TestTheMildestOfEqualCapsIsPicked(t *testing.T) {
	text := strings.NewReplacer("ping: 90, jitter: 8, loss: 3", "ping: 320", "duration: 3s", "duration: 6s").Replace(reporttest.Skirmish)
	tune := rollbackTune(t, text, "P2.denied_hits", "snapshot_rate", "interpolation", "smoothing", "moves", "spear")
	tune.Matches = 12
	outcome := searched(t, tune)
	if outcome.best.String() != "rollback with max_rewind 500ms" || outcome.pick.String() != "rollback with max_rewind 350ms" {
		t.Error(outcome.explanation())
	}
}

// On equal links no setting can make the shares any more even.
func TestLuckChangesNoSetting(t *testing.T) {
	tune := newTune(t, "")
	tune.Scenario = reporttest.Parse(t, reporttest.Skirmish, scenario.Override{Path: "all.link", Value: "{ping: 60}"})
	tune.Maximize, tune.Matches, tune.Held = "P2.damage_share", 12, []string{"smoothing"}
	lucky := 0
	for seed := range uint64(3) {
		tune.Seed = 1000 * seed
		outcome := searched(t, tune)
		if lucky += min(outcome.best.changes(), 1); outcome.pick.changes() > 0 {
			t.Error(outcome.explanation())
		}
		reporttest.WantAll(t, outcome.explanation(), "is not clearly better than", "link of P1 and P2: ping=60ms", "clock_sync=steer")
	}
	if lucky == 0 {
		t.Error("luck favoured no changed setting")
	}
}

func TestNothingBeatsTheFront(t *testing.T) {
	tune := newTune(t, "stall_ms", "P2.response_ms.mean<1s")
	tune.Scenario = reporttest.Parse(t, reporttest.Skirmish, scenario.Override{Path: "P2.jitter", Value: "30"})
	outcome := searched(t, tune)
	front := outcome.front()
	if len(front) < 2 {
		t.Fatalf("the front is %v", front)
	}
	for _, c := range outcome.tried {
		matched := false
		for _, on := range front {
			stall, wait := outcome.cost(c, 0)-outcome.cost(on, 0), outcome.cost(c, 1)-outcome.cost(on, 1)
			if matched = matched || stall >= 0 && wait >= 0; stall <= 0 && wait <= 0 && stall+wait < 0 {
				t.Errorf("%s beats %s", c, on)
			}
		}
		if !matched {
			t.Errorf("%s belongs on the front", c)
		}
	}
}

func TestBadGoalsNameTheCure(t *testing.T) {
	for want, tune := range map[string]Config{
		"give --minimize": newTune(t, ""),
		`--minimize stal_ms: unknown figure "stal_ms"`: newTune(t, "stal_ms"),
		"in quotes for the shell":                      newTune(t, "hits", "hits"),
		`--limit hits<x: found "<x"; write a bound`:    newTune(t, "hits", "hits<x"),
		"as in 45%":             newTune(t, "hits", "damage_share>45"),
		"give --model lockstep": newTune(t, "input_delay_ms"),
	} {
		_, err := tune.Run(t.Context(), io.Discard)
		reporttest.WantError(t, err, want)
	}
}

func TestDelayAndWindowAreSearchedTogetherInFrames(t *testing.T) {
	tune := newTune(t, "response_ms.mean", "stall_ms<1", "rollback_depth_max<=2f", "taps>=3")
	tune.Models, tune.Matches = []netcode.Model{p2p.Model()}, 2
	tune.Catalog.Models = tune.Models
	// A command takes 4.2 ticks. Covering four leaves a wait of under a tick, which is no stall; three stall.
	tune.Scenario = reporttest.Parse(t, reporttest.Counting+"paths: [{between: [P1, P2], link: {ping: 140}}]")
	var out strings.Builder
	if _, err := tune.Run(t.Context(), &out); err != nil {
		t.Fatal(err)
	}
	reporttest.WantAll(t, out.String(), "\n  input_delay: 2f\n", "\n  max_prediction: 2f\n", "direct path of P1–P2: ping=140ms")
	reporttest.WantNone(t, out.String(), "damage_share", "denied_hits", "never")
}

func TestTuneShowsTheSettingsThatMatter(t *testing.T) {
	tune := newTune(t, "response_ms.mean")
	tune.Models, tune.Matches = tune.Models[1:2], 16
	table := searched(t, tune).settingsThatMatter()
	reporttest.WantAll(t, table, "interpolation: 25ms", "interpolation: 100ms")
	reporttest.WantNone(t, table, "smoothing")
}
