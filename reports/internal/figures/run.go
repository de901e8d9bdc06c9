// Package figures draws a run, a link and a sweep.
package figures

import (
	"errors"

	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/reports/internal/chart"
)

// PlotRun draws the message diagrams, timeline and rollback depths of one scenario, which has a
// recording for each model. It writes them to dir as PNG and SVG and returns their
// paths. It replaces figures that it drew before, and no other file.
func PlotRun(dir string, recordings []*recording.Recording) (files []string, err error) {
	if len(recordings) == 0 {
		return nil, errors.New("there is no run to plot: give --model NAME")
	}
	figures := []chart.NamedFigure{{Name: "messages", Figure: messagesFigure(recordings)}}
	for i, r := range recordings {
		figures = append(figures, chart.NamedFigure{Name: "messages-" + r.Result.Model, Figure: messagesFigure(recordings[i : i+1])})
	}
	figures = append(figures, chart.NamedFigure{Name: "timeline", Figure: timelineFigure(recordings)})
	if some := thatRolledBack(recordings); len(some) > 0 {
		figures = append(figures, chart.NamedFigure{Name: "rollback-depths", Figure: depthsFigure(some)})
	}
	return chart.WriteFiles(dir, figures)
}
