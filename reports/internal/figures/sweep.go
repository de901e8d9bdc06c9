package figures

import (
	"github.com/synclab-dev/synclab/reports/internal/chart"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

// sweepFigures draws the figures of a sweep.
type sweepFigures struct{ *sweep.Summary }

// OfSweep returns the figures that the sweep's axes and measurements call for.
func OfSweep(totals *sweep.Summary) []chart.NamedFigure {
	m := sweepFigures{totals}
	all := []chart.NamedFigure{{Name: sweep.Fairness.Name, Figure: m.groupFigure(sweep.Fairness)}}
	if len(m.Axes) == 2 {
		all = append(all, chart.NamedFigure{Name: sweep.HeatMapName, Figure: m.heatMapFigure()})
	}
	if along := m.tunedAxis(); along >= 0 {
		all = append(all, chart.NamedFigure{Name: sweep.TradeOffName, Figure: m.tradeOffFigure(along)})
	}
	for _, s := range sweep.Groups[1:] {
		if m.Measured(s.Metrics[0]) {
			all = append(all, chart.NamedFigure{Name: s.Name, Figure: m.groupFigure(s)})
		}
	}
	return all
}
