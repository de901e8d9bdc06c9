package match

import (
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netsim"
)

// route is one direction of a player's link, with the faults that befall it. They
// are functions of time, so every model meets the same ones.
type route struct {
	link      *netsim.Link
	direction scenario.Direction
	way       scenario.Way
	faults    []scenario.Fault
	faulted   faulted
	// holdCommands is a cheat's interval between releases, or 0.
	holdCommands time.Duration
}

// faulted is what faults last made of a link, if set.
type faulted struct {
	set          bool
	ping, jitter time.Duration
	loss         netsim.Share
}

func newRoute(s *scenario.Scenario, seat game.Seat, direction scenario.Direction, seed uint64) route {
	r := route{direction: direction, way: s.Players[seat].Link.Way(direction)}
	r.link = netsim.NewLink(r.way.Conditions(direction), seed)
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

// newDirectRoutes returns a player's routes to others. An outage or a hold at either
// player's end befalls them too, but a change of its link to the hub does not.
func newDirectRoutes(s *scenario.Scenario, from game.Seat, seed uint64) (routes []*route) {
	for _, path := range s.Paths {
		to, direction := path.Between[1], scenario.Up
		if to == from {
			to, direction = path.Between[0], scenario.Down
		} else if path.Between[0] != from {
			continue
		}
		r := &route{direction: direction, way: path.Link.Way(direction), holdCommands: s.Players[from].Cheat.HoldCommands}
		r.link = netsim.NewLink(r.way.Conditions(direction), stream(seed, from, pathStream(to)))
		for _, fault := range s.Faults {
			if cut := fault.Outage | fault.Hold; fault.Node == from && cut&scenario.Up != 0 || fault.Node == to && cut&scenario.Down != 0 {
				r.faults = append(r.faults, fault)
			}
		}
		if routes == nil {
			routes = make([]*route, len(s.Players))
		}
		routes[to] = r
	}
	return routes
}

// carry decides the fate of a packet of that many bytes.
func (r *route) carry(at time.Duration, size int) netsim.Delivery {
	if len(r.faults) == 0 {
		return r.link.Send(netsim.Packet{Sent: at, Size: size})
	}
	at, cut := r.applyFaults(at)
	delivery := r.link.Send(netsim.Packet{Sent: at, Size: size})
	if cut {
		return netsim.Delivery{Arrival: delivery.Arrival, Lost: true}
	}
	return delivery
}

// release returns when a cheat lets a packet go.
func (r *route) release(at time.Duration, hasCommands bool) time.Duration {
	if r.holdCommands > 0 && hasCommands {
		at += r.holdCommands - at%r.holdCommands
	}
	return at
}

// applyFaults sets the link for a packet, and returns when it leaves and whether it meets an outage.
func (r *route) applyFaults(at time.Duration) (leaves time.Duration, cut bool) {
	ping, jitter, loss := 2*r.way.Delay, r.way.Jitter, r.way.Loss
	for i := range r.faults {
		fault := &r.faults[i]
		switch {
		case at < fault.At || fault.For > 0 && at >= fault.At+fault.For:
		case fault.Link != nil:
			ramp(&ping, fault.Link.Ping, at-fault.At, fault.Over)
			ramp(&jitter, fault.Link.Jitter, at-fault.At, fault.Over)
			ramp(&loss, fault.Link.Loss, at-fault.At, fault.Over)
		case fault.Hold != 0:
			at = max(at, fault.At+fault.For)
		default:
			cut = true
		}
	}
	if now := (faulted{true, ping, jitter, loss}); now != r.faulted {
		way := r.way
		r.faulted, way.Delay, way.Jitter, way.Loss = now, ping/2, jitter, loss
		r.link.Set(way.Conditions(r.direction))
	}
	return at, cut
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
