package runner

import (
	"bytes"
	"context"
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/synclab-dev/synclab/internal/workers"
	"github.com/synclab-dev/synclab/reports/internal/reporttest"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

func wantSameFiles(t *testing.T, dir, wantDir string) {
	t.Helper()
	got, want := reporttest.Contents(t, dir), reporttest.Contents(t, wantDir)
	for name := range want {
		if got[name] != want[name] {
			t.Errorf("%s differs", name)
		}
	}
	if len(got) != len(want) || want[sweep.SummaryFile] == "" {
		t.Errorf("got %d files, want %d with a summary", len(got), len(want))
	}
}

func runAndStop(t *testing.T, s sweep.Config, after int) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s.Progress = func(done, _ int) {
		if done == after {
			cancel()
		}
	}
	if err := Play(ctx, s, io.Discard); !errors.Is(err, workers.ErrStopped) {
		t.Fatalf("got %v, want a cancellation", err)
	}
}

func TestAFolderKeepsItsSweep(t *testing.T) {
	s := reporttest.NewSweep(t, reporttest.OneThrow, 2, "P2.ping=100,200")
	reporttest.WriteFile(t, filepath.Join(s.Dir, "notes.txt"), []byte("mine"))
	mustRun(t, s)
	before := reporttest.Contents(t, s.Dir)

	for reason, change := range map[string]func(*sweep.Config){
		"scenario differs":                 func(s *sweep.Config) { s.Scenario = reporttest.Parse(t, reporttest.Skirmish) },
		"models differ":                    func(s *sweep.Config) { s.Models = s.Models[:1] },
		"axes differ":                      func(s *sweep.Config) { s.Axes = nil },
		"--matches 2":                      func(s *sweep.Config) { s.Matches++ },
		"shard 1/1 of this sweep, not 1/2": func(s *sweep.Config) { s.Shard = "1/2" },
		"--seed 7":                         func(s *sweep.Config) { s.Seed++ },
		"synclab v1 made it, ":             func(s *sweep.Config) { s.Version = "v2" },
	} {
		other := s
		change(&other)
		reporttest.WantError(t, Play(t.Context(), other, io.Discard), s.Dir, reason, "another folder")
	}
	mustRun(t, s)
	if after := reporttest.Contents(t, s.Dir); before["notes.txt"] != "mine" || !maps.Equal(before, after) {
		t.Errorf("the folder changed, and has %d files", len(after))
	}
}

func TestOtherPeoplesFilesAreSafe(t *testing.T) {
	for _, name := range (sweep.Manifest{}).FileNames() {
		s := reporttest.NewSweep(t, reporttest.OneThrow, 1)
		const mine = `{"format": 1, "owner": "me"}`
		reporttest.WriteFile(t, filepath.Join(s.Dir, name), []byte(mine))
		reporttest.WantError(t, Play(t.Context(), s, io.Discard), name, "move that file")
		if got := reporttest.Contents(t, s.Dir); !maps.Equal(got, map[string]string{name: mine}) {
			t.Errorf("the folder now holds %v", got)
		}
		s.Dir = filepath.Join(s.Dir, name)
		reporttest.WantError(t, Play(t.Context(), s, io.Discard), "give --out a folder")
	}
}

func TestAStoppedSweepGoesOn(t *testing.T) {
	straight, stopped := reporttest.NewSweep(t, reporttest.Skirmish, 4, "P2.ping=40,200"), reporttest.NewSweep(t, reporttest.Skirmish, 4, "P2.ping=40,200")
	mustRun(t, straight)
	runAndStop(t, stopped, 7)
	if _, has := reporttest.Contents(t, stopped.Dir)[sweep.SummaryFile]; has {
		t.Error("half a sweep has a summary")
	}
	reporttest.WantError(t, Report{Sources: []string{stopped.Dir}, Catalog: reporttest.Catalog}.Run(io.Discard), "only 7 of its 16 matches")
	var told []int
	stopped.Progress = func(done, _ int) { told = append(told, done) }
	mustRun(t, stopped)
	if len(told) != 10 || told[0] != 7 {
		t.Errorf("it went on through %v, want 7 to 16", told)
	}
	wantSameFiles(t, stopped.Dir, straight.Dir)
}

