package runner

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports/internal/bands"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

// Report has the fields of reports.Report, which describes them.
type Report struct {
	Sources []string
	Dir     string
	Catalog scenario.Catalog
	Limits  []string
	JSON    bool
	Show    []string
}

// Run writes the files of a whole sweep and prints a summary to out.
func (r Report) Run(out io.Writer) error {
	if len(r.Sources) > 0 && isAssessment(r.Sources[0]) {
		return r.assessment(out)
	}
	parts, err := r.findShards(loadManifest)
	if err != nil {
		return err
	}
	if r.Dir == "" && len(parts.dirs) > 1 {
		return errors.New("merged shards need a folder of their own: give --out DIR")
	}
	if err := bands.CheckShown(parts.Largest(), r.Show); err != nil {
		return err
	}
	// Reading it all first means that a bad shard leaves nothing behind.
	var totals *sweep.Summary
	err = parts.read(func(metrics []string) {
		totals = sweep.NewSummary(parts.Design, metrics)
		totals.Show(r.Show)
	}, func(m sweep.PlayedMatch) { totals.Add(m) })
	if err != nil {
		return err
	}
	limits, err := totals.Names().Limits(r.Limits)
	if err != nil {
		return err
	}
	folder, err := lockFolder(cmp.Or(r.Dir, parts.dirs[0]), new(*parts.Design), false)
	if err != nil {
		return err
	}
	defer folder.release()
	if r.Dir != "" {
		if err := folder.replace(sweep.ManifestFile, parts.Write); err != nil {
			return err
		}
		if parts.Events {
			events := func(w io.Writer) error {
				return copyEvents(w, parts.Design, parts.dirs, sweep.WholeSweep, totals.Matches)
			}
			if err := folder.replace(sweep.EventsFile, events); err != nil {
				return err
			}
		}
		if err := folder.replace(sweep.MatchesFile, parts.copyTo); err != nil {
			return err
		}
		if err := folder.saveTraces(parts.Traces, func(t sweep.SavedTrace) string { return filepath.Join(parts.dirs[0], t.Copy) }); err != nil {
			return err
		}
	}
	return writeReport(folder, totals, limits, r.JSON, out)
}

// shards is a whole sweep, whose rows lie in a folder for each shard.
type shards struct {
	*sweep.Design
	dirs []string
}

func (r Report) findShards(load func(dir string) (sweep.Manifest, error)) (shards, error) {
	if len(r.Sources) == 0 {
		return shards{}, errors.New("report needs the folder of a sweep, or those of all its shards, as in `synclab report out`")
	}
	first, err := load(r.Sources[0])
	if err != nil {
		return shards{}, err
	}
	dirs := make([]string, first.Shard.Count)
	var problems []error
	for _, dir := range r.Sources {
		m, err := load(dir)
		if err != nil {
			return shards{}, err
		}
		difference := m.Difference(first)
		if difference == "" && m.Shard.Count != len(dirs) {
			difference = fmt.Sprintf("it is shard %s, not one of %d", m.Shard, len(dirs))
		}
		if difference != "" {
			return shards{}, fmt.Errorf("%s holds a different sweep from %s (%s): give the shards of one sweep", dir, r.Sources[0], difference)
		}
		if earlier := dirs[m.Shard.Index-1]; earlier != "" {
			problems = append(problems, fmt.Errorf("shard %s is given twice, in %s and %s: leave one out", m.Shard, earlier, dir))
		}
		dirs[m.Shard.Index-1] = dir
		first.LaterVersions = slices.Compact(slices.Sorted(slices.Values(append(first.LaterVersions, m.LaterVersions...))))
	}
	if err := errors.Join(append(problems, missingShards(dirs))...); err != nil {
		return shards{}, err
	}
	s, err := scenario.Parse(filepath.Join(dirs[0], sweep.ManifestFile), []byte(first.ScenarioText), r.Catalog)
	if err != nil {
		return shards{}, err
	}
	first.Shard = sweep.WholeSweep
	d, err := sweep.NewDesign(first, s, r.Catalog)
	return shards{d, dirs}, err
}

func missingShards(dirs []string) error {
	var missing []string
	for i, dir := range dirs {
		if dir == "" {
			missing = append(missing, sweep.Shard{Index: i + 1, Count: len(dirs)}.String())
		}
	}
	switch len(missing) {
	case 0:
		return nil
	case 1:
		return fmt.Errorf("shard %s is missing: give its folder too, or run the sweep with --shard %[1]s", missing[0])
	}
	return fmt.Errorf("shards %s are missing: give their folders too, or run them", strings.Join(missing, ", "))
}

func loadManifest(dir string) (sweep.Manifest, error) {
	path := filepath.Join(dir, sweep.ManifestFile)
	data, err := os.ReadFile(path)
	if err != nil {
		return sweep.Manifest{}, fmt.Errorf("%s holds no sweep (%w): give a folder that `synclab sweep` wrote", dir, err)
	}
	m, isSweep := sweep.ReadManifest(data)
	switch {
	case !isSweep:
		return m, fmt.Errorf("%s is damaged, or is not synclab's: give a folder that `synclab sweep` wrote", path)
	case m.Format > sweep.ManifestFormat:
		return m, fmt.Errorf("%s is in format %d, and this synclab reads up to %d: use a newer one", path, m.Format, sweep.ManifestFormat)
	}
	if err := m.Check(); err != nil {
		return m, fmt.Errorf("%s is damaged: %w", path, err)
	}
	return m, nil
}

// read gives begin the files' metrics, and then each match in the order of a straight run.
func (s shards) read(begin func(metrics []string), each func(sweep.PlayedMatch)) error {
	var readers []*matchReader
	for i, dir := range s.dirs {
		r, err := openMatches(dir, s.Design)
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, io.EOF) {
			return s.unfinished(i, 0)
		} else if err != nil {
			return err
		}
		defer r.close()
		readers = append(readers, r)
		if err := r.wantMetrics(readers[0].metrics); err != nil {
			return err
		}
	}
	begin(readers[0].metrics)
	counts := make([]int, len(readers))
	for t := range s.Trials(sweep.WholeSweep) {
		i := s.ShardOf(t, len(readers)).Index - 1
		match, err := readers[i].next(t)
		if errors.Is(err, io.EOF) {
			return s.unfinished(i, counts[i])
		} else if err != nil {
			return err
		}
		counts[i]++
		each(match)
	}
	for _, r := range readers {
		if err := r.wantEnd(); err != nil {
			return err
		}
	}
	return nil
}

func (s shards) unfinished(i, matches int) error {
	part, what := sweep.Shard{Index: i + 1, Count: len(s.dirs)}, "the sweep"
	if part != sweep.WholeSweep {
		what = "shard " + part.String()
	}
	return fmt.Errorf("%s in %s has only %d of its %d matches: run its command again to finish it", what, s.dirs[i], matches, s.Size(part))
}

func (s shards) copyTo(w io.Writer) error {
	// The writer keeps its first error for the end.
	rows := csv.NewWriter(w)
	err := s.read(func(metrics []string) { _ = rows.Write(s.MatchesHeader(metrics)) }, func(m sweep.PlayedMatch) {
		for _, row := range m.Rows {
			_ = rows.Write(row)
		}
	})
	rows.Flush()
	return errors.Join(err, rows.Error())
}
