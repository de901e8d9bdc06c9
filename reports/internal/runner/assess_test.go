package runner

import (
	"context"
	"encoding/json"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/synclab-dev/synclab/internal/trace"
	"github.com/synclab-dev/synclab/reports/internal/assess"
	"github.com/synclab-dev/synclab/reports/internal/reporttest"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

const players = "id,ping,jitter,loss %,region\n1,20,1,0,<b>EU\n2,45.125,3,0.5,NA\n3,90,2,0,NA\n4,210,9,2,=Asia\n5,,,,EU\n"

func newAssessment(t *testing.T, scenario, table string, matches int) assess.Config {
	t.Helper()
	population, err := trace.ReadPopulation("players.csv", strings.NewReader(table), trace.PopulationOptions{})
	if err != nil {
		t.Fatal(err)
	}
	c := reporttest.Catalog
	return assess.Config{Scenario: reporttest.Parse(t, scenario), Catalog: c, Models: c.Models, Population: population, MaxPing: "60", Matches: matches, Seed: 7, Version: "v1", Dir: t.TempDir()}
}

func TestAnAssessmentInStoppedShardsGivesTheSameFiles(t *testing.T) {
	straight := newAssessment(t, reporttest.Skirmish, players, 8)
	if err := Assess(t.Context(), straight, io.Discard); err != nil {
		t.Fatal(err)
	}
	merged := Report{Dir: t.TempDir(), Catalog: reporttest.Catalog}
	for _, shard := range []string{"2/2", "1/2"} {
		part := newAssessment(t, reporttest.Skirmish, players, 8)
		ctx, stop := context.WithCancel(t.Context())
		part.Shard, part.Jobs, part.Progress = shard, 1, func(done, _ int) {
			if done == 3 {
				stop()
			}
		}
		reporttest.WantError(t, Assess(ctx, part, io.Discard), "3 of 8 matches kept")
		stop()
		if err := Assess(t.Context(), part, io.Discard); err != nil {
			t.Fatal(err)
		}
		merged.Sources = append(merged.Sources, part.Dir)
	}
	if err := merged.Run(io.Discard); err != nil {
		t.Fatal(err)
	}
	files := reporttest.Contents(t, merged.Dir)
	if !maps.Equal(files, reporttest.Contents(t, straight.Dir)) {
		t.Error("the merged folder differs from a straight run's")
	}
	reporttest.WantAll(t, string(reporttest.ReadFile(t, straight.Dir, assess.PopulationFile)), "\n45.125,3,0.5,1,NA \n", ",'=Asia\n")
	reporttest.WantNone(t, string(reporttest.ReadFile(t, straight.Dir, sweep.PageFile)), "<b>")

	other := newAssessment(t, reporttest.Skirmish, strings.Replace(players, "210", "211", 1), 8)
	other.Dir = straight.Dir
	reporttest.WantError(t, Assess(t.Context(), other, io.Discard), "holds a different assessment (its population differs)")
	if !maps.Equal(files, reporttest.Contents(t, straight.Dir)) {
		t.Error("a refused command changed the folder")
	}
	reporttest.WriteFile(t, filepath.Join(merged.Sources[0], assess.PopulationFile), []byte("ping_ms,weight\n20,1\n"))
	reporttest.WantError(t, merged.Run(io.Discard), "population.csv is not as assess wrote it")
}

func TestAGameWithNoDamageIsNotCalledFair(t *testing.T) {
	c := newAssessment(t, reporttest.Counting, players, 2)
	var out strings.Builder
	if err := Assess(t.Context(), c, &out); err != nil {
		t.Fatal(err)
	}
	reporttest.WantAll(t, out.String(), "no model is shown to do without", "nothing is known of its fairness")
	reporttest.WantAll(t, string(reporttest.ReadFile(t, c.Dir, assess.JSONFile)), `"unfair": null`)
}

func TestAStoredAssessmentOpens(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/assess-format-1")); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := (Report{Sources: []string{dir}, Catalog: reporttest.Catalog, JSON: true}).Run(&out); err != nil {
		t.Fatal(err)
	}
	var got struct {
		Results []struct {
			Admitted float64
			Matches  int
			Unfair   assess.Estimate
		}
	}
	if err := json.Unmarshal([]byte(out.String()), &got); err != nil {
		t.Fatal(err)
	}
	if r := got.Results; len(r) != 2 || r[0].Admitted != 0.5 || r[0].Unfair.High != 0 || r[1].Unfair.Mean != 0.5 || r[1].Matches != 21 {
		t.Errorf("got %+v", r)
	}
	reporttest.WriteFile(t, filepath.Join(dir, assess.ManifestFile), []byte(`{"format": 2, "sweep": []}`))
	reporttest.WantError(t, Report{Sources: []string{dir}}.Run(io.Discard), "is in format 2")
}
