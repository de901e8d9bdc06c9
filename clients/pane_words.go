package clients

import (
	"fmt"
	"image/color"
	"strings"

	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/sim"
)

// drawTags places the most needed labels first, in case the pane fills up.
func (p *pane) drawTags() {
	if p.ended {
		p.notice("ended", p.sheet.tag, mainInk, paper)
	}
	p.notice(p.stalling(p.roster), p.sheet.tag, ground, mainInk)
	p.notice(p.absent(p.roster), p.sheet.small, quietInk, paper)
	for _, mark := range p.marks {
		if rewinds(mark) && p.featured(mark.Seat) {
			text := fmt.Sprintf("%s, rewound %s", p.roster.Name(mark.Seat), milliseconds(mark.Span))
			p.tagBeside(p.figure(mark.Seat, mark.Place).bounds(), text, p.tagFace(), alarmInk, pale(alarmInk, 0.9))
		}
	}
	for seat := range sim.Seat(len(p.Bodies)) {
		if p.Bodies[seat].Present {
			p.nameTag(seat)
		}
	}
	for _, mark := range p.marks {
		p.markTag(mark)
	}
}

// tagFace is smaller where a crowd shares a small pane.
func (p *pane) tagFace() *face {
	const roomEach = 80 * 80 // In square points.
	if size := p.field.size().times(1 / p.zoom); size.x*size.y < roomEach*float64(len(p.Bodies)) {
		return p.sheet.tinyTag
	}
	return p.sheet.tag
}

func (p *pane) nameTag(seat sim.Seat) {
	body, face := &p.Bodies[seat], p.tagFace()
	subject, name, health := p.figure(seat, body.Pos).bounds(), p.roster.Name(seat), fmt.Sprintf("♥%d", body.HP)
	if !body.Alive() {
		health = "dead"
	}
	text := name + " " + health
	if body.Alive() && p.tagInside(p.figure(seat, body.Pos), face, name, health) {
		text = ""
	}
	switch wound := p.wound(seat); {
	case wound != "":
		p.tagBeside(subject.grow((rayReach-2)*p.zoom), strings.TrimPrefix(text+": "+wound, ": "), face, ground, alarmInk)
	case text != "":
		p.tagBeside(subject, text, face, mainInk, color.RGBA{})
	}
}

// tagInside sets two lines within a body's ring, if they fit.
func (p *pane) tagInside(body figure, face *face, name, health string) bool {
	spot, fits := p.tagger.inside(body.bounds(), vec{max(face.width(name), face.width(health)), 2 * face.height})
	if fits {
		for _, line := range [...]string{name, health} {
			p.sheet.labels = append(p.sheet.labels, label{text: line, face: face, ink: mainInk, area: spot.cutTop(face.height), halo: body.filling()})
		}
	}
	return fits
}

func (p *pane) markTag(mark recording.Mark) {
	body, face := p.figure(mark.Seat, p.Bodies[mark.Seat].Pos).bounds(), p.tagFace()
	switch {
	case mark.Kind == recording.Denied:
		p.tagBeside(body, "denied hit", face, ground, doubtInk)
	case mark.Kind == recording.Refused:
		p.tagBeside(body, "refused: "+mark.Reason.String(), face, ground, quietInk)
	case mark.Kind == recording.Warped && p.featured(mark.Seat):
		p.tagBeside(body, "warped", face, mainInk, noteInk)
	case mark.Kind == recording.Corrected && p.featured(mark.Seat):
		p.tagBeside(body, "corrected", face, mainInk, noteInk)
	}
}

// tagBeside gives a tag with no backing a halo, which hides less of the walls and paths beneath it.
func (p *pane) tagBeside(subject box, text string, face *face, ink, backing color.RGBA) {
	leeway := 0
	if backing != (color.RGBA{}) && len(p.Bodies) <= fewPlayers {
		leeway = 2 // It could hide the very wall that its subject is behind.
	}
	spot, found := p.tagger.beside(subject, vec{face.width(text) + 4*p.zoom, face.height}, leeway)
	if !found {
		return
	}
	end := spot.nearest(subject.centre())
	if away := end.minus(subject.centre()); away.length() > subject.size().x/2+2*p.tagger.gap {
		p.line(subject.centre().plus(polar(away.angle(), subject.size().x/2)), end, pen{ink: quietInk, width: 0.7})
	}
	tag := label{text: text, face: face, ink: ink, area: spot, backing: backing}
	if backing == (color.RGBA{}) {
		tag.halo = ground
	}
	p.sheet.labels = append(p.sheet.labels, tag)
}

func (p *pane) notice(text string, face *face, ink, backing color.RGBA) {
	if text == "" {
		return
	}
	room := p.field.size().x*0.96 - 12*p.zoom
	if face.width(text) > room {
		face = p.sheet.tiny
	}
	text = face.shorten(text, room)
	if spot, found := p.tagger.corner(vec{face.width(text) + 10*p.zoom, face.height + 3*p.zoom}); found {
		p.sheet.chip(text, face, ink, backing, spot)
	}
}
