package scene

type legendEntry struct {
	text string
	draw func(figure)
}

// drawLegend sets as many entries as fit on a line.
func (p *surface) drawLegend(entries []legendEntry, area box) {
	for _, entry := range entries {
		if area.Size().X < 26*p.zoom+p.small.Width(entry.text) {
			return
		}
		entry.draw(figure{p.canvas, area.CutLeft(22 * p.zoom).Centre(), 7 * p.zoom, quietInk})
		area.CutLeft(4 * p.zoom)
		area = p.text(entry.text, p.small, mainInk, area)
		area.CutLeft(9 * p.zoom)
	}
}
