package figures

import (
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports/internal/chart"
	"github.com/synclab-dev/synclab/reports/internal/format"
	"github.com/synclab-dev/synclab/reports/internal/stats"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

// tunedAxis returns the first axis that moves a model's setting through numbers, or -1.
func (m sweepFigures) tunedAxis() int {
	return slices.IndexFunc(m.Axes, func(axis scenario.Axis) bool {
		return strings.HasPrefix(axis.Path, "netcode.") && sweep.IsContinuous(axis)
	})
}

// tradeOff is the path that one model takes, from denied to surprise hits, as a setting moves.
type tradeOff struct {
	title string
	chart.SeriesStyle
	points []tradeOffPoint
}

type tradeOffPoint struct {
	label            string
	denied, surprise stats.Estimate
}

// tradeOffFigure has a panel for each model and each value of the other axis, on shared scales.
func (m sweepFigures) tradeOffFigure(tuned int) chart.Figure {
	const columns, rowHeight = 4, 270
	paths := m.tradeOffs(tuned)
	perRow := min(len(paths), columns)
	rows := (len(paths) + perRow - 1) / perRow
	var legend []chart.LegendEntry
	for _, name := range m.Models {
		legend = append(legend, chart.ModelStyle(m.Catalog, name).Entry(name, true))
	}
	axis := m.Axes[tuned]
	return chart.Figure{
		Title:  fmt.Sprintf("%s: denied against surprise hits as %s moves", m.Scenario.Name, axis.Path),
		Notes:  m.commonNotes("Crosses are 95% confidence intervals. Points are labelled with " + sweep.AxisTitle(axis) + "."),
		Legend: legend, Width: chart.Width, BodyHeight: vg.Length(rows) * rowHeight,
		Body: func(c draw.Canvas) {
			tiles := draw.Tiles{Rows: rows, Cols: perRow, PadX: chart.PanelGap, PadY: chart.PanelGap}
			for i, path := range paths {
				p := chart.NewPanel("denied hits (a match, all players)", "surprise hits (a match, all players)")
				p.Title.Text = path.title
				m.valueRange(sweep.DeniedHits).Apply(&p.X)
				heights := m.valueRange(sweep.SurpriseHits)
				heights.High *= 1.15 // Room for labels.
				heights.Apply(&p.Y)
				p.Add(path)
				p.Draw(tiles.At(c, i%perRow, i/perRow))
			}
		},
	}
}

func (m sweepFigures) tradeOffs(tuned int) (paths []tradeOff) {
	const mostValues = 4
	first, second := m.TwoAxes()
	axis, other := first, second
	point := func(i, j int) int { return i*len(second.Values) + j }
	if tuned == 1 {
		axis, other = second, first
		point = func(i, j int) int { return j*len(second.Values) + i }
	}
	for model, name := range m.Models {
		for _, j := range chart.EvenlySpaced(len(other.Values), mostValues) {
			path := tradeOff{title: format.ShortName(name), SeriesStyle: chart.ModelStyle(m.Catalog, name)}
			if other.Path != "" {
				path.title = format.ShortName(strings.TrimPrefix(other.Path, "netcode.")) + " = " + sweep.ValueWithUnit(other, other.Values[j])
			}
			for _, i := range sweep.Ascending(axis) {
				at := sweep.Cell{Model: model, Point: point(i, j)}
				if denied := m.Estimate(sweep.DeniedHits, at); denied.N > 0 {
					path.points = append(path.points, tradeOffPoint{sweep.ValueLabel(axis.Values[i]), denied, m.Estimate(sweep.SurpriseHits, at)})
				}
			}
			paths = append(paths, path)
		}
	}
	return paths
}

func (t tradeOff) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	place := func(denied, surprise float64) vg.Point { return vg.Point{X: x(max(denied, 0)), Y: y(max(surprise, 0))} }
	var means []vg.Point
	for _, s := range t.points {
		means = append(means, place(s.denied.Mean, s.surprise.Mean))
		c.StrokeLines(draw.LineStyle{Color: chart.Muted, Width: 0.6},
			[]vg.Point{place(s.denied.Low, s.surprise.Mean), place(s.denied.High, s.surprise.Mean)},
			[]vg.Point{place(s.denied.Mean, s.surprise.Low), place(s.denied.Mean, s.surprise.High)})
	}
	c.StrokeLines(t.Line(chart.CurveWidth), means)
	// Points that lie on top of each other share a label.
	const together = 5
	labels := chart.LabelLayout{Canvas: c}
	for first := 0; first < len(means); {
		last := first
		for last+1 < len(means) && chart.Overlap(chart.Around(means[first], together), chart.Around(means[last+1], 0.1), 0) {
			last++
		}
		words := t.points[first].label
		if last > first {
			words += " to " + t.points[last].label
		}
		labels.Place(means[first], 1, 4, words)
		first = last + 1
	}
	labels.Draw()
	for _, at := range means {
		t.Shape.Draw(c, at, chart.MarkerRadius, t.Colour, t.Colour)
	}
}
