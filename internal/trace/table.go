package trace

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/synclab-dev/synclab/netsim"
)

// table holds the two columns that matter, as text, with each row's line.
type table struct {
	*Recording
	roundTrip, time column
	timed           bool

	lines             []int
	roundTrips, times []string
	// statuses are digests of each row's words.
	statuses []uint32
}

func readTable(text string, options Options) (*Recording, error) {
	t := table{Recording: &Recording{}}
	l, err := layoutOf(text)
	if err != nil {
		return nil, err
	}
	// Whoever gives the times has said that the rows are probes.
	vouched := options.Interval != 0 || options.TimeColumn != ""
	if changing := where(l.columns, func(c column) bool { return c.changing }); len(changing) > 0 && !vouched {
		return nil, notProbes(changing[0])
	} else if t.roundTrip, err = roundTripColumn(l.columns, options.Column); err != nil {
		return nil, err
	} else if t.time, t.timed, err = timeColumn(l.columns, t.roundTrip, options.TimeColumn); err != nil {
		return nil, err
	}
	if telling := where(l.columns, column.describesPlayers); len(telling) > 0 && !t.timed && !vouched {
		return nil, notProbes(telling[0])
	}
	t.Source = "a table, with round trips from " + t.roundTrip.String()
	for _, c := range l.columns {
		if c.numbersProbes() && c.steady && !c.counter && c.index != t.roundTrip.index && (!t.timed || c.named("seq", "sequence")) {
			t.doubt("%s skips numbers, and a probe with no row is not counted as lost; give it a row with an empty round trip", c)
		} else if (c.index == 0 || c.steady && !c.fractional) && c.index != t.roundTrip.index && c.name != "" && c.varies && !c.numbersProbes() && !c.namesRoundTrip() && !t.timed && !vouched {
			return nil, notProbes(c)
		}
	}
	if err := t.collect(text, l); err != nil {
		return nil, err
	} else if err := t.readRoundTrips(); err != nil {
		return nil, err
	}
	if t.timed && (options.Interval == 0 || options.TimeColumn != "") {
		t.Source += " and times from " + t.time.String()
		err = t.space()
	} else {
		t.guessInterval("the table has no time column", usualInterval, options)
	}
	return t.Recording, err
}

func notProbes(c column) error {
	return fmt.Errorf("not a trace: %s changes from row to row, so this looks like a row for each player, host, hop or captured packet, "+
		"which has no probes to replay; record those with ping. %s. Only if the rows are probes of one link, say when they were sent with --trace-time-column NAME or %s",
		c, assessHint, intervalHint)
}

const assessHint = "A table of players goes to `synclab assess SCENARIO --population FILE`"

func (t *table) collect(text string, l layout) error {
	skipped, firstSkipped, link := 0, 0, ""
	links := where(l.columns, func(c column) bool { return c.namesLink() && c.index != t.roundTrip.index })
	for r := range rowsOf(text, l.separator) {
		if r.line < l.firstLine || strings.HasPrefix(r.cells[0], "#") && r.cells[0] != "#N/A" || l.isHeader(r) {
			continue
		}
		// Totals and remarks have no time.
		when := cellAt(r.cells, t.time.index)
		if t.timed && (when == "" || !isDigit(when[0]) && !isValue(when)) || !t.timed && l.isRemark(r, t.roundTrip) {
			skipped, firstSkipped = skipped+1, cmp.Or(firstSkipped, r.line)
			continue
		}
		if len(t.lines) == maxProbes {
			return errTooManyProbes
		}
		roundTrip, err := t.roundTripOf(r, l)
		if err == nil && len(links) > 0 && roundTrip != "" {
			if err = sameHost(&link, strings.Trim(cellAt(r.cells, links[0].index), "*-")); err != nil {
				err = fmt.Errorf("%w. %s", err, assessHint)
			}
		}
		if err != nil {
			return lineError{err, r.line}
		}
		t.lines, t.roundTrips, t.times = append(t.lines, r.line), append(t.roundTrips, roundTrip), append(t.times, when)
		t.statuses = append(t.statuses, statusOf(r))
	}
	if skipped > 0 {
		t.doubt("rows that are not probes are left out: %d, from line %d", skipped, firstSkipped)
	}
	if last := len(t.lines) - 1; len(l.columns) == 1 && last > 0 && t.lines[last]-t.lines[0] > last+skipped {
		t.doubt("blank lines are passed over; in a table of one column, write - for a lost probe")
	}
	return nil
}

