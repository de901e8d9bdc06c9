// Package figures draws a run, a link and a sweep.
package figures

import (
	"errors"

	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/reports/internal/bands"
	"github.com/synclab-dev/synclab/reports/internal/chart"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

// PlotRun draws the message diagrams, timeline and rollback depths of one scenario, which has a
// recording for each model. It writes them to dir as PNG and SVG and returns their
// paths. It replaces figures that it drew before, and no other file. A large match
// is drawn in bands of ping, beside the players who are shown.
func PlotRun(dir string, recordings []*recording.Recording, shown ...string) (files []string, err error) {
	if len(recordings) == 0 {
		return nil, errors.New("there is no run to plot: give --model NAME")
	}
	figures := []chart.NamedFigure{{Name: "messages", Figure: messagesFigure(recordings, shown...)}}
	for i, r := range recordings {
		figures = append(figures, chart.NamedFigure{Name: "messages-" + r.Result.Model, Figure: messagesFigure(recordings[i:i+1], shown...)})
	}
	figures = append(figures, chart.NamedFigure{Name: "timeline", Figure: timelineFigure(recordings, shown...)})
	if some := thatRolledBack(recordings); len(some) > 0 {
		figures = append(figures, chart.NamedFigure{Name: "rollback-depths", Figure: depthsFigure(some, shown...)})
	}
	if bands.Needed(recordings[0].Scenario) {
		figures = append(figures, chart.NamedFigure{Name: sweep.PlayersName, Figure: runPlayersFigure(recordings, shown)})
	}
	return chart.WriteFiles(dir, figures)
}
