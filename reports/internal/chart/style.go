package chart

import (
	"image/color"
	"math"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/synclab-dev/synclab/reports/internal/format"
)

// The colours, dashes and markers of all figures.
var (
	Foreground = RGB(0x222222)
	Muted      = RGB(0x666666)
	faint      = RGB(0xe4e4e4)
	Background = RGB(0xffffff)

	// Both palettes are colour-blind-safe: Okabe and Ito's for models, and Paul Tol's
	// muted one for players. They differ so that a colour means one thing throughout.
	modelColours  = []uint32{0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000}
	PlayerColours = []uint32{0x332288, 0xcc6677, 0x117733, 0x999933, 0x882255, 0x44aa99, 0xaa4499, 0x88ccee}

	dashPatterns = [][]vg.Length{nil, {7, 3}, {2, 2.5}, {8, 2.5, 2, 2.5}, {13, 4}}
	markerShapes = []shape{Circle, Square, triangle, Diamond, downTriangle, Star}
)

// RGB makes an opaque colour of 0xRRGGBB.
func RGB(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

func translucent(c color.NRGBA) color.NRGBA { return WithAlpha(c, 0x38) }

// WithAlpha gives a colour another opacity.
func WithAlpha(c color.NRGBA, alpha uint8) color.NRGBA {
	c.A = alpha
	return c
}

// SeriesStyle tells one series from another by colour, dashes and marker at once.
type SeriesStyle struct {
	Colour color.NRGBA
	Dashes []vg.Length
	Shape  shape
}

// StyleAt is the style of the series in that place. Palettes repeat.
func StyleAt(palette []uint32, place int) SeriesStyle {
	return SeriesStyle{RGB(palette[place%len(palette)]), dashPatterns[place%len(dashPatterns)], markerShapes[place%len(markerShapes)]}
}

// Line has the series' colour and dashes.
func (l SeriesStyle) Line(width vg.Length) draw.LineStyle {
	return draw.LineStyle{Color: l.Colour, Width: width, Dashes: l.Dashes}
}

// shape is a marker: a polygon around the origin, of about unit radius.
type shape []vg.Point

// The markers.
var (
	Circle       = polygon(20, 0, 1)
	Square       = polygon(4, math.Pi/4, 1.25)
	Diamond      = polygon(4, 0, 1.3)
	triangle     = polygon(3, math.Pi/2, 1.35)
	downTriangle = polygon(3, -math.Pi/2, 1.35)
	Star         = polygon(10, math.Pi/2, 1.6, 0.7)
	Cross        = polygon(8, math.Pi/4, 1.5, 0.35)
)

// polygon goes round from an angle, taking the radii in turn.
func polygon(corners int, angle float64, radii ...float64) shape {
	var s shape
	for i := range corners {
		sin, cos := math.Sincos(angle + 2*math.Pi*float64(i)/float64(corners))
		s = append(s, vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(vg.Length(radii[i%len(radii)])))
	}
	return s
}

func (s shape) Draw(c draw.Canvas, at vg.Point, radius vg.Length, edge, fill color.Color) {
	var outline vg.Path
	outline.Move(at.Add(s[0].Scale(radius)))
	for _, corner := range s[1:] {
		outline.Line(at.Add(corner.Scale(radius)))
	}
	outline.Close()
	c.SetColor(fill)
	c.Fill(outline)
	c.SetLineStyle(draw.LineStyle{Color: edge, Width: 1})
	c.Stroke(outline)
}

// TextStyle is left-aligned, and centred on its height.
func TextStyle(size vg.Length, colour color.Color) text.Style {
	return text.Style{
		Color: colour, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size},
		YAlign: draw.YCenter, Handler: textHandler,
	}
}

// Bold is TextStyle for headings.
func Bold(size vg.Length) text.Style {
	style := TextStyle(size, Foreground)
	style.Font.Weight = xfont.WeightBold
	return style
}

// WriteLine draws one line of text, cut short if it is wider than room.
func WriteLine(c draw.Canvas, style text.Style, at vg.Point, room vg.Length, line string) {
	const longest = 400
	runes := []rune(format.Sanitize(line))
	line = string(runes)
	for n := min(len(runes), longest); n > 0 && style.Width(line) > room; n-- {
		line = string(runes[:n-1]) + "…"
	}
	c.FillText(style, at, line)
}
