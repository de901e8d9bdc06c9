package measure

import (
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// Run plays a match and measures it, in memory that does not grow with its length.
func Run(s *scenario.Scenario, model netcode.Model, seed uint64) Result {
	o := newObserver(s, false)
	result := o.result(model.Name, match.Run(s, model, seed, o))
	result.addPeek(s, model, seed)
	return result
}

// RunDetailed also keeps every event and throw, and lets more observers watch.
func RunDetailed(s *scenario.Scenario, model netcode.Model, seed uint64, more ...match.Observer) Result {
	o := newObserver(s, true)
	result := o.result(model.Name, match.Run(s, model, seed, append(observers{o}, more...)))
	result.addPeek(s, model, seed)
	return result
}

// Unseated takes the result of a [scenario.Scenario.Seated] match, and puts its
// players back in the scenario's order. Attacks still go by seat.
func (r Result) Unseated(seats []game.Seat) Result {
	if len(r.Players) != len(seats) {
		return r
	}
	bySeat := r.Players
	r.Players = make([]Player, len(seats))
	for player, seat := range seats {
		r.Players[player] = bySeat[seat]
	}
	return r
}

type observers []match.Observer

func (a observers) Pressed(press match.Press) {
	for _, o := range a {
		o.Pressed(press)
	}
}

func (a observers) Sent(packet match.Packet) {
	for _, o := range a {
		o.Sent(packet)
	}
}

func (a observers) Drew(at time.Duration, seat game.Seat, view *game.View) {
	for _, o := range a {
		o.Drew(at, seat, view)
	}
}

func (a observers) Confirmed(at time.Duration, final netcode.ConfirmedTick) {
	for _, o := range a {
		o.Confirmed(at, final)
	}
}

func (a observers) Worked(work match.Work) {
	for _, o := range a {
		if observer, follows := o.(match.WorkObserver); follows {
			observer.Worked(work)
		}
	}
}
