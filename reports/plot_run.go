package reports

import (
	"errors"

	"github.com/synclab-dev/synclab/internal/recording"
)

// PlotRun draws the message diagrams and the timeline of one scenario, which has a
// recording for each model. It writes them to dir as PNG and SVG and returns their
// paths. It replaces figures that it drew before, and no other file.
func PlotRun(dir string, recordings []*recording.Recording) (files []string, err error) {
	if len(recordings) == 0 {
		return nil, errors.New("there is no run to plot: give --model NAME")
	}
	figures := []exhibit{{name: "messages", figure: messagesFigure(recordings)}}
	for i, r := range recordings {
		figures = append(figures, exhibit{name: "messages-" + r.Result.Model, figure: messagesFigure(recordings[i : i+1])})
	}
	return writeFigures(dir, append(figures, exhibit{name: "timeline", figure: timelineFigure(recordings)}))
}
