package netsim

import (
	"math/bits"
	"time"
)

// Queue holds events in order of time, and in order of insertion at equal times.
// The zero value is an empty queue.
type Queue[E any] struct {
	// ring holds entries in order, from index first up to end. It is quicker than a heap
	// for the few events of a small match, and the heap takes what does not fit.
	ring       [ringSize]entry[E]
	first, end uint
	heap       []entry[E]
	pushed     uint64
}

const ringSize = 32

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

func (q *Queue[E]) slot(index uint) *entry[E] { return &q.ring[index%ringSize] }

// Push schedules an event.
func (q *Queue[E]) Push(at time.Duration, event E) {
	q.pushed++
	first, end := q.first, q.end
	var hole uint
	switch size := end - first; {
	case size == ringSize:
		q.raise(entry[E]{at, q.pushed, event})
		return
	case size > 0 && at < q.slot(first+size/2).at: // It makes room from the nearer end.
		for hole = first - 1; q.slot(hole+1).at <= at; hole++ {
			*q.slot(hole) = *q.slot(hole + 1)
		}
		q.first--
	default:
		for hole = end; hole != first && q.slot(hole-1).at > at; hole-- {
			*q.slot(hole) = *q.slot(hole - 1)
		}
		q.end++
	}
	added := q.slot(hole)
	added.at, added.order, added.event = at, q.pushed, event
}

// Next returns the time of the earliest event, or false if the queue is empty.
func (q *Queue[E]) Next() (at time.Duration, ok bool) {
	if q.heapIsNext() {
		return q.heap[0].at, true
	}
	if q.first == q.end {
		return 0, false
	}
	return q.slot(q.first).at, true
}

// Pop removes the earliest event, and lets go of whatever it points to. It returns false if the queue is empty.
func (q *Queue[E]) Pop() (at time.Duration, event E, ok bool) {
	switch {
	case q.heapIsNext():
		size := len(q.heap) - 1
		root, last := q.heap[0], q.heap[size]
		q.heap[size] = entry[E]{}
		if q.heap = q.heap[:size]; size > 0 {
			q.sink(last)
		}
		return root.at, root.event, true
	case q.first != q.end:
		earliest := q.slot(q.first)
		q.first++
		event, earliest.event = earliest.event, event
		return earliest.at, event, true
	}
	return 0, event, false
}

func (q *Queue[E]) heapIsNext() bool {
	return len(q.heap) > 0 && (q.first == q.end || q.heap[0].before(q.slot(q.first)) == 1)
}

// raise adds an entry to the heap.
func (q *Queue[E]) raise(e entry[E]) {
	q.heap = append(q.heap, e)
	hole := len(q.heap) - 1
	for hole > 0 && e.before(&q.heap[(hole-1)/2]) == 1 {
		q.heap[hole] = q.heap[(hole-1)/2]
		hole = (hole - 1) / 2
	}
	q.heap[hole] = e
}

// sink replaces the heap's root.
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
