package netsim

import (
	"math/bits"
	"time"
)

// Queue holds events in order of time, and in order of insertion at equal times.
// The zero value is an empty queue.
type Queue[E any] struct {
	heap   []entry[E]
	pushed uint64
	// hollow is set while the root has been popped but not replaced. Handling an event
	// usually schedules another, which then takes its place in one pass.
	hollow bool
}

type entry[E any] struct {
	at    time.Duration
	order uint64
	event E
}

// before returns 1 if e comes first, and else 0. It has no branch, as none could be predicted.
func (e *entry[E]) before(other *entry[E]) int {
	const sign = 1 << 63
	_, borrow := bits.Sub64(e.order, other.order, 0)
	_, borrow = bits.Sub64(uint64(e.at)^sign, uint64(other.at)^sign, borrow)
	return int(borrow)
}

// Push schedules an event.
func (q *Queue[E]) Push(at time.Duration, event E) {
	q.pushed++
	added := entry[E]{at, q.pushed, event}
	if q.hollow {
		q.hollow = false
		q.sink(added)
		return
	}
	q.heap = append(q.heap, added)
	hole := len(q.heap) - 1
	for hole > 0 && added.before(&q.heap[(hole-1)/2]) == 1 {
		q.heap[hole] = q.heap[(hole-1)/2]
		hole = (hole - 1) / 2
	}
	q.heap[hole] = added
}

// Next returns the time of the earliest event, or false if the queue is empty.
func (q *Queue[E]) Next() (at time.Duration, ok bool) {
	if q.fill(); len(q.heap) == 0 {
		return 0, false
	}
	return q.heap[0].at, true
}

// Pop removes the earliest event. It returns false if the queue is empty.
func (q *Queue[E]) Pop() (at time.Duration, event E, ok bool) {
	if q.fill(); len(q.heap) == 0 {
		return 0, event, false
	}
	root := &q.heap[0]
	at, event, root.event, q.hollow = root.at, root.event, event, true // It lets go of whatever the event points to.
	return at, event, true
}

// fill moves the last entry into a hollow root.
func (q *Queue[E]) fill() {
	if q.hollow {
		q.shrink()
	}
}

func (q *Queue[E]) shrink() {
	size := len(q.heap) - 1
	last := q.heap[size]
	q.heap[size] = entry[E]{}
	if q.heap, q.hollow = q.heap[:size], false; size > 0 {
		q.sink(last)
	}
}

// sink replaces the root.
func (q *Queue[E]) sink(e entry[E]) {
	heap, hole := q.heap, 0
	for child := 1; child < len(heap); child = 2*hole + 1 {
		if child+1 < len(heap) {
			child += heap[child+1].before(&heap[child])
		}
		if heap[child].before(&e) == 0 {
			break
		}
		heap[hole] = heap[child]
		hole = child
	}
	heap[hole] = e
}
