package lockstep

import (
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netcode/wire"
)

// A relay that forwards passes each upload on as it comes. No command waits, but every
// peer gets a packet a tick from every other.

func (h *relay) fanOut(now netcode.Local, from game.Seat, out netcode.Output) {
	for to := range game.Seat(len(h.members)) {
		switch m := &h.members[to]; {
		case !m.connected:
		case to != from && h.members[from].membership.seated:
			h.forward(now, to, from, out)
		case to == from && (now.Sub(m.forwardedAt) > h.twoTicks || h.lonePlayer() == to):
			h.forward(now, to, game.Nobody, out) // Nobody else's uploads are reaching it.
		}
	}
}

// forward sends a peer all that it has not acknowledged of one player's queue, of its
// own and of the empty seats'. With game.Nobody it sends every queue.
func (h *relay) forward(now netcode.Local, to, from game.Seat, out netcode.Output) {
	m, link, w := &h.members[to], &h.downlinks[to], &h.writer
	everyQueue := from == game.Nobody || link.skipped
	if link.skipped = !link.Allows(now, false); link.skipped {
		return
	}
	resume := &link.resume[to]
	if !everyQueue {
		resume = &link.resume[from]
	}
	after := max(m.held, *resume)
	m.forwardedAt, *resume = now, 0
	h.writeHeader(to, after, from)
	header := len(w.Bytes)
	var info netcode.PacketInfo
	first, last, stride := game.Seat(0), game.Seat(len(h.members)-1), game.Seat(1)
	if !everyQueue && h.taken == len(h.members) {
		first, last = min(to, from), max(to, from)
		stride = last - first
	}
	for seat := first; seat <= last; seat += stride {
		source := &h.members[seat]
		wanted := everyQueue || seat == from || seat == to || !source.membership.seated
		if !wanted || !h.canFollow(m) || source.through <= after {
			continue
		}
		var part inputRange
		source.fill(&part, seat, after)
		before := len(w.Bytes)
		if next := source.resumeAfter(&part); next > 0 && (*resume == 0 || next < *resume) {
			*resume = next
		}
		wire.Put(w, seat)
		if part.write(w, h.game); len(w.Bytes) > netcode.MaxPacket {
			link.Send(now, to, w.Bytes[:before], info, out)
			w.Bytes, info = append(w.Bytes[:header], w.Bytes[before:]...), netcode.PacketInfo{}
		}
		if seat != to && info.Last == 0 {
			part.label(&info)
		}
	}
	link.Send(now, to, w.Bytes, info, out)
}

// takeForwarded reads what follows the header.
func (p *Peer) takeForwarded(r *wire.Reader, after game.Tick) {
	for len(r.Rest) > 0 {
		seat := wire.Get(r, 0, game.Seat(len(p.queues)-1))
		if p.inputRange.read(r, p.simulator.Game, seat, after, true); !r.Bad {
			p.takeRange(&p.inputRange)
		}
	}
}
