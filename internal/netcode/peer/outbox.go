package peer

import (
	"slices"

	"github.com/synclab-dev/synclab/internal/sim"
)

// outbox holds a peer's own commands from the press until their tick is confirmed.
type outbox struct {
	resend bool
	// queue has no tick yet.
	queue []sim.Command
	// proposed has ticks, but counts only once the hub has sent it back.
	proposed stream
	uploaded sim.Tick
}

// seal closes the peer's stream through a tick, and gives that tick what was pressed.
func (b *outbox) seal(through sim.Tick) {
	taken := min(len(b.queue), commandsPerTick)
	for _, command := range b.queue[:taken] {
		b.proposed.log = append(b.proposed.log, entry{through, command})
	}
	b.queue, b.proposed.through = slices.Delete(b.queue, 0, taken), through
}

// next returns what to upload, given how much the hub is known to have.
func (b *outbox) next(seat sim.Seat, acknowledged sim.Tick) span {
	if b.resend {
		return b.proposed.span(seat, acknowledged)
	}
	// It claims to start where the hub left off, so that the hub takes a lost packet for an empty one.
	part := b.proposed.span(seat, max(b.uploaded, acknowledged))
	part.after, b.uploaded = acknowledged, part.through
	return part
}

// settle lets go of the proposals up to a tick. Those after the last that acted
// were cut off when the peer was dropped, and wait for it to join again.
func (b *outbox) settle(through sim.Tick, acted sim.Seq) {
	for _, e := range b.proposed.between(0, through) {
		if b.resend && e.Seq > acted {
			at := 0
			for at < len(b.queue) && b.queue[at].Seq < e.Seq {
				at++
			}
			b.queue = slices.Insert(b.queue, at, e.Command)
		}
	}
	b.proposed.forget(through)
}
