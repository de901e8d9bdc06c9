package match

import (
	"slices"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
)

// batch is one pass of the textbook loop: read the packets, read the clock, run every tick
// that is due by that reading, and only then send. The ticks that fall due meanwhile make
// the next pass, so if a tick costs more than it lasts, each pass is longer than the last.
type batch struct {
	// open is set from a pass's first tick to its end.
	open bool
	// began is the pass's reading of the clock, and next is when the node asked to be woken.
	began, next netcode.Local
	unsent      []unsentPacket
}

type unsentPacket struct {
	to     game.Seat
	packet []byte
	info   netcode.PacketInfo
}

func (b *batch) hold(to game.Seat, packet []byte, info netcode.PacketInfo) {
	b.unsent = append(b.unsent, unsentPacket{to, slices.Clone(packet), info})
}

// continueBatch runs the pass's next tick, or else sends what the pass has held back.
func (h *host) continueBatch() (busy bool) {
	b := &h.batch
	for b.next <= b.began {
		if b.next = h.node.Advance(b.began, h); h.busy {
			return true
		}
	}
	b.open = false
	for _, p := range b.unsent {
		h.Send(p.to, p.packet, p.info)
	}
	b.unsent = b.unsent[:0]
	return false
}
