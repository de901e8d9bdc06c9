package match

import (
	"math/bits"
	"time"

	"github.com/synclab-dev/synclab/netsim"
)

// eventQueue holds events in order of time, and in order of insertion at equal times.
//
// It is a timing wheel. Each slot has a short list for a stretch of time, so that an event
// finds its place with no search. Those that are far off, or in a crowd, wait in a heap.
type eventQueue struct {
	// heads has each slot's first entry, or 0. A slot's bit in occupied says the same.
	heads    [wheelSlots]int32
	occupied [wheelSlots / 64]uint64
	// The wheel holds count events, none of them before the stretch numbered cursor.
	cursor int64
	count  int
	// entries does not use its first, and free starts a list of the spare ones.
	entries []queuedEvent
	free    int32

	overflow netsim.Queue[orderedEvent]
	// overflowAt is the time of the first of those, or never.
	overflowAt time.Duration
	pushed     uint64
}

const (
	// A stretch is 131 µs, and the wheel goes round in 537 ms.
	stretchBits = 17
	wheelSlots  = 1 << 12
	// longestWalk bounds the entries that a new one may pass in its slot.
	longestWalk = 16
)

type orderedEvent struct {
	event
	order uint64
}

type queuedEvent struct {
	at time.Duration
	orderedEvent
	next int32
}

// reset empties the queue, from a time on.
func (q *eventQueue) reset(now time.Duration) {
	*q = eventQueue{cursor: int64(now >> stretchBits), entries: make([]queuedEvent, 1, 64), overflowAt: never}
}

// Push schedules an event.
func (q *eventQueue) Push(at time.Duration, e event) {
	q.pushed++
	stretch := int64(at >> stretchBits)
	slot := uint64(stretch) % wheelSlots
	if q.free == 0 {
		q.free, q.entries = int32(len(q.entries)), append(q.entries, queuedEvent{})
	}
	link, walked := &q.heads[slot], 0
	for ; *link != 0 && q.entries[*link].at <= at && walked < longestWalk; walked++ {
		link = &q.entries[*link].next
	}
	if uint64(stretch-q.cursor) >= wheelSlots || walked == longestWalk {
		q.overflow.Push(at, orderedEvent{e, q.pushed})
		q.overflowAt = min(q.overflowAt, at)
		return
	}
	index := q.free
	added := &q.entries[index]
	q.free = added.next
	added.at, added.event, added.order, added.next = at, e, q.pushed, *link
	*link = index
	q.occupied[slot/64] |= 1 << (slot % 64)
	q.count++
}

// firstSlot needs a wheel that is not empty.
func (q *eventQueue) firstSlot() uint64 {
	slot := uint64(q.cursor) % wheelSlots
	word, set := slot/64, q.occupied[slot/64]>>(slot%64)<<(slot%64)
	for set == 0 {
		word = (word + 1) % (wheelSlots / 64)
		set = q.occupied[word]
	}
	return (word*64 + uint64(bits.TrailingZeros64(set))) % wheelSlots
}

// Next returns the time of the earliest event, or never.
func (q *eventQueue) Next() time.Duration {
	if q.count == 0 {
		return q.overflowAt
	}
	return min(q.overflowAt, q.entries[q.heads[q.firstSlot()]].at)
}

// Pop removes the earliest event from a queue that is not empty.
func (q *eventQueue) Pop() (time.Duration, event) {
	if q.count == 0 {
		return q.popOverflow()
	}
	slot := q.firstSlot()
	index := q.heads[slot]
	first := &q.entries[index]
	if q.overflowAt <= first.at && (q.overflowAt < first.at || q.overflow.Peek().order < first.order) {
		return q.popOverflow()
	}
	var emptied uint64
	if first.next == 0 {
		emptied = 1
	}
	q.occupied[slot/64] &^= emptied << (slot % 64)
	q.heads[slot], first.next, q.free = first.next, q.free, index
	q.cursor, q.count = int64(first.at>>stretchBits), q.count-1
	return first.at, first.event
}

func (q *eventQueue) popOverflow() (time.Duration, event) {
	at, first, _ := q.overflow.Pop()
	q.cursor, q.overflowAt = max(q.cursor, int64(at>>stretchBits)), nextIn(&q.overflow)
	return at, first.event
}
