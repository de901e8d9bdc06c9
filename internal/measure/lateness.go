package measure

import (
	"sort"
	"time"

	"github.com/synclab-dev/synclab/game"
)

// trailLength covers the longest rewind, and the wait until a hit is accounted for.
const trailLength = 5 * time.Second

// trail is a ring of where a screen drew its own player in its latest frames.
type trail struct {
	frames []ownFrame
	next   int
}

type ownFrame struct {
	at  time.Duration
	pos game.Point
	hp  int
}

func (t *trail) add(at time.Duration, me *game.DrawnBody) {
	if len(t.frames) < cap(t.frames) {
		t.frames = append(t.frames, ownFrame{at, me.Pos, me.HP})
		return
	}
	t.frames[t.next] = ownFrame{at, me.Pos, me.HP}
	if t.next++; t.next == len(t.frames) {
		t.next = 0
	}
}

// frame counts from the oldest.
func (t *trail) frame(i int) *ownFrame { return &t.frames[(t.next+i)%len(t.frames)] }

// felt returns the first frame that shows a loss of health with or after a strike.
func (t *trail) felt(struckAt time.Duration) (frame int, found bool) {
	frame = max(sort.Search(len(t.frames), func(i int) bool { return t.frame(i).at >= struckAt }), 1)
	for frame < len(t.frames) && t.frame(frame).hp >= t.frame(frame-1).hp {
		frame++
	}
	return frame, frame < len(t.frames) && t.frame(frame).at-struckAt <= game.Linger
}

// lateness is the time from when the screen last had its player at a place, to the first loss
// of health that it shows with or after a strike. The player must have come within reach of the place.
func (t *trail) lateness(struckAt time.Duration, place game.Point, tolerance, reach game.Length) (late time.Duration, found bool) {
	felt, hurt := t.felt(struckAt)
	if !hurt {
		return 0, false
	}
	nearest := reach + tolerance
	for i := felt; i >= 0; i-- {
		if distance := t.frame(i).pos.Sub(place).Len(); distance < nearest {
			nearest, late, found = distance, t.frame(felt).at-t.frame(i).at, true
		} else if nearest <= tolerance {
			break
		}
	}
	return late, found
}
