package netsim_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/netsim"
)

func TestAnEmptyQueueHasNothingToPop(t *testing.T) {
	var queue netsim.Queue[string]
	if at, event, ok := queue.Pop(); ok || at != 0 || event != "" {
		t.Errorf("got %v, %q, %v", at, event, ok)
	}
}

func TestEventsComeByTimeAndThenByInsertion(t *testing.T) {
	type event struct {
		at     time.Duration
		number int
	}
	var queue netsim.Queue[int]
	var waiting []event
	random := rand.New(rand.NewPCG(1, 2))
	for number := 0; number < 3000 || len(waiting) > 0; number++ {
		if number < 3000 && (len(waiting) == 0 || random.IntN(5) < 3) {
			at := time.Duration(random.IntN(20) - 10) // Few times, so that most events tie.
			queue.Push(at, number)
			waiting = append(waiting, event{at, number})
			continue
		}
		slices.SortStableFunc(waiting, func(a, b event) int { return cmp.Compare(a.at, b.at) })
		if at, ok := queue.Next(); !ok || at != waiting[0].at {
			t.Fatalf("the next is at %v, want %v", at, waiting[0].at)
		}
		if at, got, ok := queue.Pop(); !ok || (event{at, got}) != waiting[0] {
			t.Fatalf("got event %d at %v, want %+v", got, at, waiting[0])
		}
		waiting = waiting[1:]
	}
	if _, got, ok := queue.Pop(); ok {
		t.Errorf("event %d came twice", got)
	}
}
