package scene

import (
	"cmp"
	"fmt"
	"image/color"
	"strings"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/clients/internal/typeface"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/recording"
)

// drawTags places the most needed labels first, in case the pane fills up.
func (p *pane) drawTags() {
	if p.ended {
		p.notice("ended", p.surface.tag, mainInk, paper)
	}
	p.notice(p.stalling(p.roster), p.surface.tag, ground, mainInk)
	p.notice(p.absent(p.roster), p.surface.small, quietInk, paper)
	p.notice(p.untoldOf(p.roster), p.surface.small, quietInk, paper)
	for _, mark := range p.marks {
		if rewinds(mark) && p.featured(mark.Seat) && p.noticed(mark) {
			text := fmt.Sprintf("%s, rewound %s", p.roster.Name(mark.Seat), milliseconds(mark.Span))
			p.tagBeside(p.bounds(mark.Seat, mark.Place), text, p.tagFace(), alarmInk, pale(alarmInk, 0.9))
		}
	}
	for _, seat := range p.named() {
		p.nameTag(seat)
	}
	for _, mark := range p.marks {
		p.markTag(mark)
	}
}

// tagFace is smaller where a crowd shares a small pane.
func (p *pane) tagFace() *typeface.Face {
	const roomEach = 80 * 80 // In square points.
	mostNamed := len(p.Bodies)
	if p.roster.large {
		mostNamed = 16
	}
	if size := p.field.Size().Times(1 / p.zoom); size.X*size.Y < roomEach*float64(min(len(p.Bodies)-p.emptySeats(p.roster), mostNamed)) {
		return p.surface.tinyTag
	}
	return p.surface.tag
}

func (p *pane) nameTag(seat game.Seat) {
	body, face := &p.Bodies[seat], p.tagFace()
	subject, name, status := p.trunk(seat), p.roster.Name(seat), p.status(seat)
	if p.roster.crowd && p.chosen(seat) {
		subject = subject.Grow(chosenRing * p.zoom)
	}
	text := strings.TrimSpace(name + " " + status)
	if body.Alive() && p.painting == nil && p.tagInside(p.figure(seat, body.Pos), face, name, status) {
		text = ""
	}
	switch wound := p.wound(seat); {
	case wound != "":
		p.tagBeside(subject.Grow((rayReach-2)*p.zoom), strings.TrimPrefix(text+": "+wound, ": "), face, ground, alarmInk)
	case text != "":
		p.tagBeside(subject, text, face, mainInk, color.RGBA{})
	}
}

// status is a body's health and score, where the match uses them and no painter is there to show them.
func (p *pane) status(seat game.Seat) string {
	var parts []string
	body, uses := &p.Bodies[seat], p.roster.uses
	switch {
	case p.painting != nil:
		return ""
	case !body.Alive():
		parts = append(parts, "dead")
	case body.HP > 1 || uses.health && !p.roster.isProp(seat):
		parts = append(parts, fmt.Sprintf("♥%d", body.HP))
	}
	if body.Score != 0 || uses.score && p.roster.isPlayer(seat) {
		parts = append(parts, counted(int(body.Score), "pt"))
	}
	return strings.Join(parts, " ")
}

// tagInside sets a name and any status within a body's ring, if they fit.
func (p *pane) tagInside(body figure, face *typeface.Face, name, status string) bool {
	lines := []string{name, status}
	if status == "" {
		lines = lines[:1]
	}
	spot, fits := p.placer.inside(body.bounds(), xy(max(face.Width(name), face.Width(status)), float64(len(lines))*face.Height))
	if fits {
		for _, line := range lines {
			p.surface.labels = append(p.surface.labels, label{text: line, face: face, ink: mainInk, area: spot.CutTop(face.Height), halo: body.filling()})
		}
	}
	return fits
}

func (p *pane) markTag(mark recording.Mark) {
	body, face := p.bounds(mark.Seat, p.Bodies[mark.Seat].Pos), p.tagFace()
	switch {
	case !p.noticed(mark):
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
func (p *pane) tagBeside(subject box, text string, face *typeface.Face, ink, backing color.RGBA) {
	leeway := 0
	if backing != (color.RGBA{}) && len(p.Bodies) <= fewPlayers {
		leeway = 2 // It could hide the very wall that its subject is behind.
	}
	spot, found := p.placer.beside(subject, xy(face.Width(text)+4*p.zoom, face.Height), leeway)
	if !found {
		return
	}
	end := spot.Nearest(subject.Centre())
	start := subject.Centre().Plus(display.Polar(end.Minus(subject.Centre()).Angle(), subject.Size().X/2))
	if p.painting != nil {
		start = subject.Nearest(end)
	}
	if end.Minus(subject.Centre()).Length() > start.Minus(subject.Centre()).Length()+2*p.placer.gap {
		p.line(start, end, pen{ink: quietInk, width: 0.7})
	}
	tag := label{text: text, face: face, ink: ink, area: spot, backing: backing}
	if backing == (color.RGBA{}) {
		tag.halo = ground
	}
	p.surface.labels = append(p.surface.labels, tag)
}

func (p *pane) notice(text string, face *typeface.Face, ink, backing color.RGBA) {
	if text == "" {
		return
	}
	room := p.field.Size().X*0.96 - 12*p.zoom
	if face.Width(text) > room {
		face = p.surface.tiny
	}
	text = face.Shorten(text, room)
	if spot, found := p.placer.corner(xy(face.Width(text)+10*p.zoom, face.Height+3*p.zoom)); found {
		p.surface.chip(text, face, ink, backing, spot)
	}
}

// wound says what has just happened to a body's health, or nothing.
func (s *paneState) wound(seat game.Seat) string {
	hit, lost := "", s.wounds[seat]
	for _, mark := range s.marks {
		if mark.Seat == seat && mark.Kind == recording.SurprisedInCover {
			hit = "hit in cover"
		} else if mark.Seat == seat && mark.Kind == recording.Surprised {
			hit = "surprise hit"
		}
	}
	switch {
	case lost < 0:
		return "hit undone"
	case lost > 0:
		var causes []string
		for _, cause := range s.causes[seat] {
			causes = append(causes, cmp.Or(drawnWords(cause), hit, "hit"))
		}
		return fmt.Sprintf("%s −%d", strings.Join(causes, " and "), lost)
	}
	return hit
}
