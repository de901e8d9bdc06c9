package scene

import (
	"image"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/game"
)

// picture draws a replay at one size.
type picture struct {
	surface
	layout   layout
	contents contents
	lanes    laneCache
}

func newPicture(s *Replay, size image.Point) *picture {
	l := newLayout(display.SizeOf(size), s.contents())
	return &picture{surface: newSurface(size, l.zoom), layout: l, contents: s.contents()}
}

func (p *picture) draw(s *Replay) {
	if contents := s.contents(); contents != p.contents {
		p.layout, p.contents = newLayout(p.bounds().Size(), contents), contents
		if p.zoom != p.layout.zoom {
			p.surface = newSurface(p.list.Size, p.layout.zoom)
		}
	}
	p.clear()
	if s.simple {
		p.drawSimple(s)
	} else {
		p.drawGrid(s)
	}
	for i, tape := range s.shownTapes() {
		if s.chart != "" {
			p.drawChart(s, s.tapes[tape], s.chart, p.layout.blocks[i].chart)
		}
	}
	if p.contents.pings {
		p.drawPings(s, p.layout.pings)
	}
	p.drawTimeline(s)
	p.drawSliders(s.roster, s.shownSliders(), s.left, s.right, p.layout.sliders)
	p.drawCommand(s)
	p.writeLabels()
	if s.helping {
		p.drawHelp(watchKeys(s))
	}
}

func (p *picture) drawGrid(s *Replay) {
	p.drawTitle(s)
	framing, viewers := s.camera.framing(s.at), s.viewers()
	for i, index := range s.shownTapes() {
		tape, block := s.tapes[index], p.layout.blocks[i]
		if block.panes == nil {
			p.text(plain(tape.Model), p.heading, mainInk, block.caption)
			continue
		}
		moment := tape.MomentOf(s.at, viewers...)
		p.drawCaption(plain(tape.Model), s.caption(tape, moment), block.caption)
		for j, viewer := range viewers {
			scene, pane := s.paneState(tape, moment, viewer), block.panes[j]
			if viewer == game.Nobody && scene.Ready {
				scene.showHitboxes(s.toldHitboxes(tape))
			}
			p.drawHeading(s.roster, &scene, tape.Model, pane.heading)
			own := s.roster.follow(&scene, framing)
			p.drawField(scene, s.roster, own, pane.field)
			hubAtLeft := len(viewers) == 3 && j == 2
			p.drawStrip(s.roster, tape.Model, moment, viewer, hubAtLeft, pane.strip)
		}
	}
	if p.layout.blocks[0].panes != nil {
		p.drawSigns(s.roster, true, !s.roster.large, p.layout.signs)
	}
	p.drawMarksLegend(s)
}

// paneAt returns the pane that has a pixel.
func (p *picture) paneAt(s *Replay, pixel vec) (name paneName, found bool) {
	if s.contents() != p.contents {
		return paneName{}, false // The user has yet to see this layout.
	}
	for i, tape := range s.shownTapes() {
		for j, pane := range p.layout.blocks[i].panes {
			if pane.heading.Union(pane.field).Has(pixel) {
				return paneName{tape, s.viewers()[j]}, true
			}
		}
	}
	return paneName{}, false
}

func (p *picture) drawTitle(s *Replay) {
	area, gap := p.layout.title, 12*p.zoom
	if s.mode != inExport || !s.paused {
		area = p.textAtRight(s.status(), p.body, quietInk, area)
		area.CutRight(gap)
	}
	// The clock has a fixed width, or the lesson beside it would shake.
	p.textAtRight(milliseconds(s.at), p.heading, mainInk, area.CutRight(p.heading.Width(milliseconds(s.length))))
	area.CutRight(gap)
	area = p.text(plain(s.tapes[0].Scenario), p.heading, mainInk, area)
	area.CutLeft(gap)
	if lesson := plain(s.tapes[0].Lesson); s.mode < perModel && !s.presenting || p.body.Width(lesson) <= area.Size().X {
		p.text(lesson, p.body, mainInk, area)
	}
}

func (p *picture) drawCaption(model string, c caption, area box) {
	heading := p.text(model, p.heading, mainInk, area.CutTop(p.heading.Height))
	heading.CutLeft(10 * p.zoom)
	if c.verdict != "" {
		// The panes may be showing an earlier attack's hit, which a bare verdict would seem to deny.
		heading = p.text(c.verdict, p.strong, mainInk, p.text(c.which+": ", p.small, quietInk, heading))
	}
	heading.CutLeft(10 * p.zoom)
	area.CutTop(p.zoom)
	switch {
	case c.trouble == "":
		p.paragraph(c.reason, p.body, mainInk, &area)
	case area.Size().Y < p.strong.Height:
		p.text(c.trouble, p.strong, alarmInk, heading)
		return
	default:
		p.paragraph(c.trouble, p.strong, alarmInk, &area)
	}
	p.paragraph(c.story, p.small, quietInk, &area)
	area.CutTop(4 * p.zoom)

	const shortestList = 5
	room := int(area.Size().Y / p.small.Height)
	if latest := c.events[len(c.events)-1]; room < shortestList && p.small.Width(latest) <= heading.Size().X {
		p.textAtRight(latest, p.small, quietInk, heading)
		return
	}
	for _, event := range c.events[max(len(c.events)-room, 0):] {
		p.text(event, p.small, quietInk, area.CutTop(p.small.Height))
	}
}

func (p *picture) drawCommand(s *Replay) {
	area := p.layout.command
	if warning := s.warning(); warning != "" {
		area = p.text(warning, p.tag, alarmInk, area)
		area.CutLeft(12 * p.zoom)
	}
	if progress := s.progress(); progress != "" {
		area = p.text(progress, p.tag, quietInk, area)
		area.CutLeft(12 * p.zoom)
	}
	if command := plain(s.commandLine()); s.mode == inWindow && !s.simple && !s.presenting && command != "" {
		if len(s.sliders) == 0 {
			area = p.text("Recorded by  ", p.small, quietInk, area)
		}
		p.text(command, p.small, mainInk, area)
	}
}
