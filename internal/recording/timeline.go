package recording

import (
	"math"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// Timeline follows one player's screen through a match, in a bounded number of samples.
// They end when the screen reaches the last tick or its player leaves, as its world
// then stands still for no fault of the model's.
type Timeline struct {
	// ClockErrorMS relies on the hub's clock sample true time.
	ClockErrorMS []Sample
	// DrawnLagMS is how far the game time on the screen is behind true time.
	DrawnLagMS []Sample
	// ViewError is the mean distance between where this screen and their own show the other players.
	ViewError []Sample
	// StalledMS is the running total of the metric stall_ms.
	StalledMS []Sample
	// RollbackDepth has only the deepest of each span, as most frames replay nothing.
	RollbackDepth []Sample
	// StepsBack counts the frames that drew an earlier time than the one before.
	StepsBack int
}

type timelineObserver struct {
	scenario *scenario.Scenario
	screens  []timedScreen
	// now is the time of the latest frames.
	now time.Duration
}

type timedScreen struct {
	view game.View
	// uncompared is set while the view waits for the other screens' frames of the same instant.
	uncompared, ended bool
	stepsBack         int

	// Since movedAt the screen has shown movedTo, if it has started. Its earlier stalls add up to stalled.
	started          bool
	movedTo          game.Time
	movedAt, stalled time.Duration

	clockError, drawnLag, viewError, stalls, depth series
}

func newTimelineObserver(s *scenario.Scenario) *timelineObserver {
	fine := series{mostSpans: 400, framesInSpan: 1}
	o := &timelineObserver{scenario: s}
	for seat := range game.Seat(len(s.Players)) {
		// A span is at least a tick, or the depth would drop to 0 between snapshots.
		coarse := series{mostSpans: 80, framesInSpan: max(int(s.FrameRateOf(seat).Ticks(s.TickRate.Span(1))), 1)}
		o.screens = append(o.screens, timedScreen{clockError: fine, drawnLag: fine, viewError: fine, stalls: fine, depth: coarse})
	}
	return o
}

func (*timelineObserver) Pressed(match.Press)                            {}
func (*timelineObserver) Sent(match.Packet)                              {}
func (*timelineObserver) Confirmed(time.Duration, netcode.ConfirmedTick) {}

func (o *timelineObserver) Drew(at time.Duration, seat game.Seat, view *game.View) {
	if at != o.now {
		o.compareViews()
		o.now = at
	}
	s, screen := o.scenario, &o.screens[seat]
	if screen.view.Ready && view.Ready && view.Time < screen.view.Time {
		screen.stepsBack++
	}
	screen.view.CopyFrom(view)
	leaves := s.Players[seat].Leaves
	if screen.ended = screen.ended || view.Ready && view.Time >= s.TickRate.TimeOf(s.Ticks()) || leaves > 0 && at >= leaves; screen.ended {
		return
	}
	screen.uncompared = true
	if !view.Ready {
		for _, line := range []*series{&screen.clockError, &screen.drawnLag, &screen.stalls, &screen.depth} {
			line.add(at, math.NaN())
		}
		return
	}
	millis := func(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
	screen.clockError.add(at, millis(view.Gauges.HubClock.Sub(0)-at))
	screen.drawnLag.add(at, millis(at-view.Time.Sub(0)))
	screen.stalls.add(at, millis(screen.stalledBy(at, max(s.TickRate.Span(1), s.FrameRateOf(seat).Span(1)))))
	screen.depth.add(at, float64(view.Gauges.RollbackDepth))
}

// stalledBy returns the total so far. A world may stand still for the normal time without stalling.
func (s *timedScreen) stalledBy(at, normal time.Duration) time.Duration {
	total := s.stalled
	// Frame and tick lengths vary by a microsecond.
	if stall := at - s.movedAt - normal; s.started && stall > time.Microsecond {
		total += stall
	}
	if !s.started || s.view.Time != s.movedTo {
		s.started, s.stalled, s.movedAt, s.movedTo = true, total, at, s.view.Time
	}
	return total
}

func (o *timelineObserver) compareViews() {
	for seat := range o.screens {
		if screen := &o.screens[seat]; screen.uncompared {
			screen.viewError.add(o.now, o.viewError(seat))
			screen.uncompared = false
		}
	}
}

func (o *timelineObserver) viewError(seat int) float64 {
	view, sum, others := &o.screens[seat].view, 0.0, 0.0
	for other := range o.screens {
		theirs := &o.screens[other].view
		if other == seat || !view.Ready || !theirs.Ready {
			continue
		}
		if seen, own := &view.Bodies[other], &theirs.Bodies[other]; seen.Alive() && own.Alive() && seen.Life == own.Life {
			sum += seen.Pos.Sub(own.Pos).Len().Units()
			others++
		}
	}
	if others == 0 {
		return math.NaN()
	}
	return sum / others
}

func (o *timelineObserver) finish() (timelines []Timeline) {
	o.compareViews()
	for _, s := range o.screens {
		timelines = append(timelines, Timeline{
			ClockErrorMS: s.clockError.extremes(), DrawnLagMS: s.drawnLag.extremes(), ViewError: s.viewError.extremes(),
			StalledMS: s.stalls.extremes(), RollbackDepth: s.depth.peaks(), StepsBack: s.stepsBack,
		})
	}
	return timelines
}
