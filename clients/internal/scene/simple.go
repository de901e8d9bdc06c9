package scene

import (
	"fmt"
	"math"
	"slices"
)

// placeSimple lays out the view that a window opens on: one model, two screens, one sentence, one slider and a play button.
func (l *layout) placeSimple(rest box, c contents) {
	zoom, gap := l.zoom, math.Round(pageMargin*l.zoom)
	l.models = l.title.CutRight(math.Round(l.title.Size().X * 0.7))
	controls := rest.CutBottom(34 * zoom)
	l.sliders, l.marks = controls.CutLeft(math.Round(controls.Size().X*0.45)), controls.CutRight(100*zoom)
	l.grid = controls.CutRight(120 * zoom).Grow(-5 * zoom)
	l.timeline = rest.CutBottom((laneHeight + axisHeight) * zoom)
	l.play = box{Low: l.timeline.Low, High: xy(l.track().Low.X-gap, l.timeline.High.Y-3*zoom)}
	l.cutPings(&rest, c)
	chart := cutChart(&rest, c, zoom)
	rest.CutBottom(gap)

	leastCaption := 62.0
	if c.chart {
		leastCaption = 42
	}
	width := rest.Cell(0, 2, 1, xy(gap, 0)).Size().X
	height := min(paneHeight(width, c.aspect, zoom)-math.Round(paneTrim*zoom), rest.Size().Y-math.Round(leastCaption*zoom))
	block := blockLayout{caption: rest.CutTop(math.Round(leastCaption * zoom)), chart: chart}
	rest.CutTop(math.Round((rest.Size().Y - height) / 2))
	row := rest.CutTop(max(height, 0))
	for i := range 2 {
		field := row.Cell(i, 2, 1, xy(gap, 0))
		heading := field.CutTop(math.Round(paneTrim * zoom))
		block.panes = append(block.panes, paneLayout{heading: heading, field: field})
	}
	l.blocks = []blockLayout{block}
}

// modelButton is that of one of several tapes.
func (l layout) modelButton(index, count int) box {
	row := l.models
	row = row.CutRight(float64(count) * 110 * l.zoom)
	return row.Cell(index, count, 1, vec{}).Grow(-3 * l.zoom)
}

// showSimple goes to the simple view of a tape, if there is such a tape, or to the grid.
func (s *Replay) showSimple(simple bool, tape int) {
	if s.mode == inWindow && tape >= 0 && tape < len(s.tapes) {
		s.simple, s.enlarged, s.focus.tape = simple, false, tape
	}
}

// shownSliders are those to lay out. The simple view has the ping of the player on the right.
func (s *Replay) shownSliders() []Slider {
	if !s.simple {
		return s.sliders
	}
	if i := slices.IndexFunc(s.sliders, func(slider Slider) bool { return slider.Seat == s.right && !slider.Direct }); i >= 0 {
		return s.sliders[i:][:1]
	}
	return nil
}

// clickButton reports whether the simple view has a button at a pixel.
func (w *Watcher) clickButton(pixel vec) bool {
	l := w.picture.layout
	for i := range w.tapes {
		if l.modelButton(i, len(w.tapes)).Has(pixel) {
			w.showSimple(true, i)
			return true
		}
	}
	switch {
	case l.play.Has(pixel):
		w.togglePause()
	case l.grid.Has(pixel):
		w.showSimple(false, w.focus.tape)
	default:
		return false
	}
	return true
}

func (p *picture) drawSimple(s *Replay) {
	tape, block := s.tapes[s.focus.tape], p.layout.blocks[0]
	title := p.text(plain(tape.Scenario), p.heading, mainInk, p.layout.title)
	title.CutLeft(12 * p.zoom)
	p.text(fmt.Sprintf("%s · %g×", milliseconds(s.at), float64(s.speed)/float64(realTime)), p.body, quietInk, title)
	for i := range s.tapes {
		p.button(fmt.Sprintf("%d  %s", i+1, plain(s.tapes[i].Model)), i == s.focus.tape, p.layout.modelButton(i, len(s.tapes)))
	}

	lead, rest := s.sentence(tape)
	if lead != "" {
		p.text(lead, p.heading, mainInk, block.caption.CutTop(p.heading.Height+3*p.zoom))
	}
	if trouble := plain(tape.Trouble); trouble != "" {
		p.paragraph(trouble, p.strong, alarmInk, &block.caption)
	} else {
		p.paragraph(rest, p.body, mainInk, &block.caption)
	}

	moment := tape.MomentOf(s.at, s.viewers()...)
	for i, viewer := range s.viewers() {
		state := s.paneState(tape, moment, viewer)
		state.confirmed = nil // Ghosts need the confirmed world beside them, and a legend.
		p.drawHeading(s.roster, &state, tape.Model, block.panes[i].heading)
		framing := s.roster.follow(&state, s.camera.framing(s.at))
		p.drawField(state, s.roster, framing, block.panes[i].field)
	}

	if s.paused {
		p.button("Play", true, p.layout.play)
	} else {
		p.button("Pause", true, p.layout.play)
	}
	p.button("G  Show the grid", false, p.layout.grid)
	p.drawHelpHint(p.layout.marks)
}

func (p *surface) button(text string, lit bool, area box) {
	ink, backing := mainInk, ground
	if lit {
		ink, backing = ground, mainInk
	}
	p.chip(p.tag.Shorten(text, area.Size().X), p.tag, ink, backing, area)
}
