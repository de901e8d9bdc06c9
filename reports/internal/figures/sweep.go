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
	groups := m.Groups()
	all := []chart.NamedFigure{{Name: groups[0].Name, Figure: m.groupFigure(groups[0])}}
	if _, shown := m.PlayerGroups(0); (m.UsesBands() || len(shown) > 0) && len(m.MeasuredBandMetrics()) > 0 {
		all = append(all, chart.NamedFigure{Name: sweep.PlayersName, Figure: m.playersFigure()})
	}
	if len(m.Axes) >= 2 {
		all = append(all, chart.NamedFigure{Name: sweep.HeatMapName, Figure: m.heatMapFigure()})
	}
	if along := m.tunedAxis(); along >= 0 && len(m.tradeOffs(along)) > 0 {
		all = append(all, chart.NamedFigure{Name: sweep.TradeOffName, Figure: m.tradeOffFigure(along)})
	}
	for _, s := range groups[1:] {
		all = append(all, chart.NamedFigure{Name: s.Name, Figure: m.groupFigure(s)})
	}
	return all
}
