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
	if len(q.heap) == 0 {
		return 0, false
	}
	return q.heap[0].at, true
}

// Pop removes the earliest event. It returns false if the queue is empty.
func (q *Queue[E]) Pop() (at time.Duration, event E, ok bool) {
	size := len(q.heap) - 1
	if size < 0 {
		return 0, event, false
	}
	heap := q.heap
	first, last := heap[0], &heap[size]
	hole := 0
	// The last entry stays in place meanwhile, so every child has a sibling to compare with.
	for child := 1; child < size; child = 2*hole + 1 {
		child += heap[child+1].before(&heap[child])
		if heap[child].before(last) == 0 {
			break
		}
		heap[hole] = heap[child]
		hole = child
	}
	heap[hole] = *last
	q.heap[size] = entry[E]{} // Lets go of whatever the event points to.
	q.heap = q.heap[:size]
	return first.at, first.event, true
}
