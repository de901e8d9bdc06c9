package reports

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/workers"
	"github.com/synclab-dev/synclab/netcode"
)

// ErrMatchFailed is wrapped by the error of a sweep in which a match failed or
// desynced. The sweep's files are written all the same.
var ErrMatchFailed = errors.New("a match failed")

// Sweep runs a scenario many times, under each model, at each point of its axes.
type Sweep struct {
	Scenario *scenario.Scenario
	// Catalog checks the axes' values. A model's place in it picks its colour.
	Catalog scenario.Catalog
	Models  []netcode.Model
	// Axes holds up to two.
	Axes []scenario.Axis
	// Matches is the number at each point, under each model. Their seeds count up from Seed.
	Matches int
	Seed    uint64
	// Shard is the part to play, as in 2/8. Empty means all of it.
	Shard string
	// Jobs is how many matches run at once, and 0 is one for each core. It changes no result.
	Jobs int
	// Version is the program's, for sweep.json.
	Version string
	// Dir is the folder for the files.
	Dir string
	// Progress, unless it is nil, is called with the matches that Dir held already, and after each further one.
	Progress func(done, total int)
}

// Run plays the matches that the folder lacks, writes the files and prints a summary
// to out. If ctx ends first, what was played is kept and the error wraps workers.ErrStopped.
func (s Sweep) Run(ctx context.Context, out io.Writer) error {
	d, err := s.design()
	if err != nil {
		return err
	}
	folder, err := claimFolder(s.Dir, d.manifest)
	if err != nil {
		return err
	}
	defer folder.release()

	if err := folder.saveTraces(d.Traces, func(t savedTrace) string { return t.File }); err != nil {
		return err
	}
	totals := newSummary(d, metricNames())
	if err := resume(folder, totals); err != nil {
		return err
	}
	if err := s.playRest(ctx, folder, totals); err != nil {
		return err
	}
	if d.Shard == wholeSweep {
		return publish(folder, totals, out)
	}
	_, err = fmt.Fprintf(out, "Shard %s is done: %s in %s. Merge all %d with `synclab report DIR... --out DIR`.\n",
		d.Shard, counted(totals.matches, "match", "matches"), plain(s.Dir), d.Shard.Count)
	return errors.Join(err, totals.failure(s.Dir))
}

// resume adds the whole matches in the folder to totals, and leaves only those in
// matches.csv, ready for more.
func resume(folder *folder, totals *summary) error {
	return folder.replace(matchesFile, func(w io.Writer) error {
		rows := csv.NewWriter(w)
		if err := rows.WriteAll([][]string{totals.matchesHeader(totals.metrics)}); err != nil {
			return err
		}
		held, err := openMatches(folder.dir, totals.design)
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		defer held.close()
		if err := held.wantMetrics(totals.metrics); err != nil {
			return err
		}
		for t := range totals.trials(totals.Shard) {
			match, err := held.next(t)
			if errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
			totals.add(match)
			if err := rows.WriteAll(match.rows); err != nil {
				return err
			}
		}
		return held.wantEnd()
	})
}

// playRest writes each match as it ends, so that a kill loses only those in progress.
func (s Sweep) playRest(ctx context.Context, folder *folder, totals *summary) (err error) {
	file, err := folder.extend(matchesFile)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()

	d, rows, total := totals.design, csv.NewWriter(file), totals.size(totals.Shard)
	tell := func() {
		if s.Progress != nil {
			s.Progress(totals.matches, total)
		}
	}
	play := func(t stagedTrial) [][]string {
		return d.matchRows(t.trial, t.scenario, playSeated(t.scenario, s.Models[t.model], d.seed(t.trial)))
	}
	tell()
	var unstaged error
	for t, played := range workers.InOrder(d.staged(skip(d.trials(d.Shard), totals.matches), &unstaged), workers.For(s.Jobs), play) {
		// The totals come from the text, so they are the same whether it was played now or read back.
		match := playedMatch{trial: t.trial}
		for _, row := range played {
			if err := match.addRow(d, row); err != nil {
				return err
			}
		}
		if err := rows.WriteAll(played); err != nil {
			return folder.unusable(err)
		}
		totals.add(match)
		tell()
		if ctx.Err() != nil && totals.matches < total {
			return fmt.Errorf("%w with %d of %d matches kept in %s: run the same command to go on", workers.ErrStopped, totals.matches, total, s.Dir)
		}
	}
	return unstaged
}

// playSeated plays a match with the bots in that seed's seats, and lists the players in the scenario's order.
func playSeated(s *scenario.Scenario, model netcode.Model, seed uint64) measure.Result {
	return measure.Run(s.Seated(seed), model, seed).Unseated(s.Seats(seed))
}

func skip(trials iter.Seq[trial], n int) iter.Seq[trial] {
	return func(yield func(trial) bool) {
		for t := range trials {
			if n--; n < 0 && !yield(t) {
				return
			}
		}
	}
}
