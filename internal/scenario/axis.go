package scenario

import (
	"fmt"
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/game"
)

const maxAxisValues = 1000

// TickUnit is the Unit of an axis whose times are in ticks, as in 2f.
const TickUnit = "f"

// Axis is one scenario value and what a sweep sets it to.
type Axis struct {
	Path string
	// Unit is that of the values' numbers, such as "ms" or "%", or empty.
	Unit   string
	Values []AxisValue
}

// AxisValue is one point of an axis.
type AxisValue struct {
	// Text is the Value of an Override.
	Text string
	// Label is the number with no unit, or else the text.
	Label string
	// Number is in the axis's Unit. Words such as auto are not Numeric.
	Number  float64
	Numeric bool
}

// ParseAxis reads PATH=FROM:TO:STEP or PATH=a,b,c, and checks that the scenario
// can take every value. A range includes its end if a step lands on it.
func ParseAxis(s *Scenario, c Catalog, spec string) (Axis, error) {
	c = c.ReadingOnce()
	origin := "--vary " + spec
	path, values, _ := strings.Cut(spec, "=")
	axis := Axis{Path: strings.TrimSpace(path)}
	if axis.Path == "" || strings.TrimSpace(values) == "" {
		return Axis{}, fmt.Errorf("%s: write PATH=FROM:TO:STEP or PATH=a,b,c, as in P2.ping=20:300:40", origin)
	}
	// try returns the kind of number that the scenario takes a value for, or nil.
	try := func(text string) (*quantity, error) {
		_, value, err := s.with(c, []Override{{Path: axis.Path, Value: text, Origin: origin}})
		if err != nil {
			return nil, err
		}
		return value.readAs, nil
	}
	var texts []string
	for _, item := range SplitList(values) {
		steps, err := expandRange(item, origin, try)
		if err != nil {
			return Axis{}, err
		}
		if texts = append(texts, steps...); len(texts) > maxAxisValues {
			return Axis{}, fmt.Errorf("%s: over %d values; use a larger step", origin, maxAxisValues)
		}
	}
	kinds := make([]*quantity, len(texts))
	for i, text := range texts {
		var err error
		if kinds[i], err = try(text); err != nil {
			return Axis{}, err
		}
	}
	inTicks := allInTicks(texts, kinds)
	for i, text := range texts {
		value := AxisValue{Text: text, Label: text}
		if q := kinds[i]; q != nil {
			number, _ := q.parse(text)
			if inTicks {
				q = ticks
			} else if q == ticks {
				q, number = times, int64(s.TickRate.Span(game.Tick(number)))
			}
			axis.Unit = q.units[0].suffix
			value.Label, value.Number, value.Numeric = q.bare(number), float64(number)/float64(q.units[0].size), true
		}
		if slices.ContainsFunc(axis.Values, func(v AxisValue) bool { return v.Label == value.Label }) {
			return Axis{}, fmt.Errorf("%s: %s comes twice; give each value once", origin, text)
		}
		axis.Values = append(axis.Values, value)
	}
	return axis, nil
}

// allInTicks reports whether some of the numbers are in ticks, and any others are 0.
func allInTicks(texts []string, kinds []*quantity) bool {
	for i, q := range kinds {
		if q == times {
			if number, _ := q.parse(texts[i]); number != 0 {
				return false
			}
		}
	}
	return slices.Contains(kinds, ticks)
}

// expandRange returns the steps of a range, or any other item as it is. It stops
// once there are too many.
func expandRange(item, origin string, try func(string) (*quantity, error)) (steps []string, err error) {
	parts := splitOutsideBrackets(item, ':')
	if _, err := try(item); len(parts) == 1 && (err == nil || !strings.Contains(item, "..")) {
		return parts, nil
	}
	if len(parts) != 3 {
		return nil, fmt.Errorf("%s: a range is FROM:TO:STEP, as in 20:300:40", origin)
	}
	kinds := make([]*quantity, 2)
	for i, end := range parts[:2] {
		if kinds[i], err = try(end); err != nil {
			return nil, err
		} else if kinds[i] == nil {
			return nil, fmt.Errorf("%s: %s is not a number, so it cannot end a range; list the values as a,b,c", origin, quote(end))
		}
	}
	q := kinds[1]
	_, stepInTicks := ticksIn(parts[2])
	if allInTicks(parts, kinds) {
		q = ticks
	} else if slices.Contains(kinds, ticks) || q == times && stepInTicks {
		return nil, fmt.Errorf("%s: write all of a range in ticks or none of it, as in 0f:4f:1f or 0:60:20", origin)
	}
	from, _ := q.parse(parts[0])
	to, _ := q.parse(parts[1])
	step, ok := q.parse(parts[2])
	switch {
	case !ok || step <= 0:
		return nil, fmt.Errorf("%s: the step is %s; write %s, above 0", origin, quote(parts[2]), q.wanted)
	case from > to:
		return nil, fmt.Errorf("%s: the range runs backwards; write FROM:TO:STEP with the lower end first", origin)
	}
	for value := from; value <= to && len(steps) <= maxAxisValues; value += step {
		steps = append(steps, q.format(value))
	}
	return steps, nil
}

// SplitList cuts a flag's values apart at the commas that are not within a value.
func SplitList(text string) []string { return splitOutsideBrackets(text, ',') }

func splitOutsideBrackets(text string, separator rune) (parts []string) {
	depth, start := 0, 0
	for i, r := range text {
		switch {
		case r == '[' || r == '{':
			depth++
		case r == ']' || r == '}':
			depth--
		case r == separator && depth == 0:
			parts, start = append(parts, strings.TrimSpace(text[start:i])), i+1
		}
	}
	return append(parts, strings.TrimSpace(text[start:]))
}
