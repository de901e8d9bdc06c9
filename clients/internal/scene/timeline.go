package scene

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/recording"
)

// laneCache keeps the shapes of the lanes, because a long match has thousands of marks.
type laneCache struct {
	display.List
	area    box
	tape    *recording.Tape
	viewers []game.Seat
	sides   [2]game.Seat
	// horizon is the last time whose marks are drawn.
	horizon time.Duration
}

// entry is one event on a lane. Only a stall ends later than it starts.
type entry struct {
	icon     icon
	from, to time.Duration
}

// entries returns the events of a tape that concern the panes on show, and that may be seen.
func (s *Replay) entries(tape *recording.Tape) []entry { return s.events(tape, false) }

// events is entries, with or without those that lie ahead of a presenter.
func (s *Replay) events(tape *recording.Tape, ahead bool) (entries []entry) {
	viewers, followed := s.viewers(), s.attackers(tape.Attacks)
	for _, attack := range tape.Attacks {
		if followed(attack.Attacker) {
			entries = append(entries, entry{attackIcon, attack.Pressed, attack.Pressed})
		}
	}
	for _, mark := range tape.Marks {
		e := entry{iconOf(mark), mark.At, mark.At}
		if e.icon == stallIcon {
			e.from -= mark.Span
		}
		// A crowd's lanes have what befell the players on show, and not all that they saw.
		own := s.tells(mark.Seat) || e.icon == deniedIcon
		if e.icon != noIcon && own && (mark.Screen == game.Nobody || slices.Contains(viewers, mark.Screen)) && (ahead || !s.hides(tape, mark)) {
			entries = append(entries, e)
		}
	}
	return entries
}

// stops returns when the tapes on show have events of those kinds.
func (s *Replay) stops(icons ...icon) (stops []time.Duration) {
	for _, index := range s.shownTapes() {
		for _, e := range s.events(s.tapes[index], true) {
			if slices.Contains(icons, e.icon) {
				stops = append(stops, e.from)
			}
		}
	}
	return stops
}

// column returns where on a track a time is.
func (s *Replay) column(track box, at time.Duration) float64 {
	return track.Low.Lerp(track.High, float64(at)/float64(max(s.length, time.Nanosecond))).X
}

func (p *picture) drawTimeline(s *Replay) {
	track, names := p.layout.track(), p.layout.timeline
	names.High.X = track.Low.X - 5*p.zoom
	if !s.simple {
		for _, tape := range s.tapes {
			p.text(plain(tape.Model), p.tiny, quietInk, names.CutTop(laneHeight*p.zoom))
		}
	}
	lanes := track
	axis := lanes.CutBottom(axisHeight * p.zoom)
	p.drawLanes(s, lanes)
	if from, to := s.loop(); s.looping && (from > 0 || to < s.length) {
		p.fill(box{Low: xy(s.column(track, from), axis.Low.Y), High: xy(s.column(track, to), axis.High.Y)}, noteInk)
	}
	p.drawAxis(s, axis)
	x := s.column(track, s.at)
	p.line(xy(x, lanes.Low.Y), xy(x, lanes.High.Y), pen{ink: seatInk(0), width: 2})
	p.polygon(seatInk(0), xy(x, lanes.High.Y-3*p.zoom), xy(x+5*p.zoom, lanes.High.Y+4*p.zoom), xy(x-5*p.zoom, lanes.High.Y+4*p.zoom))
}

func (p *picture) drawMarksLegend(s *Replay) {
	legend := p.layout.marks
	if s.mode != inExport {
		legend = p.drawHelpHint(legend)
	}
	p.drawLegend(s.roster.iconSigns(), legend)
}

func (p *picture) drawLanes(s *Replay, lanes box) {
	area, cache := box{Low: lanes.Low.Minus(xy(5*p.zoom, 0)), High: lanes.High.Plus(xy(5*p.zoom, 0))}, &p.lanes
	tapes := s.tapes
	if s.simple {
		tapes = tapes[s.focus.tape:][:1]
	}
	if cache.tape != tapes[0] || cache.area != area || cache.horizon != s.horizon() || !slices.Equal(cache.viewers, s.viewers()) || cache.sides != s.sides() {
		*cache = laneCache{area: area, tape: tapes[0], viewers: s.viewers(), sides: s.sides(), horizon: s.horizon()}
		c := p.within(area)
		c.list = &cache.List
		c.fill(area, paper)
		for _, tape := range tapes {
			c.drawLane(s, s.entries(tape), lanes.CutTop(laneHeight*p.zoom))
		}
	}
	p.list.Items = append(p.list.Items, cache.Items...)
}

func (c canvas) drawLane(s *Replay, entries []entry, lane box) {
	c.fill(box{Low: lane.Low, High: lane.High.Minus(xy(0, 1))}, ground)
	slices.SortStableFunc(entries, func(a, b entry) int { return int(a.icon) - int(b.icon) })
	// Icons of a kind keep apart, or a long match's would merge into a bar.
	lastX, y := slices.Repeat([]float64{math.Inf(-1)}, int(iconCount)), lane.Centre().Y-0.5
	for _, e := range entries {
		switch x := s.column(lane, e.from); {
		case e.icon == stallIcon:
			c.fill(box{Low: xy(x, y-2.5*c.zoom), High: xy(max(s.column(lane, e.to), x+1), y+2.5*c.zoom)}, wallInk)
		case x-lastX[e.icon] >= 7*c.zoom:
			c.drawIcon(e.icon, xy(x, y))
			lastX[e.icon] = x
		}
	}
}

func (p *picture) drawAxis(s *Replay, axis box) {
	step := axisStep(s.length, axis.Size().X/p.zoom)
	for at := time.Duration(0); at <= s.length; at += step {
		x, text := s.column(axis, at), fmt.Sprintf("%g s", float64(at.Milliseconds())/1000)
		p.fill(box{Low: xy(x, axis.Low.Y), High: xy(x+1, axis.Low.Y+4*p.zoom)}, quietInk)
		if spot := display.Around(xy(x, axis.Centre().Y+2*p.zoom), xy(p.tiny.Width(text), 0)); spot.High.X <= p.layout.timeline.High.X {
			p.text(text, p.tiny, quietInk, spot)
		}
	}
}

// axisStep returns a round time between labels, for an axis that is so many points long.
func axisStep(span time.Duration, points float64) time.Duration {
	step := 10 * time.Millisecond
	for i := 0; step < span && points*float64(step)/float64(span) < 70; i++ {
		step = step * [...]time.Duration{4, 5, 4}[i%3] / 2 // 1, 2, 5, 10 and so on.
	}
	return step
}
