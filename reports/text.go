package reports

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"
)

const (
	terminalWidth = 100
	// nameWidth is the most that a table or a figure spends on a player's name.
	nameWidth = 16
	// absent fills a cell that has no value.
	absent = "-"
)

// plain defuses text from a user's file: control characters would command a
// terminal, reorder a line or make an SVG ill-formed.
func plain(s string) string {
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

// shortName fits a name into a cell or a label. It keeps both ends, since similar
// names tend to differ in their last characters.
func shortName(name string) string {
	runes := []rune(plain(name))
	if len(runes) <= nameWidth {
		return string(runes)
	}
	const tail = 5
	return string(runes[:nameWidth-tail-1]) + "…" + string(runes[len(runes)-tail:])
}

// csvText keeps a spreadsheet from reading text as a formula.
func csvText(s string) string {
	s = plain(s)
	if strings.IndexAny(strings.TrimSpace(s), "=+-@") == 0 {
		return "'" + s
	}
	return s
}

// decimal prints v to at most that many places, with no exponent and no "-0".
func decimal(v float64, places int) string {
	scale := math.Pow10(places)
	rounded := math.Round(v*scale) / scale
	if rounded == 0 {
		return "0"
	}
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// brief prints about as many digits as a glance takes in.
func brief(v float64) string { return decimal(v, briefPlaces(v)) }

func briefPlaces(v float64) int {
	switch size := math.Abs(v); {
	case size >= 10:
		return 0
	case size >= 1:
		return 1
	}
	return 2
}

func percent(rate float64) string { return decimal(100*rate, 0) + "%" }

func millis(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

// paragraph wraps s to the terminal. The first line starts with lead, and the
// others line up under its end.
func paragraph(lead, s string) string {
	indent := text.StringWidthWithoutEscSequences(lead)
	var out strings.Builder
	for _, line := range wrapped(s, terminalWidth-indent) {
		out.WriteString(lead + strings.TrimRight(line, " ") + "\n")
		lead = strings.Repeat(" ", indent)
	}
	return out.String()
}

func wrapped(s string, width int) []string {
	return strings.Split(text.WrapSoft(plain(s), width), "\n")
}

// grid lays out a table whose first columns are labels and the rest numbers. A nil
// row is a rule.
func grid(labels int, header []string, rows [][]string) string {
	t := table.NewWriter()
	style := table.StyleLight
	style.Format.Header = text.FormatDefault
	style.Options = table.Options{SeparateHeader: true}
	style.Box.PaddingLeft, style.Box.PaddingRight = "", "  "
	t.SetStyle(style)
	t.SuppressTrailingSpaces()

	var columns []table.ColumnConfig
	for i := labels; i < len(header); i++ {
		columns = append(columns, table.ColumnConfig{Number: i + 1, Align: text.AlignRight, AlignHeader: text.AlignRight})
	}
	t.SetColumnConfigs(columns)
	t.AppendHeader(tableRow(header))
	for _, row := range rows {
		if row == nil {
			t.AppendSeparator()
		} else {
			t.AppendRow(tableRow(row))
		}
	}
	return t.Render() + "\n"
}

func tableRow(cells []string) table.Row {
	row := make(table.Row, len(cells))
	for i, cell := range cells {
		row[i] = plain(cell)
	}
	return row
}
