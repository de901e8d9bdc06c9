// Package typeface measures text and gives its glyphs, so that a scene and the rasteriser agree on widths.
package typeface

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"regexp"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/synclab-dev/synclab/clients/internal/display"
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
}

// glyphKey tells apart the quarters of a pixel at which a letter may start.
type glyphKey struct {
	letter  rune
	quarter fixed.Int26_6
}

type glyph struct {
	mask    *image.Alpha
	advance fixed.Int26_6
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
	return &Face{Font: f, sized: sized, Height: math.Round(pixels * 1.25), glyphs: map[glyphKey]glyph{}}
}

func (f *Face) glyph(key glyphKey) glyph {
	g, known := f.glyphs[key]
	if !known {
		// A letter that the font lacks comes back as its empty box.
		bounds, mask, corner, advance, _ := f.sized.Glyph(fixed.Point26_6{X: key.quarter}, key.letter)
		g = glyph{image.NewAlpha(bounds), advance}
		draw.Draw(g.mask, bounds, mask, corner, draw.Src)
		f.glyphs[key] = g
	}
	return g
}

// Width is in whole pixels.
func (f *Face) Width(text string) float64 {
	var width fixed.Int26_6
	for _, letter := range text {
		width += f.glyph(glyphKey{letter: letter}).advance
	}
	return float64(width.Ceil())
}

// prefix returns as much of text as is no wider than width.
func (f *Face) prefix(text string, width float64) string {
	var used fixed.Int26_6
	for i, letter := range text {
		if used += f.glyph(glyphKey{letter: letter}).advance; float64(used.Ceil()) > width {
			return text[:i]
		}
	}
	return text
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

// Drawable reports whether the font has every letter of text.
func Drawable(text string) bool {
	return !strings.ContainsFunc(text, func(letter rune) bool {
		index, err := regular.GlyphIndex(nil, letter)
		return err != nil || index == 0
	})
}

// Draw writes text from the left end of its baseline.
func (f *Face) Draw(to *image.RGBA, start image.Point, text string, colour color.RGBA) {
	const quarters = 0b110000
	ink, dot := image.NewUniform(colour), fixed.I(start.X)
	for _, letter := range text {
		g := f.glyph(glyphKey{letter, dot & quarters})
		draw.DrawMask(to, g.mask.Rect.Add(image.Pt(dot.Floor(), start.Y)), ink, image.Point{}, g.mask, g.mask.Rect.Min, draw.Over)
		dot += g.advance
	}
}
