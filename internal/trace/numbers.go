package trace

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

const digits = "0123456789"

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func leadingDigits(text string) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, func(r rune) bool { return '0' <= r && r <= '9' }))]
}

// leadingNumber returns the digits at the start, with a fraction after a point or a comma.
func leadingNumber(text string) string {
	end := len(leadingDigits(text))
	if end > 0 && end+1 < len(text) && (text[end] == '.' || text[end] == ',') && isDigit(text[end+1]) {
		end += 1 + len(leadingDigits(text[end+1:]))
	}
	return text[:end]
}

// wholeNumber returns -1 for text that starts with none. It saturates far below an overflow.
func wholeNumber(text string) int {
	if text = leadingDigits(text); text == "" {
		return -1
	}
	number, _ := strconv.ParseInt(text, 10, 31)
	return int(number)
}

// amount reads a number with a decimal point or comma, or gives 0.
func amount(number string, unit time.Duration) time.Duration {
	value, _ := strconv.ParseFloat(strings.Replace(number, ",", ".", 1), 64)
	return scale(value, unit)
}

func median(times []time.Duration) time.Duration {
	slices.Sort(times)
	return times[len(times)/2]
}

// scale rounds to a microsecond, and saturates. One multiplication is the same on every machine.
func scale(value float64, unit time.Duration) time.Duration {
	const least, most = -1 << 47, 1 << 53 // Their difference fits too.
	microseconds := math.Round(value * (float64(unit) / float64(time.Microsecond)))
	return time.Duration(max(min(microseconds, most), least)) * time.Microsecond
}
