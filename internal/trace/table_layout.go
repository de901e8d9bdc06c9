package trace

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// layout is the shape of a table.
type layout struct {
	separator rune
	// header is nil if there is none.
	header []string
	// firstLine is where the data starts.
	firstLine int
	columns   []column
}

func layoutOf(text string) (l layout, err error) {
	if l.separator, err = separatorOf(text); err != nil {
		return l, err
	}
	sample := sampleOf(text, l.separator)
	start, width := dataStart(sample)
	if width == 0 {
		return l, errNoTrace
	}
	if start > 0 {
		if l.header, err = l.readHeader(text, sample[:start], sample[start], width); err != nil {
			return l, err
		}
	}
	// PingPlotter numbers the hops above the rows, which have a time and then a cell for each. The last is the target.
	if l.header == nil && start > 1 && width > 1 && sample[start-2].cells[0] == strconv.Itoa(width-1) {
		l.header = append(make([]string, width-1), "round trip to the last hop")
	}
	// Probes lost at the start have no value to be known by.
	for start > 0 && l.header != nil && !l.isHeader(sample[start-1]) && len(sample[start-1].cells) == width && isLostProbe(sample[start-1]) {
		start--
	}
	l.startAt(sample[start:], width)
	return l, nil
}

// startAt takes the first rows of data, and their usual number of cells.
func (l *layout) startAt(data []row, width int) {
	l.firstLine, l.columns = data[0].line, nil
	if l.separator == ',' && l.header != nil && width > len(l.header) && isValue(cellAt(data[0].cells, width-1)) {
		width = len(l.header) // The rows are then refused for having too many cells.
	}
	for i := range max(width, len(l.header)) {
		var cells []string
		for _, r := range data {
			cells = append(cells, cellAt(r.cells, i))
		}
		l.columns = append(l.columns, newColumn(i, cellAt(l.header, i), cells))
	}
}

func sampleOf(text string, separator rune) (sample []row) {
	for r := range rowsOf(text, separator) {
		if sample = append(sample, row{r.line, slices.Clone(r.cells)}); len(sample) == sampleRows {
			break
		}
	}
	return sample
}

// dataStart returns the first row of data, and the usual number of cells in one. A title may
// hold a number too, so the data starts after the last row of names among the first few.
func dataStart(sample []row) (start, width int) {
	widths := map[int]int{}
	for _, r := range sample {
		if isData(r) {
			if widths[len(r.cells)]++; widths[len(r.cells)] > widths[width] {
				width = len(r.cells)
			}
		}
	}
	start = slices.IndexFunc(sample, func(r row) bool { return isData(r) && len(r.cells) <= width+1 })
	const titleRows = 12
	values, full := 0, 0
	for i := max(start, 0); i < len(sample)-1 && full < titleRows && values < 3; i++ {
		if r := sample[i]; isData(r) && len(r.cells) == width {
			if full++; isValue(r.cells[0]) {
				values++
			}
		} else if !isData(r) && !isLostProbe(r) && isData(sample[i+1]) && !strings.HasPrefix(r.cells[0], "#") && (values == 0 || width > 1) {
			return i + 1, width
		}
	}
	return start, width
}

func isData(r row) bool {
	return slices.ContainsFunc(r.cells, isValue) && !strings.HasPrefix(r.cells[0], "#")
}

var placeholder = regexp.MustCompile(`(?i)^(\W*|#?n/?a|nan|null|none|lost|time(d )?out)$`)

func isLostProbe(r row) bool {
	return !slices.ContainsFunc(r.cells, func(cell string) bool { return !placeholder.MatchString(cell) })
}

var wideGap = regexp.MustCompile(`\s{2,}|\t`)

// readHeader takes the last row before the data that has words. A row of nothing but units adds to the row above it.
func (l layout) readHeader(text string, before []row, first row, width int) ([]string, error) {
	before = slices.DeleteFunc(slices.Clone(before), func(r row) bool {
		return isLostProbe(r) || strings.HasPrefix(r.cells[0], "#") && slices.ContainsFunc(r.cells, isValue)
	})
	if len(before) == 0 {
		return nil, nil
	}
	last := before[len(before)-1]
	names := last.cells
	if len(before) > 1 && !slices.ContainsFunc(names, func(cell string) bool { return cell != "" && !isUnit(cell) }) {
		names = slices.Clone(before[len(before)-2].cells)
		for i := range names {
			names[i] = strings.TrimSpace(names[i] + " " + cellAt(last.cells, i))
		}
	}
	// A date and a time are one cell, even if each has a name.
	if dated := slices.IndexFunc(first.cells, func(cell string) bool { return strings.Contains(cell, ":") && strings.Contains(cell, " ") }); l.separator == ' ' && dated >= 0 && dated < width && len(names) == width+1 {
		names = slices.Replace(names, dated, dated+2, names[dated]+" "+names[dated+1])
	}
	if l.separator == ' ' && len(names) != width {
		line := strings.TrimSpace(strings.SplitN(text, "\n", last.line+1)[last.line-1])
		if names = wideGap.Split(line, -1); width == 1 {
			names = []string{line}
		} else if len(names) != width {
			return nil, lineError{fmt.Errorf("%w; if this line is a table's header, give each column a name of one word", errNoTrace), last.line}
		}
	}
	if len(names) < width-1 || len(names) == 1 && width > 1 {
		return nil, nil // It is a title.
	}
	names[0] = strings.TrimSpace(strings.TrimPrefix(names[0], "#"))
	return names, nil
}

func isUnit(cell string) bool {
	cell = strings.Trim(cell, "()[]")
	return cell == "%" || unitOf(cell) != 0
}

// isHeader finds it again where files were joined.
func (l layout) isHeader(r row) bool {
	return l.header != nil && len(r.cells) > 0 && r.cells[0] == l.header[0] && (len(l.header) == 1 || cellAt(r.cells, 1) == l.header[1]) && r.cells[0] != "" ||
		len(l.header) == 1 && len(r.cells) > 1 && strings.Join(r.cells, " ") == l.header[0]
}

func cellAt(cells []string, index int) string {
	if index < len(cells) {
		return cells[index]
	}
	return ""
}
