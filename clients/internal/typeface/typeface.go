// Package typeface measures text and gives its glyphs, so that a scene and the rasteriser agree on widths.
package typeface

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"regexp"
	"sort"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/internal/systemfont"
)

// Ellipsis ends text that was shortened.
const Ellipsis = "…"

// Face is a font at one size. It keeps the glyphs that it has drawn.
type Face struct {
	Font display.Font
	// Height is the distance between lines, in pixels.
	Height float64
	sized  font.Face
	glyphs map[glyphKey]glyph
	// spans are those in the system's fonts.
	spans map[string]glyph
}

// glyphKey tells apart the quarters of a pixel at which a letter may start.
type glyphKey struct {
	letter  rune
	quarter fixed.Int26_6
}

type glyph struct {
	mask    *image.Alpha
	advance fixed.Int26_6
	// own is set if the compiled-in font has the letter.
	own bool
}

// The fonts are compiled in, so reading them cannot fail.
var (
	regular, _ = opentype.Parse(goregular.TTF)
	bold, _    = opentype.Parse(gobold.TTF)
)

// New returns a font at its size.
func New(f display.Font) *Face {
	outlines, pixels := regular, f.Size
	if f.Bold {
		outlines = bold
	}
	sized, _ := opentype.NewFace(outlines, &opentype.FaceOptions{Size: pixels, DPI: 72})
	return &Face{Font: f, sized: sized, Height: math.Round(pixels * 1.25), glyphs: map[glyphKey]glyph{}, spans: map[string]glyph{}}
}

func (f *Face) glyph(key glyphKey) glyph {
	g, known := f.glyphs[key]
	if !known {
		bounds, mask, corner, advance, _ := f.sized.Glyph(fixed.Point26_6{X: key.quarter}, key.letter)
		g = glyph{image.NewAlpha(bounds), advance, ownLetter(key.letter)}
		draw.Draw(g.mask, bounds, mask, corner, draw.Src)
		f.glyphs[key] = g
	}
	return g
}

// layOut visits the glyphs of text with the place of each, and returns its width.
func (f *Face) layOut(text string, visit func(g glyph, dot fixed.Int26_6)) (dot fixed.Int26_6) {
	const quarters = 0b110000
	has := func(letter rune) bool { return f.glyph(glyphKey{letter: letter}).own }
	for span, foreign := range systemfont.Spans(norm.NFC.String(text), has) {
		if foreign {
			g := f.foreignGlyph(span)
			visit(g, dot)
			dot += g.advance
			continue
		}
		for _, letter := range span {
			g := f.glyph(glyphKey{letter, dot & quarters})
			visit(g, dot)
			dot += g.advance
		}
	}
	return dot
}

// Width is in whole pixels.
func (f *Face) Width(text string) float64 {
	return float64(f.layOut(text, func(glyph, fixed.Int26_6) {}).Ceil())
}

// prefix returns as much of text as is no wider than width.
func (f *Face) prefix(text string, width float64) string {
	letters := []rune(text)
	return string(letters[:sort.Search(len(letters), func(i int) bool { return f.Width(string(letters[:i+1])) > width })])
}

// Shorten ends text with an Ellipsis if it is wider than width.
func (f *Face) Shorten(text string, width float64) string {
	if f.Width(text) <= width {
		return text
	}
	return f.prefix(f.prefix(text, width-f.Width(Ellipsis))+Ellipsis, width)
}

// unbroken takes a number together with its unit, so that no line starts with "ms".
var unbroken = regexp.MustCompile(`\d+ ms\b\S*|\S+`)

// Wrap breaks text between words. A word wider than a line is shortened.
func (f *Face) Wrap(text string, width float64) (lines []string) {
	for _, word := range unbroken.FindAllString(text, -1) {
		if last := len(lines) - 1; last >= 0 && f.Width(lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, f.Shorten(word, width))
		}
	}
	return lines
}

// Draw writes text from the left end of its baseline.
func (f *Face) Draw(to *image.RGBA, start image.Point, text string, colour color.RGBA) {
	ink := image.NewUniform(colour)
	f.layOut(text, func(g glyph, dot fixed.Int26_6) {
		draw.DrawMask(to, g.mask.Rect.Add(start).Add(image.Pt(dot.Floor(), 0)), ink, image.Point{}, g.mask, g.mask.Rect.Min, draw.Over)
	})
}
