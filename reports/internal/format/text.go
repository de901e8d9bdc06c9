// Package format writes numbers, users' text, paragraphs and tables, the same way in every output.
package format

import (
	"fmt"
	"strings"
	"unicode"
)

// The widths and the filler of tables.
const (
	TerminalWidth = 100
	// nameWidth is the most that a table or a figure spends on a player's name.
	nameWidth = 16
	// Absent fills a cell that has no value.
	Absent = "-"
)

// Sanitize defuses text from a user's file: control characters would command a
// terminal, reorder a line or make an SVG ill-formed.
func Sanitize(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Noncharacter_Code_Point):
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

// ShortName fits a name into a cell or a label. It keeps both ends, since similar
// names tend to differ in their last characters.
func ShortName(name string) string {
	runes := []rune(Sanitize(name))
	if len(runes) <= nameWidth {
		return string(runes)
	}
	const tail = 5
	return string(runes[:nameWidth-tail-1]) + "…" + string(runes[len(runes)-tail:])
}

// CSVText keeps a spreadsheet from reading text as a formula.
func CSVText(s string) string {
	s = Sanitize(s)
	if strings.IndexAny(strings.TrimSpace(s), "=+-@") == 0 {
		return "'" + s
	}
	return s
}

// FromCSVText undoes CSVText.
func FromCSVText(s string) string {
	if rest, quoted := strings.CutPrefix(s, "'"); quoted && CSVText(rest) == s {
		return rest
	}
	return s
}

// Count writes n with the singular or the plural.
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

// InALine makes a sentence of each part.
func InALine(parts []string) string {
	if len(parts) == 0 {
		return ""
	}
	return strings.Join(parts, ".  ") + "."
}

// Notes is InALine on as many of a figure's lines as it takes, up to a few.
func Notes(parts []string) (lines []string) {
	const width, mostLines = 175, 4
	for len(parts) > 0 {
		n := 1
		for n < len(parts) && (len(InALine(parts[:n+1])) <= width || len(lines) == mostLines-1) {
			n++
		}
		lines, parts = append(lines, InALine(parts[:n])), parts[n:]
	}
	return lines
}

// Sentence joins an opening, which may be empty, to the rest. Both start with our own words.
func Sentence(opening, rest string) string {
	if opening != "" {
		rest = opening + ", " + rest
	}
	return strings.ToUpper(rest[:1]) + Sanitize(rest[1:]) + "."
}

// List joins items as in "a, b and c".
func List(items []string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}
