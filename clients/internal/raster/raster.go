// Package raster draws a display list into memory, with smooth edges.
package raster

import (
	"image"
	"image/color"
	"image/draw"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/clients/internal/typeface"
)

// Rasteriser keeps its image and glyphs from one list to the next. The zero value is ready.
type Rasteriser struct {
	image *image.RGBA
	faces map[display.Font]*typeface.Face
}

// Draw returns a list's pixels, which the next call overwrites.
func (r *Rasteriser) Draw(list *display.List) *image.RGBA {
	if r.image == nil || r.image.Rect.Max != list.Size {
		// Font sizes follow the picture's, so the old ones are of no more use.
		r.image, r.faces = image.NewRGBA(image.Rectangle{Max: list.Size}), map[display.Font]*typeface.Face{}
	}
	for _, item := range list.Items {
		b := brush{r.image, item.Clip.Intersect(r.image.Rect), item.Colour}
		switch shape := item.Shape.(type) {
		case display.Rect:
			draw.Draw(r.image, shape.Area.Intersect(b.clip), image.NewUniform(b.colour), image.Point{}, draw.Src)
		case display.Disc:
			b.disc(shape)
		case display.HatchedDisc:
			b.hatchedDisc(shape)
		case display.Ring:
			b.ring(shape)
		case display.Line:
			b.line(shape)
		case display.Polygon:
			b.polygon(shape.Corners)
		case display.Text:
			b.text(shape, r.face(shape.Font))
		}
	}
	return r.image
}

func (r *Rasteriser) face(font display.Font) *typeface.Face {
	if r.faces[font] == nil {
		r.faces[font] = typeface.New(font)
	}
	return r.faces[font]
}

func (b brush) text(t display.Text, face *typeface.Face) {
	clipped := b.image.SubImage(b.clip).(*image.RGBA)
	if t.Halo != (color.RGBA{}) {
		for _, way := range [...]image.Point{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}, {-1, 0}, {1, 0}} {
			face.Draw(clipped, t.Start.Add(way), t.Text, t.Halo)
		}
	}
	face.Draw(clipped, t.Start, t.Text, b.colour)
}
