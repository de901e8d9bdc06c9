package quicsim

import (
	"math"
	"time"
)

const (
	initialWindow, minWindow, maxWindow = 32 * PacketSize, 2 * PacketSize, 10_000 * PacketSize
	// A window with more than spareWindow unused is not what limits the sender, and does not grow.
	spareWindow = 3 * PacketSize
	// A loss leaves keptTenths of the window, where RFC 9002 leaves half.
	keptTenths = 7
	maxBurst   = 10 * PacketSize
)

// window is NewReno. Like quic-go's, it has no rule for persistent congestion.
type window struct {
	windowState
	largestSent, largestAcked int64
	// undo is the state before the last cut, which comes back if all its losses prove spurious.
	undo   windowState
	losses int
	round  slowStartRound
}

type windowState struct {
	// size, threshold and acked are in bytes. acked counts towards the next increase.
	size, threshold, acked int
	// cutAt is the largest packet that had been sent at the last cut.
	cutAt int64
}

// slowStartRound is HyStart's, which ends slow start when a round's first samples all show a queue.
type slowStartRound struct {
	last    int64
	samples int
	least   time.Duration
	queued  bool
}

func newWindow() window {
	return window{windowState: windowState{size: initialWindow, threshold: math.MaxInt32, cutAt: -1}}
}

func (w *window) slowStart() bool { return w.size < w.threshold }

func (w *window) onSample(r *rtt) {
	const enoughSamples, lowWindow = 8, 16 * PacketSize
	round := &w.round
	if round.samples == 0 {
		round.last, round.least = w.largestSent, r.latest
	}
	round.samples, round.least = round.samples+1, min(round.least, r.latest)
	if round.samples == enoughSamples && round.least > r.least+min(max(r.least/8, 4*time.Millisecond), 16*time.Millisecond) {
		round.queued = true
	}
	if round.queued && w.slowStart() && w.size >= lowWindow {
		w.threshold = w.size
	}
}

// onAcked takes the bytes that were in flight before the acknowledgement.
func (w *window) onAcked(number int64, size, inFlight int) {
	if w.largestAcked = max(w.largestAcked, number); w.largestAcked <= w.cutAt {
		return
	}
	if number > w.round.last {
		w.round.samples = 0
	}
	switch limited := w.size-inFlight <= spareWindow || w.slowStart() && inFlight > w.size/2; {
	case !limited || w.size >= maxWindow:
	case w.slowStart():
		w.size += size
	default:
		if w.acked += size; w.acked >= w.size {
			w.acked, w.size = w.acked-w.size, w.size+PacketSize
		}
	}
}

func (w *window) onLost(number int64) {
	if number > w.cutAt {
		size := max(w.size*keptTenths/10, minWindow)
		w.undo, w.losses, w.windowState = w.windowState, 1, windowState{size: size, threshold: size, cutAt: w.largestSent}
	} else if w.losses > 0 && number > w.undo.cutAt {
		w.losses++
	}
}

func (w *window) onSpuriousLoss(number int64) {
	if w.losses > 0 && number > w.undo.cutAt && number <= w.cutAt {
		if w.losses--; w.losses == 0 && w.size <= w.undo.size {
			w.windowState = w.undo
		}
	}
}

// bytesPerSecond is never 0.
type bytesPerSecond int64

func (b bytesPerSecond) bytesIn(d time.Duration) int64 {
	return int64(b) * d.Microseconds() / time.Second.Microseconds()
}

// timeFor rounds up to a microsecond.
func (b bytesPerSecond) timeFor(bytes int64) time.Duration {
	return time.Duration((bytes*time.Second.Microseconds()+int64(b)-1)/int64(b)) * time.Microsecond
}

// pace is a little over a window for each round trip, and twice that in slow start.
func (w *window) pace(r *rtt) bytesPerSecond {
	rate := max(bytesPerSecond(int64(w.size)*int64(time.Second)/int64(r.smoothed)), 1)
	if w.slowStart() {
		return 2 * rate
	}
	return rate * 5 / 4
}

// pacer is a token bucket, which starts full.
type pacer struct {
	// budget is what was left after the packet at sentAt.
	budget  int64
	sentAt  time.Duration
	started bool
}

func (p *pacer) spend(now time.Duration, size int, pace bytesPerSecond) {
	budget := max(maxBurst, pace.bytesIn(2*granularity))
	if idle := now - p.sentAt; p.started && idle < pace.timeFor(budget) {
		budget = min(budget, p.budget+pace.bytesIn(idle))
	}
	*p = pacer{max(budget-int64(size), 0), now, true}
}

// readyAt returns when the budget holds a full packet.
func (p *pacer) readyAt(pace bytesPerSecond) time.Duration {
	if !p.started || p.budget >= PacketSize {
		return -Never
	}
	return p.sentAt + max(pace.timeFor(PacketSize-p.budget), granularity)
}
