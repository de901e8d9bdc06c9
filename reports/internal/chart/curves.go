package chart

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/reports/internal/stats"
)

// The sizes of a curve's line and markers.
const (
	CurveWidth   vg.Length = 1.7
	MarkerRadius vg.Length = 3
)

// Curve is one model's estimates, from left to right.
type Curve struct {
	SeriesStyle
	Points []CurvePoint
}

// CurvePoint is an estimate at a place on the x axis.
type CurvePoint struct {
	X float64
	stats.Estimate
}

// segments splits the curve wherever nothing was measured, so that no line spans a gap.
func (c Curve) segments() [][]CurvePoint {
	var segments [][]CurvePoint
	start := 0
	for i, p := range append(slices.Clone(c.Points), CurvePoint{}) {
		if p.N == 0 {
			if i > start {
				segments = append(segments, c.Points[start:i])
			}
			start = i + 1
		}
	}
	return segments
}

// Curves draws lines in bands if joined, and otherwise markers on bars.
type Curves struct {
	All    []Curve
	Joined bool
	// Floor cuts off intervals that reach where no value can be.
	Floor float64
	// Logarithmic is set for a y axis from [Extent.ApplyLog]. Floor is then above zero.
	Logarithmic bool
}

// Plot draws in layers, so that no model's band covers another's line.
func (all Curves) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	place := func(px, py float64) vg.Point {
		if py = max(py, all.Floor); all.Logarithmic {
			py = math.Log10(py)
		}
		return vg.Point{X: x(px), Y: y(py)}
	}
	each := func(paint func(order int, l SeriesStyle, segment []CurvePoint)) {
		for order, curve := range all.All {
			for _, segment := range curve.segments() {
				paint(order, curve.SeriesStyle, segment)
			}
		}
	}

	each(func(_ int, l SeriesStyle, segment []CurvePoint) {
		var lows, highs []vg.Point
		for _, point := range segment {
			lows, highs = append(lows, place(point.X, point.Low)), append(highs, place(point.X, point.High))
		}
		if all.Joined && len(segment) > 1 {
			slices.Reverse(highs)
			c.FillPolygon(translucent(l.Colour), append(lows, highs...))
			return
		}
		for i := range segment {
			c.StrokeLines(draw.LineStyle{Color: l.Colour, Width: CurveWidth}, []vg.Point{lows[i], highs[i]})
		}
	})
	each(func(_ int, l SeriesStyle, segment []CurvePoint) {
		var means []vg.Point
		for _, point := range segment {
			means = append(means, place(point.X, point.Mean))
		}
		if all.Joined {
			c.StrokeLines(l.Line(CurveWidth), means)
		}
	})
	each(func(order int, l SeriesStyle, segment []CurvePoint) {
		for i, point := range segment {
			if all.hasMarker(order, i, len(segment)) {
				l.Shape.Draw(c, place(point.X, point.Mean), MarkerRadius, l.Colour, l.Colour)
			}
		}
	})
}

// hasMarker makes the models take turns along a line, so that each still shows
// where their lines coincide.
func (all Curves) hasMarker(order, i, points int) bool {
	const mostMarkers = 32
	if !all.Joined || points < len(all.All) {
		return true
	}
	gap := (points + mostMarkers - 1) / mostMarkers
	return i%(gap*len(all.All)) == gap*order
}

// builtinModels have the first styles, whatever a program's catalog holds.
var builtinModels = []string{"lockstep", "authority", "rollback", "p2p-rollback"}

// ModelStyle is the same whichever other models run.
func ModelStyle(c scenario.Catalog, name string) SeriesStyle {
	order := slices.Clone(builtinModels)
	for _, known := range append(netcode.Names(c.Models), name) {
		if !slices.Contains(order, known) {
			order = append(order, known)
		}
	}
	return StyleAt(modelColours, slices.Index(order, name))
}

// Shade is the style of one of several lines of the same model: its hue, from pale to dark.
func (l SeriesStyle) Shade(place, lines int) SeriesStyle {
	shaded, towards, by := StyleAt(modelColours, place), Background, 0.0
	if lines > 1 {
		by = 0.4 - float64(place)/float64(lines-1)
	}
	if by < 0 {
		towards, by = RGB(0), -by
	}
	mix := func(from, to uint8) uint8 { return uint8(float64(from) + by*(float64(to)-float64(from))) }
	shaded.Colour = color.NRGBA{R: mix(l.Colour.R, towards.R), G: mix(l.Colour.G, towards.G), B: mix(l.Colour.B, towards.B), A: 0xff}
	return shaded
}

// Entry is the style's sample in a legend.
func (l SeriesStyle) Entry(label string, joined bool) LegendEntry {
	return LegendEntry{label, func(c draw.Canvas, from, to vg.Point) {
		if joined {
			c.StrokeLines(l.Line(CurveWidth), []vg.Point{from, to})
		}
		l.Shape.Draw(c, Midpoint(from, to), MarkerRadius, l.Colour, l.Colour)
	}}
}
