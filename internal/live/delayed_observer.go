package live

import (
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/netcode"
)

// lostAfter is how long a packet may take before observers are told that it was lost.
const lostAfter = 10 * time.Second

// delayedObserver passes everything on late. Observers expect a
// packet's fate when it is sent, and a real transport reveals that only afterwards.
type delayedObserver struct {
	observer match.Observer
	held     []heldEvent
	// inFlight holds the packets that have not arrived.
	inFlight map[datagramID]*awaited
	// reliable is set if a packet that has left is never lost, however long it takes.
	reliable bool
}

type awaited struct {
	match.Packet
	// overdue is set if its turn to be passed on has gone by.
	overdue bool
}

type heldEvent struct {
	at   time.Duration
	tell func()
}

// datagramID names a datagram.
type datagramID struct {
	from, to game.Seat
	number   serial
}

func (h *delayedObserver) hold(at time.Duration, tell func()) {
	h.held = append(h.held, heldEvent{at, tell})
}

// flushUntil passes on all that happened by a time.
func (h *delayedObserver) flushUntil(at time.Duration) {
	for len(h.held) > 0 && h.held[0].at <= at {
		h.held[0].tell()
		h.held[0], h.held = heldEvent{}, h.held[1:]
	}
}

// await holds a packet that is lost unless it lands, and returns how to say which datagram took it.
func (h *delayedObserver) await(sent match.Packet) (departs func(serial)) {
	packet := awaited{Packet: sent}
	name := datagramID{from: packet.From, to: packet.To}
	packet.Lost = true
	h.hold(packet.Sent, func() {
		if h.inFlight[name] == &packet {
			if packet.overdue = h.reliable; packet.overdue {
				return
			}
			delete(h.inFlight, name)
		}
		h.report(packet.Packet)
	})
	return func(number serial) { name.number = number; h.inFlight[name] = &packet }
}

func (h *delayedObserver) arrived(name datagramID, at time.Duration) {
	if packet := h.inFlight[name]; packet != nil {
		packet.Arrival, packet.Lost = at, false
		delete(h.inFlight, name)
		if packet.overdue {
			h.report(packet.Packet)
		}
	}
}

func (h *delayedObserver) report(packet match.Packet) {
	if packet.Sent >= 0 {
		h.observer.Sent(packet)
	}
}

func (h *delayedObserver) Sent(packet match.Packet) {
	h.hold(packet.Sent, func() { h.observer.Sent(packet) })
}

func (h *delayedObserver) Pressed(press match.Press) {
	h.hold(press.At, func() { h.observer.Pressed(press) })
}

func (h *delayedObserver) Drew(at time.Duration, seat game.Seat, lent *game.View) {
	var view game.View
	view.CopyFrom(lent)
	h.hold(at, func() { h.observer.Drew(at, seat, &view) })
}

func (h *delayedObserver) Confirmed(at time.Duration, lent netcode.ConfirmedTick) {
	final := netcode.ConfirmedTick{World: new(game.World), Inputs: slices.Clone(lent.Inputs), Events: slices.Clone(lent.Events), Rewindable: lent.Rewindable, Defers: lent.Defers}
	final.World.CopyFrom(lent.World)
	h.hold(at, func() { h.observer.Confirmed(at, final) })
}