// roundTripOf makes sure that the row's cells are under their own names.
func (t *table) roundTripOf(r row, l layout) (string, error) {
	cells, columns := len(r.cells), len(l.columns)
	switch {
	case l.separator == ',' && cells > columns && isValue(r.cells[cells-1]):
		return "", fmt.Errorf("has %d cells for %d columns; with decimal commas, separate the cells by semicolons", cells, columns)
	case l.separator != ' ' || cells >= columns || cells <= t.roundTrip.index:
		return cellAt(r.cells, t.roundTrip.index), nil
	case !strings.ContainsAny(r.cells[t.roundTrip.index], digits):
		return "", nil
	}
	return "", fmt.Errorf("has %d cells for %d columns, and spaces do not show which is empty; write - for an empty one", cells, columns)
}

// isRemark finds a row such as "Average, 23.5", which has a word where the first column has numbers.
func (l layout) isRemark(r row, roundTrip column) bool {
	if len(l.columns) == 1 {
		return len(r.cells) > 1 && slices.ContainsFunc(r.cells[1:], isValue) && !isValue(r.cells[0])
	}
	return roundTrip.index > 0 && l.columns[0].numeric && r.cells[0] != "" && !isDigit(r.cells[0][0]) && !isValue(r.cells[0])
}

// numbers reads a column, and calls use for each cell that has digits.
func (t *table) numbers(c column, cells []string, use func(row int, value float64, unit time.Duration)) error {
	n, doubtful := notationOf(cells)
	if doubtful >= 0 {
		return lineError{fmt.Errorf("%s: the mark in %s may be for decimals or for thousands; save the column without thousands marks, or with the same decimals throughout",
			c, quote(cells[doubtful])), t.lines[doubtful]}
	}
	for i, cell := range cells {
		if !strings.ContainsFunc(cell, unicode.IsDigit) {
			continue
		}
		value, unit, ok := n.read(cell)
		if mark, sure := decimalMark(cell); !ok || sure && mark != n {
			return lineError{fmt.Errorf("%s: found %s; write a number as the other rows do, such as 23%c5", c, quote(cell), n), t.lines[i]}
		}
		use(i, value, cmp.Or(unit, c.unit))
	}
	return nil
}

// readRoundTrips takes an empty cell, a word or a negative number for a lost probe.
func (t *table) readRoundTrips() error {
	t.Probes = slices.Repeat([]netsim.Probe{{Span: usualInterval, Lost: true}}, len(t.lines))
	var longest time.Duration
	err := t.numbers(t.roundTrip, t.roundTrips, func(row int, value float64, unit time.Duration) {
		if trip := scale(value, cmp.Or(unit, time.Millisecond)); value >= 0 {
			t.Probes[row].RoundTrip, t.Probes[row].Lost, longest = trip, false, max(longest, trip)
		}
	})
	if c := t.roundTrip; c.unit == 0 && (longest < time.Millisecond || strings.ContainsAny(c.name, "([") || c.named("us", "ns", "sec", "seconds")) {
		t.doubt("%s ends in no unit of time and is taken for milliseconds; if it is seconds, end its name with (s), or likewise (us)", c)
	} else if c.unit == time.Microsecond && longest < time.Millisecond { // Such as ping_us, for a server in the US.
		t.doubt("%s is taken for microseconds; if it is milliseconds, end its name with (ms)", c)
	}
	return cmp.Or(err, t.applyStatuses(longest))
}

// statusOf tells rows apart by their words, whatever those are.
func statusOf(r row) (digest uint32) {
	for _, cell := range r.cells {
		if !strings.ContainsAny(cell, digits) {
			digest = crc32.Update(digest+1, crc32.IEEETable, []byte(cell))
		}
	}
	return digest
}

