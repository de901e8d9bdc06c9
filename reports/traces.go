package reports

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/internal/netcode"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/sim"
)

// reading is a value at a true time. NaN is a gap.
type reading struct {
	at    time.Duration
	value float64
}

// trace follows one quantity through one player's frames.
type trace func(r *recording.Recording, seat sim.Seat) []reading

func eachFrame(frames []recording.Frame, read func(*recording.Frame) float64) []reading {
	readings := make([]reading, len(frames))
	for i := range frames {
		readings[i] = reading{frames[i].At, math.NaN()}
		if frames[i].Ready {
			readings[i].value = read(&frames[i])
		}
	}
	return readings
}

// clockError relies on the hub's clock reading true time.
func clockError(r *recording.Recording, seat sim.Seat) []reading {
	return eachFrame(playedFrames(r, seat), func(f *recording.Frame) float64 { return millis(f.Gauges.HubClock.Sub(netcode.Local(0)) - f.At) })
}

func meanClockErrors(r *recording.Recording) string {
	var best, worst float64
	for seat, player := range r.Result.Players {
		if seat == 0 {
			best = player.ClockErrorMS
		}
		best, worst = min(best, player.ClockErrorMS), max(worst, player.ClockErrorMS)
	}
	if brief(best) == brief(worst) {
		return fmt.Sprintf("off by %s ms on average", brief(worst))
	}
	return fmt.Sprintf("off by %s (best player) to %s ms on average", brief(best), brief(worst))
}

// stepsBack counts the frames that drew an earlier time than the one before, which a line is too coarse to show.
func stepsBack(r *recording.Recording) string {
	steps := 0
	for _, frames := range r.Screens {
		for i := 1; i < len(frames); i++ {
			if frames[i-1].Ready && frames[i].Ready && frames[i].Time < frames[i-1].Time {
				steps++
			}
		}
	}
	if steps == 0 {
		return "drawn time never ran backwards"
	}
	return "drawn time ran backwards " + counted(steps, "time", "times")
}

func drawnLag(r *recording.Recording, seat sim.Seat) []reading {
	return eachFrame(playedFrames(r, seat), func(f *recording.Frame) float64 { return millis(f.At - f.Time.Sub(0)) })
}

// rollbackDepth keeps the deepest of each span. Most frames replay nothing, so a
// line through all of them would fill the panel. A span is at least a tick, or the
// line would drop to 0 between snapshots.
func rollbackDepth(r *recording.Recording, seat sim.Seat) []reading {
	const spans = 60
	all := eachFrame(playedFrames(r, seat), func(f *recording.Frame) float64 { return float64(f.Gauges.RollbackDepth) })
	framesPerTick := int(r.Scenario.FrameRate.Ticks(r.Scenario.TickRate.Span(1)))
	size := max(len(all)/spans+1, framesPerTick)
	var deepest []reading
	for start := 0; start < len(all); start += size {
		end := min(start+size, len(all))
		span := all[max(end-size, 0):end] // The last reaches back, so that it is no shorter.
		deepest = append(deepest, slices.MaxFunc(span, func(a, b reading) int { return cmp.Compare(a.value, b.value) }))
	}
	return deepest
}

// viewError is the mean distance between where this screen and their own show the other players.
func viewError(r *recording.Recording, seat sim.Seat) []reading {
	return eachFrame(playedFrames(r, seat), func(f *recording.Frame) float64 {
		sum, others := 0.0, 0.0
		for other := range sim.Seat(len(r.Screens)) {
			theirs := recording.FrameAt(r.Screens[other], f.At)
			if other == seat || theirs == nil || !theirs.Ready {
				continue
			}
			if seen, own := &f.Bodies[other], &theirs.Bodies[other]; seen.Alive() && own.Alive() && seen.Life == own.Life {
				sum += seen.Pos.Sub(own.Pos).Len().Units()
				others++
			}
		}
		if others == 0 {
			return math.NaN()
		}
		return sum / others
	})
}

// stalledSoFar is the running total of the metric stall_ms.
func stalledSoFar(r *recording.Recording, seat sim.Seat) []reading {
	normal := max(r.Scenario.TickRate.Span(1), r.Scenario.FrameRate.Span(1))
	var ended time.Duration
	var moved *recording.Frame
	return eachFrame(playedFrames(r, seat), func(f *recording.Frame) float64 {
		moved = cmp.Or(moved, f)
		total := ended
		// Frame and tick lengths vary by a microsecond.
		if stall := f.At - moved.At - normal; stall > time.Microsecond {
			total += stall
		}
		if f.Time != moved.Time {
			ended, moved = total, f
		}
		return millis(total)
	})
}

// playedFrames leaves out those after the screen reached the last tick or its player
// left, when its world stands still for no fault of the model's.
func playedFrames(r *recording.Recording, seat sim.Seat) []recording.Frame {
	end := r.Scenario.TickRate.TimeOf(r.Scenario.Ticks())
	leaves := r.Scenario.Players[seat].Leaves
	for i, frame := range r.Screens[seat] {
		if frame.Ready && frame.Time >= end || leaves > 0 && frame.At >= leaves {
			return r.Screens[seat][:i]
		}
	}
	return r.Screens[seat]
}

// thinned keeps the lowest and highest reading of each bucket of frames, in order.
// A long match then makes a small file and still shows every spike.
func thinned(readings []reading, buckets int) []reading {
	size := (len(readings) + buckets - 1) / buckets
	if size <= 2 {
		return readings
	}
	var kept []reading
	for start := 0; start < len(readings); start += size {
		bucket := readings[start:min(start+size, len(readings))]
		low, high := bucket[0], bucket[0]
		for _, r := range bucket {
			if r.value < low.value || math.IsNaN(low.value) {
				low = r
			}
			if r.value > high.value || math.IsNaN(high.value) {
				high = r
			}
		}
		if low.at > high.at {
			low, high = high, low
		}
		kept = append(kept, low, high)
	}
	return kept
}
