package workers

import (
	"runtime"
	"sync/atomic"
	"testing"
)

func TestInOrderKeepsOrderAndStaysClose(t *testing.T) {
	const workers, wanted = 3, 500
	issued := 0
	endless := func(yield func(int) bool) {
		for yield(issued) {
			issued++
		}
	}
	var busy atomic.Int64
	square := func(n int) int {
		busy.Add(1)
		defer busy.Add(-1)
		for range n % 7 * 20 { // Uneven work makes tasks finish out of order.
			runtime.Gosched()
		}
		return n * n
	}
	next := 0
	for task, result := range InOrder(endless, workers, square) {
		if task != next || result != next*next {
			t.Fatalf("got task %d with %d, want task %d", task, result, next)
		}
		if issued-task > 4*workers {
			t.Fatalf("%d results are held at once", issued-task)
		}
		if next++; next == wanted {
			break
		}
	}
	if next != wanted || busy.Load() != 0 {
		t.Errorf("took %d results and left %d workers busy", next, busy.Load())
	}
}
