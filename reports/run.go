package reports

import (
	"io"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports/internal/bands"
	"github.com/synclab-dev/synclab/reports/internal/figures"
	"github.com/synclab-dev/synclab/reports/internal/terminal"
)

// WriteRun sets one scenario's results side by side, a column for each model, and
// tells the attacks under them. It is for people: scripts read [WriteRunJSON].
// The results are those of s.Seated(seed).
func WriteRun(w io.Writer, s *scenario.Scenario, seed uint64, results []measure.Result) error {
	return terminal.WriteRun(w, s, seed, results)
}

// WriteRunJSON writes one scenario's results, one for each model, as `run --json` prints them.
// The results are those of s.Seated(seed).
func WriteRunJSON(w io.Writer, s *scenario.Scenario, seed uint64, results []measure.Result) error {
	return terminal.WriteRunJSON(w, s, seed, results)
}

// PlotRun draws the message diagrams, timeline and rollback depths of one scenario, which has a
// recording for each model. It writes them to dir as PNG and SVG and returns their
// paths. It replaces figures that it drew before, and no other file.
func PlotRun(dir string, recordings []*recording.Recording) (files []string, err error) {
	return figures.PlotRun(dir, recordings)
}

// Shown names players who get rows, lines and lanes of their own, where the others are too many for that.
type Shown []string

// Check refuses names that are too many, or are not those of the scenario's players.
func (names Shown) Check(s *scenario.Scenario) error { return bands.CheckShown(s, names) }

// WriteRun is [WriteRun] with those players, who have passed Check.
func (names Shown) WriteRun(w io.Writer, s *scenario.Scenario, seed uint64, results []measure.Result) error {
	return terminal.WriteRun(w, s, seed, results, names...)
}

// PlotRun is [PlotRun] with those players, who have passed Check.
func (names Shown) PlotRun(dir string, recordings []*recording.Recording) (files []string, err error) {
	return figures.PlotRun(dir, recordings, names...)
}
