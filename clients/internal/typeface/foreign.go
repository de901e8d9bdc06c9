package typeface

import (
	"image"
	"math"
	"runtime"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
	"golang.org/x/text/unicode/norm"

	"github.com/synclab-dev/synclab/internal/systemfont"
)

// ownLetter reports whether the compiled-in font has a letter.
func ownLetter(letter rune) bool {
	index, err := regular.GlyphIndex(nil, letter)
	return err == nil && index != 0
}

// Drawable reports whether some font has every letter of text. A browser is trusted to have one.
func Drawable(text string) bool {
	for span, foreign := range systemfont.Spans(norm.NFC.String(text), ownLetter) {
		if foreign && runtime.GOOS != "js" && systemfont.Shape(span, false) == nil {
			return false
		}
	}
	return true
}

// foreignGlyph draws a whole span at once, since its letters may join. Without a font each
// is an empty box, about as wide as the letter that a browser would put there.
func (f *Face) foreignGlyph(span string) glyph {
	const mostSpans = 256
	g, known := f.spans[span]
	if known {
		return g
	}
	run := systemfont.Shape(span, f.Font.Bold)
	if run == nil {
		run = boxes(span)
	}
	size := float32(f.Font.Size)
	g.advance = fixed.Int26_6(run.Width * size * 64)
	reach := int(math.Ceil(f.Font.Size))
	g.mask = image.NewAlpha(image.Rect(-reach, -2*reach, g.advance.Ceil()+reach, reach))
	pen := vector.NewRasterizer(g.mask.Rect.Dx(), g.mask.Rect.Dy())
	for _, segment := range run.Outline {
		var x, y [3]float32
		for i, p := range segment.Points {
			x[i], y[i] = float32(reach)+p.X*size, float32(2*reach)-p.Y*size
		}
		switch {
		case segment.Move:
			pen.ClosePath()
			pen.MoveTo(x[0], y[0])
		case len(segment.Points) == 1:
			pen.LineTo(x[0], y[0])
		case len(segment.Points) == 2:
			pen.QuadTo(x[0], y[0], x[1], y[1])
		default:
			pen.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	pen.ClosePath()
	pen.Draw(g.mask, g.mask.Rect, image.Opaque, image.Point{})
	if len(f.spans) >= mostSpans {
		clear(f.spans)
	}
	f.spans[strings.Clone(span)] = g
	return g
}

func boxes(span string) *systemfont.Run {
	const firstWide = 0x2e80 // Where East Asian scripts begin.
	run := new(systemfont.Run)
	contour := func(x0, y0, x1, y1 float32) {
		for i, corner := range [...]systemfont.Point{{X: x0, Y: y0}, {X: x1, Y: y0}, {X: x1, Y: y1}, {X: x0, Y: y1}} {
			run.Outline = append(run.Outline, systemfont.Segment{Move: i == 0, Points: []systemfont.Point{corner}})
		}
	}
	for _, letter := range span {
		left := run.Width
		switch {
		case unicode.IsMark(letter):
			continue
		case letter < firstWide:
			run.Width += 0.6
		default:
			run.Width++
		}
		if letter >= utf8.RuneSelf {
			contour(left+0.08, 0, run.Width-0.08, 0.75)
			contour(left+0.14, 0.69, run.Width-0.14, 0.06)
		}
	}
	return run
}
