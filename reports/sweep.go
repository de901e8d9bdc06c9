package reports

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"

	"github.com/synclab-dev/synclab/internal/netcode"
	"github.com/synclab-dev/synclab/internal/scenario"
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
	// Jobs is how many matches run at once, and 0 is one for each core. It changes no result.
	Jobs int
	// Version is the program's, for sweep.json.
	Version string
	// Dir is the folder for the files.
	Dir string
	// Progress gets a progress bar, unless it is nil.
	Progress io.Writer
}

const (
	maxAxes = 2
	// These limits keep a slip of the finger from filling memory or overflowing a count.
	maxPoints  = 10_000
	maxMatches = 1_000_000_000
	maxJobs    = 1024
)

// Run plays the matches, writes the files and prints a summary to out. If ctx ends
// first, the folder stays as it was and the error wraps that of ctx.
func (s Sweep) Run(ctx context.Context, out io.Writer) error {
	if err := s.check(); err != nil {
		return err
	}
	if s.Jobs == 0 {
		s.Jobs = runtime.GOMAXPROCS(0)
	}
	s.Jobs = min(s.Jobs, maxJobs)
	points, err := s.points()
	if err != nil {
		return err
	}
	folder, err := openFolder(s.Dir, s.manifest())
	if err != nil {
		return err
	}
	defer folder.close()

	totals := newSummary(s, points)
	err = folder.write(matchesFile, func(w io.Writer) error { return s.playAll(ctx, totals, w) })
	if err != nil {
		return err
	}
	if err := folder.write(summaryFile, totals.writeCSV); err != nil {
		return err
	}
	fairness := fairnessFigure(totals)
	if err := errors.Join(folder.write(fairnessPNG, fairness.writePNG), folder.write(fairnessSVG, fairness.writeSVG)); err != nil {
		return err
	}
	if err := folder.publish(); err != nil {
		return err
	}
	if _, err := io.WriteString(out, totals.digest()); err != nil {
		return err
	}
	return totals.failure()
}

func (s Sweep) check() error {
	switch {
	case s.Dir == "":
		return errors.New("a sweep needs a folder for its files: give --out DIR")
	case len(s.Models) == 0:
		return errors.New("a sweep needs a model: give --model NAME")
	case s.Matches < 1 || s.Matches > maxMatches:
		return fmt.Errorf("--matches is %d: give a number from 1 to %d", s.Matches, maxMatches)
	case s.Jobs < 0:
		return fmt.Errorf("--jobs is %d: give 1 or more, or leave it out to use every core", s.Jobs)
	case len(s.Axes) > maxAxes:
		return fmt.Errorf("--vary is given %d times: a sweep has at most %d axes, so fix the others with --set", len(s.Axes), maxAxes)
	case len(s.Axes) == 2 && s.Axes[0].Path == s.Axes[1].Path:
		return fmt.Errorf("--vary names %s twice: list all its values in one --vary", plain(s.Axes[0].Path))
	}
	points := 1
	for _, axis := range s.Axes {
		points *= len(axis.Values)
	}
	if points < 1 || points > maxPoints {
		return fmt.Errorf("--vary gives %d points: choose steps that give from 1 to %d", points, maxPoints)
	}
	return nil
}

// point is one combination of the axes' values, and the scenario that has them.
type point struct {
	values   []scenario.AxisValue
	scenario *scenario.Scenario
}

// points lists every combination, with the last axis changing fastest. Values that
// are fine alone may clash, so all are checked before any match runs.
func (s Sweep) points() ([]point, error) {
	points := []point{{}}
	for _, axis := range s.Axes {
		var longer []point
		for _, p := range points {
			for _, value := range axis.Values {
				longer = append(longer, point{values: append(slices.Clone(p.values), value)})
			}
		}
		points = longer
	}
	for i := range points {
		var overrides []scenario.Override
		for a, value := range points[i].values {
			path := s.Axes[a].Path
			overrides = append(overrides, scenario.Override{Path: path, Value: value.Text, Origin: "--vary " + path + "=" + value.Text})
		}
		var err error
		if points[i].scenario, err = s.Scenario.With(s.Catalog, overrides...); err != nil {
			return nil, err
		}
		if len(points[i].scenario.Players) != len(points[0].scenario.Players) {
			return nil, errors.New("--vary changes the number of players: run a sweep for each number")
		}
	}
	return points, nil
}
