// Package tune searches the models and their settings for the best within a user's limits.
package tune

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/reports/internal/chart"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

// ErrNothingFits is wrapped by the error of a search in which nothing met the limits.
var ErrNothingFits = errors.New("nothing meets the limits")

// Config has the fields of reports.Tune, which describes them.
type Config struct {
	Scenario           *scenario.Scenario
	Catalog            scenario.Catalog
	Models             []netcode.Model
	Limits             []string
	Minimize, Maximize string
	Held               []string
	Matches            int
	Seed               uint64
	Jobs               int
	PlotDir            string
	JSON               bool
	Progress           func(done, total int)
}

const (
	maxTuneMatches = 10_000
	// A confirmation is cheap beside the search, so it plays more.
	confirmationFactor = 4
	// Each further try is another chance to pass by luck.
	maxConfirmations = 3
)

// tuning is the outcome of a search.
type tuning struct {
	*search
	// pick is the candidate that met the limits on fresh seeds, or else the closest.
	pick *candidate
	// best had the best mean in the search, and the pick is a milder match for it.
	best *candidate
	// fresh is the pick's confirmation, from firstFresh on. It is nil if the search found nothing to confirm.
	fresh      *candidate
	firstFresh uint64
	confirmed  bool
	// rejected met the limits in the search, but not on fresh seeds.
	rejected []*candidate
}

// Run searches, prints the pick to out, and returns the paths of the figure's files.
func (t Config) Run(ctx context.Context, out io.Writer) (files []string, err error) {
	if t.Matches < 2 || t.Matches > maxTuneMatches {
		return nil, fmt.Errorf("--matches is %d: give a number from 2 to %d", t.Matches, maxTuneMatches)
	}
	goals, err := t.goals()
	if err != nil {
		return nil, err
	}
	if t.Progress != nil {
		t.Progress(0, 1)
	}
	outcome, err := newSearch(t, goals).run(ctx)
	if err != nil {
		return nil, err
	}
	write := outcome.writeYAML
	if t.JSON {
		write = outcome.writeJSON
	}
	if err := write(out); err != nil {
		return nil, err
	}
	if t.PlotDir != "" {
		if files, err = chart.WriteFiles(t.PlotDir, []chart.NamedFigure{{Name: "tune", Figure: outcome.figure()}}); err != nil {
			return files, err
		}
	}
	if !outcome.confirmed {
		return files, fmt.Errorf("%w; the closest is %s. Loosen a limit, or improve the links", ErrNothingFits, outcome.pick)
	}
	return files, nil
}

// freshSeed starts one of the blocks of seeds that follow the search's.
func (s *search) freshSeed(block int) uint64 {
	return s.Seed + uint64((1+block*confirmationFactor)*s.Matches)
}

func (s *search) run(ctx context.Context) (*tuning, error) {
	for model := range s.Models {
		if err := s.explore(ctx, model); err != nil {
			return nil, err
		}
	}
	t := &tuning{search: s}
	for {
		left := slices.DeleteFunc(slices.Clone(s.tried), func(c *candidate) bool { return slices.Contains(t.rejected, c) })
		if len(t.rejected) > 0 && (len(t.rejected) == maxConfirmations || !slices.ContainsFunc(left, s.fits)) {
			t.rejected = t.rejected[:len(t.rejected)-1]
			return t, nil
		}
		if t.pick = slices.MinFunc(left, s.compare); t.pick.failure != "" {
			return nil, fmt.Errorf("%w under every model and setting. Under %s, it %s", sweep.ErrMatchFailed, t.pick, t.pick.failure)
		}
		if t.best = t.pick; !s.fits(t.pick) {
			return t, nil
		}
		var err error
		if t.pick, err = (simplifier{s, t.best, t.rejected}).mildest(ctx); err != nil {
			return nil, err
		}
		t.fresh, t.firstFresh = t.pick.unplayed(), s.freshSeed(len(t.rejected))
		if err := s.play(ctx, []*candidate{t.fresh}, t.firstFresh, confirmationFactor*s.Matches); err != nil {
			return nil, err
		}
		if t.confirmed = s.fits(t.fresh); t.confirmed {
			return t, nil
		}
		t.rejected = append(t.rejected, t.pick)
	}
}
