package game

import "math"

// Point is a place, or the offset between two. Y grows downwards, as map rows do.
type Point struct{ X, Y Length }

// At returns the point at whole game units.
func At(x, y int) Point { return Point{Length(x) * Unit, Length(y) * Unit} }

// Add returns p+q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p-q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Scale returns p*num/den. It rounds towards zero, so no direction is favoured.
func (p Point) Scale(num, den int64) Point {
	return Point{Length(int64(p.X) * num / den), Length(int64(p.Y) * num / den)}
}

// Dot returns the dot product.
func (p Point) Dot(q Point) int64 { return int64(p.X*q.X + p.Y*q.Y) }

// Cross returns the signed area of the parallelogram on p and q.
func (p Point) Cross(q Point) int64 { return int64(p.X*q.Y - p.Y*q.X) }

// Len returns the distance from the origin, rounded down.
func (p Point) Len() Length { return root(p.Dot(p)) }

// Resize returns an offset in p's direction with length l, or zero if p is zero.
func (p Point) Resize(l Length) Point {
	if p == (Point{}) {
		return p
	}
	if p.Dot(p) < int64(Unit*Unit) {
		p = p.Scale(int64(Unit), 1) // A short offset's rounded length is too coarse to divide by.
	}
	return p.Scale(int64(l), int64(p.Len()))
}

// Lerp returns the point num/den of the way from p to q.
func (p Point) Lerp(q Point, num, den int64) Point {
	if num >= den {
		return q
	}
	return p.Add(q.Sub(p).Scale(num, den))
}

// Toward returns the point at distance l from p on the way to q, stopping at q.
func (p Point) Toward(q Point, l Length) Point {
	return p.Lerp(q, int64(max(l, 0)), int64(q.Sub(p).Len()))
}

// Clamp returns the nearest point in the box from low to high.
func (p Point) Clamp(low, high Point) Point {
	return Point{min(max(p.X, low.X), high.X), min(max(p.Y, low.Y), high.Y)}
}

// Across returns p turned by a right angle.
func (p Point) Across() Point { return Point{-p.Y, p.X} }

// Whole is the denominator of the fractions that [Contact] returns.
const Whole = 1 << 20

// Contact sweeps two things that move in straight lines. Given the offset between
// them before and after, it returns how far through the move they first come
// within reach, out of [Whole].
func Contact(before, after Point, reach Length) (fraction int64, touched bool) {
	reachSquared := int64(reach * reach)
	if before.Dot(before) <= reachSquared {
		return 0, true
	}
	if min(before.X, after.X) > reach+1 || max(before.X, after.X) < -reach-1 || min(before.Y, after.Y) > reach+1 || max(before.Y, after.Y) < -reach-1 {
		return 0, false // The whole move lies to one side.
	}
	move := after.Sub(before)
	if before.Dot(move) >= 0 {
		return 0, false
	}
	// A short move's rounded length is too coarse to divide by, so it is magnified.
	zoom := 1 + Whole/int64(max(move.X, -move.X, move.Y, -move.Y))
	heading := move.Scale(zoom, 1)
	headingLength := int64(heading.Len())
	aside := before.Cross(heading) / headingLength
	if aside*aside > reachSquared {
		return 0, false
	}
	entry := -before.Dot(heading)/headingLength - int64(root(reachSquared-aside*aside))
	length := headingLength / zoom
	if entry > length {
		return 0, false
	}
	return max(entry, 0) * Whole / length, true
}

// root is the integer square root. The float is only a first guess, which IEEE 754's rounding
// makes right or one too high, so the result is the same on every platform.
func root(n int64) Length {
	r := int64(math.Sqrt(float64(n)))
	if r*r > n {
		r--
	}
	return Length(r)
}
