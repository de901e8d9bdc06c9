package clients

import (
	"image"
	"image/color"
)

// sheet is a canvas with text on it.
type sheet struct {
	canvas
	faces
	// labels are written last, so that no shape is drawn over one.
	labels []label
}

func newSheet(size image.Point, zoom float64) sheet {
	return sheet{canvas: canvas{image.NewRGBA(image.Rectangle{Max: size}), zoom}, faces: newFaces(zoom)}
}

func (p *sheet) bounds() box { return box{high: sizeOf(p.image.Rect.Max)} }

func (p *sheet) clear() {
	p.labels = p.labels[:0]
	p.fill(p.bounds(), paper)
}

func (p *sheet) writeLabels() {
	for _, l := range p.labels {
		p.write(l)
	}
}

// text sets a line at the left of an area, shortened to fit, and returns the rest of the area.
func (p *sheet) text(text string, face *face, ink color.RGBA, area box) box {
	const rounding = 1e-6
	text = face.shorten(text, area.size().x+rounding)
	used := area.cutLeft(face.width(text))
	if text != "" {
		p.labels = append(p.labels, label{text: text, face: face, ink: ink, area: around(used.centre(), vec{used.size().x, face.height})})
	}
	return area
}

// textAtRight is text at the other end.
func (p *sheet) textAtRight(text string, face *face, ink color.RGBA, area box) box {
	p.text(text, face, ink, area.cutRight(face.width(text)))
	return area
}

// chip sets a line in the middle of a filled area.
func (p *sheet) chip(text string, face *face, ink, backing color.RGBA, area box) {
	p.labels = append(p.labels, label{text: text, face: face, ink: ink, area: area, backing: backing})
}

// paragraph sets as many lines as fit, and cuts them off the top of the area.
func (p *sheet) paragraph(text string, face *face, ink color.RGBA, area *box) {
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
