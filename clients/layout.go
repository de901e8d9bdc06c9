package clients

import "math"

// The size that the layout is designed at.
const baseWidth, baseHeight = 1280, 720

// leastZoom keeps text readable, and sets the smallest window.
const leastZoom = 0.75

// baseSize is the size at which a venue is drawn with a pixel for each point.
func (v venue) baseSize() vec {
	switch v {
	case apartByModel:
		return vec{900, 480}
	case apartByScreen:
		return vec{480, 560}
	}
	return vec{baseWidth, baseHeight}
}

// zoomFor goes in steps, which keep a window that is being resized from rebuilding its fonts on every pixel.
func zoomFor(size, base vec) float64 {
	return max(math.Floor(min(size.x/base.x, size.y/base.y)*20)/20, leastZoom)
}

// contents is what a layout must find room for.
type contents struct {
	venue venue
	// A block is one model's caption and panes, and a lane is its part of the timeline.
	blocks, panes, lanes int
	sliders, warning     bool
}

func (s *show) contents() contents {
	return contents{s.venue, len(s.shownTapes()), len(s.viewers()), len(s.tapes), len(s.sliders) > 0, s.warning() != ""}
}

// layout divides a window. Every box is in pixels, and empty if its part is not shown.
type layout struct {
	zoom                              float64
	title, timeline, sliders, command box
	// marks is the timeline's legend, and signs the panes'.
	marks, signs box
	blocks       []blockLayout
}

type blockLayout struct {
	caption box
	panes   []paneLayout
}

// paneLayout has a strip for the packets on the viewer's link.
type paneLayout struct{ heading, field, strip box }

// Sizes in points.
const (
	laneHeight, axisHeight = 12, 15
	pageMargin             = 10
)

func newLayout(size vec, c contents) layout {
	zoom := zoomFor(size, c.venue.baseSize())
	l, rest := layout{zoom: zoom}, box{high: size}
	rest.cutLeft(math.Round(pageMargin * zoom))
	rest.cutRight(math.Round(pageMargin * zoom))
	l.title = rest.cutTop(math.Round(28 * zoom))
	rest.cutBottom(3 * zoom)
	if c.venue == inWindow || c.warning {
		l.command = rest.cutBottom(17 * zoom)
	}
	if c.sliders {
		l.sliders = rest.cutBottom(32 * zoom)
	}
	l.marks = rest.cutBottom(16 * zoom)
	l.timeline = rest.cutBottom(float64(c.lanes*laneHeight+axisHeight) * zoom)
	l.signs = rest.cutBottom(20 * zoom)

	for columns := 1; columns <= c.blocks; columns++ {
		for _, beside := range [...]bool{false, true} {
			var blocks []blockLayout
			for i := range c.blocks {
				area := rest.cell(i, columns, rowsFor(c.blocks, columns), vec{math.Round(16 * zoom), math.Round(3 * zoom)})
				blocks = append(blocks, newBlock(area, c.panes, beside, zoom))
			}
			if l.blocks == nil || blocks[0].roominess(zoom) > l.blocks[0].roominess(zoom) {
				l.blocks = blocks
			}
		}
	}
	return l
}

// newBlock puts the caption beside the panes or above them.
func newBlock(area box, panes int, beside bool, zoom float64) blockLayout {
	var best blockLayout
	if beside {
		best.caption = area.cutLeft(math.Round(360 * zoom))
		best.caption.cutRight(10 * zoom)
	} else {
		// The longest reason and story that two short names give, in points.
		const reason, story = 950, 1180
		lines := func(length float64) float64 { return math.Ceil(length * zoom / max(area.size().x, 1)) }
		best.caption = area.cutTop(math.Ceil((22 + 16.2*lines(reason) + 14.2*lines(story)) * zoom))
	}
	// Three panes stay in a row, so that their strips meet at the hub.
	for columns := min(panes, 3); columns <= panes; columns++ {
		block := blockLayout{caption: best.caption}
		for i := range panes {
			block.panes = append(block.panes, newPane(area.cell(i, columns, rowsFor(panes, columns), vec{math.Round(5 * zoom), 0}), zoom))
		}
		if best.panes == nil || block.roominess(zoom) > best.roominess(zoom) {
			best = block
		}
	}
	return best
}

func newPane(area box, zoom float64) paneLayout {
	heading, strip := area.cutTop(math.Round(17*zoom)), area.cutBottom(math.Round(17*zoom))
	return paneLayout{heading, area, strip}
}

// roominess is the short side of a pane, held down if its heading would not fit.
func (b blockLayout) roominess(zoom float64) float64 {
	const leastWidth = 190
	size := b.panes[0].field.size()
	return min(size.x, size.y) * min(math.Pow(size.x/(leastWidth*zoom), 4), 1)
}

// track is the part of the timeline that the playhead runs along, beside the lanes' names.
func (l layout) track() box {
	track := l.timeline
	track.cutLeft(68 * l.zoom)
	track.cutRight(6 * l.zoom)
	return track
}

// shareAcross returns how far across a box a column of pixels is, from 0 to 1.
func shareAcross(track box, x float64) float64 {
	return min(max((x-track.low.x)/max(track.size().x, 1), 0), 1)
}
