package figures

import (
	"github.com/synclab-dev/synclab/reports/internal/chart"
	"github.com/synclab-dev/synclab/reports/internal/stats"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

// playersFigure has each player's mean at the point where the models are compared.
func (m sweepFigures) playersFigure() chart.Figure {
	point := m.KeyPoint()
	f := playersFigure{pings: m.Pings(point), models: m.Models}
	f.bands, f.shown = m.PlayerGroups(point)
	for _, name := range m.Models {
		f.styles = append(f.styles, chart.ModelStyle(m.Catalog, name))
	}
	for _, g := range m.MeasuredBandMetrics() {
		f.columns = append(f.columns, playersColumn{
			g.Title(), g.Column(),
			func(model, seat int) float64 { return m.PlayerMean(g, sweep.Cell{Model: model, Point: point}, seat) },
			func(model, band int) stats.Estimate {
				return m.GroupEstimate(g, sweep.Cell{Model: model, Point: point}, band)
			},
		})
	}
	title := m.Scenario.Name + ": how the players differ"
	if len(m.Axes) > 0 {
		title += " at " + m.DescribePoint(point)
	}
	return f.figure(title, m.commonNotes("Shading is the 95% confidence interval of a band's mean."))
}
