package figures

import (
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/reports/internal/bands"
	"github.com/synclab-dev/synclab/reports/internal/chart"
	"github.com/synclab-dev/synclab/reports/internal/describe"
	"github.com/synclab-dev/synclab/reports/internal/format"
)

func thatRolledBack(recordings []*recording.Recording) []*recording.Recording {
	return slices.DeleteFunc(slices.Clone(recordings), func(r *recording.Recording) bool {
		return !slices.ContainsFunc(r.Result.Players, func(p measure.Player) bool { return len(p.RollbackDepths) > 0 })
	})
}

// depthsFigure has a histogram for each model, on one scale of depths. Counts have a scale
// each, as a client of a server may replay a hundred times as often as a peer.
func depthsFigure(recordings []*recording.Recording, shown ...string) chart.Figure {
	const rowHeight, leastDeepest = 250, 8
	s, deepest := recordings[0].Scenario, leastDeepest
	for _, r := range recordings {
		for _, player := range r.Result.Players {
			deepest = max(deepest, len(player.RollbackDepths)-1)
		}
	}
	var legend []chart.LegendEntry
	groups := seriesOf(s, shown)
	for place, g := range groups {
		legend = append(legend, chart.LegendEntry{Label: g.Label, Sample: func(c draw.Canvas, from, to vg.Point) {
			paintBar(c, game.Seat(place), vg.Rectangle{Min: from.Sub(vg.Point{Y: 6}), Max: to.Add(vg.Point{Y: 6})})
		}})
	}
	var panels [][]*plot.Plot
	for _, r := range recordings {
		panels = append(panels, []*plot.Plot{depthsPanel(&r.Result, groups, deepest)})
	}
	return chart.Figure{
		Title: s.Name + ": how far each rollback went",
		Notes: append(describe.RunConditions(recordings), fmt.Sprintf("One match of %s. A tick is %s ms. At each depth the players stand side by side, in the legend's order.",
			format.Seconds(s.Duration), format.Decimal(format.Millis(s.TickRate.Span(1)), 1))),
		Legend: legend, Width: chart.Width, BodyHeight: vg.Length(len(panels)) * rowHeight,
		Body: func(c draw.Canvas) { chart.DrawPanels(c, panels, chart.PanelGap) },
	}
}

func depthsPanel(result *measure.Result, groups []bands.Group, deepest int) *plot.Plot {
	const groupWidth = 0.8
	p := chart.NewPanel("depth (ticks replayed)", "rollbacks")
	p.Title.Text = format.Sanitize(result.Model)
	if failed := describe.FailureLabel(result); failed != "" {
		p.Title.Text += " (" + failed + ")"
	}
	if len(result.Players) > bands.MostListed {
		p.Y.Label.Text += " of the mean player"
	}
	tallest, counts := 1.0, make([][]float64, len(groups))
	for place, g := range groups {
		counts[place] = make([]float64, deepest+1)
		for _, seat := range g.Seats {
			for depth, count := range result.Players[seat].RollbackDepths {
				counts[place][depth] += float64(count) / float64(len(g.Seats))
			}
		}
		tallest = max(tallest, slices.Max(counts[place]))
	}
	p.X.Min, p.X.Max, p.X.Tick.Marker = 0.5, float64(deepest)+0.5, chart.WholeTicks(30)
	p.Y.Min, p.Y.Max, p.Y.Tick.Marker = 0, tallest*(1+summaryRoom), chart.WholeTicks(7)
	p.Add(chart.PlotterFunc(func(c draw.Canvas, p *plot.Plot) {
		x, y := p.Transforms(&c)
		width := groupWidth / float64(len(groups))
		for place := range groups {
			for depth, count := range counts[place] {
				if left := float64(depth) - groupWidth/2 + float64(place)*width; count > 0 {
					// The rare deep rollback matters most, so no bar is too low to see.
					top := max(y(count), y(0)+2)
					paintBar(c, game.Seat(place), vg.Rectangle{Min: vg.Point{X: x(left), Y: y(0)}, Max: vg.Point{X: x(left + width), Y: top}})
				}
			}
		}
	}), chart.TopNote(depthsInBrief(result)))
	return p
}

func paintBar(c draw.Canvas, seat game.Seat, bar vg.Rectangle) {
	c.SetColor(playerStyle(seat).Colour)
	c.Fill(bar.Path())
}

// depthsInBrief counts the players together if they are too many for a line.
func depthsInBrief(result *measure.Result) string {
	const mostPlayers = 3
	brief := func(whose string, players ...measure.Player) string {
		var rollbacks, ticks, deepest int
		for _, player := range players {
			n, sum := netcode.Depths(player.RollbackDepths).Totals()
			rollbacks, ticks, deepest = rollbacks+n, ticks+sum, max(deepest, len(player.RollbackDepths)-1)
		}
		if rollbacks == 0 {
			return whose + ": none"
		}
		return fmt.Sprintf("%s: %s, mean %s, deepest %d", whose, format.Count(rollbacks, "rollback", "rollbacks"), format.Decimal(float64(ticks)/float64(rollbacks), 1), deepest)
	}
	if len(result.Players) > mostPlayers {
		return brief("All players", result.Players...)
	}
	var parts []string
	for _, player := range result.Players {
		parts = append(parts, brief(format.ShortName(player.Name), player))
	}
	return strings.Join(parts, ".  ")
}
