package measure

import (
	"time"

	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/netcode"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/sim"
)

// Run plays a match and measures it, in memory that does not grow with its length.
func Run(s *scenario.Scenario, model netcode.Model, seed uint64) Result {
	o := newObserver(s, false)
	return o.result(model.Name, match.Run(s, model, seed, o))
}

// RunDetailed also keeps every event and throw, and lets more observers watch.
func RunDetailed(s *scenario.Scenario, model netcode.Model, seed uint64, more ...match.Observer) Result {
	o := newObserver(s, true)
	return o.result(model.Name, match.Run(s, model, seed, append(audience{o}, more...)))
}

type audience []match.Observer

func (a audience) Pressed(press match.Press) {
	for _, o := range a {
		o.Pressed(press)
	}
}

func (a audience) Sent(packet match.Packet) {
	for _, o := range a {
		o.Sent(packet)
	}
}

func (a audience) Drew(at time.Duration, seat sim.Seat, view *netcode.View) {
	for _, o := range a {
		o.Drew(at, seat, view)
	}
}

func (a audience) Confirmed(at time.Duration, final netcode.Final) {
	for _, o := range a {
		o.Confirmed(at, final)
	}
}
