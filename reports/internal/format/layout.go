package format

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"
)

// Bullets makes a wrapped item of each line.
func Bullets(lines []string) (text string) {
	for _, line := range lines {
		text += Paragraph("- ", line)
	}
	return text
}

// Paragraph wraps s to the terminal. The first line starts with lead, and the
// others line up under its end.
func Paragraph(lead, s string) string {
	indent := text.StringWidthWithoutEscSequences(lead)
	var out strings.Builder
	for _, line := range Wrap(s, TerminalWidth-indent) {
		out.WriteString(lead + strings.TrimRight(line, " ") + "\n")
		lead = strings.Repeat(" ", indent)
	}
	return out.String()
}

// Wrap breaks s into lines at spaces.
func Wrap(s string, width int) []string {
	return strings.Split(text.WrapSoft(Sanitize(s), width), "\n")
}

// Table lays out a table whose first columns are labels and the rest numbers. A nil
// row is a rule.
func Table(labels int, header []string, rows [][]string) string {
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
		row[i] = Sanitize(cell)
	}
	return row
}

// WriteJSON indents a document, and leaves a limit's < and > as they are.
func WriteJSON[Document any](w io.Writer, doc Document) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(doc)
}

// WriteJSONWithRows adds a last key to a document, with a row on each line. There may be millions, so none is kept.
func WriteJSONWithRows[Document, Row any](w io.Writer, doc Document, key string, rows iter.Seq[Row]) error {
	var text bytes.Buffer
	if err := WriteJSON(&text, doc); err != nil {
		return err
	}
	// The writer keeps its first error for the end.
	out, separator := bufio.NewWriter(w), ""
	fmt.Fprintf(out, "%s,\n  %q: [", bytes.TrimSuffix(text.Bytes(), []byte("\n}\n")), key)
	for row := range rows {
		line, err := json.Marshal(row)
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "%s\n    %s", separator, line)
		separator = ","
	}
	fmt.Fprint(out, "\n  ]\n}\n")
	return out.Flush()
}
