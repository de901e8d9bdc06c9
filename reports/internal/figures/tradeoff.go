package figures

import (
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/synclab-dev/synclab/internal/measure"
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

// tradeOff is the path that one model takes between two metrics as a setting moves.
type tradeOff struct {
	model, title string
	x, y         sweep.Metric
	chart.SeriesStyle
	points []tradeOffPoint
}

type tradeOffPoint struct {
	label string
	x, y  stats.Estimate
}

// tradeOffFigure has a panel for each model that the setting moves and each value of the other axes.
// Panels of the same metric share its scale.
func (m sweepFigures) tradeOffFigure(tuned int) chart.Figure {
	const columns, rowHeight = 4, 290
	paths, axis := m.tradeOffs(tuned), m.Axes[tuned]
	perRow := min(len(paths), columns)
	rows := (len(paths) + perRow - 1) / perRow
	var legend []chart.LegendEntry
	var unmoved []string
	for _, name := range m.Models {
		if slices.ContainsFunc(paths, func(t tradeOff) bool { return t.model == name }) {
			legend = append(legend, chart.ModelStyle(m.Catalog, name).Entry(name, true))
		} else {
			unmoved = append(unmoved, name)
		}
	}
	notes := m.commonNotes("Crosses are 95% confidence intervals. Points are labelled with " + sweep.AxisTitle(axis) + ". Lower left is better.")
	if len(unmoved) > 0 {
		notes = append(notes, axis.Path+" changes none of this under "+format.List(unmoved)+".")
	}
	return chart.Figure{
		Title: fmt.Sprintf("%s: what %s trades", m.Scenario.Name, axis.Path),
		Notes: notes, Legend: legend, Width: chart.Width, BodyHeight: vg.Length(rows) * rowHeight,
		Body: func(c draw.Canvas) {
			tiles := draw.Tiles{Rows: rows, Cols: max(perRow, 2), PadX: chart.PanelGap, PadY: chart.PanelGap}
			for i, path := range paths {
				p := chart.NewPanel(tradeOffLabel(path.x), tradeOffLabel(path.y))
				p.Title.Text, p.Title.TextStyle.Color = path.title, path.Colour
				if len(m.Axes) > 2 {
					p.Title.TextStyle.Font.Size = 9
				}
				tradeOffRange(paths, path.x).Apply(&p.X)
				heights := tradeOffRange(paths, path.y)
				heights.High *= 1.15 // Room for labels.
				heights.Apply(&p.Y)
				p.Add(path)
				p.Draw(tiles.At(c, i%perRow, i/perRow))
			}
		},
	}
}

// tradeOffRange covers a metric in every panel that has it.
func tradeOffRange(paths []tradeOff, g sweep.Metric) chart.Extent {
	span := chart.Extent{High: 1}
	for _, path := range paths {
		for _, point := range path.points {
			if path.x == g {
				span.Include(point.x.High)
			} else if path.y == g {
				span.Include(point.y.High)
			}
		}
	}
	return span
}

func tradeOffLabel(g sweep.Metric) string {
	if g.Scope == sweep.AllPlayers {
		g.Unit += ", all players"
	}
	return g.Column()
}

func (m sweepFigures) tradeOffs(tuned int) (paths []tradeOff) {
	const mostValues = 4
	axis, lines := m.Axes[tuned], m.Lines(tuned)
	movesAny := false
	for model := range m.Models {
		_, _, moves := m.TradeOff(model, tuned)
		movesAny = movesAny || moves
	}
	for model, name := range m.Models {
		x, y, moves := m.TradeOff(model, tuned)
		if !moves && (movesAny || !measure.HasAttacks(m.Scenario.Game)) {
			continue
		}
		for _, j := range chart.EvenlySpaced(len(lines), mostValues) {
			path := tradeOff{model: name, title: format.ShortName(name), x: x, y: y, SeriesStyle: chart.ModelStyle(m.Catalog, name)}
			if others := m.DescribePoint(lines[j][0], tuned); others != "" {
				path.title = strings.NewReplacer("netcode.", "", " and ", "\n", ", ", "\n").Replace(others)
			}
			for _, i := range sweep.Ascending(axis) {
				at := sweep.Cell{Model: model, Point: lines[j][i]}
				if point := (tradeOffPoint{sweep.ValueLabel(axis.Values[i]), m.Estimate(x, at), m.Estimate(y, at)}); point.x.N > 0 && point.y.N > 0 {
					path.points = append(path.points, point)
				}
			}
			paths = append(paths, path)
		}
	}
	return paths
}

func (t tradeOff) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	place := func(across, up float64) vg.Point { return vg.Point{X: x(max(across, 0)), Y: y(max(up, 0))} }
	var means []vg.Point
	for _, s := range t.points {
		means = append(means, place(s.x.Mean, s.y.Mean))
		c.StrokeLines(draw.LineStyle{Color: chart.Muted, Width: 0.6},
			[]vg.Point{place(s.x.Low, s.y.Mean), place(s.x.High, s.y.Mean)},
			[]vg.Point{place(s.x.Mean, s.y.Low), place(s.x.Mean, s.y.High)})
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
