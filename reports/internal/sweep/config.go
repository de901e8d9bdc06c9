// Package sweep says which matches a sweep holds and what they show: its design, rows, running
// totals and findings. It touches no file.
package sweep

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/reports/internal/bands"
)

// Config has the fields of reports.Sweep, which describes them.
type Config struct {
	Scenario *scenario.Scenario
	Catalog  scenario.Catalog
	Models   []netcode.Model
	Axes     []scenario.Axis
	Matches  int
	Seed     uint64
	Shard    string
	Jobs     int
	Version  string
	Dir      string
	Progress func(done, total int)

	Precision   []string
	Events      bool
	MixVersions bool
	Limits      []string
	JSON        bool
	Warn        func(message string)
	Show        []string
}

// Play plays a match with the bots in that seed's seats, and lists the players in the scenario's order.
func Play(s *scenario.Scenario, model netcode.Model, seed uint64) measure.Result {
	return measure.Run(s.Seated(seed), model, seed).Unseated(s.Seats(seed))
}

// NewDesign checks the sweep and every point of it.
func (s Config) NewDesign() (*Design, error) {
	switch {
	case s.Jobs < 0:
		return nil, fmt.Errorf("--jobs is %d: give 1 or more, or leave it out to use every core", s.Jobs)
	case s.Shard != "" && len(s.Precision) > 0:
		return nil, errors.New("--precision needs all the matches in one place: leave out --shard, or give --matches in its place")
	case s.Shard != "" && len(s.Limits) > 0:
		return nil, errors.New("a shard has too few of the matches to check a limit: give --limit to `synclab report` when you merge them")
	}
	// A sweep checks no expect, so a replay of its scenario should not either.
	unchecked := *s.Scenario
	unchecked.Expect, s.Scenario = nil, &unchecked
	m, err := s.manifest()
	if err != nil {
		return nil, err
	}
	if err := scenario.CheckText(m.ScenarioText, s.Catalog); err != nil {
		return nil, err
	}
	d, err := NewDesign(m, s.Scenario, s.Catalog.ReadingOnce())
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(d.checkPoints(), bands.CheckShown(d.largest, s.Show)); err != nil {
		return nil, err
	}
	if d.Precision, err = d.readPrecision(s.Precision); err != nil {
		return nil, err
	}
	return d, d.checkEachAxisCounts()
}
