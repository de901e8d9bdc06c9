// Package compare tells what differs between two scenarios, or two sweeps, from matches paired by seed.
package compare

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/workers"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/reports/internal/bands"
	"github.com/synclab-dev/synclab/reports/internal/limit"
	"github.com/synclab-dev/synclab/reports/internal/runner"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

// Side has the fields of reports.Side, which describes them.
type Side struct {
	Name     string
	Scenario *scenario.Scenario
	Models   []netcode.Model
}

// Config has the fields of reports.Comparison, which describes them.
type Config struct {
	A, B     Side
	Catalog  scenario.Catalog
	Matches  int
	Seed     uint64
	Jobs     int
	Limits   []string
	JSON     bool
	Dir      string
	Progress func(done, total int)
	Warn     func(message string)
	Show     []string
}

// Run prints the differences to out, and returns the files that it wrote.
func (c Config) Run(ctx context.Context, out io.Writer) (files []string, err error) {
	r, err := c.compare(ctx)
	if err != nil {
		return nil, err
	}
	if c.JSON {
		err = r.writeJSON(out)
	} else {
		_, err = io.WriteString(out, r.summary())
	}
	if err == nil && c.Dir != "" {
		files, err = r.save(c.Dir)
	}
	if err != nil {
		return files, err
	}
	return files, errors.Join(r.a.failure(), r.b.failure(), limit.Broken(r.breaches))
}

func (c Config) compare(ctx context.Context) (*result, error) {
	if c.A.Scenario != nil && c.B.Scenario != nil {
		c.A.Models, c.B.Models = sharedModels(c.A.Models, c.B.Models), sharedModels(c.B.Models, c.A.Models)
	}
	a, err := c.open(ctx, "A", c.A)
	if err != nil {
		return nil, err
	}
	b, err := c.open(ctx, "B", c.B)
	if err != nil {
		return nil, err
	}
	pairs, err := newPairing(a, b)
	if err != nil {
		return nil, err
	}
	limits, err := limit.Names{Scenario: b.Largest(), Metrics: pairs.metricNames()}.Limits(c.Limits)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(bands.CheckShown(b.Largest(), c.Show), checkFolder(c.Dir)); err != nil {
		return nil, err
	}
	tell := func() {
		if c.Progress != nil && c.A.Scenario != nil {
			c.Progress(a.read+b.read, a.Size(sweep.WholeSweep)+b.Size(sweep.WholeSweep))
		}
	}
	tell()
	if err := pairs.addAll(tell); errors.Is(err, workers.ErrStopped) {
		return nil, fmt.Errorf("%w: to keep what is played, sweep each scenario and compare the two folders", err)
	} else if err != nil {
		return nil, err
	}
	for _, s := range []*source{a, b} {
		if c.Warn != nil {
			s.warnings.Tell(func(message string) { c.Warn("in " + s.letter + ", " + message) })
		}
	}
	return pairs.judge(limits, c.Show), nil
}

// sharedModels keeps those that the other side has too, if there are any.
func sharedModels(own, other []netcode.Model) (shared []netcode.Model) {
	for _, model := range own {
		if slices.Contains(netcode.Names(other), model.Name) {
			shared = append(shared, model)
		}
	}
	if len(shared) == 0 {
		return own
	}
	return shared
}

// source is the matches of one side, whether they are played or read.
type source struct {
	runner.Stored
	letter, name string
	warnings     sweep.Warnings
	read         int
	// failed counts the paired matches that failed or desynced, and firstFailure describes one.
	failed       int
	firstFailure string
}

func (c Config) open(ctx context.Context, letter string, side Side) (s *source, err error) {
	s = &source{letter: letter, name: side.Name}
	if side.Scenario == nil {
		s.Stored, err = runner.Open(side.Name, c.Catalog)
		return s, err
	}
	// Both sides play at once.
	jobs := (workers.For(c.Jobs) + 1) / 2
	config := sweep.Config{Scenario: side.Scenario, Catalog: c.Catalog, Models: side.Models, Matches: c.Matches, Seed: c.Seed}
	if s.Design, err = config.NewDesign(); err != nil {
		return nil, err
	}
	s.Metrics, s.Matches = s.MetricNames(), func(yield func(sweep.PlayedMatch, error) bool) {
		for match, err := range s.Played(ctx, s.Trials(sweep.WholeSweep), jobs, config.Player(s.Design)) {
			if s.warnings.Add(s.Design, match); !yield(match.PlayedMatch, err) {
				return
			}
		}
	}
	return s, nil
}

// rounds yields the matches of each seed that is wanted, by cell. It uses the slice again.
func (s *source) rounds(wanted func(seed uint64) bool, failed *error) iter.Seq[[]sweep.PlayedMatch] {
	return func(yield func([]sweep.PlayedMatch) bool) {
		round := make([]sweep.PlayedMatch, s.CellCount())
		for match, err := range s.Matches {
			if err != nil {
				*failed = err
				return
			}
			s.read++
			i := s.CellIndex(match.Cell)
			if round[i] = match; i == len(round)-1 && wanted(s.SeedOf(match.Trial)) && !yield(round) {
				return
			}
		}
	}
}

func (s *source) hasSeed(seed uint64) bool { return seed-s.Seeds.First < uint64(s.Seeds.Count) }

// isSound counts a match that is not.
func (s *source) isSound(match *sweep.PlayedMatch) bool {
	if match.Failure == "" {
		return true
	}
	if s.failed++; s.failed == 1 {
		s.firstFailure = fmt.Sprintf("With seed %d %s, it %s", s.SeedOf(match.Trial), s.DescribeCell(match.Cell), match.Failure)
	}
	return false
}

func (s *source) failure() error {
	if s.failed == 0 {
		return nil
	}
	return fmt.Errorf("%w: %d in %s (%s), left out with their pairs. %s", sweep.ErrMatchFailed, s.failed, s.letter, s.name, s.firstFailure)
}
