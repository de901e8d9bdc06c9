package scene

import (
	"fmt"
	"math"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/recording"
)

// track is where each viewer had one body, from left to right, at evenly spaced times. It is NaN where the body was absent.
type track struct {
	step      time.Duration
	x         map[game.Seat][]float64
	low, high float64
}

type trackedBody struct{ tape, body int }

func newTrack(tape *recording.Tape, body int) *track {
	const mostSamples = 1200
	t := &track{step: max(time.Second/time.Duration(tape.FrameRate), tape.Length/mostSamples), x: map[game.Seat][]float64{}, low: math.Inf(1), high: math.Inf(-1)}
	add := func(viewer game.Seat, view *game.View) {
		x := math.NaN()
		if view.Ready && body < len(view.Bodies) && view.Bodies[body].Present {
			x = view.Bodies[body].Pos.X.Units()
			t.low, t.high = min(t.low, x), max(t.high, x)
		}
		t.x[viewer] = append(t.x[viewer], x)
	}
	// The middle of a frame is safe from rounding into its neighbours.
	for at := t.step / 2; at <= tape.Length; at += t.step {
		moment := tape.MomentAt(at)
		add(game.Nobody, &moment.Confirmed.View)
		for _, seat := range tape.Recorded() {
			add(seat, &moment.Screens[seat].View)
		}
	}
	return t
}

// Track plots a body's x against time, as the two players' screens and the confirmed world had it.
// A stall is a level stretch, and a warp a cliff.
func (r *PageReplay) Track(tape, body int, c Canvas) Drawing {
	s, p, key := r.replay, r.parts.begin(c), trackedBody{tape, body}
	if r.tracks[key] == nil {
		r.tracks[key] = newTrack(s.tapes[tape], body)
	}
	t, plot := r.tracks[key], p.bounds()
	p.fill(plot, ground)
	scale, axis := plot.CutLeft(44*p.zoom), plot.CutBottom(30*p.zoom)
	plot.CutTop(12 * p.zoom)
	plot.CutRight(10 * p.zoom)
	times := newTimePlot(p, s, s.length, plot)
	times.drawTimes(axis.High.Y - 9*p.zoom)
	if t.low > t.high {
		return r.parts.end()
	}
	spot := func(at time.Duration, x float64) vec {
		return xy(times.x(at), plot.High.Y-plot.Size().Y*(x-t.low)/max(t.high-t.low, 1))
	}
	for _, x := range [...]float64{t.low, t.high} {
		p.textAtRight(fmt.Sprintf("%.0f", x), p.tiny, quietInk, display.Around(xy(scale.Centre().X, spot(0, x).Y), xy(scale.Size().X-14*p.zoom, 0)))
	}
	for _, viewer := range [...]game.Seat{game.Nobody, s.right, s.left} {
		with := pen{ink: edgeInk, width: 5}
		if viewer != game.Nobody {
			with = pen{ink: seatInk(viewer), width: 2}
		}
		xs := t.x[viewer]
		for i := 1; i < len(xs) && time.Duration(i)*t.step <= s.horizon(); i++ {
			if at := time.Duration(i) * t.step; !math.IsNaN(xs[i-1] + xs[i]) {
				p.line(spot(at-t.step, xs[i-1]), spot(at, xs[i]), with)
			}
		}
	}
	x := spot(s.at, t.low).X
	p.line(xy(x, 4*p.zoom), xy(x, plot.High.Y+10*p.zoom), pen{ink: mainInk, width: 1.5})
	drawing := r.parts.end()
	drawing.Alt = fmt.Sprintf("A plot of x against time, between %.0f and %.0f.", t.low, t.high)
	return drawing
}
