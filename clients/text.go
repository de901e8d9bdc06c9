package clients

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

const ellipsis = "…"

// face is a font at one size. It keeps the glyphs that it has drawn.
type face struct {
	font font.Face
	// height is the distance between lines, in pixels.
	height float64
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

// faces are the sizes of text at one zoom.
type faces struct{ heading, strong, body, small, tag, tiny, tinyTag *face }

func newFaces(zoom float64) faces {
	return faces{
		heading: newFace(bold, 15*zoom), strong: newFace(bold, 12.5*zoom), tag: newFace(bold, 11*zoom),
		body: newFace(regular, 12.5*zoom), small: newFace(regular, 11*zoom), tiny: newFace(regular, 9.5*zoom),
		tinyTag: newFace(bold, 9*zoom),
	}
}

// The fonts are compiled in, so reading them cannot fail.
var (
	regular, _ = opentype.Parse(goregular.TTF)
	bold, _    = opentype.Parse(gobold.TTF)
)

func newFace(outlines *opentype.Font, pixels float64) *face {
	sized, _ := opentype.NewFace(outlines, &opentype.FaceOptions{Size: pixels, DPI: 72})
	return &face{font: sized, height: math.Round(pixels * 1.25), glyphs: map[glyphKey]glyph{}}
}

func (f *face) glyph(key glyphKey) glyph {
	g, known := f.glyphs[key]
	if !known {
		// A letter that the font lacks comes back as its empty box.
		bounds, mask, corner, advance, _ := f.font.Glyph(fixed.Point26_6{X: key.quarter}, key.letter)
		g = glyph{image.NewAlpha(bounds), advance}
		draw.Draw(g.mask, bounds, mask, corner, draw.Src)
		f.glyphs[key] = g
	}
	return g
}

func (f *face) width(text string) float64 {
	var width fixed.Int26_6
	for _, letter := range text {
		width += f.glyph(glyphKey{letter: letter}).advance
	}
	return float64(width.Ceil())
}

// prefix returns as much of text as is no wider than width.
func (f *face) prefix(text string, width float64) string {
	var used fixed.Int26_6
	for i, letter := range text {
		if used += f.glyph(glyphKey{letter: letter}).advance; float64(used.Ceil()) > width {
			return text[:i]
		}
	}
	return text
}

// shorten ends text with an ellipsis if it is wider than width.
func (f *face) shorten(text string, width float64) string {
	if f.width(text) <= width {
		return text
	}
	return f.prefix(f.prefix(text, width-f.width(ellipsis))+ellipsis, width)
}

// unbroken takes a number together with its unit, so that no line starts with "ms".
var unbroken = regexp.MustCompile(`\d+ ms\b\S*|\S+`)

// wrap breaks text between words. A word wider than a line is shortened.
func (f *face) wrap(text string, width float64) (lines []string) {
	for _, word := range unbroken.FindAllString(text, -1) {
		if last := len(lines) - 1; last >= 0 && f.width(lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, f.shorten(word, width))
		}
	}
	return lines
}

// plain makes a user's text one line with nothing invisible in it.
func plain(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) }), " ")
}

// label is a line of text in the middle of its area.
type label struct {
	text string
	face *face
	ink  color.RGBA
	area box
	// backing fills the area first, and halo clears a pixel round each letter. The zero colour is none.
	backing, halo color.RGBA
}

func (c canvas) write(l label) {
	if l.backing != (color.RGBA{}) {
		c.fill(l.area, l.backing)
	}
	corner := around(l.area.centre(), vec{l.face.width(l.text), l.face.height}).low
	start := image.Pt(int(math.Round(corner.x)), int(math.Round(corner.y+l.face.height*0.79)))
	if l.halo != (color.RGBA{}) {
		for _, way := range [...]image.Point{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}, {-1, 0}, {1, 0}} {
			c.writeFrom(start.Add(way), l, l.halo)
		}
	}
	c.writeFrom(start, l, l.ink)
}

// writeFrom starts at the left end of the baseline.
func (c canvas) writeFrom(start image.Point, l label, colour color.RGBA) {
	const quarters = 0b110000
	ink, dot := image.NewUniform(colour), fixed.I(start.X)
	for _, letter := range l.text {
		g := l.face.glyph(glyphKey{letter, dot & quarters})
		draw.DrawMask(c.image, g.mask.Rect.Add(image.Pt(dot.Floor(), start.Y)), ink, image.Point{}, g.mask, g.mask.Rect.Min, draw.Over)
		dot += g.advance
	}
}

// drawable reports whether the font has every letter of text.
func drawable(text string) bool {
	return !strings.ContainsFunc(text, func(letter rune) bool {
		index, err := regular.GlyphIndex(nil, letter)
		return err != nil || index == 0
	})
}
