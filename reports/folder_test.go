package reports

import (
	"bytes"
	"context"
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/text/encoding/unicode"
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

// stopper ends a sweep as soon as it shows progress.
type stopper context.CancelFunc

func (stop stopper) Write(p []byte) (int, error) {
	stop()
	return len(p), nil
}

func runAndStop(t *testing.T, s Sweep) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s.Progress = stopper(cancel)
	if err := s.Run(ctx, io.Discard); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want a cancellation", err)
	}
}

func TestAFolderKeepsItsSweep(t *testing.T) {
	s := newSweep(t, oneThrow, 2, "P2.ping=100,200")
	writeFile(t, filepath.Join(s.Dir, "notes.txt"), []byte("mine"))
	mustRun(t, s)
	before := contents(t, s.Dir)

	for reason, change := range map[string]func(*Sweep){
		"scenario differs":     func(s *Sweep) { s.Scenario = parse(t, skirmish) },
		"models differ":        func(s *Sweep) { s.Models = s.Models[:1] },
		"axes differ":          func(s *Sweep) { s.Axes = nil },
		"--matches 2":          func(s *Sweep) { s.Matches++ },
		"--seed 7":             func(s *Sweep) { s.Seed++ },
		"synclab v1 made it, ": func(s *Sweep) { s.Version = "v2" },
	} {
		other := s
		change(&other)
		wantError(t, other.Run(t.Context(), io.Discard), s.Dir, reason, "another folder")
	}
	runAndStop(t, s)
	mustRun(t, s)
	if after := contents(t, s.Dir); len(before) != len(sweepFiles)+1 || !maps.Equal(before, after) {
		t.Errorf("the folder changed, and has %d files", len(after))
	}
}

func TestOtherPeoplesFilesAreSafe(t *testing.T) {
	for _, name := range sweepFiles {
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

func TestAStoppedSweepLeavesNothing(t *testing.T) {
	s := newSweep(t, oneThrow, maxMatches)
	parent := s.Dir
	s.Dir = filepath.Join(parent, "out")
	runAndStop(t, s)
	if left := contents(t, parent); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestASweepThatIsOvertakenKeepsItsFiles(t *testing.T) {
	s := newSweep(t, oneThrow, 1)
	theirs := filepath.Join(s.Dir, summaryFile)
	s.Progress = stopper(func() { writeFile(t, theirs, []byte("theirs")) })
	wantError(t, s.Run(t.Context(), io.Discard), "This sweep's files are in")
	kept, err := filepath.Glob(filepath.Join(s.Dir, ".unfinished-*", "*"))
	if err != nil || len(kept) != len(sweepFiles) || string(readFile(t, theirs)) != "theirs" {
		t.Errorf("kept %v (%v)", kept, err)
	}
}

func TestManifestFormat1(t *testing.T) {
	sample := readFile(t, "testdata", "sweep-format-1.json")
	stored, isSweep := readManifest(sample)
	if !isSweep {
		t.Fatal("the sample is not read as a sweep")
	}
	var rewritten bytes.Buffer
	if err := stored.write(&rewritten); err != nil || !bytes.Equal(rewritten.Bytes(), sample) {
		t.Errorf("the sample is written back as (%v):\n%s", err, &rewritten)
	}

	// Its scenario is parsed again, since a later version may spell out more defaults.
	wanted := newSweep(t, oneThrow, 20, "P2.ping=400:800:200", "netcode.interpolation=auto,100").manifest()
	wanted.Version = "0.1.0" // The release that wrote the sample.
	stored.Scenario = parse(t, stored.Scenario).Text()
	if difference := stored.difference(wanted); difference != "" {
		t.Errorf("the sample is another sweep: %s", difference)
	}

	resaved, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(bytes.ReplaceAll(sample, []byte("\n"), []byte("\r\n")))
	if again, isSweep := readManifest(resaved); err != nil || !isSweep || again.Seeds != stored.Seeds {
		t.Errorf("as UTF-16 it reads as %+v (%v)", again, err)
	}

	later, isSweep := readManifest([]byte(`{"format": 2, "scenario": {}}`))
	if !isSweep {
		t.Fatal("a later format is not read as a sweep")
	}
	wantAll(t, later.difference(wanted), "newer synclab")
}
