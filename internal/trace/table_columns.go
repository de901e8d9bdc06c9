package trace

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// column is what a table's header and first rows say about one of its columns.
type column struct {
	index int
	name  string
	// words are those of the name, in lower case.
	words []string
	// unit is 0 unless the header or the cells give one.
	unit time.Duration

	numeric, fractional, clock, address, blank bool
	// steady values move one way only, as times and counters do. A counter's steps are all 1.
	steady, counter bool
	// varies says that most rows differ from the one before. Text that does is changing, as names are and statuses are not.
	varies, changing bool
	// step is the mean one.
	least, step float64
	// sample holds the first rows' cells, without those that stand for no value.
	sample []string
}

var (
	wordStart = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	linkName  = regexp.MustCompile(`^(host|player|target|destination)(id|name)?$`)
	nameWord  = regexp.MustCompile(`[\pL\x{fffd}]+`)
)

func newColumn(index int, name string, cells []string) column {
	c := column{index: index, name: name}
	c.words = nameWord.FindAllString(strings.ToLower(wordStart.ReplaceAllString(name, "$1 $2")), -1)
	if last := len(c.words) - 1; last >= 0 && !strings.Contains(name, "/"+c.words[last]) { // Not m/s.
		c.unit = unitOf(c.words[last])
	}
	c.sample = slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return placeholder.MatchString(cell) && (cell != "NA" || !c.namesRegion()) })
	cells = slices.DeleteFunc(cells, placeholder.MatchString)
	var values []float64
	var filled, clocks int
	var moves [3]int // Down, nowhere and up.
	for _, cell := range cells {
		if strings.ContainsAny(cell, digits) {
			filled++
		}
		if _, period := timeOfDay(cell); period != 0 {
			clocks++
		} else if value, unit, ok := readAlone(cell); ok {
			values, c.unit = append(values, value), cmp.Or(c.unit, unit)
		}
	}
	for i := 1; i < len(values); i++ {
		moves[cmp.Compare(values[i], values[i-1])+1]++
		c.fractional = c.fractional || values[i] != math.Trunc(values[i])
	}
	if c.numeric, c.clock, c.blank = 2*len(values) > filled, 2*clocks > filled, len(cells) == 0; c.numeric {
		c.least, c.step = slices.Min(values), (slices.Max(values)-slices.Min(values))/float64(max(len(values)-1, 1))
	}
	c.steady = max(moves[0], moves[2]) > 10*min(moves[0], moves[2])
	c.counter = c.step == 1 && moves[2] == len(values)-1 && !c.fractional
	c.address = slices.ContainsFunc(cells, isAddress)
	steps, changes := len(cells)-1, len(slices.Compact(cells))-1
	c.varies = changes > 0 && 3*changes >= 2*steps
	c.changing = c.varies && (changes > 2 || changes == 2 && cells[0] != cells[2]) && !c.numeric && !c.clock
	return c
}

func (c column) String() string {
	if c.name == "" {
		return fmt.Sprintf("column %d", c.index+1)
	}
	return quote(c.name)
}

func (c column) named(words ...string) bool {
	return slices.ContainsFunc(c.words, func(word string) bool { return slices.Contains(words, word) })
}

func (c column) isEpoch() bool { return c.least >= 1e9 }

// mayBeRoundTrip rules out what is often logged beside one.
func (c column) mayBeRoundTrip() bool {
	return c.numeric && !c.isEpoch() && !c.named("jitter", "loss", "lost", "id", "seq", "sequence", "count", "number", "no", "ttl", "timeout", "interval", "delta", "size", "bytes")
}

func (c column) namesRoundTrip() bool {
	return c.named("rtt", "ping", "latency", "delay", "lag", "round", "roundtrip", "response")
}

// numbersProbes goes by name, since the numbers of players look just the same.
func (c column) numbersProbes() bool {
	return len(c.words) == 0 || c.named("seq", "sequence", "probe", "sample", "index", "n")
}

// namesLink finds the column that says whose probe a row is. By its shape it could as well be a status.
func (c column) namesLink() bool { return linkName.MatchString(strings.Join(c.words, "")) }

