package reports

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
)

func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, entry := range entries {
		files[entry.Name()] = string(readFile(t, dir, entry.Name()))
	}
	return files
}

func wantSameFiles(t *testing.T, dir, wantDir string) {
	t.Helper()
	got, want := contents(t, dir), contents(t, wantDir)
	for name := range want {
		if got[name] != want[name] {
			t.Errorf("%s differs", name)
		}
	}
	if len(got) != len(want) || want[summaryFile] == "" {
		t.Errorf("got %d files, want %d with a summary", len(got), len(want))
	}
}

func runAndStop(t *testing.T, s Sweep, after int) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s.Progress = func(done, _ int) {
		if done == after {
			cancel()
		}
	}
	if err := s.Run(ctx, io.Discard); !errors.Is(err, workers.ErrStopped) {
		t.Fatalf("got %v, want a cancellation", err)
	}
}

func TestAFolderKeepsItsSweep(t *testing.T) {
	s := newSweep(t, oneThrow, 2, "P2.ping=100,200")
	writeFile(t, filepath.Join(s.Dir, "notes.txt"), []byte("mine"))
	mustRun(t, s)
	before := contents(t, s.Dir)

	for reason, change := range map[string]func(*Sweep){
		"scenario differs":                 func(s *Sweep) { s.Scenario = parse(t, skirmish) },
		"models differ":                    func(s *Sweep) { s.Models = s.Models[:1] },
		"axes differ":                      func(s *Sweep) { s.Axes = nil },
		"--matches 2":                      func(s *Sweep) { s.Matches++ },
		"shard 1/1 of this sweep, not 1/2": func(s *Sweep) { s.Shard = "1/2" },
		"--seed 7":                         func(s *Sweep) { s.Seed++ },
		"synclab v1 made it, ":             func(s *Sweep) { s.Version = "v2" },
	} {
		other := s
		change(&other)
		wantError(t, other.Run(t.Context(), io.Discard), s.Dir, reason, "another folder")
	}
	mustRun(t, s)
	if after := contents(t, s.Dir); before["notes.txt"] != "mine" || !maps.Equal(before, after) {
		t.Errorf("the folder changed, and has %d files", len(after))
	}
}

func TestOtherPeoplesFilesAreSafe(t *testing.T) {
	for _, name := range sweepFiles() {
		s := newSweep(t, oneThrow, 1)
		const mine = `{"format": 1, "owner": "me"}`
		writeFile(t, filepath.Join(s.Dir, name), []byte(mine))
		wantError(t, s.Run(t.Context(), io.Discard), name, "move that file")
		if got := contents(t, s.Dir); !maps.Equal(got, map[string]string{name: mine}) {
			t.Errorf("the folder now holds %v", got)
		}
		s.Dir = filepath.Join(s.Dir, name)
		wantError(t, s.Run(t.Context(), io.Discard), "give --out a folder")
	}
}

func TestAStoppedSweepGoesOn(t *testing.T) {
	straight, stopped := newSweep(t, skirmish, 4, "P2.ping=40,200"), newSweep(t, skirmish, 4, "P2.ping=40,200")
	mustRun(t, straight)
	runAndStop(t, stopped, 7)
	if _, has := contents(t, stopped.Dir)[summaryFile]; has {
		t.Error("half a sweep has a summary")
	}
	wantError(t, Report{Sources: []string{stopped.Dir}, Catalog: catalog}.Run(io.Discard), "only 7 of its 16 matches")
	var told []int
	stopped.Progress = func(done, _ int) { told = append(told, done) }
	mustRun(t, stopped)
	if len(told) != 10 || told[0] != 7 {
		t.Errorf("it went on through %v, want 7 to 16", told)
	}
	wantSameFiles(t, stopped.Dir, straight.Dir)
}

func TestAFileCutAnywhereKeepsItsWholeMatches(t *testing.T) {
	s := newSweep(t, oneThrow+"faults: [{at: 500ms, node: P2, corrupt: hp}]", 1)
	wantError(t, s.Run(t.Context(), io.Discard), "desynced")
	whole, d := readFile(t, s.Dir, matchesFile), emptySummary(t, s).design
	header := bytes.IndexByte(whole, '\n')
	counts := map[int]bool{}
	for length := header; length <= len(whole); length++ {
		writeFile(t, filepath.Join(s.Dir, matchesFile), whole[:length])
		r, err := openMatches(s.Dir, d)
		if err != nil {
			t.Fatal(err)
		}
		kept := 0
		for at := range d.trials(wholeSweep) {
			match, err := r.next(at)
			if errors.Is(err, io.EOF) {
				break
			} else if err != nil || (match.failure != "") != (at.model == 0) {
				t.Fatalf("cut at %d: %v, with the failure %q", length, err, match.failure)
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
	s := newSweep(t, oneThrow, 2)
	mustRun(t, s)
	whole := string(readFile(t, s.Dir, matchesFile))
	lines := strings.SplitAfter(whole, "\n")
	for want, edited := range map[string]string{
		"line 2 should start with lockstep,7": lines[0] + strings.Join(lines[3:], ""),
		`line 2: "half" is not a number`:      strings.Replace(whole, "P1,0,", "P1,half,", 1),
		"more rows":                           whole + lines[1],
		"its header should be model,seed":     strings.ReplaceAll(whole, ",", ";"),
	} {
		writeFile(t, filepath.Join(s.Dir, matchesFile), []byte(edited))
		wantError(t, s.Run(t.Context(), io.Discard), matchesFile, want)
		wantError(t, Report{Sources: []string{s.Dir}, Catalog: catalog}.Run(io.Discard), matchesFile, want)
		if string(readFile(t, s.Dir, matchesFile)) != edited {
			t.Errorf("%s: the file was changed", want)
		}
	}
}

func TestOneSweepWritesAtATime(t *testing.T) {
	s := newSweep(t, oneThrow, 1)
	second, tried := s, false
	s.Progress = func(int, int) {
		tried = true
		wantError(t, second.Run(t.Context(), io.Discard), "another synclab is writing")
	}
	if mustRun(t, s); !tried {
		t.Error("the second sweep never started")
	}
}

func TestCopiesOfTracesReplaceNothingElse(t *testing.T) {
	log := filepath.Join(t.TempDir(), "rtt.csv")
	writeFile(t, log, []byte("rtt_ms\n20\n30\n"))
	s := newSweep(t, oneThrow, 1, "P2.link="+log)
	mine := filepath.Join(s.Dir, tracesFolder, "1", "rtt.csv")
	if err := os.MkdirAll(filepath.Dir(mine), 0o700); err != nil {
		t.Fatal(err)
	}
	writeFile(t, mine, []byte("mine"))
	wantError(t, s.Run(t.Context(), io.Discard), mine, "move that file")

	s.Dir = t.TempDir()
	mustRun(t, s)
	stored := readFile(t, s.Dir, manifestFile)
	for _, astray := range []string{"../rtt.csv", "traces/../matches.csv"} {
		writeFile(t, filepath.Join(s.Dir, manifestFile), bytes.Replace(stored, []byte("traces/1/rtt.csv"), []byte(astray), 1))
		wantError(t, Report{Sources: []string{s.Dir}, Dir: t.TempDir(), Catalog: catalog}.Run(io.Discard), "damaged", astray)
	}
}
