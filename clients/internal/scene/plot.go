package scene

import (
	"fmt"
	"image/color"
	"sort"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/internal/recording"
)

// timePlot is an area across which true time runs.
type timePlot struct {
	*surface
	replay   *Replay
	plot     box
	from, to time.Duration
}

// newTimePlot shows a span of time round the playhead.
func newTimePlot(p *surface, s *Replay, span time.Duration, plot box) timePlot {
	span = max(min(span, s.length), time.Millisecond)
	from := max(min(s.at-span/2, s.length-span), 0)
	return timePlot{p, s, plot, from, from + span}
}

func (t *timePlot) x(at time.Duration) float64 {
	return t.plot.Low.X + t.plot.Size().X*float64(at-t.from)/float64(t.to-t.from)
}

// drawTimes draws a grid, and its labels at a height.
func (t *timePlot) drawTimes(y float64) {
	step := axisStep(t.to-t.from, t.plot.Size().X/t.zoom)
	for at := (t.from + step - 1).Truncate(step); at <= t.to; at += step {
		x, text := t.x(at), fmt.Sprintf("%g s", float64(at.Milliseconds())/1000)
		t.fill(box{Low: xy(x, t.plot.Low.Y), High: xy(x+t.zoom, t.plot.High.Y)}, gridInk)
		if area := display.Around(xy(x, y), xy(t.tiny.Width(text), 0)); t.bounds().Holds(area) {
			t.text(text, t.tiny, quietInk, area)
		}
	}
}

func (t *timePlot) drawPlayhead() {
	x := t.x(t.replay.at)
	t.line(xy(x, t.plot.Low.Y), xy(x, t.plot.High.Y), pen{ink: mainInk, width: 1})
}

// inkAt is pale for what lies ahead of the playhead.
func (s *Replay) inkAt(at time.Duration, ink color.RGBA) color.RGBA {
	if at > s.at {
		return pale(ink, 0.6)
	}
	return ink
}

// samplesUntil returns those up to a time.
func samplesUntil(samples []recording.Sample, at time.Duration) []recording.Sample {
	return samples[:sort.Search(len(samples), func(i int) bool { return samples[i].At > at })]
}

// drawSeries draws values from low at the foot of a lane to high at its top.
func (t *timePlot) drawSeries(samples []recording.Sample, lane box, low, high float64, with pen) {
	samples = samplesUntil(samples, min(t.to, t.replay.horizon()))
	if samples = samples[len(samplesUntil(samples, t.from-1)):]; len(samples) == 0 {
		return
	}
	samples = recording.Thinned(samples, max(int(lane.Size().X/t.zoom/3), 1))
	spot := func(s recording.Sample) vec {
		return xy(t.x(s.At), lane.High.Y-lane.Size().Y*(s.Value-low)/(high-low))
	}
	for i, ink := 1, with.ink; i < len(samples); i++ {
		with.ink = t.replay.inkAt(samples[i].At, ink)
		t.line(spot(samples[i-1]), spot(samples[i]), with)
	}
}

func millis(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
