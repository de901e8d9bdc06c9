package game

import (
	"math"
	"testing"
)

// nearestApproach is the distance from the origin to a segment, in floats.
func nearestApproach(a, b Point) float64 {
	move := b.Sub(a)
	along := min(max(-float64(a.Dot(move))/float64(move.Dot(move)), 0), 1)
	return math.Hypot(float64(a.X)+along*float64(move.X), float64(a.Y)+along*float64(move.Y))
}

func TestContactAgreesWithFloats(t *testing.T) {
	const reach, tolerance = 55 * Unit, Unit / 200
	random := seeded(1)
	// The second box is crossed by the slowest spears in a tick, and the third by the fastest.
	for _, stride := range []Length{100 * Unit, Unit / 10, 10_000 * Unit} {
		touches := 0
		for range 20_000 {
			near := pointIn(random, At(-80, -80), At(80, 80))
			half := pointIn(random, Point{-stride, -stride}, Point{stride, stride})
			before, after := near.Sub(half), near.Add(half)
			fraction, touched := Contact(before, after, reach)
			gap := nearestApproach(before, after) - float64(reach)
			if math.Abs(gap) > float64(tolerance) && touched != (gap < 0) {
				t.Fatalf("%v to %v passes %.0f outside the reach, and touched is %v", before, after, gap, touched)
			}
			if !touched || before.Len() <= reach {
				continue
			}
			touches++
			// A fraction cannot place the contact more finely than one part in Whole.
			if off := before.Lerp(after, fraction, Whole).Len() - reach; max(off, -off) > tolerance+after.Sub(before).Len()/Whole {
				t.Fatalf("%v to %v makes contact %d away from the edge", before, after, off)
			}
		}
		if touches == 0 {
			t.Errorf("no stride of %d made contact", stride)
		}
	}
}

func TestResizeKeepsTheDirectionOfAnyOffset(t *testing.T) {
	for offset, want := range map[Point]Point{
		{}: {}, {3, -4}: At(60, -80), {1, 1}: {70_721, 70_721}, {-MaxLength, 0}: At(-100, 0),
	} {
		if got := offset.Resize(100 * Unit); got != want {
			t.Errorf("%v became %v, want %v", offset, got, want)
		}
	}
}

func TestRootIsExactWhereFloatsAreNot(t *testing.T) {
	for _, r := range []int64{1, 2, 1000, 1<<30 + 1, 2_000_000_011} {
		if root(r*r) != Length(r) || root(r*r-1) != Length(r-1) {
			t.Errorf("around %d squared: got %d and %d", r, root(r*r-1), root(r*r))
		}
	}
}

func TestARootIsExactOnEitherSideOfASquare(t *testing.T) {
	const largest = 3_037_000_496
	random := Random(1)
	for i := range 100_000 {
		r := 2 + random.Below(largest>>(i%31))
		if below, at, last := root(r*r-1), root(r*r), root(r*r+2*r); int64(below) != r-1 || int64(at) != r || int64(last) != r {
			t.Fatalf("round the square of %d, the roots are %d, %d and %d", r, below, at, last)
		}
	}
}
