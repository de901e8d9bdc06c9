package sweep

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"iter"
	"reflect"
	"strings"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/trace"
	"github.com/synclab-dev/synclab/reports/internal/format"
)

// scenarioAt makes a point's scenario anew. None is kept, as there may be thousands and each may be large.
func (d *Design) scenarioAt(point int) (*scenario.Scenario, error) {
	return d.Scenario.With(d.Catalog, d.overrides(point)...)
}

// checkPoints tries every point before any match runs, as values that are fine alone
// may clash. It notes the traces that they name in the manifest.
func (d *Design) checkPoints() error {
	hash := sha256.New()
	seen := map[*trace.Recording]bool{}
	for point := range d.Points {
		changed, err := d.scenarioAt(point)
		if err != nil {
			return err
		}
		if len(changed.Players) != len(d.Roster(point).Players) {
			return errors.New("--vary changes the number of players by listing them: give one entry a count and vary that, as in --vary players=4,16,64")
		}
		for _, link := range changed.Links() {
			for _, recording := range link.Recordings() {
				if seen[recording] {
					continue
				}
				if file := d.Catalog.FileOf(recording); file != "" {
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

// checkEachAxisCounts refuses an axis that replaces what an earlier one has set,
// as the rows would carry values that were never played.
func (d *Design) checkEachAxisCounts() error {
	for a := range len(d.Axes) - 1 {
		if counts, err := d.counts(a); err != nil {
			return err
		} else if !counts {
			return fmt.Errorf("--vary %s replaces what --vary %s has set: give it first",
				format.Sanitize(strings.Join(d.variedPaths()[a+1:], " or ")), format.Sanitize(d.Axes[a].Path))
		}
	}
	return nil
}

// counts reports whether an axis changes the scenario anywhere, or has only one value.
func (d *Design) counts(a int) (bool, error) {
	for _, line := range d.Lines(a) {
		for i := 1; i < len(line); i++ {
			before, errBefore := d.scenarioAt(line[i-1])
			this, err := d.scenarioAt(line[i])
			if err := errors.Join(errBefore, err); err != nil || !reflect.DeepEqual(before, this) {
				return true, err
			}
		}
	}
	return len(d.Axes[a].Values) < 2, nil
}

// TrialWithScenario is a trial with its point's scenario.
type TrialWithScenario struct {
	Trial
	Scenario *scenario.Scenario
}

// WithScenarios ends early, and sets failed, if a point's scenario can no longer be made.
func (d *Design) WithScenarios(trials iter.Seq[Trial], failed *error) iter.Seq[TrialWithScenario] {
	return func(yield func(TrialWithScenario) bool) {
		var last TrialWithScenario
		for t := range trials {
			if last.Scenario == nil || last.Point != t.Point {
				if last.Scenario, *failed = d.scenarioAt(t.Point); *failed != nil {
					return
				}
			}
			if last.Trial = t; !yield(last) {
				return
			}
		}
	}
}
