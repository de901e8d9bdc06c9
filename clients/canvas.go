package clients

import (
	"image"
	"image/color"
	"image/draw"
	"math"
)

// canvas draws smooth shapes into memory and never outside its image's bounds.
// Each shape is given by how far a point is from its edge.
type canvas struct {
	image *image.RGBA
	// zoom is the pixels in one point. Text and line widths are stated in points.
	zoom float64
}

// pen is how a line is drawn. Sizes are in points, and a dash of 0 is a solid line.
type pen struct {
	ink         color.RGBA
	width, dash float64
}

func (c canvas) within(area box) canvas {
	return canvas{c.image.SubImage(area.pixels()).(*image.RGBA), c.zoom}
}

func (c canvas) fill(area box, ink color.RGBA) {
	draw.Draw(c.image, area.pixels(), image.NewUniform(ink), image.Point{}, draw.Src)
}

// shade inks the pixels of area at which distance is negative, and blends those on the edge.
func (c canvas) shade(area box, ink color.RGBA, distance func(vec) float64) {
	pixels := area.grow(1).pixels().Intersect(c.image.Rect)
	for y := pixels.Min.Y; y < pixels.Max.Y; y++ {
		for x := pixels.Min.X; x < pixels.Max.X; x++ {
			gap := distance(vec{float64(x) + 0.5, float64(y) + 0.5})
			if gap >= 0.5 {
				x += int(gap) - min(int(gap), 1) // Nothing is inked nearer than that.
				continue
			}
			cover := min(0.5-gap, 1)
			pixel := c.image.Pix[c.image.PixOffset(x, y):]
			for i, level := range [3]uint8{ink.R, ink.G, ink.B} {
				pixel[i] = blend(pixel[i], level, cover)
			}
		}
	}
}

func blend(from, to uint8, share float64) uint8 {
	return uint8(float64(from) + (float64(to)-float64(from))*share + 0.5)
}

func (c canvas) disc(centre vec, radius float64, ink color.RGBA) {
	c.shade(box{centre, centre}.grow(radius), ink, func(p vec) float64 { return p.minus(centre).length() - radius })
}

func (c canvas) ring(centre vec, radius float64, with pen) {
	half, dash := with.width*c.zoom/2, with.dash*c.zoom
	if dash > 0 {
		dash = math.Pi * radius / max(math.Round(math.Pi*radius/dash), 4) // So that the pattern closes.
	}
	c.shade(box{centre, centre}.grow(radius+half), with.ink, func(p vec) float64 {
		offset := p.minus(centre)
		gap := math.Abs(offset.length()-radius) - half
		if dash > 0 && gap < 0.5 {
			return max(gap, dashGap((offset.angle()+math.Pi)*radius, dash))
		}
		return gap
	})
}

func (c canvas) line(from, to vec, with pen) {
	half, length := with.width*c.zoom/2, to.minus(from).length()
	heading := polar(to.minus(from).angle(), 1)
	c.shade(box{from, from}.union(box{to, to}).grow(half), with.ink, func(p vec) float64 {
		along := min(max(p.minus(from).dot(heading), 0), length)
		gap := p.minus(from.plus(heading.times(along))).length() - half
		if with.dash > 0 && gap < 0.5 {
			return max(gap, dashGap(along, with.dash*c.zoom))
		}
		return gap
	})
}

// dashGap is the distance to the nearest dash from a point that far along a line.
func dashGap(along, dash float64) float64 {
	return math.Abs(math.Remainder(along, 2*dash)) - dash*0.6
}

// polygon fills a convex shape whose corners run clockwise on the screen.
func (c canvas) polygon(ink color.RGBA, corners ...vec) {
	area, outward := nowhere, make([]vec, len(corners))
	for i, corner := range corners {
		area = area.union(box{corner, corner})
		outward[i] = polar(corners[(i+1)%len(corners)].minus(corner).angle()-math.Pi/2, 1)
	}
	c.shade(area, ink, func(p vec) float64 {
		gap := math.Inf(-1)
		for i, corner := range corners {
			gap = max(gap, p.minus(corner).dot(outward[i]))
		}
		return gap
	})
}
