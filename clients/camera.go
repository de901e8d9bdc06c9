package clients

import (
	"math"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/sim"
)

const (
	// shotLength is the time between two framings. A camera that moved briskly
	// would look like lag, so it is long.
	shotLength = 5 * time.Second
	// wholeMapTiles is the side of the largest map that is always shown whole.
	wholeMapTiles = 8
)

// camera frames the action of every pane at once. Its framing depends on the
// time alone, so a moment looks the same however the playhead got there.
type camera struct {
	// shots holds a framing in game units for each multiple of shotLength. Each
	// covers the action before and after it, so anything between two covers it too.
	shots []box
}

func newCamera(tapes []*recording.Tape, length time.Duration) camera {
	roster := &tapes[0].Roster
	bodies, spears := slices.Repeat([]box{nowhere}, int(length/shotLength+1)), nowhere
	for _, tape := range tapes {
		for i, chunk := range tape.Chunks {
			shot := &bodies[time.Duration(i)*recording.ChunkLength/shotLength]
			*shot, spears = shot.union(extentBox(chunk.Bodies).grow(roster.Rules.Radius.Units())), spears.union(extentBox(chunk.Spears))
		}
	}

	const reach = 3
	var c camera
	for i := range len(bodies) + 1 {
		shot := nowhere
		for _, part := range bodies[max(i-reach, 0):min(i+reach, len(bodies))] {
			shot = shot.union(part)
		}
		if shot == nowhere || roster.Arena.Columns > 0 && max(roster.Arena.Columns, roster.Arena.Rows) <= wholeMapTiles {
			shot = shot.union(arenaBox(roster.Arena))
		}
		c.shots = append(c.shots, shot.union(box{shot.centre(), shot.centre()}.grow(sim.TileSize.Units())))
	}
	// A map is framed by its walls, and what leaves it matters no more.
	if roster.Arena.Columns == 0 {
		c.widenFor(spears, roster.Rules.Radius.Units())
	}
	return c
}

// widenFor takes in every spear's whole flight, unless that would leave the players small.
func (c camera) widenFor(spears box, radius float64) {
	const mostRadii = 12
	if slices.ContainsFunc(c.shots, func(shot box) bool {
		size := shot.union(spears).size()
		return max(size.x, size.y) > mostRadii*radius
	}) {
		return
	}
	for i, shot := range c.shots {
		c.shots[i] = shot.union(spears)
	}
}

func extentBox(e recording.Extent) box {
	if !e.Used {
		return nowhere
	}
	low, high := units(e.Low), units(e.High)
	return box{low, low}.union(box{high, high})
}

func arenaBox(arena *sim.Arena) box { return box{units(arena.Low), units(arena.High)} }

func (c camera) framing(at time.Duration) box {
	from, to, share := c.shots[at/shotLength], c.shots[at/shotLength+1], float64(at%shotLength)/float64(shotLength)
	return box{from.low.lerp(to.low, share), from.high.lerp(to.high, share)}
}

// lens turns game units into the pixels of one pane.
type lens struct {
	origin vec
	scale  float64
}

// fit returns the lens that shows all of framing in the middle of field, as large as it goes.
func fit(framing, field box) lens {
	const leastScale = 1e-6 // A window squeezed to nothing must not divide by zero.
	scale := max(min(field.size().x/framing.size().x, field.size().y/framing.size().y), leastScale)
	return lens{field.centre().minus(framing.centre().times(scale)), scale}
}

func (l lens) show(p sim.Point) vec { return l.origin.plus(units(p).times(l.scale)) }

// pointAt returns the place in the game that a pixel shows.
func (l lens) pointAt(pixel vec) sim.Point {
	limit := sim.MaxLength.Units()
	place := box{}.grow(limit).nearest(pixel.minus(l.origin).times(1 / l.scale))
	return sim.At(int(math.Round(place.x)), int(math.Round(place.y)))
}
