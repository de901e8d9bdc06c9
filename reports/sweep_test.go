package reports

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
)

func newSweep(t *testing.T, text string, matches int, vary ...string) Sweep {
	t.Helper()
	s := Sweep{Scenario: parse(t, text), Catalog: catalog, Models: catalog.Models, Matches: matches, Seed: 7, Version: "v1", Dir: t.TempDir()}
	for _, spec := range vary {
		axis, err := scenario.ParseAxis(s.Scenario, catalog, spec)
		if err != nil {
			t.Fatal(err)
		}
		s.Axes = append(s.Axes, axis)
	}
	return s
}

func mustRun(t *testing.T, s Sweep) (printed string) {
	t.Helper()
	var out strings.Builder
	if err := s.Run(t.Context(), &out); err != nil {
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
	one, many := newSweep(t, skirmish, 5, "P2.ping=40,200"), newSweep(t, skirmish, 5, "P2.ping=40,200")
	one.Jobs, many.Jobs = 1, 7
	wantAll(t, mustRun(t, one), "skirmish: 5 matches for each model at each of 2 points", "P2.ping (ms)", "authority", one.Dir)
	mustRun(t, many)
	wantSameFiles(t, many.Dir, one.Dir)
	if _, err := png.Decode(bytes.NewReader(readFile(t, one.Dir, "fairness.png"))); err != nil {
		t.Error(err)
	}
}

func TestEveryRowCanBeReplayedAndSummedUp(t *testing.T) {
	s := newSweep(t, skirmish, 3, "P2.ping=0.04s,200", "all.loss=0,5%")
	mustRun(t, s)
	_, matches := readTable(t, s.Dir, matchesFile)
	if len(matches) != 2*4*3*2 {
		t.Fatalf("%d rows, want one for each model, point, match and player", len(matches))
	}
	key := func(row map[string]string) string {
		return fmt.Sprint(row["model"], "/", row["P2.ping"], "/", row["all.loss"], "/", row["player"])
	}
	seeds, responses := map[string]string{}, map[string][]float64{}
	for _, row := range matches {
		models, err := catalog.Pick([]string{row["model"]})
		if err != nil {
			t.Fatal(err)
		}
		at := parse(t, skirmish, scenario.Override{Path: "P2.ping", Value: row["P2.ping"]}, scenario.Override{Path: "all.loss", Value: row["all.loss"]})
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

	header, summary := readTable(t, s.Dir, summaryFile)
	if want := "model,P2.ping,all.loss,player,metric,mean,ci_low,ci_high,n"; header != want {
		t.Errorf("the header is %s, want %s", header, want)
	}
	checked := 0
	for _, row := range summary {
		if row["metric"] != "response_ms.mean" {
			continue
		}
		checked++
		want := estimateOf(row["metric"], responses[key(row)]...)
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

func TestUnmeasuredMetricsAreLeftOut(t *testing.T) {
	s := newSweep(t, oneThrow, 1)
	totals := emptySummary(t, s)
	invent(t, totals, trial{}, measure.Player{Throws: 2, HitRate: 0.5})
	invent(t, totals, trial{round: 1}, measure.Player{})
	var out strings.Builder
	if err := totals.writeCSV(&out); err != nil {
		t.Fatal(err)
	}
	wantAll(t, out.String(), "model,player,metric,", "lockstep,P2,hit_rate,0.5,,,1\n", "lockstep,P1,throws,0,0,0.841886,2\n")
	wantNone(t, out.String(), "P1,hit_rate", "authority")
}

func TestADesyncIsMarkedAndLeftOut(t *testing.T) {
	s := newSweep(t, oneThrow+"faults: [{at: 500ms, node: P2, corrupt: hp}]", 2, "P2.ping=100")
	err := s.Run(t.Context(), io.Discard)
	if !errors.Is(err, ErrMatchFailed) {
		t.Fatalf("got %v, want ErrMatchFailed", err)
	}
	wantError(t, err, "2 of 4", "--model lockstep --set P2.ping=100 --seed 7", "desynced in tick")
	_, matches := readTable(t, s.Dir, matchesFile)
	for _, row := range matches {
		if failed := row["model"] == "lockstep"; failed != (row["failure"] != "") || failed != (row["hits"] == "") {
			t.Errorf("wrong row: %v", row)
		}
	}
	summary := string(readFile(t, s.Dir, summaryFile))
	wantAll(t, summary, "authority")
	wantNone(t, summary, "lockstep")
	wantAll(t, svgText(t, readFile(t, s.Dir, "fairness.svg")), "Left out: 2 matches")
}

func TestNamesStayText(t *testing.T) {
	s := newSweep(t, oneThrow, 1, "P1.name==1+1")
	s.Scenario.Name = "<b>&</b>"
	s.Scenario.Players[1].Name = "@<i>x</i>"
	s.Axes[0].Path = "players.1.name"
	mustRun(t, s)
	for _, name := range []string{matchesFile, summaryFile} {
		_, rows := readTable(t, s.Dir, name)
		for _, row := range rows {
			if row["player"] != "'=1+1" && row["player"] != "'@<i>x</i>" || row["players.1.name"] != "'=1+1" {
				t.Fatalf("%s has a formula: %v", name, row)
			}
		}
	}
	wantAll(t, svgText(t, readFile(t, s.Dir, "fairness.svg")), "<b>&</b>", "@<i>x</i>")
}

func TestBadSweepsNameTheCure(t *testing.T) {
	for want, spoil := range map[string]func(*Sweep){
		"--matches is 0": func(s *Sweep) { s.Matches = 0 },
		"--jobs is -1":   func(s *Sweep) { s.Jobs = -1 },
		"all.ping replaces what --vary P2.ping has set": func(s *Sweep) { s.Axes[1].Path = "all.ping" },
		"--shard 0/3":     func(s *Sweep) { s.Shard = "0/3" },
		"--shard 4/3":     func(s *Sweep) { s.Shard = "4/3" },
		"--shard 2:":      func(s *Sweep) { s.Shard = "2" },
		"matches in all":  func(s *Sweep) { s.Matches = maxMatches },
		"give --out":      func(s *Sweep) { s.Dir = "" },
		"give --model":    func(s *Sweep) { s.Models = nil },
		"P2.ping twice":   func(s *Sweep) { s.Axes[1] = s.Axes[0] },
		"at most 2 axes":  func(s *Sweep) { s.Axes = append(s.Axes, s.Axes[0]) },
		"20000 points":    func(s *Sweep) { s.Axes[1].Values = make([]scenario.AxisValue, 10_000) },
		"--vary P1.ping=": func(s *Sweep) { s.Axes[1].Values[0].Text = "-5" },
		"number of players": func(s *Sweep) {
			s.Axes[1] = scenario.Axis{Path: "players", Values: []scenario.AxisValue{{Text: "[{}, {}]"}, {Text: "[{}, {}, {}]"}}}
		},
	} {
		s := newSweep(t, oneThrow, 1, "P2.ping=10,20", "P1.ping=10")
		spoil(&s)
		wantError(t, s.Run(t.Context(), io.Discard), want)
	}
}