// applyStatuses finds the losses that are written as numbers: 0 or a time limit (within 2%), under a status that never
// has another round trip, and 0 on a link too long for it.
func (t *table) applyStatuses(longest time.Duration) error {
	const tooLongForZero, shortestLimit = 5 * time.Millisecond, 999 * time.Millisecond
	answers, quickest, lost, first := map[uint32]bool{}, longest, 0, 0
	for i, probe := range t.Probes {
		if probe.RoundTrip > 0 && probe.RoundTrip < max(longest-longest/50, shortestLimit) {
			answers[t.statuses[i]], quickest = true, min(quickest, probe.RoundTrip)
		}
	}
	for i, probe := range t.Probes {
		if !probe.Lost && (len(answers) > 0 && !answers[t.statuses[i]] || probe.RoundTrip == 0 && quickest >= tooLongForZero) {
			t.Probes[i], lost, first = netsim.Probe{Span: probe.Span, Lost: true}, lost+1, cmp.Or(first, t.lines[i])
		}
	}
	if lost > 0 {
		t.doubt("rows with 0 or a time limit for a round trip are taken for lost probes: %d, from line %d", lost, first)
	} else if longest == 0 && len(slices.Compact(t.statuses)) > 1 {
		return errors.New("no round trip is above 0, so there are no replies to tell from losses; for so short a link, use the profile lan")
	}
	return nil
}

// space puts the probes in order of time, and gives each the time until the next. Probes
// with the same time share it evenly, since a clock may be coarser than their pace.
func (t *table) space() error {
	times, err := t.readTimes()
	if err != nil || len(times) < 2 {
		return err
	}
	if !slices.IsSorted(times) && !slices.IsSortedFunc(times, func(a, b time.Duration) int { return cmp.Compare(b, a) }) {
		t.doubt("the rows are put in order of time; if they are of several links, keep those of one")
	}
	for i, at := range times {
		t.Probes[i].Span = at
	}
	slices.SortStableFunc(t.Probes, func(a, b netsim.Probe) int { return cmp.Compare(a.Span, b.Span) })
	var spans []time.Duration
	first := 0
	for i, probe := range t.Probes {
		if gap := probe.Span - t.Probes[first].Span; gap > 0 {
			for count := time.Duration(i - first); first < i; first++ {
				t.Probes[first].Span, spans = gap/count, append(spans, gap/count)
			}
		}
	}
	if len(spans) == 0 {
		return errors.New(t.time.String() + " has the same time in every row; give the spacing with " + intervalHint)
	}
	usual := median(spans)
	for ; first < len(t.Probes); first++ {
		t.Probes[first].Span = usual
	}
	if longest := spans[len(spans)-1]; longest > 30*usual && longest > 10*time.Second {
		t.doubt("it pauses for up to %v, and the probe before a pause speaks for all of it; to space them evenly, give %s", longest.Round(time.Second), intervalHint)
	}
	return nil
}

func (t *table) readTimes() ([]time.Duration, error) {
	times := make([]time.Duration, len(t.times))
	if !t.time.clock {
		if t.time.unit == 0 {
			t.time.unit = t.guessUnit(t.time)
		}
		return times, t.numbers(t.time, t.times, func(row int, value float64, unit time.Duration) { times[row] = scale(value, unit) })
	}
	var c clock
	for i, cell := range t.times {
		var ok bool
		if times[i], ok = c.read(cell); !ok {
			return nil, lineError{fmt.Errorf("%s: found %s; write a time of day as the other rows do", t.time, quote(cell)), t.lines[i]}
		}
	}
	return times, nil
}

// guessUnit knows a time since 1970 by its size. For others it takes the unit that gives a likely pace, and says so.
func (t *table) guessUnit(c column) time.Duration {
	for unit := time.Second; unit > 0; unit /= 1000 {
		if years := c.least * unit.Seconds() / (365 * day).Seconds(); years > 30 && years < 130 {
			return unit
		}
	}
	const spreadsheetYear2000, spreadsheetYear2100 = 36526, 73051
	unit, name := time.Second, "seconds"
	if c.step >= 10 {
		unit, name = time.Millisecond, "milliseconds"
	} else if c.step < 0.001 && c.least > spreadsheetYear2000 && c.least < spreadsheetYear2100 {
		unit, name = day, "days, as a spreadsheet counts them"
	}
	t.IntervalGuessed = true
	t.doubt("%s has no unit and is taken for %s; if not, end its name with (s) or (ms)", c, name)
	return unit
}
