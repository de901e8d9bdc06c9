package quicsim

import (
	"slices"
	"time"
)

const (
	maxAckDelay      = 25 * time.Millisecond
	packetsBeforeAck = 2
	maxAckRanges     = 64
	ackDelayUnit     = 8 * time.Microsecond
)

// ackFrame is absent if it has no ranges.
type ackFrame struct {
	ranges spans
	// delay is how long ago the largest packet came.
	delay time.Duration
}

func (a ackFrame) size() int {
	if len(a.ranges) == 0 {
		return 0
	}
	size := 2 + varintSize(a.ranges.end()-1) + varintSize(int64(a.delay/ackDelayUnit))
	for i, r := range a.ranges {
		if size += varintSize(r.to - r.from - 1); i > 0 {
			size += varintSize(r.from - a.ranges[i-1].to - 1)
		}
	}
	return size
}

// ackTracker decides when to acknowledge, and what.
type ackTracker struct {
	received spans
	// Packets below floor are forgotten, and count as duplicates.
	floor     int64
	largestAt time.Duration
	// reported is the end of the last acknowledgement, and owed counts the ack-eliciting packets since.
	reported int64
	owed     int
	dueAt    time.Duration
}

func newAckTracker() ackTracker { return ackTracker{dueAt: Never} }

func (t *ackTracker) seen(number int64) bool { return number < t.floor || t.received.has(number) }

func (t *ackTracker) note(now time.Duration, number int64, ackEliciting bool) {
	if number >= t.received.end() {
		t.largestAt = now
	}
	if t.received.add(span{number, number + 1}); len(t.received) > maxAckRanges {
		t.forgetBelow(t.received[1].from)
	}
	if !ackEliciting {
		return
	}
	t.owed++
	fillsGap, opensGap := number < t.reported, t.reported > 0 && t.received[len(t.received)-1].from > t.reported
	if t.dueAt = now + maxAckDelay; t.owed >= packetsBeforeAck || fillsGap || opensGap {
		t.dueAt = now
	}
}

func (t *ackTracker) forgetBelow(number int64) {
	if number > t.floor {
		t.floor, t.received = number, slices.Delete(t.received, 0, t.received.after(number))
		if len(t.received) > 0 {
			t.received[0].from = max(t.received[0].from, number)
		}
	}
}

// take returns an acknowledgement, if one is owed.
func (t *ackTracker) take(now time.Duration) (ack ackFrame) {
	if t.owed > 0 {
		ack = ackFrame{slices.Clone(t.received), (now - t.largestAt).Truncate(ackDelayUnit)}
		t.reported, t.owed, t.dueAt = max(t.reported, t.received.end()), 0, Never
	}
	return ack
}
