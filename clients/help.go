package clients

// keyHelp is a line of the list that ? shows.
type keyHelp struct{ key, does string }

// drawHelpHint takes the right end of an area, and returns the rest.
func (p *sheet) drawHelpHint(area box) box {
	area = p.textAtRight("?", p.tag, mainInk, p.textAtRight(" lists the keys", p.small, quietInk, area))
	area.cutRight(10 * p.zoom)
	return area
}

// drawHelp covers the middle of a finished picture.
func (p *sheet) drawHelp(keys []keyHelp) {
	keyFace, face, padding := p.strong, p.body, 14*p.zoom
	pitch := min(face.height+4*p.zoom, (p.bounds().size().y-3*padding)/float64(len(keys)))
	var keyWidth, width float64
	for _, line := range keys {
		keyWidth, width = max(keyWidth, keyFace.width(line.key)), max(width, face.width(line.does))
	}
	area := around(p.bounds().centre(), vec{min(keyWidth+padding+width, p.bounds().size().x-2*padding), pitch * float64(len(keys))})
	p.fill(area.grow(padding), mainInk)
	p.fill(area.grow(padding-2*p.zoom), ground)
	p.labels = p.labels[:0]
	for _, line := range keys {
		row := area.cutTop(pitch)
		p.text(line.key, keyFace, mainInk, row.cutLeft(keyWidth+padding))
		p.text(line.does, face, mainInk, row)
	}
	p.writeLabels()
}
