package clients

import (
	"fmt"
	"image"
	"image/draw"
	"math"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/sim"
)

// laneCache keeps the drawn lanes, because a long match has thousands of marks.
type laneCache struct {
	image   *image.RGBA
	tape    *recording.Tape
	viewers []sim.Seat
}

// entry is one event on a lane. Only a stall ends later than it starts.
type entry struct {
	icon     icon
	from, to time.Duration
}

// entries returns the events of a tape that concern the panes on show.
func (s *show) entries(tape *recording.Tape) (entries []entry) {
	viewers, followed := s.viewers(), s.throwers(tape.Throws)
	for _, throw := range tape.Throws {
		if followed(throw.Thrower) {
			entries = append(entries, entry{throwIcon, throw.Pressed, throw.Pressed})
		}
	}
	for _, mark := range tape.Marks {
		e := entry{iconOf(mark), mark.At, mark.At}
		if e.icon == stallIcon {
			e.from -= mark.Span
		}
		if e.icon != noIcon && (mark.Screen == sim.Nobody || slices.Contains(viewers, mark.Screen)) {
			entries = append(entries, e)
		}
	}
	return entries
}

// stops returns when the tapes on show have events of those kinds.
func (s *show) stops(icons ...icon) (stops []time.Duration) {
	for _, index := range s.shownTapes() {
		for _, e := range s.entries(s.tapes[index]) {
			if slices.Contains(icons, e.icon) {
				stops = append(stops, e.from)
			}
		}
	}
	return stops
}

// column returns where on a track a time is.
func (s *show) column(track box, at time.Duration) float64 {
	return track.low.lerp(track.high, float64(at)/float64(max(s.length, time.Nanosecond))).x
}

func (p *picture) drawTimeline(s *show) {
	track, names := p.layout.track(), p.layout.timeline
	names.high.x = track.low.x - 5*p.zoom
	for _, tape := range s.tapes {
		p.text(plain(tape.Model), p.tiny, quietInk, names.cutTop(laneHeight*p.zoom))
	}
	lanes := track
	axis := lanes.cutBottom(axisHeight * p.zoom)
	p.drawLanes(s, lanes)
	if from, to := s.loop(); s.looping && (from > 0 || to < s.length) {
		p.fill(box{vec{s.column(track, from), axis.low.y}, vec{s.column(track, to), axis.high.y}}, noteInk)
	}
	p.drawAxis(s, axis)
	x := s.column(track, s.at)
	p.line(vec{x, lanes.low.y}, vec{x, lanes.high.y}, pen{ink: seatInk(0), width: 2})
	p.polygon(seatInk(0), vec{x, lanes.high.y - 3*p.zoom}, vec{x + 5*p.zoom, lanes.high.y + 4*p.zoom}, vec{x - 5*p.zoom, lanes.high.y + 4*p.zoom})

	legend := p.layout.marks
	if s.venue != inExport {
		legend = p.drawHelpHint(legend)
	}
	var entries []legendEntry
	for i := iconCount - 1; i > noIcon; i-- {
		entries = append(entries, legendEntry{iconNames[i], func(f figure) { f.drawIcon(i, f.centre) }})
	}
	p.drawLegend(entries, legend)
}

func (p *picture) drawLanes(s *show, lanes box) {
	area, cache := box{lanes.low.minus(vec{5 * p.zoom, 0}), lanes.high.plus(vec{5 * p.zoom, 0})}, &p.lanes
	if cache.tape != s.tapes[0] || cache.image.Rect != area.pixels() || !slices.Equal(cache.viewers, s.viewers()) {
		*cache = laneCache{image.NewRGBA(area.pixels()), s.tapes[0], s.viewers()}
		c := canvas{cache.image, p.zoom}
		c.fill(area, paper)
		for _, tape := range s.tapes {
			c.drawLane(s, s.entries(tape), lanes.cutTop(laneHeight*p.zoom))
		}
	}
	draw.Draw(p.image, cache.image.Rect, cache.image, cache.image.Rect.Min, draw.Src)
}

func (c canvas) drawLane(s *show, entries []entry, lane box) {
	c.fill(box{lane.low, lane.high.minus(vec{0, 1})}, ground)
	slices.SortStableFunc(entries, func(a, b entry) int { return int(a.icon) - int(b.icon) })
	// Icons of a kind keep apart, or a long match's would merge into a bar.
	lastX, y := slices.Repeat([]float64{math.Inf(-1)}, int(iconCount)), lane.centre().y-0.5
	for _, e := range entries {
		switch x := s.column(lane, e.from); {
		case e.icon == stallIcon:
			c.fill(box{vec{x, y - 2.5*c.zoom}, vec{max(s.column(lane, e.to), x+1), y + 2.5*c.zoom}}, wallInk)
		case x-lastX[e.icon] >= 7*c.zoom:
			c.drawIcon(e.icon, vec{x, y})
			lastX[e.icon] = x
		}
	}
}

func (p *picture) drawAxis(s *show, axis box) {
	step := 10 * time.Millisecond
	for i := 0; s.column(axis, step)-axis.low.x < 70*p.zoom && step < s.length; i++ {
		step = step * [...]time.Duration{4, 5, 4}[i%3] / 2 // 1, 2, 5, 10 and so on.
	}
	for at := time.Duration(0); at <= s.length; at += step {
		x, text := s.column(axis, at), fmt.Sprintf("%g s", float64(at.Milliseconds())/1000)
		p.fill(box{vec{x, axis.low.y}, vec{x + 1, axis.low.y + 4*p.zoom}}, quietInk)
		if spot := around(vec{x, axis.centre().y + 2*p.zoom}, vec{p.tiny.width(text), 0}); spot.high.x <= p.layout.timeline.high.x {
			p.text(text, p.tiny, quietInk, spot)
		}
	}
}
