package scene

import (
	"image"
	"image/color"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/clients/internal/typeface"
)

// surface is a canvas with text on it.
type surface struct {
	canvas
	faces
	// labels are written last, so that no shape is drawn over one.
	labels []label
}

func newSurface(size image.Point, zoom float64) surface {
	return surface{canvas: canvas{&display.List{Size: size}, image.Rectangle{Max: size}, zoom}, faces: newFaces(zoom)}
}

func (p *surface) bounds() box { return box{High: display.SizeOf(p.list.Size)} }

func (p *surface) clear() {
	p.labels, p.list.Items = p.labels[:0], p.list.Items[:0]
	p.fill(p.bounds(), paper)
}

func (p *surface) writeLabels() {
	for _, l := range p.labels {
		p.write(l)
	}
}

// text sets a line at the left of an area, shortened to fit, and returns the rest of the area.
func (p *surface) text(text string, face *typeface.Face, ink color.RGBA, area box) box {
	const rounding = 1e-6
	text = face.Shorten(text, area.Size().X+rounding)
	used := area.CutLeft(face.Width(text))
	if text != "" {
		p.labels = append(p.labels, label{text: text, face: face, ink: ink, area: display.Around(used.Centre(), xy(used.Size().X, face.Height))})
	}
	return area
}

// textAtRight is text at the other end.
func (p *surface) textAtRight(text string, face *typeface.Face, ink color.RGBA, area box) box {
	p.text(text, face, ink, area.CutRight(face.Width(text)))
	return area
}

// chip sets a line in the middle of a filled area.
func (p *surface) chip(text string, face *typeface.Face, ink, backing color.RGBA, area box) {
	p.labels = append(p.labels, label{text: text, face: face, ink: ink, area: area, backing: backing})
}

// paragraph sets as many lines as fit, and cuts them off the top of the area.
func (p *surface) paragraph(text string, face *typeface.Face, ink color.RGBA, area *box) {
	lines := face.Wrap(text, area.Size().X)
	if room := int(area.Size().Y / face.Height); len(lines) > room {
		if lines = lines[:room]; room > 0 {
			lines[room-1] += typeface.Ellipsis
		}
	}
	for _, line := range lines {
		p.text(line, face, ink, area.CutTop(face.Height))
	}
}
