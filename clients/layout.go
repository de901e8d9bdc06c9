package clients

import (
	"image"
	"math"
)

// The size that the layout is designed at.
const baseWidth, baseHeight = 1280, 720

// naturalSize is that of an export, and of a new window if the monitor has room.
func naturalSize(rows int) image.Point {
	const margins, rowHeight = 92, 220
	return image.Pt(baseWidth, max(baseHeight, margins+rows*rowHeight))
}

// leastZoom keeps text readable, and sets the smallest window.
const leastZoom = 0.75

// The panes of a row, from the left.
const (
	leftPane = iota
	confirmedPane
	rightPane
	panesInRow
)

// layout divides a window. Every box is in pixels.
type layout struct {
	zoom                         float64
	title, timeBar, legend, keys box
	rows                         []rowLayout
}

type rowLayout struct {
	caption box
	panes   [panesInRow]paneLayout
}

type paneLayout struct{ heading, field box }

func newLayout(size vec, rows int) layout {
	// Steps keep a window that is being resized from rebuilding its fonts on every pixel.
	zoom := max(math.Floor(min(size.x/baseWidth, size.y/baseHeight)*20)/20, leastZoom)
	l, rest := layout{zoom: zoom}, box{high: size}
	rest.cutLeft(10 * zoom)
	rest.cutRight(10 * zoom)
	l.title = rest.cutTop(30 * zoom)
	rest.cutBottom(3 * zoom)
	l.keys, l.legend, l.timeBar = rest.cutBottom(18*zoom), rest.cutBottom(20*zoom), rest.cutBottom(20*zoom)

	height := math.Floor(rest.size().y / float64(rows))
	for range rows {
		area := rest.cutTop(height)
		area.cutBottom(5 * zoom)
		beside, above := area, area
		besideCaption, aboveCaption := beside.cutLeft(area.size().x*0.29), above.cutTop(92*zoom)
		besideCaption.cutRight(10 * zoom)
		row, other := newRow(besideCaption, beside, zoom), newRow(aboveCaption, above, zoom)
		if other.shortSide() > row.shortSide() {
			row = other
		}
		l.rows = append(l.rows, row)
	}
	return l
}

func newRow(caption, rest box, zoom float64) rowLayout {
	row, gap := rowLayout{caption: caption}, math.Round(6*zoom)
	width := max(math.Floor((rest.size().x-gap*(panesInRow-1))/panesInRow), 0)
	for i := range row.panes {
		field := rest.cutLeft(width)
		heading := field.cutTop(18 * zoom)
		row.panes[i] = paneLayout{heading, field}
		rest.cutLeft(gap)
	}
	return row
}

func (r rowLayout) shortSide() float64 {
	size := r.panes[0].field.size()
	return min(size.x, size.y)
}

// track is the part of the time bar that the playhead runs along, between the two end times.
func (l layout) track() box {
	track := l.timeBar
	track.cutLeft(30 * l.zoom)
	track.cutRight(70 * l.zoom)
	return track
}

// shareOfTrack returns how far along the time bar a column of pixels is.
func (l layout) shareOfTrack(x float64) float64 {
	track := l.track()
	return min(max((x-track.low.x)/max(track.size().x, 1), 0), 1)
}
