package raster

import (
	"image"
	"image/color"
	"math"

	"github.com/synclab-dev/synclab/clients/internal/display"
)

// brush draws one item. A smooth shape is given by how far a point is from its edge.
type brush struct {
	image  *image.RGBA
	clip   image.Rectangle
	colour color.RGBA
}

// shade colours the pixels of area at which distance is negative, and blends those on the edge.
func (b brush) shade(area display.Box, distance func(display.Vec) float64) {
	pixels := area.Grow(1).Pixels().Intersect(b.clip)
	for y := pixels.Min.Y; y < pixels.Max.Y; y++ {
		for x := pixels.Min.X; x < pixels.Max.X; x++ {
			gap := distance(display.XY(float64(x)+0.5, float64(y)+0.5))
			if gap >= 0.5 {
				x += int(gap) - min(int(gap), 1) // Nothing is coloured nearer than that.
				continue
			}
			pixel, mixed := b.image.Pix[b.image.PixOffset(x, y):][:3], b.colour
			if gap > -0.5 {
				mixed = display.Mix(color.RGBA{pixel[0], pixel[1], pixel[2], 0xff}, b.colour, 0.5-gap)
			}
			pixel[0], pixel[1], pixel[2] = mixed.R, mixed.G, mixed.B
		}
	}
}

func (b brush) disc(d display.Disc) {
	b.shade(display.Box{Low: d.Centre, High: d.Centre}.Grow(d.Radius), func(p display.Vec) float64 { return p.Minus(d.Centre).Length() - d.Radius })
}

func (b brush) hatchedDisc(d display.HatchedDisc) {
	b.shade(display.Box{Low: d.Centre, High: d.Centre}.Grow(d.Radius), func(p display.Vec) float64 {
		offset := p.Minus(d.Centre)
		return max(offset.Length()-d.Radius, math.Abs(math.Remainder((offset.X+offset.Y)/math.Sqrt2, d.Pitch))-d.Width/2)
	})
}

func (b brush) ring(r display.Ring) {
	centre, radius, half, dash := r.Centre, r.Radius, r.Width/2, r.Dash
	if dash > 0 {
		dash = math.Pi * radius / max(math.Round(math.Pi*radius/dash), 4) // So that the pattern closes.
	}
	b.shade(display.Box{Low: centre, High: centre}.Grow(radius+half), func(p display.Vec) float64 {
		offset := p.Minus(centre)
		gap := math.Abs(offset.Length()-radius) - half
		if dash > 0 && gap < 0.5 {
			return max(gap, dashGap((offset.Angle()+math.Pi)*radius, dash))
		}
		return gap
	})
}

func (b brush) line(l display.Line) {
	from, to := l.From, l.To
	half, length := l.Width/2, to.Minus(from).Length()
	heading := display.Polar(to.Minus(from).Angle(), 1)
	b.shade(display.Box{Low: from, High: from}.Union(display.Box{Low: to, High: to}).Grow(half), func(p display.Vec) float64 {
		along := min(max(p.Minus(from).Dot(heading), 0), length)
		gap := p.Minus(from.Plus(heading.Times(along))).Length() - half
		if l.Dash > 0 && gap < 0.5 {
			return max(gap, dashGap(along, l.Dash))
		}
		return gap
	})
}

// dashGap is the distance to the nearest dash from a point that far along a line.
func dashGap(along, dash float64) float64 {
	return math.Abs(math.Remainder(along, 2*dash)) - dash*0.6
}

func (b brush) polygon(corners []display.Vec) {
	area, outward := display.Nowhere, make([]display.Vec, len(corners))
	for i, corner := range corners {
		area = area.Union(display.Box{Low: corner, High: corner})
		outward[i] = display.Polar(corners[(i+1)%len(corners)].Minus(corner).Angle()-math.Pi/2, 1)
	}
	b.shade(area, func(p display.Vec) float64 {
		gap := math.Inf(-1)
		for i, corner := range corners {
			gap = max(gap, p.Minus(corner).Dot(outward[i]))
		}
		return gap
	})
}
