// Package chart has the parts of every figure: panels, curves, labels, styles, and PNG and SVG files.
package chart

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"io"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/synclab-dev/synclab/reports/internal/format"
)

// Figure is a titled picture with a legend. Lengths are in points.
type Figure struct {
	Title string
	// Notes are lines of small text under the title.
	Notes  []string
	Legend []LegendEntry
	// The heading adds to BodyHeight.
	Width, BodyHeight vg.Length
	Body              func(draw.Canvas)
}

// LegendEntry draws its sample between two points.
type LegendEntry struct {
	Label  string
	Sample func(c draw.Canvas, from, to vg.Point)
}

// The sizes of a figure and its heading.
const (
	Width        vg.Length = 940
	margin       vg.Length = 16
	titleHeight  vg.Length = 26
	noteHeight   vg.Length = 15
	legendHeight vg.Length = 20
	sampleWidth  vg.Length = 34
	dotsPerInch            = 120

	// signature is in every figure, so that synclab can tell its own files from others'.
	signature = "drawn by synclab"
)

// legendPlaces flows the entries into rows, and returns their offsets from the top left.
func (f Figure) legendPlaces() (places []vg.Point, height vg.Length) {
	var at vg.Point
	for _, entry := range f.Legend {
		width := sampleWidth + 6 + TextStyle(11, Foreground).Width(format.Sanitize(entry.Label))
		if at.X > 0 && at.X+width > f.Width-2*margin {
			at = vg.Point{Y: at.Y - legendHeight}
		}
		places, height = append(places, at), legendHeight-at.Y
		at.X += width + 18
	}
	return places, height
}

func (f Figure) height() vg.Length {
	_, legend := f.legendPlaces()
	return 2*margin + titleHeight + vg.Length(len(f.Notes))*noteHeight + legend + margin/2 + f.BodyHeight
}

func (f Figure) draw(canvas vg.CanvasSizer) {
	c := draw.New(canvas)
	c.SetColor(Background)
	c.Fill(c.Path())
	c = draw.Crop(c, margin, -margin, margin, -margin)

	room := c.Size().X
	at := vg.Point{X: c.Min.X, Y: c.Max.Y - 8}
	WriteLine(c, Bold(17), at, room, f.Title)
	at.Y -= titleHeight - 4
	for _, note := range f.Notes {
		WriteLine(c, TextStyle(11, Muted), at, room, note)
		at.Y -= noteHeight
	}
	at.Y -= 7
	places, _ := f.legendPlaces()
	for i, entry := range f.Legend {
		from := at.Add(places[i])
		entry.Sample(c, from, from.Add(vg.Point{X: sampleWidth}))
		WriteLine(c, TextStyle(11, Foreground), from.Add(vg.Point{X: sampleWidth + 6}), room, entry.Label)
	}
	c.Max.Y = c.Min.Y + f.BodyHeight
	f.Body(c)
}

// WritePNG takes what its font lacks from the system's, and signs the file.
func (f Figure) WritePNG(w io.Writer) error {
	canvas := vgimg.NewWith(vgimg.UseWH(f.Width, f.height()), vgimg.UseDPI(dotsPerInch))
	f.draw(anyScriptCanvas{canvas})
	var encoded bytes.Buffer
	if _, err := (vgimg.PngCanvas{Canvas: canvas}).WriteTo(&encoded); err != nil {
		return err
	}
	end := encoded.Len() - len(pngChunk("IEND", ""))
	_, err := w.Write(slices.Insert(encoded.Bytes(), end, pngChunk("tEXt", "Comment\x00"+signature)...))
	return err
}

func pngChunk(kind, data string) []byte {
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), kind+data...)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE([]byte(kind+data)))
}

// WriteSVG keeps the text as text, and signs the file.
func (f Figure) WriteSVG(w io.Writer) error {
	canvas := vgsvg.New(f.Width, f.height())
	f.draw(canvas)
	var encoded bytes.Buffer
	if _, err := canvas.WriteTo(&encoded); err != nil {
		return err
	}
	// Arial has Liberation Sans's widths, so the layout holds on machines that have only it.
	const family = `style="font-family:Liberation Sans`
	svg := bytes.ReplaceAll(encoded.Bytes(), []byte(family), []byte(family+",Arial,sans-serif"))
	_, err := w.Write(append(svg, "<!-- "+signature+" -->\n"...))
	return err
}

// Row returns the i-th of n equal bands of c, from the top.
func Row(c draw.Canvas, i, n int) draw.Canvas {
	return draw.Tiles{Rows: n, Cols: 1}.At(c, 0, i)
}

// Midpoint lies halfway from a to b.
func Midpoint(a, b vg.Point) vg.Point { return a.Add(b).Scale(0.5) }
