package recording

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
)

// wound is a Hurt mark, by its index, with the tick that its screen had reached.
type wound struct {
	mark int
	tick game.Tick
}

// causeOf names what hurt a body by a tick. A frame shows only lost health, so it is the confirmed
// damage that is nearest in game time. A hit has no name.
func (t *Recorder) causeOf(seat game.Seat, tick game.Tick) (cause string, found bool) {
	events, gap := t.tape.Events, t.simulator.Rate.Ticks(300*time.Millisecond)
	for _, event := range events[sort.Search(len(events), func(i int) bool { return events[i].Tick >= tick-gap }):] {
		if event.Tick > tick+gap {
			break
		}
		if away := max(event.Tick-tick, tick-event.Tick); hurts(event, seat) && (!found || away < gap || away == gap && event.Kind == game.Hit) {
			if cause, found, gap = "", true, away; event.Kind == game.Hurt {
				cause = cmp.Or(event.Name, unnamedCause)
			}
		}
	}
	return cause, found
}

const unnamedCause = "hurt"

func hurts(event measure.ConfirmedEvent, seat game.Seat) bool {
	return event.Other == seat && event.Damage > 0 && (event.Kind == game.Hit || event.Kind == game.Hurt)
}

// markWound may come before its tick is confirmed, on a screen that predicts. [Recorder.Finish] then names the cause.
func (t *Recorder) markWound(mark Mark, view *game.View) {
	if mark.Damage > 0 {
		var known bool
		tick := t.simulator.Rate.TickAt(view.Time+1) - 1
		struck := slices.ContainsFunc(view.Attacks, func(a game.DrawnAttack) bool { return a.Victim == mark.Seat })
		if mark.Cause, known = t.causeOf(mark.Seat, tick); !known && !struck {
			mark.Cause = unnamedCause
		}
		if !t.fleeting {
			t.wounds = append(t.wounds, wound{len(t.tape.Marks), tick})
		}
	}
	t.mark(mark)
}

// namedMarks returns the marks with the causes that the whole match gives them.
func (t *Recorder) namedMarks() []Mark {
	marks := slices.Clone(t.tape.Marks)
	for _, w := range t.wounds {
		if cause, found := t.causeOf(marks[w.mark].Seat, w.tick); found {
			marks[w.mark].Cause = cause
		}
	}
	return marks
}
