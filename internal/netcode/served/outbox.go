package served

import (
	"slices"
	"time"

	"github.com/synclab-dev/synclab/internal/netcode"
	"github.com/synclab-dev/synclab/internal/sim"
)

// overtaking is how long a command that was sent once may still be on its way
// after a later packet has arrived.
const overtaking = 100 * time.Millisecond

// outbox holds a client's orders until the server has settled them.
type outbox struct {
	resend  bool
	pending []Order
	last    sim.Seq
	// Without resending, the first len(sentAt) pending orders have gone.
	sentAt []netcode.Local
	// lost is the last order that is known never to act.
	lost sim.Seq
}

func (b *outbox) add(order Order) { b.pending, b.last = append(b.pending, order), order.Seq }

// abandon gives up the first n pending orders.
func (b *outbox) abandon(n int) {
	if n > 0 {
		b.lost = b.pending[n-1].Seq
		b.settle(b.lost)
	}
}

func (b *outbox) settle(through sim.Seq) {
	done := 0
	for done < len(b.pending) && b.pending[done].Seq <= through {
		done++
	}
	b.pending, b.sentAt = slices.Delete(b.pending, 0, done), slices.Delete(b.sentAt, 0, min(done, len(b.sentAt)))
}

// load puts into a packet the orders that are to go now.
func (b *outbox) load(now netcode.Local, in *input) {
	unsent := b.pending[len(b.sentAt):]
	in.orders = unsent[:min(len(unsent), maxOrders)]
	abandoned := 0
	if !b.resend {
		for range in.orders {
			b.sentAt = append(b.sentAt, now)
		}
		for abandoned < len(b.sentAt) && now.Sub(b.sentAt[abandoned]) > overtaking {
			abandoned++
		}
	}
	in.floor = b.last + 1 - sim.Seq(len(b.pending)-abandoned)
}