func where(columns []column, wanted func(column) bool) []column {
	return slices.DeleteFunc(slices.Clone(columns), func(c column) bool { return !wanted(c) })
}

var errNoTrace = errors.New("not a trace: it has no replies to ping, and no column of round trips")

// roundTripColumn goes by name, and failing that by a unit of time on values that wander.
func roundTripColumn(columns []column, wanted string) (column, error) {
	const option = "--trace-column NAME, or column: under trace"
	if wanted != "" {
		return pick(columns, wanted)
	}
	numeric := where(columns, func(c column) bool { return c.numeric })
	possible := where(numeric, column.mayBeRoundTrip)
	found := where(possible, column.namesRoundTrip)
	// With no header to go by, rows that have words in them could be anything.
	bare := !slices.ContainsFunc(columns, func(c column) bool { return c.name != "" || !c.numeric && !c.clock })
	if ends := where(columns, func(c column) bool { return c.address }); len(ends) > 1 && !slices.ContainsFunc(columns, column.namesRoundTrip) {
		return column{}, fmt.Errorf("not a trace: it has addresses in %s and %s and names no round trip, so this looks like a packet capture; "+
			"give the output of ping, or pick a column of round trips with %s", ends[0], ends[1], option)
	} else if len(found) == 0 {
		found = where(possible, func(c column) bool { return bare || c.name != "" && (c.unit != 0 || c.named("time", "elapsed")) })
	}
	if wandering := where(found, func(c column) bool { return !c.steady }); len(wandering) > 0 || len(columns) > 1 && !slices.ContainsFunc(found, column.namesRoundTrip) {
		found = wandering
	}
	if len(found) == 0 {
		found = where(columns, func(c column) bool { return c.blank && c.namesRoundTrip() })
	}
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return column{}, fmt.Errorf("the round trip could be %s; pick one with %s", list(found), option)
	case len(numeric) > 0:
		return column{}, fmt.Errorf("%w; if %s is one, pick it with %s", errNoTrace, list(numeric), option)
	}
	return column{}, errNoTrace
}

// timeColumn takes the first that fits, as a time of sending comes before one of receiving.
func timeColumn(columns []column, roundTrip column, wanted string) (c column, found bool, err error) {
	if wanted != "" {
		c, err = pick(columns, wanted)
		return c, err == nil, err
	}
	others := where(columns, func(c column) bool { return c.index != roundTrip.index })
	fitting := where(others, func(c column) bool {
		return c.clock || c.steady && (c.isEpoch() || c.named("time", "timestamp", "t", "ts", "elapsed", "epoch", "sent") || c.unit != 0 && !c.namesRoundTrip())
	})
	// Under any other name, a time is the first column. Whole numbers under a name may be those of players.
	if first := columns[0]; len(fitting) == 0 && roundTrip.index > 0 && first.steady && !first.counter && (first.name == "" || first.fractional) && first.mayBeRoundTrip() && !first.namesRoundTrip() {
		fitting = others
	}
	return append(fitting, column{})[0], len(fitting) > 0, nil
}

// pick takes a whole name, a name without its unit, or a number.
func pick(columns []column, wanted string) (column, error) {
	found := where(columns, func(c column) bool { return strings.EqualFold(c.name, wanted) })
	if len(found) != 1 {
		found = where(columns, func(c column) bool {
			rest, begins := strings.CutPrefix(strings.ToLower(c.name), strings.ToLower(wanted))
			return begins && unitOf(strings.Trim(rest, " ()[]_/,.-")) != 0 || strconv.Itoa(c.index+1) == wanted
		})
	}
	if len(found) != 1 {
		return column{}, fmt.Errorf("%s is not the name of one column; use %s, or a number from 1", quote(wanted), list(columns))
	}
	return found[0], nil
}

func list(columns []column) string {
	const most = 12
	var names []string
	for _, c := range columns[:min(len(columns), most)] {
		names = append(names, c.String())
	}
	if len(columns) > most {
		names = append(names, "a later one")
	}
	return strings.Join(names, " or ")
}
