package scene

import (
	"image"
	"image/color"
	"math"

	"github.com/synclab-dev/synclab/clients/internal/display"
)

// pen is how a line is drawn. Sizes are in points, and a dash of 0 is a solid line.
type pen struct {
	ink         color.RGBA
	width, dash float64
}

type (
	vec = display.Vec
	box = display.Box
)

func xy(x, y float64) vec { return display.XY(x, y) }

// canvas adds shapes to a display list, clipped to one area.
type canvas struct {
	list *display.List
	clip image.Rectangle
	// zoom is the pixels in one point. Text and line widths are stated in points.
	zoom float64
}

func (c canvas) within(area box) canvas {
	c.clip = c.clip.Intersect(area.Pixels())
	return c
}

func (c canvas) add(ink color.RGBA, shape display.Shape) {
	c.list.Items = append(c.list.Items, display.Item{Shape: shape, Colour: ink, Clip: c.clip})
}

func (c canvas) fill(area box, ink color.RGBA) {
	if pixels := area.Pixels().Intersect(c.clip); !pixels.Empty() {
		c.add(ink, display.Rect{Area: pixels})
	}
}

func (c canvas) disc(centre vec, radius float64, ink color.RGBA) {
	c.add(ink, display.Disc{Centre: centre, Radius: radius})
}

func (c canvas) ring(centre vec, radius float64, with pen) {
	c.add(with.ink, display.Ring{Centre: centre, Radius: radius, Width: with.width * c.zoom, Dash: with.dash * c.zoom})
}

func (c canvas) line(from, to vec, with pen) {
	c.add(with.ink, display.Line{From: from, To: to, Width: with.width * c.zoom, Dash: with.dash * c.zoom})
}

func (c canvas) frame(area box, with pen) {
	for _, corner := range [...]vec{xy(area.Low.X, area.High.Y), xy(area.High.X, area.Low.Y)} {
		c.line(area.Low, corner, with)
		c.line(area.High, corner, with)
	}
}

// polygon fills a convex shape whose corners run clockwise on the screen.
func (c canvas) polygon(ink color.RGBA, corners ...vec) {
	c.add(ink, display.Polygon{Corners: corners})
}

func (c canvas) rays(centre vec, from, to float64, count int, with pen) {
	for i := range count {
		angle := 2 * math.Pi * (float64(i) + 0.5) / float64(count)
		c.line(centre.Plus(display.Polar(angle, from)), centre.Plus(display.Polar(angle, to)), with)
	}
}

func (c canvas) cross(centre vec, reach float64, with pen) { c.rays(centre, 0, reach, 4, with) }
