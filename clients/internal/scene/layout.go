package scene

import (
	"cmp"
	"image"
	"math"
)

// The size that the layout is designed at.
const baseWidth, baseHeight = 1280, 720

// leastZoom keeps text readable, and sets the smallest window.
const leastZoom = 0.75

// baseSize is the size at which a mode is drawn with a pixel for each point.
func (v mode) baseSize() vec {
	switch v {
	case perModel:
		return xy(900, 480)
	case perScreen:
		return xy(480, 560)
	}
	return xy(baseWidth, baseHeight)
}

// zoomFor goes in steps, which keep a window that is being resized from rebuilding its fonts on every pixel.
func zoomFor(size, base vec) float64 {
	return max(math.Floor(min(size.X/base.X, size.Y/base.Y)*20)/20, leastZoom)
}

// contents is what a layout must find room for.
type contents struct {
	mode mode
	// A block is one model's caption and panes, and a lane is its part of the timeline.
	blocks, panes, lanes int
	sliders, warning     bool
	// aspect is the width over the height that suits a pane, or 0 for any.
	aspect                           float64
	simple, presenting, chart, pings bool
}

// magnification is how much larger than the grid's the type is, as there is less of it.
func (c contents) magnification() float64 {
	switch {
	case c.simple && c.presenting:
		return 1.7
	case c.presenting:
		return 1.5
	case c.simple:
		return 1.2
	}
	return 1
}

func (s *Replay) contents() contents {
	return contents{s.mode, len(s.shownTapes()), len(s.viewers()), len(s.tapes), len(s.sliders) > 0, s.warning() != "" || s.roster.large, s.roster.aspect(), s.simple, s.presenting, s.chart != "", s.roster.crowd && s.mode < perModel}
}

// layout divides a window. Every box is in pixels, and empty if its part is not shown.
type layout struct {
	zoom                                     float64
	title, timeline, sliders, command, pings box
	// marks is the timeline's legend, and signs the panes'.
	marks, signs box
	blocks       []blockLayout
	// models, play and grid are the buttons of the simple view.
	models, play, grid box
}

type blockLayout struct {
	caption, chart box
	panes          []paneLayout
}

// paneLayout has a strip for the packets on the viewer's link.
type paneLayout struct{ heading, field, strip box }

// Sizes in points.
const (
	laneHeight, axisHeight = 12, 15
	pageMargin             = 10
	// paneTrim is the height of a pane's heading, and of its strip.
	paneTrim = 17
)

func newLayout(size vec, c contents) layout {
	zoom := zoomFor(size, c.mode.baseSize()) * c.magnification()
	l, rest := layout{zoom: zoom}, box{High: size}
	rest.CutLeft(math.Round(pageMargin * zoom))
	rest.CutRight(math.Round(pageMargin * zoom))
	l.title = rest.CutTop(math.Round(28 * zoom))
	rest.CutBottom(3 * zoom)
	if c.mode == inWindow && !c.simple && !c.presenting || c.warning {
		l.command = rest.CutBottom(17 * zoom)
	}
	if c.simple {
		l.placeSimple(rest, c)
		return l
	}
	if c.sliders {
		l.sliders = rest.CutBottom(32 * zoom)
	}
	l.marks = rest.CutBottom(16 * zoom)
	l.timeline = rest.CutBottom(float64(c.lanes*laneHeight+axisHeight) * zoom)
	l.cutPings(&rest, c)
	if c.chart && c.blocks > 1 {
		l.placeCharts(rest, c.blocks)
		return l
	}
	chart := cutChart(&rest, c, zoom)
	if !c.presenting {
		l.signs = rest.CutBottom(20 * zoom)
	}

	for columns := 1; columns <= c.blocks; columns++ {
		for _, beside := range [...]bool{false, true} {
			var blocks []blockLayout
			for i := range c.blocks {
				area := rest.Cell(i, columns, rowsFor(c.blocks, columns), xy(math.Round(16*zoom), math.Round(3*zoom)))
				blocks = append(blocks, newBlock(area, c, beside, zoom))
			}
			if l.blocks == nil || blocks[0].roominess(c, zoom) > l.blocks[0].roominess(c, zoom) {
				l.blocks = blocks
			}
		}
	}
	l.blocks[0].chart = chart
	return l
}

// cutPings takes the room for a crowd's pings.
func (l *layout) cutPings(rest *box, c contents) {
	if c.pings {
		rest.CutBottom(4 * l.zoom)
		l.pings = rest.CutBottom(math.Round(38 * l.zoom))
	}
}

