package reports

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func runShards(t *testing.T, s Sweep, count int) (dirs []string) {
	t.Helper()
	for i := range count {
		s.Dir, s.Shard = t.TempDir(), fmt.Sprintf("%d/%d", i+1, count)
		wantAll(t, mustRun(t, s), "Shard "+s.Shard, "synclab report")
		dirs = append(dirs, s.Dir)
	}
	return dirs
}

func TestMergedShardsAreAStraightRun(t *testing.T) {
	s := newSweep(t, skirmish, 4, "P2.ping=40,200")
	mustRun(t, s)
	dirs := runShards(t, s, 3)
	slices.Reverse(dirs)
	merged := Report{Sources: dirs, Dir: t.TempDir(), Catalog: catalog}
	if err := merged.Run(io.Discard); err != nil {
		t.Fatal(err)
	}
	wantSameFiles(t, merged.Dir, s.Dir)
}

func TestShardsShareOutEveryMatchOnce(t *testing.T) {
	d := emptySummary(t, newSweep(t, oneThrow, 5, "P2.ping=1,2,3")).design
	for _, count := range []int{1, 2, 3, 7, 40} {
		seen := map[trial]int{}
		for i := range count {
			part := shard{i + 1, count}
			trials := slices.Collect(d.trials(part))
			if len(trials) != d.size(part) {
				t.Errorf("shard %s has %d matches, and counts %d", part, len(trials), d.size(part))
			}
			for _, at := range trials {
				if seen[at]++; seen[at] > 1 {
					t.Errorf("%v is in two of %d shards", at, count)
				}
			}
		}
		if len(seen) != 2*3*5 {
			t.Errorf("%d shards have %d matches", count, len(seen))
		}
	}
}

func TestBadShardsAreNamed(t *testing.T) {
	s := newSweep(t, oneThrow, 3)
	dirs, halves := runShards(t, s, 3), runShards(t, s, 2)
	unfinished := s
	unfinished.Dir, unfinished.Shard = t.TempDir(), "3/3"
	runAndStop(t, unfinished, 1)
	s.Seed++
	others := runShards(t, s, 3)
	later := t.TempDir()
	writeFile(t, filepath.Join(later, manifestFile), []byte(`{"format": 2, "scenario": {}}`))

	out := filepath.Join(t.TempDir(), "out")
	for want, sources := range map[string][]string{
		"shard 2/3 is missing":                         {dirs[0], dirs[2]},
		"shards 1/3, 3/3 are missing":                  {dirs[1]},
		"shard 1/3 is given twice, in " + dirs[0]:      {dirs[0], dirs[1], dirs[2], dirs[0]},
		others[2] + " holds a different sweep":         {dirs[0], dirs[1], others[2]},
		"it is shard 2/2, not one of 3":                {dirs[0], halves[1]},
		"shard 3/3 in " + unfinished.Dir + " has only": {dirs[0], dirs[1], unfinished.Dir},
		"holds no sweep":                               {dirs[0], t.TempDir()},
		"is in format 2":                               {later},
		"needs the folder":                             nil,
	} {
		wantError(t, Report{Sources: sources, Dir: out, Catalog: catalog}.Run(io.Discard), want)
	}
	wantError(t, Report{Sources: dirs, Catalog: catalog}.Run(io.Discard), "give --out")
	wantError(t, Report{Sources: dirs, Dir: dirs[0], Catalog: catalog}.Run(io.Discard), "holds shard 1/3")
	if _, err := os.Stat(out); err == nil {
		t.Error("a refused report made its folder")
	}
}

// Editors and spreadsheets save the files with a byte-order mark, CRLF, or no last newline.
func TestAFolderOfFormat1Opens(t *testing.T) {
	const sample = "testdata/sweep-format-1"
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	for name, resave := range map[string]func([]byte) ([]byte, error){
		"as written": func(data []byte) ([]byte, error) { return data, nil },
		"resaved": func(data []byte) ([]byte, error) {
			return utf16.Bytes(bytes.ReplaceAll(bytes.TrimSpace(data), []byte("\n"), []byte("\r\n")))
		},
	} {
		dir := t.TempDir()
		for _, file := range []string{manifestFile, matchesFile} {
			data, err := resave(readFile(t, sample, file))
			if err != nil {
				t.Fatal(err)
			}
			writeFile(t, filepath.Join(dir, file), data)
		}
		if err := (Report{Sources: []string{dir}, Catalog: catalog}).Run(io.Discard); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if !bytes.Equal(readFile(t, dir, summaryFile), readFile(t, sample, summaryFile)) {
			t.Errorf("%s: the summary differs from the sample's", name)
		}
	}
}
