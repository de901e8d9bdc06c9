package reports

import (
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/reports/internal/stats"
)

const (
	curveWidth   vg.Length = 1.7
	markerRadius vg.Length = 3
)

// curve is one model's estimates, from left to right.
type curve struct {
	look
	points []curvePoint
}

type curvePoint struct {
	x float64
	stats.Estimate
}

// stretches splits the curve wherever nothing was measured, so that no line spans a gap.
func (c curve) stretches() [][]curvePoint {
	var stretches [][]curvePoint
	start := 0
	for i, p := range append(slices.Clone(c.points), curvePoint{}) {
		if p.N == 0 {
			if i > start {
				stretches = append(stretches, c.points[start:i])
			}
			start = i + 1
		}
	}
	return stretches
}

// curves draws lines in bands if joined, and otherwise markers on bars.
type curves struct {
	curves []curve
	joined bool
	// floor cuts off intervals that reach where no value can be.
	floor float64
}

// Plot draws in layers, so that no model's band covers another's line.
func (all curves) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	place := func(px, py float64) vg.Point { return vg.Point{X: x(px), Y: y(max(py, all.floor))} }
	each := func(paint func(order int, l look, stretch []curvePoint)) {
		for order, curve := range all.curves {
			for _, stretch := range curve.stretches() {
				paint(order, curve.look, stretch)
			}
		}
	}

	each(func(_ int, l look, stretch []curvePoint) {
		var lows, highs []vg.Point
		for _, point := range stretch {
			lows, highs = append(lows, place(point.x, point.Low)), append(highs, place(point.x, point.High))
		}
		if all.joined && len(stretch) > 1 {
			slices.Reverse(highs)
			c.FillPolygon(translucent(l.colour), append(lows, highs...))
			return
		}
		for i := range stretch {
			c.StrokeLines(draw.LineStyle{Color: l.colour, Width: curveWidth}, []vg.Point{lows[i], highs[i]})
		}
	})
	each(func(_ int, l look, stretch []curvePoint) {
		var means []vg.Point
		for _, point := range stretch {
			means = append(means, place(point.x, point.Mean))
		}
		if all.joined {
			c.StrokeLines(l.line(curveWidth), means)
		}
	})
	each(func(order int, l look, stretch []curvePoint) {
		for i, point := range stretch {
			if all.hasMarker(order, i, len(stretch)) {
				l.shape.draw(c, place(point.x, point.Mean), markerRadius, l.colour, l.colour)
			}
		}
	})
}

// hasMarker makes the models take turns along a line, so that each still shows
// where their lines coincide.
func (all curves) hasMarker(order, i, points int) bool {
	const mostMarkers = 32
	if !all.joined || points < len(all.curves) {
		return true
	}
	gap := (points + mostMarkers - 1) / mostMarkers
	return i%(gap*len(all.curves)) == gap*order
}

// modelLook depends on the catalog, so a model looks the same whichever others run.
func modelLook(c scenario.Catalog, name string) look {
	place := slices.IndexFunc(c.Models, func(m netcode.Model) bool { return m.Name == name })
	if place < 0 {
		place = len(c.Models)
	}
	return lookAt(modelColours, place)
}

func (l look) entry(label string, joined bool) legendEntry {
	return legendEntry{label, func(c draw.Canvas, from, to vg.Point) {
		if joined {
			c.StrokeLines(l.line(curveWidth), []vg.Point{from, to})
		}
		l.shape.draw(c, midpoint(from, to), markerRadius, l.colour, l.colour)
	}}
}
