package trace

import (
	"bufio"
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"
)

// sampleRows is how many rows the shape of a table is judged by.
const sampleRows = 500

// row is a line that is not blank. Its cells are trimmed, and valid until the next row.
type row struct {
	line  int
	cells []string
}

// separatorOf goes by the lines that have digits, so that titles have no say. Commas come
// after the others, because those tables may have decimal commas.
func separatorOf(text string) (rune, error) {
	var lines []string
	header := ""
	for line := range strings.Lines(text) {
		line = strings.Trim(line, " \r\n")
		if slices.ContainsFunc(strings.FieldsFunc(line, isSeparator), isValue) && !strings.HasPrefix(line, "#") {
			lines = append(lines, line)
		} else if strings.TrimFunc(line, isSeparator) != "" && len(lines) < 3 {
			header = line
		}
		if len(lines) == sampleRows {
			break
		}
	}
	most := func(has func(string) bool) bool {
		return 2*len(slices.DeleteFunc(slices.Clone(lines), has)) < len(lines)
	}
	for _, separator := range "\t;|" {
		if most(func(line string) bool { return strings.ContainsRune(strings.TrimSpace(line), separator) }) {
			return separator, nil
		}
	}
	switch {
	case !most(func(line string) bool { return strings.ContainsAny(line, `,"`) }):
		return ' ', nil
	case strings.Contains(header, ",") || !most(spacedNumbers.MatchString):
		return ',', nil
	case header == "" && most(func(line string) bool { return !strings.Contains(line, " ") }):
		return 0, errors.New("a row such as " + quote(lines[0]) + " may be two columns or one decimal number; add a header row, such as time,rtt or rtt")
	}
	return ' ', nil
}

// spacedNumbers is a row whose commas could all be decimal ones.
var spacedNumbers = regexp.MustCompile(`^(?:(?:[^,\s]+|-?[\d:]+,\d+[a-zµ]*)(?:\s+|$))+$`)

func isSeparator(r rune) bool { return strings.ContainsRune(",;| \t\"", r) }

// rowsOf splits the text. Reading with lazy quotes from memory cannot fail.
func rowsOf(text string, separator rune) iter.Seq[row] {
	return rowsFrom(strings.NewReader(text), separator, new(error))
}

// rowsFrom ends early, and sets failed, if the text cannot be read.
func rowsFrom(text io.Reader, separator rune, failed *error) iter.Seq[row] {
	if separator == ' ' {
		return spacedRows(text, failed)
	}
	return func(yield func(row) bool) {
		reader := csv.NewReader(text)
		reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.ReuseRecord = separator, -1, true, true
		reader.TrimLeadingSpace = separator != '\t'
		cells, err := reader.Read()
		for ; err == nil; cells, err = reader.Read() {
			for i := range cells {
				cells[i] = strings.TrimSpace(cells[i])
			}
			if line, _ := reader.FieldPos(0); slices.Max(cells) != "" && !yield(row{line, cells}) {
				return
			}
		}
		if !errors.Is(err, io.EOF) {
			*failed = err
		}
	}
}

// spacedRows keeps a unit with its number or name, and a time of day with its date.
func spacedRows(text io.Reader, failed *error) iter.Seq[row] {
	return func(yield func(row) bool) {
		var r row
		lines := bufio.NewScanner(text)
		lines.Buffer(nil, maxFileSize+1)
		for lines.Scan() {
			r.line, r.cells = r.line+1, r.cells[:0]
			for word := range strings.FieldsSeq(lines.Text()) {
				if last := len(r.cells) - 1; last >= 0 && belongsTo(r.cells[last], word) {
					r.cells[last] += " " + word
				} else {
					r.cells = append(r.cells, strings.Trim(word, `"`))
				}
			}
			if len(r.cells) > 0 && !yield(r) {
				return
			}
		}
		*failed = lines.Err()
	}
}

func belongsTo(cell, word string) bool {
	if isDigit(word[0]) {
		return strings.Contains(word, ":") && !strings.Contains(cell, ":") && date.MatchString(cell)
	}
	return word[0] == '(' || word[0] == '[' || cell == "#" || word == "AM" || word == "PM" || unitOf(word) != 0
}

var date = regexp.MustCompile(`^\d+[-./]\d+[-./]\d+$`)
