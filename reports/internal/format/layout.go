package format

import (
	"encoding/json"
	"io"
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
