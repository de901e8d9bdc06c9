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
	"os"
	"path/filepath"
	"slices"

	"github.com/synclab-dev/synclab/internal/workers"
	"github.com/synclab-dev/synclab/reports/internal/format"
	"github.com/synclab-dev/synclab/reports/internal/limit"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
	"github.com/synclab-dev/synclab/reports/internal/terminal"
)

// Play plays the matches that the folder lacks, writes the files and prints a summary
// to out. If ctx ends first, what was played is kept and the error wraps workers.ErrStopped.
func Play(ctx context.Context, s sweep.Config, out io.Writer) error {
	if s.Dir == "" {
		return errors.New("a sweep needs a folder for its files: give --out DIR")
	}
	var err error
	if s.Shard, err = resolveShard(s.Shard, s.Dir, loadManifest); err != nil {
		return err
	}
	d, err := s.NewDesign()
	if err != nil {
		return err
	}
	// A limit that is mistyped should leave no folder behind.
	if _, err := (limit.Names{Scenario: d.Largest(), Metrics: d.MetricNames()}).Limits(s.Limits); err != nil {
		return err
	}
	folder, err := lockFolder(s.Dir, d, s.MixVersions)
	if err != nil {
		return err
	}
	defer folder.release()

	if err := folder.saveTraces(d.Traces, func(t sweep.SavedTrace) string { return t.File }); err != nil {
		return err
	}
	p := player{Config: s, folder: folder, play: s.Player(d)}
	if err := p.plan(ctx, d); err != nil {
		return err
	}
	if held, err := openMatches(s.Dir, d); err == nil {
		d.KeepMetrics(held.metrics)
		held.close()
	}
	totals := sweep.NewSummary(d, d.MetricNames())
	totals.Show(s.Show)
	if err := resume(folder, totals); err != nil {
		return err
	}
	limits, err := totals.Names().Limits(s.Limits)
	if err != nil {
		return err
	}
	err = p.playRest(ctx, totals)
	for err == nil && totals.LookAgain() {
		if err = folder.replace(sweep.ManifestFile, d.Write); err == nil {
			err = p.playRest(ctx, totals)
		}
	}
	switch p.warnings.Tell(s.Warn); {
	case err != nil:
		return err
	case d.Shard == sweep.WholeSweep:
		return writeReport(folder, totals, limits, s.JSON, out)
	case s.JSON:
		err = terminal.WriteSweepJSON(out, totals, nil)
	default:
		_, err = fmt.Fprintf(out, "Shard %s is done: %s in %s. Merge all %d with `synclab report DIR... --out DIR`.\n",
			d.Shard, format.Count(totals.Matches, "match", "matches"), format.Sanitize(s.Dir), d.Shard.Count)
	}
	return errors.Join(err, totals.Failure(s.Dir))
}

// resolveShard reads --shard auto. A task that is submitted again alone goes on with the shard that its folder holds.
func resolveShard(text, dir string, load func(dir string) (sweep.Manifest, error)) (string, error) {
	text, err := workers.ResolveShard(text, os.Getenv)
	if errors.Is(err, workers.ErrLoneTask) {
		if held, unread := load(dir); unread == nil {
			return held.Shard.String(), nil
		}
	}
	return text, err
}

// player plays one run's share of a sweep.
type player struct {
	sweep.Config
	folder *folder
	// play gives a trial's match. sweep.Design.MatchOf makes one of rows.
	play     func(sweep.TrialWithScenario) sweep.NewMatch
	warnings sweep.Warnings
	// piloted is the number of matches that this run played only to size the sweep.
	piloted int
}

func (p *player) tell(done, total int) {
	if p.Progress != nil {
		p.Progress(p.piloted+done, p.piloted+total)
	}
}

// plan plays the pilot of a sweep with --precision, unless the folder has its answer.
func (p *player) plan(ctx context.Context, d *sweep.Design) (err error) {
	if d.Precision == nil || d.Precision.Look > 0 {
		return nil
	}
	pilot := sweep.NewSummary(d.Pilot(), d.MetricNames())
	// The sweep's own size is not known yet.
	guess := 2 * pilot.Size(sweep.WholeSweep)
	p.tell(0, guess)
	for match, err := range pilot.Played(ctx, pilot.Trials(sweep.WholeSweep), p.Jobs, p.Player(pilot.Design)) {
		if err != nil {
			return fmt.Errorf("%w before the pilot was over: run the same command to start again", err)
		}
		pilot.Add(match.PlayedMatch)
		p.tell(pilot.Matches, guess)
	}
	if d.Seeds.Count, err = pilot.SeedsNeeded(); err != nil {
		// The folder has no match, and should not refuse the command once that is mended.
		return errors.Join(err, os.Remove(filepath.Join(p.Dir, sweep.ManifestFile)))
	}
	d.Precision.Look, p.piloted = 1, pilot.Matches
	return p.folder.replace(sweep.ManifestFile, d.Write)
}

// resume adds the whole matches in the folder to totals, and leaves only those in its files, ready for more.
func resume(folder *folder, totals *sweep.Summary) error {
	d := totals.Design
	err := folder.replace(sweep.MatchesFile, func(w io.Writer) error {
		rows := csv.NewWriter(w)
		if err := rows.WriteAll([][]string{d.MatchesHeader(totals.Columns)}); err != nil {
			return err
		}
		held, err := openMatches(folder.dir, d)
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		defer held.close()
		if err := held.wantMetrics(totals.Columns); err != nil {
			return err
		}
		for t := range d.Trials(d.Shard) {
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
	if err != nil || !d.Events {
		return err
	}
	return folder.replace(sweep.EventsFile, func(w io.Writer) error {
		return copyEvents(w, d, []string{folder.dir}, d.Shard, totals.Matches)
	})
}

// playRest writes each match as it ends, so that a kill loses only those in progress.
func (p *player) playRest(ctx context.Context, totals *sweep.Summary) (err error) {
	d, total := totals.Design, totals.Size(totals.Shard)
	if totals.Matches < total && p.Version != d.Version && !slices.Contains(d.LaterVersions, p.Version) {
		d.LaterVersions = append(d.LaterVersions, p.Version)
		if err := p.folder.replace(sweep.ManifestFile, d.Write); err != nil {
			return err
		}
	}
	// A match's events go first, so that one in matches.csv has them all.
	names := []string{sweep.EventsFile, sweep.MatchesFile}
	var writers [2]*csv.Writer
	for i, name := range names {
		if writers[i] = csv.NewWriter(io.Discard); name == sweep.MatchesFile || d.Events {
			file, openErr := p.folder.extend(name)
			if openErr != nil {
				return openErr
			}
			defer func() { err = errors.Join(err, file.Close()) }()
			writers[i] = csv.NewWriter(file)
		}
	}
	p.tell(totals.Matches, total)
	for match, err := range d.Played(ctx, skip(d.Trials(d.Shard), totals.Matches), p.Jobs, p.play) {
		if errors.Is(err, workers.ErrStopped) {
			return fmt.Errorf("%w with %d of %d matches kept in %s: run the same command to go on", err, totals.Matches, total, p.Dir)
		} else if err != nil {
			return err
		}
		for i, rows := range [][][]string{match.Events, match.Rows} {
			if err := writers[i].WriteAll(rows); err != nil {
				return p.folder.unusable(err)
			}
		}
		totals.Add(match.PlayedMatch)
		p.warnings.Add(d, match)
		p.tell(totals.Matches, total)
	}
	return nil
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
