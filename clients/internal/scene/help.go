package scene

import "github.com/synclab-dev/synclab/clients/internal/display"

// keyHelp is a line of the list that ? shows.
type keyHelp struct{ key, does string }

// drawHelpHint takes the right end of an area, and returns the rest.
func (p *surface) drawHelpHint(area box) box {
	area = p.textAtRight("?", p.tag, mainInk, p.textAtRight(" lists the keys", p.small, quietInk, area))
	area.CutRight(10 * p.zoom)
	return area
}

// drawHelp covers the middle of a finished picture.
func (p *surface) drawHelp(keys []keyHelp) {
	keyFace, face, padding := p.strong, p.body, 14*p.zoom
	pitch := min(face.Height+4*p.zoom, (p.bounds().Size().Y-3*padding)/float64(len(keys)))
	var keyWidth, width float64
	for _, line := range keys {
		keyWidth, width = max(keyWidth, keyFace.Width(line.key)), max(width, face.Width(line.does))
	}
	area := display.Around(p.bounds().Centre(), xy(min(keyWidth+padding+width, p.bounds().Size().X-2*padding), pitch*float64(len(keys))))
	p.fill(area.Grow(padding), mainInk)
	p.fill(area.Grow(padding-2*p.zoom), ground)
	p.labels = p.labels[:0]
	for _, line := range keys {
		row := area.CutTop(pitch)
		p.text(line.key, keyFace, mainInk, row.CutLeft(keyWidth+padding))
		p.text(line.does, face, mainInk, row)
	}
	p.writeLabels()
}
