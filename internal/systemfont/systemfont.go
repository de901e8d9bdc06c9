// Package systemfont sets the letters that synclab's own fonts lack, in the fonts of the system.
// Those are first scanned when such a letter is met, and never in a browser, which sets its own text.
package systemfont

import (
	"iter"
	"strings"
	"unicode"
)

// Run is shaped text. Its lengths are in ems, from the left end of its baseline, and Y grows upwards.
type Run struct {
	Width   float32
	Outline []Segment
}

// Segment starts a contour at its one point if it is a Move. Otherwise it is a line or a
// Bézier curve to the last of its one, two or three points. Contours close by themselves.
type Segment struct {
	Move   bool
	Points []Point
}

// Point is a place in an outline.
type Point struct{ X, Y float32 }

// Spans cuts text into what the caller's font can set letter by letter, and what is foreign to it and needs [Shape].
// Spans go from left to right, so that a name in Arabic does not turn round the numbers beside it.
func Spans(text string, has func(rune) bool) iter.Seq2[string, bool] {
	foreign := func(letter rune) bool {
		return letter > unicode.MaxASCII && (!has(letter) || unicode.In(letter, unicode.Hebrew, unicode.Arabic))
	}
	return func(yield func(span string, isForeign bool) bool) {
		for rest := text; rest != ""; {
			end := strings.IndexFunc(rest, foreign)
			isForeign := end == 0
			if isForeign {
				// The words of one name stay together, as they may run from right to left.
				end = strings.IndexFunc(rest, func(letter rune) bool { return letter != ' ' && !foreign(letter) })
			}
			if end < 0 {
				end = len(rest)
			}
			if isForeign {
				end = len(strings.TrimRight(rest[:end], " "))
			}
			if !yield(rest[:end], isForeign) {
				return
			}
			rest = rest[end:]
		}
	}
}