// cutChart takes the room for a lone model's chart, if there is one.
func cutChart(rest *box, c contents, zoom float64) (chart box) {
	if c.chart {
		rest.CutBottom(4 * zoom)
		chart = rest.CutBottom(math.Round(rest.Size().Y * 0.5))
	}
	return chart
}

// placeCharts gives each of several models a chart in place of its panes.
func (l *layout) placeCharts(rest box, count int) {
	columns := (count + 2) / 3
	for i := range count {
		area := rest.Cell(i, columns, rowsFor(count, columns), xy(math.Round(16*l.zoom), 0))
		area.CutBottom(4 * l.zoom)
		name := area.CutTop(math.Round(20 * l.zoom))
		l.blocks = append(l.blocks, blockLayout{caption: name, chart: area})
	}
}

// newBlock puts the caption beside the panes or above them.
func newBlock(area box, c contents, beside bool, zoom float64) blockLayout {
	var best blockLayout
	if beside {
		best.caption = area.CutLeft(math.Round(360 * zoom))
		best.caption.CutRight(10 * zoom)
	} else {
		// The longest reason and story that two short names give, in points.
		const reason, story = 950, 1400
		lines := func(length float64) float64 { return math.Ceil(length * zoom / max(area.Size().X, 1)) }
		height := 22 + 16.2*lines(reason) + 14.2*lines(story)
		if c.presenting {
			// There is no story, and among several models no room for a reason.
			if height = 22; c.blocks == 1 {
				height += 16.2 * lines(reason)
			}
		}
		best.caption = area.CutTop(math.Ceil(height * zoom))
	}
	// Three panes stay in a row, so that their strips meet at the hub.
	caption := best.caption
	for columns := min(c.panes, 3); columns <= c.panes; columns++ {
		block, grid, rows, gap := blockLayout{caption: caption}, area, rowsFor(c.panes, columns), xy(math.Round(5*zoom), 0)
		// Height that the game would leave blank goes to a caption above, which lists more events in it.
		needed := float64(rows) * paneHeight(grid.Cell(0, columns, rows, gap).Size().X, c.aspect, zoom)
		if spare := math.Floor(grid.Size().Y - needed); spare > 0 && beside {
			grid.CutBottom(spare)
		} else if spare > 0 {
			block.caption.High.Y = grid.CutTop(spare).High.Y
		}
		for i := range c.panes {
			block.panes = append(block.panes, newPane(grid.Cell(i, columns, rows, gap), zoom))
		}
		if best.panes == nil || block.roominess(c, zoom) > best.roominess(c, zoom) {
			best = block
		}
	}
	return best
}

// paneHeight is the most that a pane of some width has use for, with its heading and strip.
func paneHeight(width, aspect, zoom float64) float64 {
	if aspect == 0 {
		return math.Inf(1)
	}
	return math.Ceil((width-2)/aspect) + 2 + 2*math.Round(paneTrim*zoom)
}

func newPane(area box, zoom float64) paneLayout {
	heading, strip := area.CutTop(math.Round(paneTrim*zoom)), area.CutBottom(math.Round(paneTrim*zoom))
	return paneLayout{heading, area, strip}
}

// roominess is the height at which a pane shows the game, held down if its heading would not fit.
func (b blockLayout) roominess(c contents, zoom float64) float64 {
	const leastWidth = 190
	size := b.panes[0].field.Size()
	return min(size.X/cmp.Or(c.aspect, 1), size.Y) * min(math.Pow(size.X/(leastWidth*zoom), 4), 1)
}

// track is the part of the timeline that the playhead runs along, beside the lanes' names.
func (l layout) track() box {
	track := l.timeline
	track.CutLeft(68 * l.zoom)
	track.CutRight(6 * l.zoom)
	return track
}

// shareAcross returns how far across a box a column of pixels is, from 0 to 1.
func shareAcross(track box, x float64) float64 {
	return min(max((x-track.Low.X)/max(track.Size().X, 1), 0), 1)
}

func rowsFor(cells, columns int) int { return (cells + columns - 1) / columns }

// DefaultSize is that of a window or an export for which none was chosen.
func DefaultSize() image.Point { return image.Pt(baseWidth, baseHeight) }

// LeastSize is the smallest at which a whole layout fits.
func LeastSize() image.Point { return image.Pt(baseWidth*leastZoom, baseHeight*leastZoom) }
