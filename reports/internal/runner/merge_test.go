package runner

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/synclab-dev/synclab/reports/internal/reporttest"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

func runShards(t *testing.T, s sweep.Config, count int) (dirs []string) {
	t.Helper()
	for i := range count {
		s.Dir, s.Shard = t.TempDir(), fmt.Sprintf("%d/%d", i+1, count)
		reporttest.WantAll(t, mustRun(t, s), "Shard "+s.Shard, "synclab report")
		dirs = append(dirs, s.Dir)
	}
	return dirs
}

func TestMergedShardsAreAStraightRun(t *testing.T) {
	s := reporttest.NewSweep(t, reporttest.Skirmish, 4, "P2.ping=40,200")
	mustRun(t, s)
	dirs := runShards(t, s, 3)
	slices.Reverse(dirs)
	merged := Report{Sources: dirs, Dir: t.TempDir(), Catalog: reporttest.Catalog}
	if err := merged.Run(io.Discard); err != nil {
		t.Fatal(err)
	}
	wantSameFiles(t, merged.Dir, s.Dir)
}

func TestBadShardsAreNamed(t *testing.T) {
	s := reporttest.NewSweep(t, reporttest.OneThrow, 3)
	dirs, halves := runShards(t, s, 3), runShards(t, s, 2)
	unfinished := s
	unfinished.Dir, unfinished.Shard = t.TempDir(), "3/3"
	runAndStop(t, unfinished, 1)
	s.Seed++
	others := runShards(t, s, 3)
	later := t.TempDir()
	reporttest.WriteFile(t, filepath.Join(later, sweep.ManifestFile), []byte(`{"format": 2, "scenario": {}}`))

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
		reporttest.WantError(t, Report{Sources: sources, Dir: out, Catalog: reporttest.Catalog}.Run(io.Discard), want)
	}
	reporttest.WantError(t, Report{Sources: dirs, Catalog: reporttest.Catalog}.Run(io.Discard), "give --out")
	reporttest.WantError(t, Report{Sources: dirs, Dir: dirs[0], Catalog: reporttest.Catalog}.Run(io.Discard), "holds shard 1/3")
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
		for _, file := range []string{sweep.ManifestFile, sweep.MatchesFile} {
			data, err := resave(reporttest.ReadFile(t, sample, file))
			if err != nil {
				t.Fatal(err)
			}
			reporttest.WriteFile(t, filepath.Join(dir, file), data)
		}
		if err := (Report{Sources: []string{dir}, Catalog: reporttest.Catalog}).Run(io.Discard); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if !bytes.Equal(reporttest.ReadFile(t, dir, sweep.SummaryFile), reporttest.ReadFile(t, sample, sweep.SummaryFile)) {
			t.Errorf("%s: the summary differs from the sample's", name)
		}
	}
}
