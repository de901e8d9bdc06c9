package recording

import (
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
)

// Delivery follows a line of a script to the hub. Times are true time.
type Delivery struct {
	Seat    game.Seat
	Action  game.Action
	Pressed time.Duration
	// Answer is the confirmed event in which it acted or was refused. Its Tick is 0 if there was none.
	Answer measure.ConfirmedEvent
	// Arrived is when the hub first had commands that left after the press. Arrives is set if it had, and the command was answered.
	Arrived time.Duration
	Arrives bool
}

// Deliveries follows a player's presses, which must be its first and have no others between them.
func (t *Tape) Deliveries(seat game.Seat, presses []scenario.Press) (all []Delivery) {
	for i, press := range presses {
		d := Delivery{Seat: seat, Action: press.Action, Pressed: press.At}
		if answer := slices.IndexFunc(t.Events, func(e measure.ConfirmedEvent) bool {
			return e.Seat == seat && e.Seq == game.Seq(i+1) && (e.Kind == game.Acted || e.Kind == game.Refused)
		}); answer >= 0 {
			d.Answer = t.Events[answer]
			// On a link with no delay, the packet is gone at the very instant of the press.
			for _, p := range t.Packets(press.At-1, d.Answer.At) {
				if p.Seat == seat && p.Up && !p.Direct && !p.Lost && p.Load == Commands && p.Sent >= press.At && (!d.Arrives || p.Arrival < d.Arrived) {
					d.Arrived, d.Arrives = p.Arrival, true
				}
			}
		}
		all = append(all, d)
	}
	return all
}
