package scene

import (
	"math"
	"sync"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/recording"
)

// tapeSeries holds what charts read from the whole of a tape, each from when it is first needed.
type tapeSeries struct {
	// clockErrors has, by seat, the milliseconds by which a screen's estimate is ahead of the hub's clock.
	clockErrors func() [][]recording.Sample
	// walked has, by monster, the units that it has covered.
	walked func() [][]recording.Sample
	// snapshots has each time that the hub sent the world, with the milliseconds since it last did.
	snapshots func() []recording.Sample
	// backlog and slip are the milliseconds by which each tick is behind the loop's schedule, and behind the clock.
	backlog, slip []recording.Sample
}

func (s *Replay) seriesOf(tape *recording.Tape) *tapeSeries {
	if s.series[tape] == nil {
		series := &tapeSeries{
			clockErrors: sync.OnceValue(func() [][]recording.Sample { return clockErrors(tape) }),
			walked:      sync.OnceValue(func() [][]recording.Sample { return walked(tape) }),
			snapshots:   sync.OnceValue(func() []recording.Sample { return snapshots(tape) }),
		}
		for _, work := range tape.Work {
			series.backlog = append(series.backlog, recording.Sample{At: work.At, Value: millis(work.Late)})
			series.slip = append(series.slip, recording.Sample{At: work.At, Value: millis(work.At - tape.Roster.Rate.Span(work.Tick))})
		}
		s.series[tape] = series
	}
	return s.series[tape]
}

func clockErrors(tape *recording.Tape) [][]recording.Sample {
	all := make([][]recording.Sample, len(tape.Presences))
	for seat := range all {
		for at, frame := range tape.Frames(game.Seat(seat)) {
			if frame.Ready {
				all[seat] = append(all[seat], recording.Sample{At: at, Value: millis(frame.Gauges.HubClock.Sub(0) - at)})
			}
		}
	}
	return all
}

// mostWalked spares an army a series for each monster.
const mostWalked = 32

func walked(tape *recording.Tape) [][]recording.Sample {
	all := make([][]recording.Sample, min(len(tape.Roster.Monsters), mostWalked))
	if len(all) == 0 {
		return nil
	}
	var last []game.DrawnBody
	for at, frame := range tape.Frames(game.Nobody) {
		if !frame.Ready {
			continue
		}
		monsters := frame.Bodies[len(tape.Presences):]
		for i := range all {
			sum := lastValue(all[i])
			if last != nil && last[i].Life == monsters[i].Life {
				sum += units(monsters[i].Pos.Sub(last[i].Pos)).Length()
			}
			all[i] = append(all[i], recording.Sample{At: at, Value: sum})
		}
		last = monsters
	}
	return all
}

func snapshots(tape *recording.Tape) (sent []recording.Sample) {
	var last time.Duration
	for from := time.Duration(0); from <= tape.Length; from += recording.ChunkLength {
		for _, p := range tape.Packets(from, from+recording.ChunkLength-1) {
			if p.Snapshot() && p.Sent > last {
				sent, last = append(sent, recording.Sample{At: p.Sent, Value: millis(p.Sent - last)}), p.Sent
			}
		}
	}
	return sent
}

func lastValue(samples []recording.Sample) float64 {
	if len(samples) == 0 {
		return 0
	}
	return samples[len(samples)-1].Value
}

// largest is the greatest size of a value.
func largest(samples []recording.Sample) (most float64) {
	for _, s := range samples {
		most = max(most, math.Abs(s.Value))
	}
	return most
}

// largestStep is the greatest change from one value to the next.
func largestStep(samples []recording.Sample) (most float64) {
	for i := 1; i < len(samples); i++ {
		most = max(most, math.Abs(samples[i].Value-samples[i-1].Value))
	}
	return most
}

// perSecond is the mean rate at which a total has grown.
func perSecond(samples []recording.Sample) float64 {
	if len(samples) == 0 {
		return 0
	}
	return lastValue(samples) / max(samples[len(samples)-1].At, time.Millisecond).Seconds()
}
