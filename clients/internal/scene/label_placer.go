package scene

import (
	"math"
	"slices"

	"github.com/synclab-dev/synclab/clients/internal/display"
)

// labelPlacer finds room in a pane for the labels of things that move.
type labelPlacer struct {
	field box
	// gap is the room left between a tag and its subject.
	gap float64
	// overhead tries above a subject first, since a painter may draw limbs at its sides.
	overhead bool
	// bodies are kept in view where there is a choice. Tags never overlap.
	bodies, tags []box
	// scenery is walls, flags and marks, which a tag avoids only if it can stay near its subject.
	scenery []box
}

// inside takes the middle of a body, if the tag fits there and covers no other body.
func (t *labelPlacer) inside(body box, size vec) (box, bool) {
	spot := display.Around(body.Centre(), size)
	if size.Length() > body.Size().X || !t.free(spot) || t.covered(spot) > 1 {
		return box{}, false
	}
	t.tags = append(t.tags, spot)
	return spot, true
}

// beside takes the nearest room around a subject, or goes out by up to leeway lines to
// clear the scenery. It fails only in a pane that is full.
func (t *labelPlacer) beside(subject box, size vec, leeway int) (box, bool) {
	var spots []box
	reach := subject.Size().Plus(size).Times(0.5)
	ideal := func(spot box) bool { return t.free(spot) && t.covered(spot) == 0 }
	ways := []vec{
		xy(1, 0), xy(-1, 0), xy(0, -1), xy(0, 1), xy(1, -1), xy(-1, -1), xy(1, 1), xy(-1, 1),
		xy(1, -0.5), xy(-1, -0.5), xy(1, 0.5), xy(-1, 0.5), xy(0.5, -1), xy(-0.5, -1), xy(0.5, 1), xy(-0.5, 1),
	}
	if t.overhead {
		ways = append([]vec{xy(0, -1), xy(0.5, -1), xy(-0.5, -1), xy(1, -1), xy(-1, -1), xy(0, 1)}, ways...)
	}
	for ring, tried := 0, 0; float64(ring)*size.Y < t.field.Size().Length(); ring++ {
		out := t.gap + float64(ring)*size.Y
		for _, way := range ways {
			spots = append(spots, display.Around(subject.Centre().Plus(xy(way.X*(reach.X+out), way.Y*(reach.Y+out))), size))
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
func (t *labelPlacer) corner(size vec) (box, bool) {
	low, high := t.field.Low.Plus(size.Times(0.5)), t.field.High.Minus(size.Times(0.5))
	var spots []box
	for _, share := range [...]vec{xy(0, 1), xy(1, 1), xy(0, 0), xy(1, 0)} {
		centre := xy(low.Lerp(high, share.X).X, low.Lerp(high, share.Y).Y)
		spots = append(spots, display.Around(centre.Lerp(t.field.Centre(), 0.02), size))
	}
	if spot, found := t.take(spots); found {
		return spot, true
	}
	return t.beside(box{Low: low, High: low}, size, 0)
}

// take returns the first free spot among those that cover the fewest bodies.
func (t *labelPlacer) take(spots []box) (best box, found bool) {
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

func (t *labelPlacer) free(spot box) bool {
	return t.field.Holds(spot) && overlapping(spot, t.tags) == 0
}

func (t *labelPlacer) covered(spot box) int { return overlapping(spot, t.bodies) }

func overlapping(spot box, others []box) (count int) {
	for _, other := range others {
		if spot.Overlaps(other) {
			count++
		}
	}
	return count
}
