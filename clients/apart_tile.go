package clients

import "image"

// tile shares a monitor among windows, in the grid that draws them largest.
func tile(count int, monitor image.Point, base vec) (places []image.Rectangle) {
	// Room for what a desktop adds: a panel at either edge, and each window's frame.
	const panel, titleBar, border = 36, 34, 6
	desktop := box{vec{border, panel + titleBar}, sizeOf(monitor).minus(vec{border, panel})}
	var best float64
	for columns := count; columns >= 1; columns-- {
		cell := func(i int) box { return desktop.cell(i, columns, rowsFor(count, columns), vec{border, titleBar}) }
		size := cell(0).size()
		if zoom := min(size.x/base.x, size.y/base.y); places == nil || zoom > best {
			best, places = zoom, nil
			for i := range count {
				place := cell(i)
				place = place.cutTop(size.x * base.y / base.x * 1.1)
				places = append(places, place.pixels())
			}
		}
	}
	return places
}
