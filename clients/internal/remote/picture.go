package remote

import (
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"math"
	"strconv"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/clients/internal/scene"
)

// Canvas is the size of a page's canvas in the monitor's own pixels, and the pixels in a point.
type Canvas struct {
	Width, Height int
	Zoom          float64
}

// Checked returns the canvas as a scene takes it.
func (c Canvas) Checked() (scene.Canvas, error) {
	const mostPixels, leastZoom, mostZoom = 8192, 0.5, 8
	if min(c.Width, c.Height) < 1 || max(c.Width, c.Height) > mostPixels || c.Zoom < leastZoom || c.Zoom > mostZoom {
		return scene.Canvas{}, fmt.Errorf("a picture may be up to %d pixels a side, at a zoom from %g to %d", mostPixels, leastZoom, mostZoom)
	}
	return scene.Canvas{Size: image.Pt(c.Width, c.Height), Zoom: c.Zoom}, nil
}

// Picture is a drawing as the page's canvas.js takes it.
type Picture struct {
	Items json.RawMessage `json:"items"`
	Title string          `json:"title,omitempty"`
	Note  string          `json:"note,omitempty"`
	Alt   string          `json:"alt,omitempty"`
	Spots []Spot          `json:"spots,omitempty"`
}

// Spot is a place in a picture that stands for an attack.
type Spot struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Attack int     `json:"attack"`
}

// PictureOf copies a drawing, which may then be overwritten.
func PictureOf(d scene.Drawing) Picture {
	p := Picture{Items: encode(d), Title: d.Title, Note: d.Note, Alt: d.Alt}
	for _, spot := range d.Spots {
		p.Spots = append(p.Spots, Spot{spot.At.X, spot.At.Y, spot.Attack})
	}
	return p
}

// Colour is a colour as CSS writes it.
func Colour(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

// encode writes each item as an array: its kind, its colour as 0xRRGGBB, and its shape's numbers.
func encode(d scene.Drawing) []byte {
	out, clip := make([]byte, 0, 48*len(d.List.Items)), image.Rectangle{Max: d.List.Size}
	rgb := func(c color.RGBA) int64 { return int64(c.R)<<16 | int64(c.G)<<8 | int64(c.B) }
	begin := func(kind string, c color.RGBA, numbers ...float64) {
		if len(out) > 0 {
			out = append(out, "],"...)
		}
		out = strconv.AppendInt(append(append(append(out, `["`...), kind...), `",`...), rgb(c), 10)
		for _, n := range numbers {
			out = appendNumber(append(out, ','), n)
		}
	}
	area := func(kind string, c color.RGBA, r image.Rectangle) {
		begin(kind, c, float64(r.Min.X), float64(r.Min.Y), float64(r.Dx()), float64(r.Dy()))
	}
	for _, item := range d.List.Items {
		if item.Clip != clip {
			clip = item.Clip
			area("clip", color.RGBA{}, clip)
		}
		switch c := item.Colour; s := item.Shape.(type) {
		case display.Rect:
			area("rect", c, s.Area)
		case display.Disc:
			begin("disc", c, s.Centre.X, s.Centre.Y, s.Radius)
		case display.HatchedDisc:
			begin("hatch", c, s.Centre.X, s.Centre.Y, s.Radius, s.Width, s.Pitch)
		case display.Ring:
			begin("ring", c, s.Centre.X, s.Centre.Y, s.Radius, s.Width, s.Dash)
		case display.Line:
			begin("line", c, s.From.X, s.From.Y, s.To.X, s.To.Y, s.Width, s.Dash)
		case display.Polygon:
			var corners []float64
			for _, corner := range s.Corners {
				corners = append(corners, corner.X, corner.Y)
			}
			begin("polygon", c, corners...)
		case display.Text:
			weight, halo := 400.0, -1.0
			if s.Font.Bold {
				weight = 700
			}
			if s.Halo != (color.RGBA{}) {
				halo = float64(rgb(s.Halo))
			}
			begin("text", c, float64(s.Start.X), float64(s.Start.Y), d.Width(s), s.Font.Size, weight, halo)
			text, _ := json.Marshal(s.Text)
			out = append(append(out, ','), text...)
		}
	}
	if len(out) == 0 {
		return []byte("[]")
	}
	return fmt.Appendf(nil, "[%s]]", out)
}

// appendNumber keeps a tenth of a pixel. JSON has no infinity, so what is far off is put less far.
func appendNumber(out []byte, n float64) []byte {
	const far = 1e8
	if math.IsNaN(n) {
		n = 0
	}
	tenths := int64(math.Round(min(max(n, -far), far) * 10))
	if tenths < 0 {
		out, tenths = append(out, '-'), -tenths
	}
	if out = strconv.AppendInt(out, tenths/10, 10); tenths%10 != 0 {
		out = append(out, '.', byte('0'+tenths%10))
	}
	return out
}
