package match

import (
	"math/bits"
	"time"

	"github.com/synclab-dev/synclab/netsim"
)

// eventQueue holds events in order of time, and in order of insertion at equal times.
//
// It is a timing wheel. Each slot has a short list for a stretch of time, so that an event
// finds its place with no search. Those that are more than a turn away wait in a heap.
type eventQueue struct {
	// A slot's list is a ring, and lasts has its last entry. It has one if its bit in occupied is set.
	lasts    [wheelSlots]*queuedEvent
	occupied [wheelSlots / 64]uint64
	// The wheel holds count events, none of them before the stretch numbered cursor.
	cursor uint64
	count  int
	// spare starts a list of unused entries.
	spare *queuedEvent

	// An event in overflow was pushed before any in the wheel that has its time, as the cursor only moves on.
	overflow netsim.Queue[event]
	// overflowAt is the time of the first of those, or never.
	overflowAt time.Duration
}

const (
	// A stretch is 262 µs, and the wheel goes round in 537 ms.
	stretchBits = 18
	wheelSlots  = 1 << 11
)

type queuedEvent struct {
	at time.Duration
	event
	next *queuedEvent
}

// stretchOf keeps the order of times, negative ones too.
func stretchOf(at time.Duration) uint64 { return uint64(at>>stretchBits) + 1<<62 }

// reset empties the queue, from a time on.
func (q *eventQueue) reset(now time.Duration) {
	*q = eventQueue{cursor: stretchOf(now), overflowAt: never}
}

// Push schedules an event.
func (q *eventQueue) Push(at time.Duration, e event) {
	stretch, added := stretchOf(at), q.spare
	if stretch-q.cursor >= wheelSlots || added == nil {
		q.pushRarely(at, e)
		return
	}
	q.spare, added.at, added.event = added.next, at, e
	q.count++
	slot := stretch % wheelSlots
	switch last := q.lasts[slot]; {
	case last == nil:
		q.lasts[slot], added.next = added, added
		q.occupied[slot/64] |= 1 << (slot % 64)
	case last.at <= at:
		q.lasts[slot], added.next, last.next = added, last.next, added
	default:
		before := last
		for before.next.at <= at {
			before = before.next
		}
		added.next, before.next = before.next, added
	}
}

func (q *eventQueue) pushRarely(at time.Duration, e event) {
	if stretchOf(at)-q.cursor >= wheelSlots {
		q.overflow.Push(at, e)
		q.overflowAt = min(q.overflowAt, at)
		return
	}
	more := new([32]queuedEvent)
	for i := range more {
		more[i].next, q.spare = q.spare, &more[i]
	}
	q.Push(at, e)
}

// firstSlot needs a wheel that is not empty.
func (q *eventQueue) firstSlot() uint64 {
	for from := q.cursor; ; from = from&^63 + 64 {
		if set := q.occupied[from%wheelSlots/64] >> (from % 64); set != 0 {
			return (from + uint64(bits.TrailingZeros64(set))) % wheelSlots
		}
	}
}

// Next returns the time of the earliest event, or never.
func (q *eventQueue) Next() time.Duration {
	if q.count == 0 {
		return q.overflowAt
	}
	return min(q.overflowAt, q.lasts[q.firstSlot()].next.at)
}

// Pop removes the earliest event from a queue that is not empty.
func (q *eventQueue) Pop() (time.Duration, event) {
	if q.count == 0 {
		return q.popOverflow()
	}
	slot := q.firstSlot()
	last := q.lasts[slot]
	first := last.next
	if q.overflowAt <= first.at {
		return q.popOverflow()
	}
	if last.next = first.next; first == last {
		q.lasts[slot] = nil
		q.occupied[slot/64] &^= 1 << (slot % 64)
	}
	first.next, q.spare = q.spare, first
	q.cursor, q.count = stretchOf(first.at), q.count-1
	return first.at, first.event
}

func (q *eventQueue) popOverflow() (time.Duration, event) {
	at, first, _ := q.overflow.Pop()
	q.cursor, q.overflowAt = max(q.cursor, stretchOf(at)), nextIn(&q.overflow)
	return at, first
}
