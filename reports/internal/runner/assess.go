package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/synclab-dev/synclab/reports/internal/assess"
	"github.com/synclab-dev/synclab/reports/internal/figures"
	"github.com/synclab-dev/synclab/reports/internal/format"
	"github.com/synclab-dev/synclab/reports/internal/page"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
	"github.com/synclab-dev/synclab/reports/internal/terminal"
)

// Assess is [Play] for an assessment.
func Assess(ctx context.Context, c assess.Config, out io.Writer) (err error) {
	c.Shard, err = resolveShard(c.Shard, c.Dir, func(dir string) (sweep.Manifest, error) {
		m, err := loadAssessment(dir)
		return m.Sweep, err
	})
	if err != nil {
		return err
	}
	plan, err := c.NewPlan()
	if err != nil {
		return err
	}
	folder, err := lockAssessment(c.Dir, plan)
	if err != nil {
		return err
	}
	defer folder.release()

	totals := sweep.NewSummary(plan.Design, plan.Columns())
	if err := resume(folder, totals); err != nil {
		return err
	}
	p := player{Config: c.Sweep(), folder: folder, play: func(t sweep.TrialWithScenario) sweep.NewMatch {
		return plan.MatchOf(t.Trial, plan.Play(t.Trial, c.Models[t.Model]))
	}}
	if err := p.playRest(ctx, totals); err != nil {
		return err
	}
	if plan.Shard != sweep.WholeSweep {
		_, err = fmt.Fprintf(out, "Shard %s is done: %s in %s. Merge all %d with `synclab report DIR... --out DIR`.\n",
			plan.Shard, format.Count(totals.Matches, "match", "matches"), format.Sanitize(c.Dir), plan.Shard.Count)
		if totals.Failures > 0 {
			err = errors.Join(err, fmt.Errorf("%w: %d are marked in %s", sweep.ErrMatchFailed, totals.Failures, sweep.MatchesFile))
		}
		return err
	}
	tally, err := tallyOf(shards{Design: plan.Design, dirs: []string{c.Dir}}, plan)
	if err != nil {
		return err
	}
	return writeAssessment(folder, tally, c.JSON, out)
}

// lockAssessment takes a folder that has none of an assessment's files, or has the same matches, and notes the question in it.
func lockAssessment(dir string, plan *assess.Plan) (*folder, error) {
	wanted := plan.Stored
	f, err := claim(dir, assess.ManifestFile, wanted.Write, func(f *folder) (bool, error) {
		if !isAssessment(dir) {
			return false, f.wantNone(assess.FileNames(), "assessment")
		}
		held, err := loadAssessment(dir)
		if err != nil {
			return false, err
		} else if difference := held.Difference(wanted); difference != "" {
			return false, fmt.Errorf("%s holds a different assessment (%s): give --out another folder, or delete that one first", dir, difference)
		} else if held.Sweep.Shard != wanted.Sweep.Shard {
			return false, fmt.Errorf("%s holds shard %s of this assessment, not %s: give --out another folder", dir, held.Sweep.Shard, wanted.Sweep.Shard)
		}
		return false, nil // The question may be new, so the manifest is written again.
	})
	if err != nil {
		return nil, err
	}
	if err := errors.Join(f.replace(assess.PopulationFile, plan.Pool.WriteCSV), f.put(sweep.ScenarioFile, []byte(plan.ScenarioText))); err != nil {
		f.release()
		return nil, err
	}
	return f, nil
}

func isAssessment(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, assess.ManifestFile))
	return err == nil
}

func loadAssessment(dir string) (assess.Manifest, error) {
	file, err := os.Open(filepath.Join(dir, assess.ManifestFile))
	if err != nil {
		return assess.Manifest{}, fmt.Errorf("%s holds no assessment (%w): give a folder that `synclab assess` wrote", dir, err)
	}
	defer file.Close()
	m, err := assess.ReadManifest(file)
	if err != nil {
		return m, fmt.Errorf("%s %w", file.Name(), err)
	}
	return m, nil
}

func loadPool(dir string, m assess.Manifest) (pool *assess.Pool, err error) {
	path := filepath.Join(dir, assess.PopulationFile)
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		pool, err = m.ReadPool(file)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is not as assess wrote it (%w): run the same assess command to write it again", path, err)
	}
	return pool, nil
}

func tallyOf(parts shards, plan *assess.Plan) (tally *assess.Tally, err error) {
	err = parts.read(func(columns []string) { tally = plan.NewTally(columns) }, func(m sweep.PlayedMatch) { tally.Add(m) })
	if err != nil {
		return nil, err
	}
	return tally, tally.Check()
}

// assessment is [Report.Run] for the folders of an assessment. The question is that of the first.
func (r Report) assessment(out io.Writer) error {
	if len(r.Limits) > 0 {
		return fmt.Errorf("--limit is for a sweep, and %s holds an assessment: leave it out", r.Sources[0])
	}
	if len(r.Show) > 0 {
		return fmt.Errorf("--show is for a sweep, and %s holds an assessment: leave it out", r.Sources[0])
	}
	first, err := loadAssessment(r.Sources[0])
	if err != nil {
		return err
	}
	parts, err := r.findShards(func(dir string) (sweep.Manifest, error) {
		m, err := loadAssessment(dir)
		if difference := m.Difference(first); err == nil && difference != "" {
			err = fmt.Errorf("%s holds a different assessment from %s (%s): give the shards of one", dir, r.Sources[0], difference)
		}
		return m.Sweep, err
	})
	if err != nil {
		return err
	} else if r.Dir == "" && len(parts.dirs) > 1 {
		return errors.New("merged shards need a folder of their own: give --out DIR")
	}
	first.Sweep = parts.Manifest
	plan := &assess.Plan{Design: parts.Design, Stored: first}
	if plan.Pool, err = loadPool(r.Sources[0], first); err != nil {
		return err
	}
	tally, err := tallyOf(parts, plan)
	if err != nil {
		return err
	}
	folder, err := lockAssessment(cmp.Or(r.Dir, parts.dirs[0]), plan)
	if err != nil {
		return err
	}
	defer folder.release()
	if r.Dir != "" {
		if err := folder.replace(sweep.MatchesFile, parts.copyTo); err != nil {
			return err
		}
	}
	return writeAssessment(folder, tally, r.JSON, out)
}

// writeAssessment writes all that follows from the matches, and prints the answer.
func writeAssessment(folder *folder, tally *assess.Tally, asJSON bool, out io.Writer) error {
	report := tally.Report()
	drawn := figures.OfAssessment(report)
	_, err := folder.putFigures(drawn)
	if err != nil {
		return err
	}
	err = errors.Join(
		folder.replace(assess.JSONFile, report.WriteJSON), folder.replace(assess.ResultsFile, report.WriteResults),
		folder.replace(assess.PairingsFile, report.WritePairings), folder.replace(sweep.PageFile, page.NewAssessment(report, drawn).Write))
	if err != nil {
		return err
	}
	if asJSON {
		err = report.WriteJSON(out)
	} else {
		_, err = io.WriteString(out, terminal.Assessment(report, folder.dir))
	}
	return errors.Join(err, tally.Failure())
}
