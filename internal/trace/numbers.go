package trace

import (
	"math"
	"strconv"
	"strings"
	"time"
)

const digits = "0123456789"

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func leadingDigits(text string) string {
	end := 0
	for end < len(text) && isDigit(text[end]) {
		end++
	}
	return text[:end]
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

func lastWholeNumber(text string) int {
	end := strings.LastIndexAny(text, digits) + 1
	return wholeNumber(text[len(strings.TrimRight(text[:end], digits)):end])
}

// scale rounds to a microsecond, and saturates. One multiplication is the same on every machine.
func scale(value float64, unit time.Duration) time.Duration {
	const largest = 1 << 52
	microseconds := math.Round(value * (float64(unit) / float64(time.Microsecond)))
	return time.Duration(max(min(microseconds, largest), -largest)) * time.Microsecond
}
