package measure

import (
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/histogram"
)

// watcher is a screen as it sees the other players.
type watcher struct {
	drawnAt   time.Duration
	viewError histogram.Of[game.Length]
}

// shownBody is a player as one screen's last frame had it.
type shownBody struct {
	pos  game.Point
	life int
}

// noteViewErrors compares the other screens' last frames with where this player
// saw itself at those instants, which lie between its last frame and this one.
func (o *observer) noteViewErrors(at time.Duration, me game.Seat, view *game.View) {
	mine := &o.seats[me]
	was, is := &mine.view.Bodies[me], &view.Bodies[me]
	if !is.Alive() || was.Life != is.Life {
		return
	}
	stride, gap := is.Pos.Sub(was.Pos), (at - mine.drawnAt).Microseconds()
	if at-mine.drawnAt >= 2*mine.frame {
		stride = game.Point{} // A frozen screen keeps its last frame.
	}
	watchers, shownAs := o.watchers[:len(mine.shownOn)], mine.shownAs[:len(mine.shownOn)]
	for i, shown := range mine.shownOn {
		other, drawn := &watchers[i], &shownAs[i]
		if !shown || i == int(me) || other.drawnAt < mine.drawnAt || drawn.life != is.Life {
			continue
		}
		walked := stride
		if part := int64(uint64(other.drawnAt-mine.drawnAt) / uint64(time.Microsecond)); part < gap {
			walked = stride.Scale(part, gap)
		}
		other.viewError.Add(drawn.pos.Sub(was.Pos).Sub(walked).Len())
	}
}