func TestAFileCutAnywhereKeepsItsWholeMatches(t *testing.T) {
	s := reporttest.NewSweep(t, reporttest.OneThrow+"faults: [{at: 500ms, node: P2, corrupt: hp}]", 1)
	reporttest.WantError(t, Play(t.Context(), s, io.Discard), "desynced")
	whole, d := reporttest.ReadFile(t, s.Dir, sweep.MatchesFile), reporttest.EmptySummary(t, s).Design
	header := bytes.IndexByte(whole, '\n')
	counts := map[int]bool{}
	for length := header; length <= len(whole); length++ {
		reporttest.WriteFile(t, filepath.Join(s.Dir, sweep.MatchesFile), whole[:length])
		r, err := openMatches(s.Dir, d)
		if err != nil {
			t.Fatal(err)
		}
		kept := 0
		for at := range d.Trials(sweep.WholeSweep) {
			match, err := r.next(at)
			if errors.Is(err, io.EOF) {
				break
			} else if err != nil || (match.Failure != "") != (at.Model == 0) {
				t.Fatalf("cut at %d: %v, with the failure %q", length, err, match.Failure)
			}
			kept++
		}
		r.close()
		counts[kept] = true
		if lines := bytes.Count(whole[:min(length+1, len(whole))], []byte("\n")); kept < (lines-1)/2 || kept > lines/2 {
			t.Fatalf("cut at %d, after %d lines, it keeps %d matches", length, lines, kept)
		}
	}
	if len(counts) != 3 {
		t.Errorf("kept %v, want 0, 1 and 2", counts)
	}
}

func TestEditedRowsAreNamedAndKept(t *testing.T) {
	s := reporttest.NewSweep(t, reporttest.OneThrow, 2)
	mustRun(t, s)
	whole := string(reporttest.ReadFile(t, s.Dir, sweep.MatchesFile))
	lines := strings.SplitAfter(whole, "\n")
	for want, edited := range map[string]string{
		"line 2 should start with lockstep,7": lines[0] + strings.Join(lines[3:], ""),
		`line 2: "half" is not a number`:      strings.Replace(whole, "P1,0,", "P1,half,", 1),
		"more rows":                           whole + lines[1],
		"its header should be model,seed":     strings.ReplaceAll(whole, ",", ";"),
	} {
		reporttest.WriteFile(t, filepath.Join(s.Dir, sweep.MatchesFile), []byte(edited))
		reporttest.WantError(t, Play(t.Context(), s, io.Discard), sweep.MatchesFile, want)
		reporttest.WantError(t, Report{Sources: []string{s.Dir}, Catalog: reporttest.Catalog}.Run(io.Discard), sweep.MatchesFile, want)
		if string(reporttest.ReadFile(t, s.Dir, sweep.MatchesFile)) != edited {
			t.Errorf("%s: the file was changed", want)
		}
	}
}

func TestOneSweepWritesAtATime(t *testing.T) {
	s := reporttest.NewSweep(t, reporttest.OneThrow, 1)
	second, tried := s, false
	s.Progress = func(int, int) {
		tried = true
		reporttest.WantError(t, Play(t.Context(), second, io.Discard), "another synclab is writing")
	}
	if mustRun(t, s); !tried {
		t.Error("the second sweep never started")
	}
}

func TestCopiesOfTracesReplaceNothingElse(t *testing.T) {
	log := filepath.Join(t.TempDir(), "rtt.csv")
	reporttest.WriteFile(t, log, []byte("rtt_ms\n20\n30\n"))
	s := reporttest.NewSweep(t, reporttest.OneThrow, 1, "P2.link="+log)
	mine := filepath.Join(s.Dir, sweep.TracesFolder, "1", "rtt.csv")
	if err := os.MkdirAll(filepath.Dir(mine), 0o700); err != nil {
		t.Fatal(err)
	}
	reporttest.WriteFile(t, mine, []byte("mine"))
	reporttest.WantError(t, Play(t.Context(), s, io.Discard), mine, "move that file")

	s.Dir = t.TempDir()
	mustRun(t, s)
	stored := reporttest.ReadFile(t, s.Dir, sweep.ManifestFile)
	for _, astray := range []string{"../rtt.csv", "traces/../matches.csv"} {
		reporttest.WriteFile(t, filepath.Join(s.Dir, sweep.ManifestFile), bytes.Replace(stored, []byte("traces/1/rtt.csv"), []byte(astray), 1))
		reporttest.WantError(t, Report{Sources: []string{s.Dir}, Dir: t.TempDir(), Catalog: reporttest.Catalog}.Run(io.Discard), "damaged", astray)
	}
}
