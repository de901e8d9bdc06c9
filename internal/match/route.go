package match

import (
	"time"

	"github.com/synclab-dev/synclab/internal/netcode"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/sim"
	"github.com/synclab-dev/synclab/netsim"
)

// route is one direction of a player's link, with the faults that befall it. They
// are functions of time, so every model meets the same ones.
type route struct {
	link   *netsim.Link
	usual  scenario.Link
	faults []scenario.Fault
	// holdCommands is a cheat's interval between releases, or 0.
	holdCommands time.Duration
}

func newRoute(s *scenario.Scenario, seat sim.Seat, direction scenario.Direction, seed uint64) route {
	r := route{usual: s.Players[seat].Link}
	r.link = netsim.NewLink(oneWay(r.usual), seed)
	for _, fault := range s.Faults {
		if (fault.Node == seat || fault.Node == netcode.Hub) && (fault.Link != nil || (fault.Outage|fault.Hold)&direction != 0) {
			r.faults = append(r.faults, fault)
		}
	}
	if direction == scenario.Up {
		r.holdCommands = s.Players[seat].Cheat.HoldCommands
	}
	return r
}

func oneWay(link scenario.Link) netsim.Conditions {
	return netsim.Conditions{Delay: (link.Ping / 2).Truncate(time.Microsecond), Jitter: link.Jitter, Loss: link.Loss}
}

func (r *route) send(at time.Duration, cargo netcode.Cargo) netsim.Delivery {
	if r.holdCommands > 0 && cargo.Last > 0 {
		at += r.holdCommands - at%r.holdCommands
	}
	link, cut := r.usual, false
	for i := range r.faults {
		fault := &r.faults[i]
		switch {
		case at < fault.At || fault.For > 0 && at >= fault.At+fault.For:
		case fault.Link != nil:
			ramp(&link.Ping, fault.Link.Ping, at-fault.At, fault.Over)
			ramp(&link.Jitter, fault.Link.Jitter, at-fault.At, fault.Over)
			ramp(&link.Loss, fault.Link.Loss, at-fault.At, fault.Over)
		case fault.Hold != 0:
			at = max(at, fault.At+fault.For)
		default:
			cut = true
		}
	}
	r.link.Set(oneWay(link))
	delivery := r.link.Send(netsim.Packet{Sent: at})
	delivery.Lost = delivery.Lost || cut
	return delivery
}

// ramp moves a value towards its goal, if it has one, by the share of the ramp that has elapsed.
func ramp[T ~int64](value, goal *T, elapsed, over time.Duration) {
	const steps = 1 << 16
	switch {
	case goal == nil:
	case elapsed >= over:
		*value = *goal
	default:
		*value += (*goal - *value) * T(elapsed*steps/over) / steps
	}
}
