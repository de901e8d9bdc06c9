package clients

import (
	"fmt"
	"image"
	"image/color"

	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/sim"
)

// picture draws a whole window's contents at one size.
type picture struct {
	canvas
	faces
	layout layout
	// labels are written last, so that no shape is drawn over one.
	labels []label
}

func newPicture(size image.Point, rows int) *picture {
	l := newLayout(vec{float64(size.X), float64(size.Y)}, rows)
	return &picture{canvas: canvas{image.NewRGBA(image.Rectangle{Max: size}), l.zoom}, faces: newFaces(l.zoom), layout: l}
}

func (p *picture) draw(s *show) {
	p.labels = p.labels[:0]
	p.fill(box{high: vec{float64(p.image.Rect.Dx()), float64(p.image.Rect.Dy())}}, paper)
	p.drawTitle(s)
	framing := s.camera.framing(s.at)
	for i, r := range s.recordings {
		row := p.layout.rows[i]
		p.drawCaption(r.Result.Model, s.caption(r), row.caption)
		for side, viewer := range s.viewers() {
			p.drawHeading(s, r, viewer, row.panes[side].heading)
			p.drawScene(sceneAt(r, viewer, s.at), &s.cast, framing, row.panes[side].field)
		}
	}
	p.drawTimeBar(s)
	p.drawLegend(s)
	p.drawKeys(s)
	for _, l := range p.labels {
		p.write(l)
	}
}

// text sets a line at the left of an area, shortened to fit, and returns the rest of the area.
func (p *picture) text(text string, face *face, ink color.RGBA, area box) box {
	const rounding = 1e-6
	text = face.shorten(text, area.size().x+rounding)
	used := area.cutLeft(face.width(text))
	if text != "" {
		p.labels = append(p.labels, label{text: text, face: face, ink: ink, area: around(used.centre(), vec{used.size().x, face.height})})
	}
	return area
}

// textAtRight is text at the other end.
func (p *picture) textAtRight(text string, face *face, ink color.RGBA, area box) box {
	p.text(text, face, ink, area.cutRight(face.width(text)))
	return area
}

// chip sets a line in the middle of a filled area.
func (p *picture) chip(text string, face *face, ink, backing color.RGBA, area box) {
	p.labels = append(p.labels, label{text, face, ink, area, backing})
}

func (p *picture) drawHeading(s *show, r *recording.Recording, viewer sim.Seat, area box) {
	subject, detail := "Confirmed world", ""
	if viewer != sim.Nobody {
		subject, detail = s.cast.Name(viewer)+"'s screen", " · "+milliseconds(pingAt(r, viewer, s.at))+" ping"
	} else if frame := recording.FrameAt(r.Confirmed, s.at); frame != nil {
		detail = fmt.Sprintf(" · tick %d", s.cast.Rate.TickAt(frame.Time))
	}
	detail += " · " + r.Result.Model
	subjectFace, detailFace := p.strong, p.body
	if subjectFace.width(subject)+detailFace.width(detail) > area.size().x {
		subjectFace, detailFace = p.tag, p.small
	}
	p.text(detail, detailFace, quietInk, p.text(subject, subjectFace, mainInk, area))
}

func (p *picture) drawCaption(model string, c caption, area box) {
	heading := p.text(model, p.heading, mainInk, area.cutTop(p.heading.height))
	if c.verdict != "" {
		heading.cutLeft(10 * p.zoom)
		p.text(c.verdict, p.strong, mainInk, heading)
	}
	area.cutTop(2 * p.zoom)
	p.paragraph(c.trouble, p.strong, alarmInk, &area)
	face := p.body
	if float64(len(face.wrap(c.story, area.size().x)))*face.height > area.size().y {
		face = p.small
	}
	p.paragraph(c.story, face, mainInk, &area)
	area.cutTop(3 * p.zoom)
	room := min(int(area.size().y/p.small.height), len(c.events))
	for _, event := range c.events[len(c.events)-room:] {
		p.text(event, p.small, quietInk, area.cutTop(p.small.height))
	}
}

// paragraph sets as many lines as fit, and cuts them off the top of the area.
func (p *picture) paragraph(text string, face *face, ink color.RGBA, area *box) {
	lines := face.wrap(text, area.size().x)
	if room := int(area.size().y / face.height); len(lines) > room {
		if lines = lines[:room]; room > 0 {
			lines[room-1] += ellipsis
		}
	}
	for _, line := range lines {
		p.text(line, face, ink, area.cutTop(face.height))
	}
}
