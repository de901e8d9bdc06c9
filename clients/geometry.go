package clients

import (
	"image"
	"math"

	"github.com/synclab-dev/synclab/internal/sim"
)

// vec is a place or an offset, in pixels or in game units. Y grows downwards.
type vec struct{ x, y float64 }

func units(p sim.Point) vec { return vec{p.X.Units(), p.Y.Units()} }

func sizeOf(size image.Point) vec { return vec{float64(size.X), float64(size.Y)} }

func polar(angle, length float64) vec { return vec{math.Cos(angle), math.Sin(angle)}.times(length) }

func (v vec) plus(w vec) vec      { return vec{v.x + w.x, v.y + w.y} }
func (v vec) minus(w vec) vec     { return vec{v.x - w.x, v.y - w.y} }
func (v vec) times(k float64) vec { return vec{v.x * k, v.y * k} }
func (v vec) dot(w vec) float64   { return v.x*w.x + v.y*w.y }
func (v vec) length() float64     { return math.Sqrt(v.dot(v)) }
func (v vec) angle() float64      { return math.Atan2(v.y, v.x) }

func (v vec) lerp(w vec, share float64) vec { return v.plus(w.minus(v).times(share)) }

// box is an upright rectangle.
type box struct{ low, high vec }

// nowhere is the box that adds nothing to a union.
var nowhere = box{vec{math.Inf(1), math.Inf(1)}, vec{math.Inf(-1), math.Inf(-1)}}

func around(centre, size vec) box {
	return box{centre.minus(size.times(0.5)), centre.plus(size.times(0.5))}
}

func (b box) size() vec   { return b.high.minus(b.low) }
func (b box) centre() vec { return b.low.lerp(b.high, 0.5) }

func (b box) grow(by float64) box { return box{b.low.minus(vec{by, by}), b.high.plus(vec{by, by})} }

func (b box) union(c box) box {
	return box{vec{min(b.low.x, c.low.x), min(b.low.y, c.low.y)}, vec{max(b.high.x, c.high.x), max(b.high.y, c.high.y)}}
}

func (b box) holds(c box) bool { return b.union(c) == b }

func (b box) has(p vec) bool { return b.holds(box{p, p}) }

func (b box) overlaps(c box) bool {
	return b.low.x < c.high.x && c.low.x < b.high.x && b.low.y < c.high.y && c.low.y < b.high.y
}

// nearest returns the point of b that is closest to p.
func (b box) nearest(p vec) vec {
	return vec{min(max(p.x, b.low.x), b.high.x), min(max(p.y, b.low.y), b.high.y)}
}

// The cut methods take a strip off one side of b, or all of b if it is smaller.

func (b *box) cutTop(height float64) box {
	strip := *b
	strip.high.y = min(b.low.y+height, b.high.y)
	b.low.y = strip.high.y
	return strip
}

func (b *box) cutBottom(height float64) box {
	strip := *b
	strip.low.y = max(b.high.y-height, b.low.y)
	b.high.y = strip.low.y
	return strip
}

func (b *box) cutLeft(width float64) box {
	strip := *b
	strip.high.x = min(b.low.x+width, b.high.x)
	b.low.x = strip.high.x
	return strip
}

func (b *box) cutRight(width float64) box {
	strip := *b
	strip.low.x = max(b.high.x-width, b.low.x)
	b.high.x = strip.low.x
	return strip
}

// cell returns one of the equal cells of a grid, counting along the rows, with a gap between them.
func (b box) cell(index, columns, rows int, gap vec) box {
	pitch := vec{math.Floor((b.size().x + gap.x) / float64(columns)), math.Floor((b.size().y + gap.y) / float64(rows))}
	low := b.low.plus(vec{pitch.x * float64(index%columns), pitch.y * float64(index/columns)})
	return box{low, low.plus(vec{max(pitch.x-gap.x, 0), max(pitch.y-gap.y, 0)})}
}

func rowsFor(cells, columns int) int { return (cells + columns - 1) / columns }

func (b box) pixels() image.Rectangle {
	round := func(v vec) image.Point { return image.Pt(int(math.Round(v.x)), int(math.Round(v.y))) }
	return image.Rectangle{Min: round(b.low), Max: round(b.high)}
}
