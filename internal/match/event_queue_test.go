package match

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/netsim"
)

func TestTheWheelKeepsTheOrderOfAPlainQueue(t *testing.T) {
	random, now := rand.New(rand.NewPCG(1, 2)), -time.Second
	var (
		wheel eventQueue
		plain netsim.Queue[event]
	)
	wheel.reset(now)
	// These fall in one slot, in one turn of the wheel, and beyond it. A few are in the past.
	spans := []time.Duration{1, 3 * time.Microsecond, time.Millisecond, 600 * time.Millisecond, 3 * time.Second}
	for pushed := int32(0); pushed < 100_000; {
		span := spans[random.IntN(len(spans))]
		for range random.IntN(48) {
			at := now + time.Duration(random.Int64N(int64(span))).Truncate(span/50) - span/20
			pushed++
			wheel.Push(at, event{index: pushed})
			plain.Push(at, event{index: pushed})
		}
		for range random.IntN(64) {
			if got, want := wheel.Next(), nextIn(&plain); got != want {
				t.Fatalf("the next event is at %v, want %v", got, want)
			} else if want == never {
				break
			}
			wantAt, want, _ := plain.Pop()
			if at, got := wheel.Pop(); at != wantAt || got != want {
				t.Fatalf("got %v at %v, want %v at %v", got, at, want, wantAt)
			}
			now = max(now, wantAt)
		}
	}
}
