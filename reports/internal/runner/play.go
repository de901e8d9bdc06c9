// Package runner plays a sweep into its folder, resumes it, merges shards and writes the report.
package runner

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"

	"github.com/synclab-dev/synclab/internal/workers"
	"github.com/synclab-dev/synclab/reports/internal/format"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

// Play plays the matches that the folder lacks, writes the files and prints a summary
// to out. If ctx ends first, what was played is kept and the error wraps workers.ErrStopped.
func Play(ctx context.Context, s sweep.Config, out io.Writer) error {
	d, err := s.NewDesign()
	if err != nil {
		return err
	}
	folder, err := lockFolder(s.Dir, d.Manifest)
	if err != nil {
		return err
	}
	defer folder.release()

	if err := folder.saveTraces(d.Traces, func(t sweep.SavedTrace) string { return t.File }); err != nil {
		return err
	}
	totals := sweep.NewSummary(d, d.MetricNames())
	if err := resume(folder, totals); err != nil {
		return err
	}
	play := func(t sweep.TrialWithScenario) [][]string {
		return d.MatchRows(t.Trial, t.Scenario, sweep.Play(t.Scenario, s.Models[t.Model], d.SeedOf(t.Trial)))
	}
	if err := playRest(ctx, s, folder, totals, play); err != nil {
		return err
	}
	if d.Shard == sweep.WholeSweep {
		return writeReport(folder, totals, out)
	}
	_, err = fmt.Fprintf(out, "Shard %s is done: %s in %s. Merge all %d with `synclab report DIR... --out DIR`.\n",
		d.Shard, format.Count(totals.Matches, "match", "matches"), format.Sanitize(s.Dir), d.Shard.Count)
	return errors.Join(err, totals.Failure(s.Dir))
}

// resume adds the whole matches in the folder to totals, and leaves only those in
// matches.csv, ready for more.
func resume(folder *folder, totals *sweep.Summary) error {
	return folder.replace(sweep.MatchesFile, func(w io.Writer) error {
		rows := csv.NewWriter(w)
		if err := rows.WriteAll([][]string{totals.MatchesHeader(totals.Columns)}); err != nil {
			return err
		}
		held, err := openMatches(folder.dir, totals.Design)
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		defer held.close()
		if err := held.wantMetrics(totals.Columns); err != nil {
			return err
		}
		for t := range totals.Trials(totals.Shard) {
			match, err := held.next(t)
			if errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
			totals.Add(match)
			if err := rows.WriteAll(match.Rows); err != nil {
				return err
			}
		}
		return held.wantEnd()
	})
}

// playRest writes each match as it ends, so that a kill loses only those in progress.
func playRest(ctx context.Context, s sweep.Config, folder *folder, totals *sweep.Summary, play func(sweep.TrialWithScenario) [][]string) (err error) {
	file, err := folder.extend(sweep.MatchesFile)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()

	d, rows, total := totals.Design, csv.NewWriter(file), totals.Size(totals.Shard)
	tell := func() {
		if s.Progress != nil {
			s.Progress(totals.Matches, total)
		}
	}
	tell()
	var scenarioErr error
	for t, played := range workers.InOrder(d.WithScenarios(skip(d.Trials(d.Shard), totals.Matches), &scenarioErr), workers.For(s.Jobs), play) {
		// The totals come from the text, so they are the same whether it was played now or read back.
		match := sweep.PlayedMatch{Trial: t.Trial}
		for _, row := range played {
			if err := match.AddRow(d, row); err != nil {
				return err
			}
		}
		if err := rows.WriteAll(played); err != nil {
			return folder.unusable(err)
		}
		totals.Add(match)
		tell()
		if ctx.Err() != nil && totals.Matches < total {
			return fmt.Errorf("%w with %d of %d matches kept in %s: run the same command to go on", workers.ErrStopped, totals.Matches, total, s.Dir)
		}
	}
	return scenarioErr
}

func skip(trials iter.Seq[sweep.Trial], n int) iter.Seq[sweep.Trial] {
	return func(yield func(sweep.Trial) bool) {
		for t := range trials {
			if n--; n < 0 && !yield(t) {
				return
			}
		}
	}
}
