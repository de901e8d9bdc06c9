package match

import (
	"fmt"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// ending decides when a match is over: once the last tick is confirmed and every
// screen still in the game has shown it.
type ending struct {
	setup      game.Setup
	next, last game.Tick
	lastTime   game.Time
	// progressAt is the last confirmation, or the end of the faults if that is later.
	progressAt time.Duration

	present, gone, shown game.SeatSet
	// simulating holds the clients that confirm ticks, and finished those that reached the last.
	simulating, finished game.SeatSet
	finalHash            game.Hash
	// split is set if peers ended on different worlds, which they must go on to notice.
	split bool
}

func newEnding(s *scenario.Scenario) ending {
	r := ending{setup: s.Setup(0), last: s.Ticks(), lastTime: s.TickRate.TimeOf(s.Ticks())}
	for _, fault := range s.Faults {
		r.progressAt = max(r.progressAt, fault.At+fault.For+fault.Over)
	}
	for _, player := range s.Players {
		r.progressAt = max(r.progressAt, player.Joins)
	}
	return r
}

// confirmed reports whether a node is the first to confirm a tick of the match.
func (r *ending) confirmed(now time.Duration, by game.Seat, world *game.World) (first bool) {
	if first = world.Tick == r.next; first {
		r.next++
	}
	if first && world.Tick >= r.last {
		r.present = game.SeatSet{}
		for seat := range r.setup.Players {
			if world.Players[seat].Present {
				r.present = r.present.With(game.Seat(seat))
			}
		}
	}
	if world.Tick == r.last {
		hash := world.Hash()
		r.split = r.split || !first && hash != r.finalHash
		r.finalHash = hash
	}
	if by != netcode.Hub {
		if !r.simulating.Has(by) {
			r.simulating = r.simulating.With(by)
		}
		if world.Tick >= r.last {
			r.finished = r.finished.With(by)
		}
	}
	if !first || world.Tick > r.last {
		return false
	}
	r.progressAt = max(r.progressAt, now)
	return true
}

func (r *ending) drew(seat game.Seat, view *game.View) {
	if view.Ready && view.Time >= r.lastTime {
		r.shown = r.shown.With(seat)
	}
}

func (r *ending) awaited() (awaited game.SeatSet) {
	for i := range awaited {
		awaited[i] = r.present[i] &^ r.gone[i] & (^r.shown[i] | r.simulating[i]&^r.finished[i])
	}
	return awaited
}

func (r *ending) over(desyncReported bool) bool {
	return r.next > r.last && r.awaited().Len() == 0 && (!r.split || desyncReported)
}

// obstacle says what keeps the match from ending.
func (r *ending) obstacle() string {
	switch {
	case r.next <= r.last:
		return fmt.Sprintf("tick %d of %d was never confirmed; a link may be dead, or no peer left to run it", r.next, r.last)
	case r.awaited().Len() > 0:
		first := game.Seat(0)
		for !r.awaited().Has(first) {
			first++
		}
		return r.setup.Name(first) + " never got the last tick"
	default:
		return "the peers ended on different worlds, and never traced the difference"
	}
}
