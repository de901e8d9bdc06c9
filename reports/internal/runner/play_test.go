package runner

import (
	"bytes"
	"errors"
	"fmt"
	"image/png"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports/internal/reporttest"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

func mustRun(t *testing.T, s sweep.Config) (printed string) {
	t.Helper()
	var out strings.Builder
	if err := Play(t.Context(), s, &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func number(t *testing.T, field string) float64 {
	t.Helper()
	v, err := strconv.ParseFloat(field, 64)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestSweepFilesDoNotDependOnJobs(t *testing.T) {
	one, many := reporttest.NewSweep(t, reporttest.Skirmish, 5, "P2.ping=40,200"), reporttest.NewSweep(t, reporttest.Skirmish, 5, "P2.ping=40,200")
	one.Jobs, many.Jobs = 1, 7
	reporttest.WantAll(t, mustRun(t, one), "skirmish: 5 matches for each model at each of 2 points", "P2.ping (ms)", "authority", one.Dir)
	mustRun(t, many)
	wantSameFiles(t, many.Dir, one.Dir)
	if _, err := png.Decode(bytes.NewReader(reporttest.ReadFile(t, one.Dir, "fairness.png"))); err != nil {
		t.Error(err)
	}
}

func TestEveryRowCanBeReplayedAndSummedUp(t *testing.T) {
	s := reporttest.NewSweep(t, reporttest.Skirmish, 3, "P2.ping=0.04s,200", "all.loss=0,5%")
	mustRun(t, s)
	_, matches := reporttest.ReadTable(t, s.Dir, sweep.MatchesFile)
	if len(matches) != 2*4*3*2 {
		t.Fatalf("%d rows, want one for each model, point, match and player", len(matches))
	}
	key := func(row map[string]string) string {
		return fmt.Sprint(row["model"], "/", row["P2.ping"], "/", row["all.loss"], "/", row["player"])
	}
	seeds, responses := map[string]string{}, map[string][]float64{}
	for _, row := range matches {
		models, err := reporttest.Catalog.Pick([]string{row["model"]})
		if err != nil {
			t.Fatal(err)
		}
		at := reporttest.Parse(t, reporttest.Skirmish, scenario.Override{Path: "P2.ping", Value: row["P2.ping"]}, scenario.Override{Path: "all.loss", Value: row["all.loss"]})
		seed := uint64(number(t, row["seed"]))
		replay := measure.Run(at.Seated(seed), models[0], seed)
		seat := slices.IndexFunc(replay.Players, func(p measure.Player) bool { return p.Name == row["player"] })
		response := replay.Players[seat].ResponseMS.Mean
		if replay.FinalHash != row["final_hash"] || response == 0 || math.Abs(response-number(t, row["response_ms.mean"])) > 1e-6 {
			t.Errorf("the replay of %v has hash %s and response %f", row, replay.FinalHash, response)
		}
		seeds[key(row)] += row["seed"] + " "
		responses[key(row)] = append(responses[key(row)], response)
	}

	header, summary := reporttest.ReadTable(t, s.Dir, sweep.SummaryFile)
	if want := "model,P2.ping,all.loss,player,metric,mean,ci_low,ci_high,n"; header != want {
		t.Errorf("the header is %s, want %s", header, want)
	}
	checked := 0
	for _, row := range summary {
		if row["metric"] != "response_ms.mean" {
			continue
		}
		checked++
		want := reporttest.EstimateOf(row["metric"], responses[key(row)]...)
		for column, value := range map[string]float64{"mean": want.Mean, "ci_low": want.Low, "ci_high": want.High, "n": 3} {
			if math.Abs(number(t, row[column])-value) > 1e-5 {
				t.Errorf("%s: %s is %s, want %f", key(row), column, row[column], value)
			}
		}
		if seeds[key(row)] != "7 8 9 " {
			t.Errorf("%s has the seeds %s", key(row), seeds[key(row)])
		}
	}
	if checked != 2*4*2 || seeds["authority/40/5/P2"] == "" {
		t.Errorf("%d summary rows, for %v", checked, seeds)
	}
}

func TestADesyncIsMarkedAndLeftOut(t *testing.T) {
	s := reporttest.NewSweep(t, reporttest.OneThrow+"faults: [{at: 500ms, node: P2, corrupt: hp}]", 2, "P2.ping=100")
	err := Play(t.Context(), s, io.Discard)
	if !errors.Is(err, sweep.ErrMatchFailed) {
		t.Fatalf("got %v, want ErrMatchFailed", err)
	}
	reporttest.WantError(t, err, "2 of 4", "--model lockstep --set P2.ping=100 --seed 7", "desynced in tick")
	_, matches := reporttest.ReadTable(t, s.Dir, sweep.MatchesFile)
	for _, row := range matches {
		if failed := row["model"] == "lockstep"; failed != (row["failure"] != "") || failed != (row["hits"] == "") {
			t.Errorf("wrong row: %v", row)
		}
	}
	summary := string(reporttest.ReadFile(t, s.Dir, sweep.SummaryFile))
	reporttest.WantAll(t, summary, "authority")
	reporttest.WantNone(t, summary, "lockstep")
	reporttest.WantAll(t, reporttest.SVGText(t, reporttest.ReadFile(t, s.Dir, "fairness.svg")), "Left out: 2 matches")
}

func TestNamesStayText(t *testing.T) {
	s := reporttest.NewSweep(t, reporttest.OneThrow, 1, "P1.name==1+1")
	s.Scenario.Name = "<b>&</b>"
	s.Scenario.Players[1].Name = "@<i>x</i>"
	s.Axes[0].Path = "players.1.name"
	mustRun(t, s)
	for _, name := range []string{sweep.MatchesFile, sweep.SummaryFile} {
		_, rows := reporttest.ReadTable(t, s.Dir, name)
		for _, row := range rows {
			if row["player"] != "'=1+1" && row["player"] != "'@<i>x</i>" || row["players.1.name"] != "'=1+1" {
				t.Fatalf("%s has a formula: %v", name, row)
			}
		}
	}
	reporttest.WantAll(t, reporttest.SVGText(t, reporttest.ReadFile(t, s.Dir, "fairness.svg")), "<b>&</b>", "@<i>x</i>")
}

func TestBadSweepsNameTheCure(t *testing.T) {
	for want, spoil := range map[string]func(*sweep.Config){
		"--matches is 0": func(s *sweep.Config) { s.Matches = 0 },
		"--jobs is -1":   func(s *sweep.Config) { s.Jobs = -1 },
		"all.ping replaces what --vary P2.ping has set": func(s *sweep.Config) { s.Axes[1].Path = "all.ping" },
		"leave out --shard":                             func(s *sweep.Config) { s.Shard, s.Precision = "1/2", []string{"1%"} },
		"give --limit to":                               func(s *sweep.Config) { s.Shard, s.Limits = "1/2", []string{"hits<1"} },
		"as in 2%":                                      func(s *sweep.Config) { s.Precision = []string{"2"} },
		"half an interval":                              func(s *sweep.Config) { s.Precision = []string{"1"} },
		"did you mean stall_ms":                         func(s *sweep.Config) { s.Limits = []string{"P2.stal_ms<1"} },
		"--shard 0/3":                                   func(s *sweep.Config) { s.Shard = "0/3" },
		"--shard 4/3":                                   func(s *sweep.Config) { s.Shard = "4/3" },
		"--shard 2:":                                    func(s *sweep.Config) { s.Shard = "2" },
		"matches in all":                                func(s *sweep.Config) { s.Matches = sweep.MaxMatches },
		"give --out":                                    func(s *sweep.Config) { s.Dir = "" },
		"give --model":                                  func(s *sweep.Config) { s.Models = nil },
		"P2.ping twice":                                 func(s *sweep.Config) { s.Axes[1] = s.Axes[0] },
		"at most 4 axes":                                func(s *sweep.Config) { s.Axes = slices.Repeat(s.Axes, 3) },
		"20000 points":                                  func(s *sweep.Config) { s.Axes[1].Values = make([]scenario.AxisValue, 10_000) },
		"--vary P1.ping=":                               func(s *sweep.Config) { s.Axes[1].Values[0].Text = "-5" },
		"number of players": func(s *sweep.Config) {
			s.Axes[1] = scenario.Axis{Path: "players", Values: []scenario.AxisValue{{Text: "[{}, {}]"}, {Text: "[{}, {}, {}]"}}}
		},
	} {
		s := reporttest.NewSweep(t, reporttest.OneThrow, 1, "P2.ping=10,20", "P1.ping=10")
		spoil(&s)
		reporttest.WantError(t, Play(t.Context(), s, io.Discard), want)
	}
}
