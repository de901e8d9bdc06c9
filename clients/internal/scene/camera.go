package scene

import (
	"math"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/display"
)

const (
	// keyframeInterval is the time between two framings. A camera that moved briskly
	// would look like lag, so it is long.
	keyframeInterval = 5 * time.Second
	// wholeMapTiles is the side of the largest map that is always shown whole.
	wholeMapTiles = 8
	// widest is the most of an arena that a pane shows unless the action needs more, in game units.
	widest = 1600
)

// camera frames the action of every pane at once. Its framing depends on the
// time alone, so a moment looks the same however the playhead got there.
type camera struct {
	// keyframes holds a framing in game units for each multiple of keyframeInterval. Each
	// covers the action before and after it, so anything between two covers it too.
	keyframes []box
}

func (c camera) framing(at time.Duration) box {
	from, to, share := c.keyframes[at/keyframeInterval], c.keyframes[at/keyframeInterval+1], float64(at%keyframeInterval)/float64(keyframeInterval)
	return box{Low: from.Low.Lerp(to.Low, share), High: from.High.Lerp(to.High, share)}
}

// viewport turns game units into the pixels of one pane.
type viewport struct {
	origin vec
	scale  float64
}

// fit returns the viewport that shows all of framing in the middle of field, as large as it goes.
func fit(framing, field box) viewport {
	const leastScale = 1e-6 // A window squeezed to nothing must not divide by zero.
	scale := max(min(field.Size().X/framing.Size().X, field.Size().Y/framing.Size().Y), leastScale)
	return viewport{field.Centre().Minus(framing.Centre().Times(scale)), scale}
}

// keptOn slides a viewport so that a pane wastes no room beyond the edge of a map that could fill it.
func (l viewport) keptOn(arena, field box) viewport {
	floor := l.showBox(arena)
	spare := floor.Size().Minus(field.Size())
	centres := display.Around(field.Centre(), xy(math.Abs(spare.X), math.Abs(spare.Y)))
	l.origin = l.origin.Plus(centres.Nearest(floor.Centre()).Minus(floor.Centre()))
	return l
}
