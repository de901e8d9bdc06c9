package clients

import (
	"math"
	"slices"
)

// tagger finds room in a pane for the labels of things that move.
type tagger struct {
	field box
	// gap is the room left between a tag and its subject.
	gap float64
	// bodies are kept in view where there is a choice. Tags never overlap.
	bodies, tags []box
	// scenery is walls, flags and marks, which a tag avoids only if it can stay near its subject.
	scenery []box
}

// inside takes the middle of a body, if the tag fits there and covers no other body.
func (t *tagger) inside(body box, size vec) (box, bool) {
	spot := around(body.centre(), size)
	if size.length() > body.size().x || !t.free(spot) || t.covered(spot) > 1 {
		return box{}, false
	}
	t.tags = append(t.tags, spot)
	return spot, true
}

// beside takes the nearest room around a subject, or goes out by up to leeway lines to
// clear the scenery. It fails only in a pane that is full.
func (t *tagger) beside(subject box, size vec, leeway int) (box, bool) {
	var spots []box
	reach := subject.size().plus(size).times(0.5)
	ideal := func(spot box) bool { return t.free(spot) && t.covered(spot) == 0 }
	for ring, tried := 0, 0; float64(ring)*size.y < t.field.size().length(); ring++ {
		out := t.gap + float64(ring)*size.y
		for _, way := range [...]vec{
			{1, 0}, {-1, 0}, {0, -1}, {0, 1}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1},
			{1, -0.5}, {-1, -0.5}, {1, 0.5}, {-1, 0.5}, {0.5, -1}, {-0.5, -1}, {0.5, 1}, {-0.5, 1},
		} {
			spots = append(spots, around(subject.centre().plus(vec{way.x * (reach.x + out), way.y * (reach.y + out)}), size))
		}
		if ring < leeway {
			continue
		}
		if ring == leeway {
			slices.SortStableFunc(spots, func(a, b box) int { return overlapping(a, t.scenery) - overlapping(b, t.scenery) })
		}
		if slices.ContainsFunc(spots[tried:], ideal) {
			break
		}
		tried = len(spots)
	}
	return t.take(spots)
}

// corner takes a corner of the pane, or failing that any room.
func (t *tagger) corner(size vec) (box, bool) {
	low, high := t.field.low.plus(size.times(0.5)), t.field.high.minus(size.times(0.5))
	var spots []box
	for _, share := range [...]vec{{0, 1}, {1, 1}, {0, 0}, {1, 0}} {
		centre := vec{low.lerp(high, share.x).x, low.lerp(high, share.y).y}
		spots = append(spots, around(centre.lerp(t.field.centre(), 0.02), size))
	}
	if spot, found := t.take(spots); found {
		return spot, true
	}
	return t.beside(box{low, low}, size, 0)
}

// take returns the first free spot among those that cover the fewest bodies.
func (t *tagger) take(spots []box) (best box, found bool) {
	fewest := math.MaxInt
	for _, spot := range spots {
		if fewest > 0 && t.free(spot) && t.covered(spot) < fewest {
			best, fewest, found = spot, t.covered(spot), true
		}
	}
	if found {
		t.tags = append(t.tags, best)
	}
	return best, found
}

func (t *tagger) free(spot box) bool { return t.field.holds(spot) && overlapping(spot, t.tags) == 0 }

func (t *tagger) covered(spot box) int { return overlapping(spot, t.bodies) }

func overlapping(spot box, others []box) (count int) {
	for _, other := range others {
		if spot.overlaps(other) {
			count++
		}
	}
	return count
}
