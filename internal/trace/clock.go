package trace

import (
	"strings"
	"time"
)

const day = 24 * time.Hour

// clock reads times of day as one line of time. It needs no date, and so no guess at
// whether the day or the month comes first: each reading is taken to be within 12 hours of the last.
type clock struct {
	last  time.Duration
	begun bool
}

// read finds the first time of day in the text.
func (c *clock) read(text string) (at time.Duration, ok bool) {
	at, period := timeOfDay(text)
	if period == 0 {
		return 0, false
	}
	if c.begun {
		step := (at - c.last) % period
		at = c.last + (step+period+period/2)%period - period/2
	}
	c.last, c.begun = at, true
	return at, true
}

// timeOfDay reads 13:43:39.26, 1:43:39 PM, 13:43 or a spreadsheet's 43:39.3. The period is
// the time after which such a reading comes round again, or 0 if there is none.
func timeOfDay(text string) (at, period time.Duration) {
	colon := strings.IndexByte(text, ':')
	start := len(strings.TrimRight(text[:max(colon, 0)], digits))
	// An address has more, or other, characters before a colon.
	if colon-start < 1 || colon-start > 2 || start > 0 && strings.IndexByte(" \t[(T_-\"|", text[start-1]) < 0 {
		return 0, 0
	}
	rest := strings.TrimLeft(text[start:], digits+":.,")
	word := strings.TrimRight(text[start:len(text)-len(rest)], ":.,")
	layout, period := time.TimeOnly, day
	if short := strings.Count(word, ":") == 1; short && strings.ContainsAny(word, ".,") {
		layout, period = "4:05", time.Hour
	} else if short {
		layout = "15:04"
	}
	if half := strings.TrimLeft(rest, " \u00a0\u202f"); len(half) >= 2 && (strings.EqualFold(half[:2], "am") || strings.EqualFold(half[:2], "pm")) {
		layout, word = strings.Replace(layout, "15", "3", 1)+"PM", word+strings.ToUpper(half[:2])
	}
	parsed, err := time.Parse(layout, word)
	if err != nil {
		return 0, 0
	}
	return parsed.Sub(parsed.Truncate(day)), period
}

// stamp reads the time that a logger or ping -D puts before a line.
func (c *clock) stamp(line string) (at time.Duration, ok bool) {
	switch number := leadingNumber(strings.TrimPrefix(line, "[")); len(leadingDigits(number)) {
	case len("1700000000"):
		return amount(number, time.Second), true
	case len("1700000000000"):
		return amount(number, time.Millisecond), true
	}
	return c.read(line)
}
