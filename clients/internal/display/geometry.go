package display

import (
	"image"
	"math"
)

// Vec is a place or an offset, in pixels or in game units. Y grows downwards.
type Vec struct{ X, Y float64 }

// XY returns a vector.
func XY(x, y float64) Vec { return Vec{x, y} }

// SizeOf converts whole pixels.
func SizeOf(size image.Point) Vec { return XY(float64(size.X), float64(size.Y)) }

// Polar returns the vector with an angle, in radians, and a length.
func Polar(angle, length float64) Vec { return XY(math.Cos(angle), math.Sin(angle)).Times(length) }

// Plus adds.
func (v Vec) Plus(w Vec) Vec { return XY(v.X+w.X, v.Y+w.Y) }

// Minus subtracts.
func (v Vec) Minus(w Vec) Vec { return XY(v.X-w.X, v.Y-w.Y) }

// Times scales.
func (v Vec) Times(k float64) Vec { return XY(v.X*k, v.Y*k) }

// Dot is the scalar product.
func (v Vec) Dot(w Vec) float64 { return v.X*w.X + v.Y*w.Y }

// Length is the distance from the origin.
func (v Vec) Length() float64 { return math.Sqrt(v.Dot(v)) }

// Angle is in radians, clockwise from the X axis.
func (v Vec) Angle() float64 { return math.Atan2(v.Y, v.X) }

// Lerp goes a share of the way to w.
func (v Vec) Lerp(w Vec, share float64) Vec { return v.Plus(w.Minus(v).Times(share)) }

// Box is an upright rectangle.
type Box struct{ Low, High Vec }

// Nowhere is the Box that adds nothing to a union.
var Nowhere = Box{Low: XY(math.Inf(1), math.Inf(1)), High: XY(math.Inf(-1), math.Inf(-1))}

// Around returns the box with a centre and a size.
func Around(centre, size Vec) Box {
	return Box{Low: centre.Minus(size.Times(0.5)), High: centre.Plus(size.Times(0.5))}
}

// Size is the width and the height.
func (b Box) Size() Vec { return b.High.Minus(b.Low) }

// Centre is the middle.
func (b Box) Centre() Vec { return b.Low.Lerp(b.High, 0.5) }

// Grow moves every side outwards.
func (b Box) Grow(by float64) Box {
	return Box{Low: b.Low.Minus(XY(by, by)), High: b.High.Plus(XY(by, by))}
}

// Union is the least box that holds both.
func (b Box) Union(c Box) Box {
	return Box{Low: XY(min(b.Low.X, c.Low.X), min(b.Low.Y, c.Low.Y)), High: XY(max(b.High.X, c.High.X), max(b.High.Y, c.High.Y))}
}

// Holds reports whether all of c is in b.
func (b Box) Holds(c Box) bool { return b.Union(c) == b }

// Has reports whether p is in b or on its edge.
func (b Box) Has(p Vec) bool { return b.Holds(Box{Low: p, High: p}) }

// Overlaps reports whether the boxes share more than an edge.
func (b Box) Overlaps(c Box) bool {
	return b.Low.X < c.High.X && c.Low.X < b.High.X && b.Low.Y < c.High.Y && c.Low.Y < b.High.Y
}

// Nearest returns the point of b that is closest to p.
func (b Box) Nearest(p Vec) Vec {
	return XY(min(max(p.X, b.Low.X), b.High.X), min(max(p.Y, b.Low.Y), b.High.Y))
}

// CutTop takes a strip off b, or all of b if it is smaller.
func (b *Box) CutTop(height float64) Box {
	strip := *b
	strip.High.Y = min(b.Low.Y+height, b.High.Y)
	b.Low.Y = strip.High.Y
	return strip
}

// CutBottom is CutTop at the bottom.
func (b *Box) CutBottom(height float64) Box {
	strip := *b
	strip.Low.Y = max(b.High.Y-height, b.Low.Y)
	b.High.Y = strip.Low.Y
	return strip
}

// CutLeft is CutTop at the left.
func (b *Box) CutLeft(width float64) Box {
	strip := *b
	strip.High.X = min(b.Low.X+width, b.High.X)
	b.Low.X = strip.High.X
	return strip
}

// CutRight is CutTop at the right.
func (b *Box) CutRight(width float64) Box {
	strip := *b
	strip.Low.X = max(b.High.X-width, b.Low.X)
	b.High.X = strip.Low.X
	return strip
}

// Cell returns one of the equal cells of a grid, counting along the rows, with a gap between them.
func (b Box) Cell(index, columns, rows int, gap Vec) Box {
	pitch := XY(math.Floor((b.Size().X+gap.X)/float64(columns)), math.Floor((b.Size().Y+gap.Y)/float64(rows)))
	low := b.Low.Plus(XY(pitch.X*float64(index%columns), pitch.Y*float64(index/columns)))
	return Box{Low: low, High: low.Plus(XY(max(pitch.X-gap.X, 0), max(pitch.Y-gap.Y, 0)))}
}

// Pixels rounds each side to the nearest pixel.
func (b Box) Pixels() image.Rectangle {
	round := func(v Vec) image.Point { return image.Pt(int(math.Round(v.X)), int(math.Round(v.Y))) }
	return image.Rectangle{Min: round(b.Low), Max: round(b.High)}
}
