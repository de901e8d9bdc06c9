package figures

import (
	"math"
	"slices"
	"time"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/synclab-dev/synclab/reports/internal/bands"
	"github.com/synclab-dev/synclab/reports/internal/chart"
	"github.com/synclab-dev/synclab/reports/internal/format"
	"github.com/synclab-dev/synclab/reports/internal/stats"
)

// playersFigure has a column for each metric of a large match: its players against their pings, and then their distribution.
type playersFigure struct {
	// pings are by seat, and negative for a player who has no one ping.
	pings        []time.Duration
	bands, shown []bands.Group
	models       []string
	styles       []chart.SeriesStyle
	columns      []playersColumn
}

type playersColumn struct {
	title, label string
	// value is NaN if it was not measured.
	value  func(model, seat int) float64
	ofBand func(model, band int) stats.Estimate
}

func (f playersFigure) figure(title string, notes []string) chart.Figure {
	rows := [][]*plot.Plot{nil, nil}
	for _, column := range f.columns {
		rows[0], rows[1] = append(rows[0], f.againstPing(column)), append(rows[1], f.distribution(column))
	}
	if len(f.bands) < 2 {
		rows = rows[1:]
	} else {
		notes = append(notes, "Above, a dot is a player and a line joins the means of the bands of ping. Below, a curve is the share of the players at or under each value.")
	}
	for i, p := range rows[0] {
		p.Title.Text = f.columns[i].title
	}
	var legend []chart.LegendEntry
	for model, name := range f.models {
		legend = append(legend, f.styles[model].Entry(name, true))
	}
	for i, g := range f.shown {
		legend = append(legend, chart.LegendEntry{Label: g.Label, Sample: func(c draw.Canvas, from, to vg.Point) {
			paintShown(c, chart.Midpoint(from, to), i, chart.SeriesStyle{Colour: chart.Foreground})
		}})
	}
	return chart.Figure{
		Title: title, Notes: notes, Legend: legend, Width: chart.Width, BodyHeight: vg.Length(len(rows)) * panelRowHeight,
		Body: func(c draw.Canvas) { chart.DrawPanels(c, rows, chart.PanelGap) },
	}
}

// paintShown marks a named player with a hollow shape of its own, in its model's colour.
func paintShown(c draw.Canvas, at vg.Point, place int, model chart.SeriesStyle) {
	chart.StyleAt(chart.PlayerColours, place).Shape.Draw(c, at, chart.MarkerRadius+1.5, model.Colour, chart.Background)
}

// sorted has the values that were measured under a model, lowest first.
func (f playersFigure) sorted(column playersColumn, model int) (values []float64) {
	for seat := range f.pings {
		if v := column.value(model, seat); !math.IsNaN(v) {
			values = append(values, v)
		}
	}
	slices.Sort(values)
	return values
}

func (f playersFigure) valueRange(column playersColumn) chart.Extent {
	span := chart.Extent{High: 1}
	for model := range f.models {
		for _, v := range f.sorted(column, model) {
			span.Include(v)
		}
	}
	return span
}

// markShown takes the place of a player's value under a model.
func (f playersFigure) markShown(c draw.Canvas, column playersColumn, needsPing bool, place func(model, seat int, value float64) vg.Point) {
	for model, style := range f.styles {
		for i, g := range f.shown {
			for _, seat := range g.Seats {
				if v := column.value(model, seat); !math.IsNaN(v) && (f.pings[seat] >= 0 || !needsPing) {
					paintShown(c, place(model, seat, v), i, style)
				}
			}
		}
	}
}

func (f playersFigure) againstPing(column playersColumn) *plot.Plot {
	const dotRadius, dotAlpha = 1.3, 0x70
	p, heights, means := chart.NewPanel("ping (ms)", column.label), f.valueRange(column), chart.Curves{Joined: true}
	for model, style := range f.styles {
		curve := chart.Curve{SeriesStyle: style}
		for band, g := range f.bands {
			var sum time.Duration
			for _, seat := range g.Seats {
				sum += f.pings[seat]
			}
			if e := column.ofBand(model, band); e.N > 0 {
				curve.Points = append(curve.Points, chart.CurvePoint{X: format.Millis(sum) / float64(len(g.Seats)), Estimate: e})
				heights.Include(e.High)
			}
		}
		means.All = append(means.All, curve)
	}
	chart.Extent{Low: 0, High: max(format.Millis(slices.Max(f.pings)), 1)}.Apply(&p.X)
	heights.Apply(&p.Y)
	p.X.Tick.Marker = chart.RoundTicks(5)
	p.Add(chart.PlotterFunc(func(c draw.Canvas, p *plot.Plot) {
		x, y := p.Transforms(&c)
		place := func(_, seat int, v float64) vg.Point { return vg.Point{X: x(format.Millis(f.pings[seat])), Y: y(v)} }
		for model, style := range f.styles {
			c.SetColor(chart.WithAlpha(style.Colour, dotAlpha))
			for seat := range f.pings {
				if v := column.value(model, seat); !math.IsNaN(v) && f.pings[seat] >= 0 {
					draw.CircleGlyph{}.DrawGlyph(&c, draw.GlyphStyle{Radius: dotRadius}, place(model, seat, v))
				}
			}
		}
		means.Plot(c, p)
		f.markShown(c, column, true, place)
	}))
	return p
}

func (f playersFigure) distribution(column playersColumn) *plot.Plot {
	p := chart.NewPanel(column.label, "players at or under it (%)")
	f.valueRange(column).Apply(&p.X)
	chart.Extent{High: 100}.Apply(&p.Y)
	p.X.Tick.Marker = chart.RoundTicks(5)
	p.Add(chart.PlotterFunc(func(c draw.Canvas, p *plot.Plot) {
		x, y := p.Transforms(&c)
		var sorted [][]float64
		step := func(model, rank int, v float64) vg.Point {
			return vg.Point{X: x(v), Y: y(100 * float64(rank) / float64(len(sorted[model])))}
		}
		for model, style := range f.styles {
			sorted = append(sorted, f.sorted(column, model))
			var steps []vg.Point
			for rank, v := range sorted[model] {
				steps = append(steps, step(model, rank, v), step(model, rank+1, v))
			}
			c.StrokeLines(style.Line(chart.CurveWidth), steps)
		}
		f.markShown(c, column, false, func(model, _ int, v float64) vg.Point {
			rank, _ := slices.BinarySearch(sorted[model], math.Nextafter(v, math.Inf(1)))
			return step(model, rank, v)
		})
	}))
	return p
}
