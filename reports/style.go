package reports

import (
	"image/color"
	"math"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

var (
	ink   = rgb(0x222222)
	muted = rgb(0x666666)
	faint = rgb(0xe4e4e4)
	paper = rgb(0xffffff)

	// Both palettes are colour-blind-safe: Okabe and Ito's for models, and Paul Tol's
	// muted one for players. They differ so that a colour means one thing throughout.
	modelColours  = []uint32{0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000}
	playerColours = []uint32{0x332288, 0xcc6677, 0x117733, 0x999933, 0x882255, 0x44aa99, 0xaa4499, 0x88ccee}

	dashPatterns = [][]vg.Length{nil, {7, 3}, {2, 2.5}, {8, 2.5, 2, 2.5}, {13, 4}}
	markerShapes = []shape{circle, square, triangle, diamond, nabla, star}
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

func translucent(c color.NRGBA) color.NRGBA { return rgba(c, 0x38) }

func rgba(c color.NRGBA, alpha uint8) color.NRGBA {
	c.A = alpha
	return c
}

// look tells one series from another by colour, dashes and marker at once.
type look struct {
	colour color.NRGBA
	dashes []vg.Length
	shape  shape
}

func lookAt(palette []uint32, place int) look {
	return look{rgb(palette[place%len(palette)]), dashPatterns[place%len(dashPatterns)], markerShapes[place%len(markerShapes)]}
}

func (l look) line(width vg.Length) draw.LineStyle {
	return draw.LineStyle{Color: l.colour, Width: width, Dashes: l.dashes}
}

// shape is a marker: a polygon around the origin, of about unit radius.
type shape []vg.Point

var (
	circle   = polygon(20, 0, 1)
	square   = polygon(4, math.Pi/4, 1.25)
	diamond  = polygon(4, 0, 1.3)
	triangle = polygon(3, math.Pi/2, 1.35)
	nabla    = polygon(3, -math.Pi/2, 1.35)
	star     = polygon(10, math.Pi/2, 1.6, 0.7)
	cross    = polygon(8, math.Pi/4, 1.5, 0.35)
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

func (s shape) draw(c draw.Canvas, at vg.Point, radius vg.Length, edge, fill color.Color) {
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

// lettering is left-aligned, and centred on its height.
func lettering(size vg.Length, colour color.Color) text.Style {
	return text.Style{
		Color: colour, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size},
		YAlign: draw.YCenter, Handler: textHandler,
	}
}

func bold(size vg.Length) text.Style {
	style := lettering(size, ink)
	style.Font.Weight = xfont.WeightBold
	return style
}

// write draws one line of text, cut short if it is wider than room.
func write(c draw.Canvas, style text.Style, at vg.Point, room vg.Length, line string) {
	const longest = 400
	runes := []rune(plain(line))
	line = string(runes)
	for n := min(len(runes), longest); n > 0 && style.Width(line) > room; n-- {
		line = string(runes[:n-1]) + "…"
	}
	c.FillText(style, at, line)
}
