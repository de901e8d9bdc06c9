package chart

import (
	"iter"

	xfont "golang.org/x/image/font"
	"golang.org/x/text/unicode/norm"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"github.com/synclab-dev/synclab/internal/systemfont"
)

// span is words for the figures' own font, or else an outline from one of the system's.
type span struct {
	words string
	run   *systemfont.Run
	width vg.Length
}

func spans(face font.Face, line string) iter.Seq[span] {
	has := func(letter rune) bool {
		glyph, _ := face.Face.GlyphIndex(nil, letter)
		return glyph != 0
	}
	return func(yield func(span) bool) {
		for words, foreign := range systemfont.Spans(norm.NFC.String(line), has) {
			s := span{words: words}
			if foreign {
				s.words, s.run = transliterate(words), systemfont.Shape(words, face.Font.Weight == xfont.WeightBold)
			}
			if s.width = face.Width(s.words); s.run != nil {
				s.width = vg.Length(s.run.Width) * face.Font.Size
			}
			if !yield(s) {
				return
			}
		}
	}
}

func lineWidth(face font.Face, line string) (width vg.Length) {
	for s := range spans(face, line) {
		width += s.width
	}
	return width
}

// anyScriptCanvas is for a PNG. An SVG keeps the words, and its viewer finds the fonts.
type anyScriptCanvas struct{ vg.CanvasSizer }

func (c anyScriptCanvas) FillString(face font.Face, at vg.Point, line string) {
	for s := range spans(face, line) {
		if s.run == nil {
			c.CanvasSizer.FillString(face, at, s.words)
		} else {
			c.Fill(outline(s.run, at, face.Font.Size))
		}
		at.X += s.width
	}
}

func outline(run *systemfont.Run, at vg.Point, size vg.Length) (path vg.Path) {
	for _, segment := range run.Outline {
		var p [3]vg.Point
		for i, point := range segment.Points {
			p[i] = at.Add(vg.Point{X: vg.Length(point.X), Y: vg.Length(point.Y)}.Scale(size))
		}
		switch {
		case segment.Move:
			path.Move(p[0])
		case len(segment.Points) == 1:
			path.Line(p[0])
		case len(segment.Points) == 2:
			path.QuadTo(p[0], p[1])
		default:
			path.CubeTo(p[0], p[1], p[2])
		}
	}
	return path
}

// anyScriptHandler lays text out by the widths that an anyScriptCanvas gives it.
type anyScriptHandler struct{ text.Handler }

var textHandler = anyScriptHandler{plot.DefaultTextHandler}

func (h anyScriptHandler) Box(line string, f font.Font) (width, height, depth vg.Length) {
	_, height, depth = h.Handler.Box("", f)
	return lineWidth(h.Cache().Lookup(f, f.Size), line), height, depth
}

func (h anyScriptHandler) Draw(c vg.Canvas, words string, style text.Style, at vg.Point) {
	c, style.XAlign = aligningCanvas{c, style.XAlign}, text.XLeft
	h.Handler.Draw(c, words, style, at)
}

// aligningCanvas does the aligning that the plain handler would do by the wrong widths.
type aligningCanvas struct {
	vg.Canvas
	align text.XAlignment
}

func (c aligningCanvas) FillString(face font.Face, at vg.Point, line string) {
	at.X += vg.Length(c.align) * lineWidth(face, line)
	c.Canvas.FillString(face, at, line)
}
