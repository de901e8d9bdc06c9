package reports

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"iter"
	"reflect"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/trace"
)

func (s Sweep) design() (*design, error) {
	switch {
	case s.Dir == "":
		return nil, errors.New("a sweep needs a folder for its files: give --out DIR")
	case s.Jobs < 0:
		return nil, fmt.Errorf("--jobs is %d: give 1 or more, or leave it out to use every core", s.Jobs)
	}
	// A sweep checks no expect, so a replay of its scenario should not either.
	unchecked := *s.Scenario
	unchecked.Expect, s.Scenario = nil, &unchecked
	m, err := s.manifest()
	if err != nil {
		return nil, err
	}
	if err := scenario.CheckText(m.Scenario, s.Catalog); err != nil {
		return nil, err
	}
	d, err := newDesign(m, s.Scenario, s.Catalog.ReadingOnce())
	if err != nil {
		return nil, err
	}
	if err := d.checkPoints(); err != nil {
		return nil, err
	}
	return d, d.checkFirstAxisCounts()
}

// scenarioAt makes a point's scenario anew. None is kept, as there may be thousands and each may be large.
func (d *design) scenarioAt(point int) (*scenario.Scenario, error) {
	return d.scenario.With(d.catalog, d.overrides(point)...)
}

// checkPoints tries every point before any match runs, as values that are fine alone
// may clash. It notes the traces that they name in the manifest.
func (d *design) checkPoints() error {
	hash := sha256.New()
	seen := map[*trace.Recording]bool{}
	for point := range d.points {
		changed, err := d.scenarioAt(point)
		if err != nil {
			return err
		}
		if len(changed.Players) != len(d.scenario.Players) {
			return errors.New("--vary changes the number of players: run a sweep for each number")
		}
		for _, player := range changed.Players {
			for _, recording := range player.Link.Recordings() {
				if seen[recording] {
					continue
				}
				if file := d.catalog.FileOf(recording); file != "" {
					seen[recording] = true
					d.addTrace(file)
					fmt.Fprintln(hash, recording.Pack())
				}
			}
		}
	}
	d.PointsHash = hex.EncodeToString(hash.Sum(nil))
	return nil
}

// checkFirstAxisCounts refuses a second axis that replaces what the first has set,
// as the rows would carry values that were never played.
func (d *design) checkFirstAxisCounts() error {
	first, second := d.twoAxes()
	if len(d.axes) < 2 || len(first.Values) < 2 {
		return nil
	}
	for point := len(second.Values); point < len(d.points); point++ {
		above, errAbove := d.scenarioAt(point - len(second.Values))
		this, err := d.scenarioAt(point)
		if err := errors.Join(errAbove, err); err != nil || !reflect.DeepEqual(above, this) {
			return err
		}
	}
	return fmt.Errorf("--vary %s replaces what --vary %s has set: give it first", plain(second.Path), plain(first.Path))
}

// stagedTrial is a trial with its point's scenario.
type stagedTrial struct {
	trial
	scenario *scenario.Scenario
}

// staged ends early, and sets failed, if a point's scenario can no longer be made.
func (d *design) staged(trials iter.Seq[trial], failed *error) iter.Seq[stagedTrial] {
	return func(yield func(stagedTrial) bool) {
		var last stagedTrial
		for t := range trials {
			if last.scenario == nil || last.point != t.point {
				if last.scenario, *failed = d.scenarioAt(t.point); *failed != nil {
					return
				}
			}
			if last.trial = t; !yield(last) {
				return
			}
		}
	}
}
