package scene

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"
	"time"
	"unicode"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/clients/internal/typeface"
)

// faces are the sizes of text at one zoom.
type faces struct {
	heading, strong, body, small, tag, tiny, tinyTag *typeface.Face
	// bySize holds those that a game's painter has asked for, by their pixels.
	bySize map[float64]*typeface.Face
}

func newFaces(zoom float64) faces {
	regular := func(points float64) *typeface.Face { return typeface.New(display.Font{Size: points * zoom}) }
	bold := func(points float64) *typeface.Face {
		return typeface.New(display.Font{Size: points * zoom, Bold: true})
	}
	return faces{
		heading: bold(15), strong: bold(12.5), tag: bold(11),
		body: regular(12.5), small: regular(11), tiny: regular(9.5),
		tinyTag: bold(9), bySize: map[float64]*typeface.Face{},
	}
}

func (f faces) sized(pixels float64) *typeface.Face {
	if f.bySize[pixels] == nil {
		f.bySize[pixels] = typeface.New(display.Font{Size: pixels, Bold: true})
	}
	return f.bySize[pixels]
}

// plain makes a user's text one line with nothing invisible in it.
func plain(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) }), " ")
}

// label is a line of text in the middle of its area.
type label struct {
	text string
	face *typeface.Face
	ink  color.RGBA
	area box
	// backing fills the area first, and halo clears a pixel round each letter. The zero colour is none.
	backing, halo color.RGBA
}

// counted gives a number with its noun, in the plural unless there is one.
func counted(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "s"), strings.HasSuffix(noun, "x"), strings.HasSuffix(noun, "ch"), strings.HasSuffix(noun, "sh"):
		noun += "es"
	default:
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

func milliseconds(d time.Duration) string {
	return fmt.Sprintf("%d ms", d.Round(time.Millisecond).Milliseconds())
}

func (c canvas) write(l label) {
	if l.backing != (color.RGBA{}) {
		c.fill(l.area, l.backing)
	}
	corner := display.Around(l.area.Centre(), xy(l.face.Width(l.text), l.face.Height)).Low
	start := image.Pt(int(math.Round(corner.X)), int(math.Round(corner.Y+l.face.Height*0.79)))
	c.add(l.ink, display.Text{Text: l.text, Font: l.face.Font, Start: start, Halo: l.halo})
}
