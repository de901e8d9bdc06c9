package reports

import (
	"errors"
	"fmt"
	"slices"

	"github.com/synclab-dev/synclab/internal/scenario"
)

// design also returns the scenario of each point. Values that are fine alone may
// clash, so all are checked before any match runs.
func (s Sweep) design() (d *design, scenarios []*scenario.Scenario, err error) {
	switch {
	case s.Dir == "":
		return nil, nil, errors.New("a sweep needs a folder for its files: give --out DIR")
	case s.Jobs < 0:
		return nil, nil, fmt.Errorf("--jobs is %d: give 1 or more, or leave it out to use every core", s.Jobs)
	}
	// A sweep checks no expect, so a replay of its scenario should not either.
	unchecked := *s.Scenario
	unchecked.Expect, s.Scenario = nil, &unchecked
	m, err := s.manifest()
	if err != nil {
		return nil, nil, err
	}
	if d, err = newDesign(m, s.Scenario, s.Catalog); err != nil {
		return nil, nil, err
	}
	for point := range d.points {
		changed, err := s.Scenario.With(s.Catalog, d.overrides(point)...)
		if err != nil {
			return nil, nil, err
		}
		if len(changed.Players) != len(s.Scenario.Players) {
			return nil, nil, errors.New("--vary changes the number of players: run a sweep for each number")
		}
		scenarios = append(scenarios, changed)
	}
	var texts []string
	isNew := func(name string) bool { return !slices.Contains(recordingNames(s.Scenario), name) }
	for _, changed := range scenarios {
		texts = append(texts, changed.Text())
		d.NamesFiles = d.NamesFiles || slices.ContainsFunc(recordingNames(changed), isNew)
	}
	d.PointsHash = hashOf(texts)
	return d, scenarios, d.checkFirstAxisCounts(texts)
}

func recordingNames(s *scenario.Scenario) (names []string) {
	for _, player := range s.Players {
		for _, recording := range player.Link.Recordings() {
			names = append(names, recording.Name)
		}
	}
	return names
}

// checkFirstAxisCounts refuses a second axis that replaces what the first has set,
// as the rows would carry values that were never played.
func (d *design) checkFirstAxisCounts(texts []string) error {
	first, second := d.twoAxes()
	if row := len(second.Values); len(d.axes) == 2 && len(first.Values) > 1 && slices.Equal(texts[row:], texts[:len(texts)-row]) {
		return fmt.Errorf("--vary %s replaces what --vary %s has set: give it first", plain(second.Path), plain(first.Path))
	}
	return nil
}
