package trace

import (
	"strconv"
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
	start := colon
	for start > 0 && isDigit(text[start-1]) {
		start--
	}
	// An address has more, or other, characters before a colon.
	if colon < 0 || colon-start < 1 || colon-start > 2 || start > 0 && strings.IndexByte(" \t[(T_-\"|", text[start-1]) < 0 {
		return 0, 0
	}
	first, second := wholeNumber(text[start:]), leadingNumber(text[colon+1:])
	rest := text[colon+1+len(second):]
	if len(leadingDigits(second)) != 2 {
		return 0, 0
	}
	if len(second) > 2 {
		return time.Duration(first)*time.Minute + seconds(second), time.Hour
	}
	if after, found := strings.CutPrefix(rest, ":"); found {
		third := leadingNumber(after)
		if at, rest = seconds(third), after[len(third):]; len(leadingDigits(third)) != 2 {
			return 0, 0
		}
	}
	if half := strings.TrimLeft(rest, " \u00a0\u202f"); len(half) >= 2 && strings.EqualFold(half[:2], "pm") {
		first = first%12 + 12
	} else if len(half) >= 2 && strings.EqualFold(half[:2], "am") {
		first %= 12
	}
	return at + time.Duration(first)*time.Hour + time.Duration(wholeNumber(second))*time.Minute, day
}

// stamp reads the time that a logger or ping -D puts before a line.
func (c *clock) stamp(line string) (at time.Duration, ok bool) {
	const epochDigits = 10
	number := leadingNumber(strings.TrimPrefix(line, "["))
	switch len(leadingDigits(number)) {
	case epochDigits:
		return seconds(number), true
	case epochDigits + 3:
		return seconds(number[:epochDigits] + "." + number[epochDigits:epochDigits+3]), true
	}
	return c.read(line)
}

func seconds(number string) time.Duration {
	value, _ := strconv.ParseFloat(strings.Replace(number, ",", ".", 1), 64)
	return scale(value, time.Second)
}
