package reports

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
)

// figure is a titled picture with a legend. Lengths are in points.
type figure struct {
	title string
	// notes are lines of small print under the title.
	notes  []string
	legend []legendEntry
	// The heading adds to bodyHeight.
	width, bodyHeight vg.Length
	body              func(draw.Canvas)
}

// legendEntry draws its sample between two points.
type legendEntry struct {
	label  string
	sample func(c draw.Canvas, from, to vg.Point)
}

const (
	figureWidth  vg.Length = 940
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
func (f figure) legendPlaces() (places []vg.Point, height vg.Length) {
	var at vg.Point
	for _, entry := range f.legend {
		width := sampleWidth + 6 + lettering(11, ink).Width(plain(entry.label))
		if at.X > 0 && at.X+width > f.width-2*margin {
			at = vg.Point{Y: at.Y - legendHeight}
		}
		places, height = append(places, at), legendHeight-at.Y
		at.X += width + 18
	}
	return places, height
}

func (f figure) height() vg.Length {
	_, legend := f.legendPlaces()
	return 2*margin + titleHeight + vg.Length(len(f.notes))*noteHeight + legend + margin/2 + f.bodyHeight
}

func (f figure) draw(canvas vg.CanvasSizer) {
	c := draw.New(canvas)
	c.SetColor(paper)
	c.Fill(c.Path())
	c = draw.Crop(c, margin, -margin, margin, -margin)

	room := c.Size().X
	at := vg.Point{X: c.Min.X, Y: c.Max.Y - 8}
	write(c, bold(17), at, room, f.title)
	at.Y -= titleHeight - 4
	for _, note := range f.notes {
		write(c, lettering(11, muted), at, room, note)
		at.Y -= noteHeight
	}
	at.Y -= 7
	places, _ := f.legendPlaces()
	for i, entry := range f.legend {
		from := at.Add(places[i])
		entry.sample(c, from, from.Add(vg.Point{X: sampleWidth}))
		write(c, lettering(11, ink), from.Add(vg.Point{X: sampleWidth + 6}), room, entry.label)
	}
	c.Max.Y = c.Min.Y + f.bodyHeight
	f.body(c)
}

func (f figure) writePNG(w io.Writer) error {
	canvas := vgimg.NewWith(vgimg.UseWH(f.width, f.height()), vgimg.UseDPI(dotsPerInch))
	f.draw(spelledCanvas{canvas})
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

func (f figure) writeSVG(w io.Writer) error {
	canvas := vgsvg.New(f.width, f.height())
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

// strip returns the i-th of n equal bands of c, from the top.
func strip(c draw.Canvas, i, n int) draw.Canvas {
	return draw.Tiles{Rows: n, Cols: 1}.At(c, 0, i)
}

func midpoint(a, b vg.Point) vg.Point { return a.Add(b).Scale(0.5) }
