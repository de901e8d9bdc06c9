package clients

import (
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

func newCamera(recordings []*recording.Recording, length time.Duration) camera {
	s := recordings[0].Scenario
	radius := s.Rules.Radius.Units()
	action := make([]box, length/shotLength+1)
	for i := range action {
		action[i] = nowhere
	}
	for _, r := range recordings {
		for _, frames := range append([][]recording.Frame{r.Confirmed}, r.Screens...) {
			for i, frame := range frames {
				until := length
				if i+1 < len(frames) {
					until = frames[i+1].At
				}
				for shot := max(frame.At, 0) / shotLength; shot <= until/shotLength; shot++ {
					action[shot] = action[shot].union(bodyBounds(&frame).grow(radius))
				}
			}
		}
	}

	const reach = 3
	arena := box{units(s.Arena.Low), units(s.Arena.High)}
	var c camera
	for i := range len(action) + 1 {
		shot := nowhere
		for _, part := range action[max(i-reach, 0):min(i+reach, len(action))] {
			shot = shot.union(part)
		}
		if shot == nowhere || s.Arena.Columns > 0 && max(s.Arena.Columns, s.Arena.Rows) <= wholeMapTiles {
			shot = shot.union(arena)
		}
		c.shots = append(c.shots, shot.union(box{shot.centre(), shot.centre()}.grow(sim.TileSize.Units())))
	}
	return c
}

func bodyBounds(frame *recording.Frame) box {
	bounds := nowhere
	for _, body := range frame.Bodies {
		if body.Present {
			pos, goal := units(body.Pos), units(body.Goal)
			bounds = bounds.union(box{pos, pos}).union(box{goal, goal})
		}
	}
	return bounds
}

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
