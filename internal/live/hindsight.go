package live

import (
	"slices"
	"time"

	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/netcode"
	"github.com/synclab-dev/synclab/internal/sim"
)

// lostAfter is how long a packet may take before observers are told that it was lost.
const lostAfter = 10 * time.Second

// hindsight is an observer that passes everything on late. Observers expect a
// packet's fate when it is sent, and a real transport reveals that only afterwards.
type hindsight struct {
	observer match.Observer
	held     []sighting
	// flying holds the packets that have not arrived.
	flying map[flight]*match.Packet
}

type sighting struct {
	at   time.Duration
	tell func()
}

// flight names a datagram.
type flight struct {
	from, to sim.Seat
	number   serial
}

func (h *hindsight) hold(at time.Duration, tell func()) { h.held = append(h.held, sighting{at, tell}) }

// tellUntil passes on all that happened by a time.
func (h *hindsight) tellUntil(at time.Duration) {
	for len(h.held) > 0 && h.held[0].at <= at {
		h.held[0].tell()
		h.held[0], h.held = sighting{}, h.held[1:]
	}
}

// await holds a packet that is lost unless it lands, and returns how to say which datagram took it.
func (h *hindsight) await(packet match.Packet) (departs func(serial)) {
	name := flight{from: packet.From, to: packet.To}
	packet.Lost = true
	h.hold(packet.Sent, func() {
		if h.flying[name] == &packet {
			delete(h.flying, name)
		}
		if packet.Sent >= 0 {
			h.observer.Sent(packet)
		}
	})
	return func(number serial) { name.number = number; h.flying[name] = &packet }
}

func (h *hindsight) land(name flight, at time.Duration) {
	if packet := h.flying[name]; packet != nil {
		packet.Arrival, packet.Lost = at, false
		delete(h.flying, name)
	}
}

func (h *hindsight) Sent(packet match.Packet) {
	h.hold(packet.Sent, func() { h.observer.Sent(packet) })
}

func (h *hindsight) Pressed(press match.Press) {
	h.hold(press.At, func() { h.observer.Pressed(press) })
}

func (h *hindsight) Drew(at time.Duration, seat sim.Seat, lent *netcode.View) {
	var view netcode.View
	view.CopyFrom(lent)
	h.hold(at, func() { h.observer.Drew(at, seat, &view) })
}

func (h *hindsight) Confirmed(at time.Duration, lent netcode.Final) {
	final := netcode.Final{World: new(sim.World), Inputs: slices.Clone(lent.Inputs), Events: slices.Clone(lent.Events)}
	final.World.CopyFrom(lent.World)
	h.hold(at, func() { h.observer.Confirmed(at, final) })
}
