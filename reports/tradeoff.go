package reports

import (
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports/internal/stats"
)

// tunedAxis returns the first axis that moves a model's setting through numbers, or -1.
func (d *design) tunedAxis() int {
	return slices.IndexFunc(d.axes, func(axis scenario.Axis) bool {
		return strings.HasPrefix(axis.Path, "netcode.") && isContinuous(axis)
	})
}

// tradeOff is the path that one model takes, from denied to surprise hits, as a setting moves.
type tradeOff struct {
	title string
	look
	stops []tradeOffStop
}

type tradeOffStop struct {
	label            string
	denied, surprise stats.Estimate
}

// tradeOffFigure has a panel for each model and each value of the other axis, on shared scales.
func (m *summary) tradeOffFigure(tuned int) figure {
	const columns, rowHeight = 4, 270
	paths := m.tradeOffs(tuned)
	perRow := min(len(paths), columns)
	rows := (len(paths) + perRow - 1) / perRow
	var legend []legendEntry
	for _, name := range m.Models {
		legend = append(legend, modelLook(m.catalog, name).entry(name, true))
	}
	axis := m.axes[tuned]
	return figure{
		title:  fmt.Sprintf("%s: denied against surprise hits as %s moves", m.scenario.Name, axis.Path),
		notes:  m.smallPrint("Crosses are 95% confidence intervals. Points are labelled with " + axisTitle(axis) + "."),
		legend: legend, width: figureWidth, bodyHeight: vg.Length(rows) * rowHeight,
		body: func(c draw.Canvas) {
			tiles := draw.Tiles{Rows: rows, Cols: perRow, PadX: panelGap, PadY: panelGap}
			for i, path := range paths {
				p := newPanel("denied hits (a match, all players)", "surprise hits (a match, all players)")
				p.Title.Text = path.title
				m.heights(deniedHits).apply(&p.X)
				heights := m.heights(surpriseHits)
				heights.high *= 1.15 // Room for labels.
				heights.apply(&p.Y)
				p.Add(path)
				p.Draw(tiles.At(c, i%perRow, i/perRow))
			}
		},
	}
}

func (m *summary) tradeOffs(tuned int) (paths []tradeOff) {
	const mostValues = 4
	first, second := m.twoAxes()
	axis, other := first, second
	point := func(i, j int) int { return i*len(second.Values) + j }
	if tuned == 1 {
		axis, other = second, first
		point = func(i, j int) int { return j*len(second.Values) + i }
	}
	for model, name := range m.Models {
		for _, j := range spreadOut(len(other.Values), mostValues) {
			path := tradeOff{title: shortName(name), look: modelLook(m.catalog, name)}
			if other.Path != "" {
				path.title = shortName(strings.TrimPrefix(other.Path, "netcode.")) + " = " + valueWithUnit(other, other.Values[j])
			}
			for _, i := range ascending(axis) {
				at := cell{model, point(i, j)}
				if denied := m.estimate(deniedHits, at); denied.N > 0 {
					path.stops = append(path.stops, tradeOffStop{valueLabel(axis.Values[i]), denied, m.estimate(surpriseHits, at)})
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
	for _, s := range t.stops {
		means = append(means, place(s.denied.Mean, s.surprise.Mean))
		c.StrokeLines(draw.LineStyle{Color: muted, Width: 0.6},
			[]vg.Point{place(s.denied.Low, s.surprise.Mean), place(s.denied.High, s.surprise.Mean)},
			[]vg.Point{place(s.denied.Mean, s.surprise.Low), place(s.denied.Mean, s.surprise.High)})
	}
	c.StrokeLines(t.line(curveWidth), means)
	// Stops that lie on top of each other share a label.
	const together = 5
	labels := labelBoard{canvas: c}
	for first := 0; first < len(means); {
		last := first
		for last+1 < len(means) && overlap(around(means[first], together), around(means[last+1], 0.1), 0) {
			last++
		}
		words := t.stops[first].label
		if last > first {
			words += " to " + t.stops[last].label
		}
		labels.pin(means[first], 1, 4, words)
		first = last + 1
	}
	labels.draw()
	for _, at := range means {
		t.shape.draw(c, at, markerRadius, t.colour, t.colour)
	}
}

func around(centre vg.Point, reach vg.Length) vg.Rectangle {
	corner := vg.Point{X: reach, Y: reach}
	return vg.Rectangle{Min: centre.Sub(corner), Max: centre.Add(corner)}
}
