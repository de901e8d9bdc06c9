package trace

import (
	"cmp"
	"fmt"
	"net/netip"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// unitOf returns the length of a unit of time, or 0 for any other word.
func unitOf(word string) time.Duration {
	switch strings.ToLower(word) {
	case "ns", "nanos", "nanoseconds":
		return time.Nanosecond
	case "us", "µs", "μs", "usec", "micros", "microseconds", "\ufffds": // The last is µs in a code page.
		return time.Microsecond
	case "ms", "msec", "msecs", "millis", "millisecond", "milliseconds", "мс":
		return time.Millisecond
	case "s", "sec", "secs", "second", "seconds":
		return time.Second
	}
	return 0
}

// notation is how a column writes numbers: its decimal mark. The other mark groups thousands.
type notation byte

// read takes a cell such as "1,234.5 ms", whose unit may be 0, and "<1" for half of 1.
func (n notation) read(cell string) (value float64, unit time.Duration, ok bool) {
	cell, below := strings.CutPrefix(cell, "<")
	end := strings.LastIndexAny(cell, digits) + 1
	suffix := strings.TrimSpace(cell[end:])
	if unit = unitOf(suffix); unit == 0 && suffix != "" && suffix != "." {
		return 0, 0, false
	}
	value, err := strconv.ParseFloat(strings.Map(func(r rune) rune {
		switch {
		case r == rune(n):
			return '.'
		case r == '.' || r == ',' || r == '\'' || r == '’' || unicode.IsSpace(r):
			return -1
		case r == '−':
			return '-'
		}
		return r
	}, cell[:end]), 64)
	if below {
		value /= 2
	}
	return value, unit, err == nil
}

// decimalMark returns the mark that a cell's number must have for its decimals, or 0 if it has
// none. It is not sure of 1,234 or 1.234, where the mark may also group thousands.
func decimalMark(cell string) (mark notation, sure bool) {
	last := strings.LastIndexAny(cell, ".,")
	if last < 0 {
		return 0, false
	}
	mark = notation(cell[last])
	first := strings.IndexAny(cell, ".,")
	if first != last && cell[first] == cell[last] {
		return '.' + ',' - mark, true
	}
	before := strings.TrimLeft(cell[:last], "<-+ ")
	return mark, first != last || len(leadingDigits(cell[last+1:])) != 3 || len(before) > 3 || before == "" || before[0] == '0'
}

// notationOf finds a column's decimal mark. If the column leaves it open, doubtful is a cell that depends on it.
func notationOf(cells []string) (n notation, doubtful int) {
	const none = -1
	doubtful, hasWhole := none, false
	for i, cell := range cells {
		mark, sure := decimalMark(cell)
		switch {
		case sure && isValue(cell):
			return mark, none
		case mark != 0 && !sure && doubtful == none:
			n, doubtful = mark, i
		case mark == 0 && cell != "" && isDigit(cell[0]) && cell != "0":
			hasWhole = true
		}
	}
	if !hasWhole { // Three decimals throughout are likelier than thousands throughout.
		doubtful = none
	}
	return cmp.Or(n, '.'), doubtful
}

// isValue reports whether a cell is a number or a time of day, as no header is.
func isValue(cell string) bool {
	_, _, isNumber := readAlone(cell)
	_, period := timeOfDay(cell)
	return isNumber || period != 0 && isDigit(cell[0])
}

// readAlone reads a cell in its own notation.
func readAlone(cell string) (value float64, unit time.Duration, ok bool) {
	mark, _ := decimalMark(cell)
	value, unit, ok = mark.read(cell)
	return value, unit, ok && !isAddress(cell)
}

func isAddress(cell string) bool {
	_, err := netip.ParseAddr(cell)
	return err == nil
}

// quote shows a file's text in a message, cut short and with control characters escaped.
func quote(text string) string {
	return fmt.Sprintf("%.40q", strings.ToValidUTF8(text, "?"))
}
