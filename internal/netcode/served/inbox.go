package served

import (
	"cmp"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/internal/sim"
)

const (
	// inboxSize bounds a player's waiting orders. The client sends the rest again.
	inboxSize = 256
	// A player may give floodBurst commands at once, and one for each floodInterval after that.
	floodBurst, floodInterval = 300, time.Second / 150
)

// inbox hands out one player's orders once each, in the order pressed.
type inbox struct {
	waiting []Order
	// settled is the last command taken or given up. None before floor will still come.
	settled, floor sim.Seq
	// spent is how much of the flood allowance is in use.
	spent time.Duration
}

func (b *inbox) put(in *input, arrived sim.Time) {
	b.floor = max(b.floor, in.floor)
	for _, order := range in.orders {
		at, known := slices.BinarySearchFunc(b.waiting, order.Seq, func(o Order, seq sim.Seq) int { return cmp.Compare(o.Seq, seq) })
		if !known && order.Seq > b.settled && (len(b.waiting) < inboxSize || order.Seq == b.settled+1) {
			order.Arrived = arrived
			b.waiting = slices.Insert(b.waiting, at, order)
		}
	}
}

// next returns the order whose turn it is, or nil.
func (b *inbox) next() *Order {
	if len(b.waiting) == 0 {
		b.settled = max(b.settled, b.floor-1)
		return nil
	}
	first := &b.waiting[0]
	if b.settled = max(b.settled, min(b.floor, first.Seq)-1); first.Seq > b.settled+1 {
		return nil
	}
	return first
}

// take removes the next order, and reports whether it is one too many.
func (b *inbox) take() (flooding bool) {
	b.settled++
	b.waiting = slices.Delete(b.waiting, 0, 1)
	if b.spent >= floodBurst*floodInterval {
		return true
	}
	b.spent += floodInterval
	return false
}

func (b *inbox) rest(d time.Duration) { b.spent = max(b.spent-d, 0) }
