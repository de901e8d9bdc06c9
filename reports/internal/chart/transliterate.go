package chart

import (
	"fmt"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// transliterate spells out whatever the figures' font lacks.
func transliterate(words string) string {
	face := plot.DefaultTextHandler.Cache().Lookup(font.Font{Typeface: "Liberation", Variant: "Sans"}, 1).Face
	var out strings.Builder
	for _, letter := range words {
		if glyph, _ := face.GlyphIndex(nil, letter); glyph == 0 && letter != '\n' {
			out.WriteString(spelling(letter))
		} else {
			out.WriteRune(letter)
		}
	}
	return out.String()
}

// The parts of a Hangul syllable in Unicode's order, as the Revised Romanization writes them alone.
var (
	initials = strings.Split("G Kk N D Tt R M B Pp S Ss  J Jj Ch K T P H", " ")
	vowels   = strings.Split("a ae ya yae eo e yeo ye o wa wae oe yo u wo we wi yu eu ui i", " ")
	finals   = strings.Split(" k k k n n n t l k m l l l p l m p p t t ng t t k t p t", " ")
)

// spelling romanises a Hangul syllable, and gives the number of any other character.
func spelling(letter rune) string {
	if letter < '가' || letter > '힣' {
		return fmt.Sprintf("[%X]", letter)
	}
	n := int(letter - '가')
	spelled := initials[n/len(finals)/len(vowels)] + vowels[n/len(finals)%len(vowels)] + finals[n%len(finals)]
	return strings.ToUpper(spelled[:1]) + spelled[1:]
}

// spelledCanvas is for a PNG. An SVG keeps the words, as its viewer has more fonts.
type spelledCanvas struct{ vg.CanvasSizer }

func (c spelledCanvas) FillString(face font.Face, at vg.Point, words string) {
	c.CanvasSizer.FillString(face, at, transliterate(words))
}

// spellingHandler lays text out with room for it to be spelled out.
type spellingHandler struct{ text.Handler }

var textHandler = spellingHandler{plot.DefaultTextHandler}

func (h spellingHandler) Box(words string, f font.Font) (width, height, depth vg.Length) {
	return h.Handler.Box(transliterate(words), f)
}

func (h spellingHandler) Draw(c vg.Canvas, words string, style text.Style, at vg.Point) {
	if spelled := transliterate(words); spelled != words {
		c, words = &originalWords{c, h.Lines(words)}, spelled
	}
	h.Handler.Draw(c, words, style, at)
}

// originalWords draws its lines in the places that were worked out for their spelling.
type originalWords struct {
	vg.Canvas
	lines []string
}

func (c *originalWords) FillString(face font.Face, at vg.Point, _ string) {
	c.Canvas.FillString(face, at, c.lines[0])
	c.lines = c.lines[1:]
}
