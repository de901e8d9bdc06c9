package trace

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/synclab-dev/synclab/netsim"
)

const (
	percent, fraction = "percent", "fraction"
	// These are the limits of a scenario's link.
	longestPing, longestJitter = 10 * time.Second, 5 * time.Second
)

var (
	decimalMarks = map[string]notation{"point": '.', "comma": ','}
	unitNames    = map[time.Duration]string{time.Second: "s", time.Millisecond: "ms", time.Microsecond: "us", time.Nanosecond: "ns"}
	bracketed    = regexp.MustCompile(`[(\[]\s*(?:in )?(\pL+)\s*[)\]]`)
)

// series is a column's numbers, with NaN for a cell that has none.
type series struct {
	values []float64
	// reaches has how far each range of pings goes to either side of its value. It is nil if there is none.
	reaches []float64
	// unit is that of the values, if the cells have one. percent is set if they have a % sign.
	unit    time.Duration
	percent bool
}

// notationFor settles a cell such as 1,234 by the flag, the rest of its column, or the rest of the table.
func (t *populationTable) notationFor(r *role, cells []string) (notation, error) {
	n, doubtful := notationOf(cells)
	switch {
	case t.options.DecimalMark != "":
		return decimalMarks[t.options.DecimalMark], nil
	case r != &t.weight && doubtful < 0:
		return n, nil
	case r == &t.weight:
		// Counts that are all in the thousands look like three decimals throughout.
		if doubtful = slices.IndexFunc(cells, func(cell string) bool { return strings.ContainsAny(cell, ".,") }); doubtful < 0 || hasSureMark(cells) != 0 {
			return n, nil
		}
	}
	if t.separator == ',' && n == '.' {
		return n, nil
	} else if r == &t.weight && !r.named("weight", "share") {
		return '.' + ',' - n, nil // Players come whole.
	}
	for _, c := range t.columns {
		if mark := hasSureMark(c.sample); mark != 0 && c.numeric {
			return mark, nil
		}
	}
	return 0, lineError{fmt.Errorf("%s: the mark in %s may be for decimals or for thousands; say which marks decimals with --decimal-mark point or --decimal-mark comma",
		r.column, quote(cells[doubtful])), int(t.lines[doubtful])}
}

func hasSureMark(cells []string) notation {
	for _, cell := range cells {
		if mark, sure := decimalMark(cell); sure && isValue(cell) {
			return mark
		}
	}
	return 0
}

// read gives up the column's text.
func (t *populationTable) read(r *role) (s series, err error) {
	if !r.found {
		return s, nil
	}
	cells := strings.Split(r.cells.String(), "\n")[:len(t.lines)]
	r.cells.Reset()
	for i, cell := range cells {
		if number, found := strings.CutSuffix(cell, "%"); found && (r == &t.loss || r == &t.weight) {
			cells[i], s.percent = strings.TrimSpace(number), true
		}
	}
	if r == &t.ping && t.weight.found {
		if err := t.checkBounds(cells); err != nil {
			return s, err
		}
	}
	n, err := t.notationFor(r, cells)
	if err != nil {
		return s, err
	}
	s.values = slices.Repeat([]float64{math.NaN()}, len(cells))
	for i, cell := range cells {
		if !strings.ContainsFunc(cell, unicode.IsDigit) || cell[0] == '#' { // Such as #DIV/0!
			continue
		}
		value, unit, ok := n.read(strings.TrimPrefix(cell, "'"))
		if mark, sure := decimalMark(cell); sure && mark != n {
			ok = false
		}
		reach := 0.0
		if !ok && r == &t.ping {
			var low, high float64
			low, high, unit, ok = readBucket(n, cell)
			value, reach = t.middleOf(low, high)
		} else if r == &t.ping && cell[0] == '<' {
			reach = value // It was read as half its bound.
		}
		if !ok {
			return s, lineError{fmt.Errorf("%s: found %s; write a number as the other rows do, such as 23%c5, or leave the cell empty", r.column, quote(cell), n), int(t.lines[i])}
		}
		if unit != 0 && (r == &t.ping || r == &t.pingTop || r == &t.jitter) {
			s.unit = cmp.Or(s.unit, r.headerUnit(), unit)
			factor := float64(unit) / float64(s.unit)
			value, reach = value*factor, reach*factor
		}
		s.set(i, value, reach)
	}
	return s, nil
}

func (s *series) set(row int, value, reach float64) {
	if s.values[row] = value; reach > 0 {
		if s.reaches == nil {
			s.reaches = make([]float64, len(s.values))
		}
		s.reaches[row] = reach
	}
}

// headerUnit also finds a unit that is not the name's last word, as in rtt_ms_p50.
func (c column) headerUnit() time.Duration {
	if inner := bracketed.FindStringSubmatch(c.name); inner != nil && unitOf(inner[1]) != 0 {
		return unitOf(inner[1])
	} else if c.named("ms", "millis", "milliseconds") {
		return time.Millisecond
	} else if c.named("seconds") {
		return time.Second
	} else if last := len(c.words) - 1; last >= 0 {
		return unitOf(c.words[last])
	}
	return 0
}

// middle is the median of the values that are there and not below least, or 0.
func (s series) middle(least float64) float64 {
	there := slices.DeleteFunc(slices.Clone(s.values), func(v float64) bool { return !(v >= least) })
	if slices.Sort(there); len(there) == 0 {
		return 0
	}
	return there[len(there)/2]
}

// pingUnit asks for a flag if the usual ping would be under 1 ms or over 5 s, and nothing confirms that.
func (t *populationTable) pingUnit(pings series) (time.Duration, error) {
	stated := cmp.Or(pings.unit, unitOf(t.options.TimeUnit))
	unit := cmp.Or(stated, t.ping.headerUnit(), time.Millisecond)
	usual := pings.middle(math.SmallestNonzeroFloat64)
	confirmed := stated != 0 || t.ping.headerUnit() == time.Millisecond
	if ping := scale(usual, unit); !confirmed && usual > 0 && (ping < time.Millisecond || ping > longestPing/2) {
		return 0, fmt.Errorf("the median of %s is %g, which in %s is an unlikely ping; give its unit with --time-unit s, ms, us or ns", t.ping.column, usual, unitNames[unit])
	}
	return unit, nil
}

// lossUnit returns what 1 stands for.
func (t *populationTable) lossUnit(losses series) (netsim.Share, error) {
	above := func(limit float64) bool {
		return slices.ContainsFunc(losses.values, func(v float64) bool { return v > limit })
	}
	c, unit := t.loss.column, t.options.LossUnit
	switch {
	case losses.percent:
		unit = percent
	case unit != "":
	case strings.Contains(c.name, "%") || c.named("pct", "percent", "percentage", "perc", "prozent"):
		unit = percent
	case above(1) || !above(0):
		unit = percent
	case c.named("fraction", "frac", "ratio", "share", "probability"):
		unit = fraction
	case strings.EqualFold(c.name, "loss"): // A scenario's key of this name is a percentage.
		unit = percent
		t.doubt("%s is never above 1, and is taken for a percentage; if 0.01 means 1%%, give --loss-unit fraction", c)
	default:
		return 0, fmt.Errorf("%s is never above 1, so 0.01 may mean 1%% or 0.01%%; give --loss-unit fraction or --loss-unit percent", c)
	}
	if t.Columns.LossUnit = unit; unit == fraction {
		return 100 * netsim.Percent, nil
	}
	return netsim.Percent, nil
}

// fillGaps gives the median to cells that are empty or negative. Leaving their rows out would change who is admitted.
func (t *populationTable) fillGaps(r *role, s, pings series) {
	usual, gaps := s.middle(0), 0
	for i, value := range s.values {
		if !(value >= 0) {
			if s.values[i] = usual; pings.values[i] >= 0 {
				gaps++
			}
		}
	}
	if gaps > 0 {
		t.doubt("rows with no value for %s get its median, %g: %d", r.column, usual, gaps)
	}
}

func (t *populationTable) readMembers() error {
	var pings, tops, jitters, losses, weights series
	for i, s := range []*series{&pings, &tops, &jitters, &losses, &weights} {
		var err error
		if *s, err = t.read(t.roles()[i]); err != nil {
			return err
		}
	}
	for i, top := range tops.values {
		middle, reach := t.middleOf(pings.values[i], top)
		pings.set(i, middle, reach)
	}
	t.doubtRisingWeights(pings, weights)
	pingUnit, err := t.pingUnit(pings)
	if err != nil {
		return err
	}
	jitterUnit, lossUnit := cmp.Or(jitters.unit, t.jitter.headerUnit(), pingUnit), netsim.Percent
	if t.Columns.PingUnit = unitNames[pingUnit]; t.jitter.found {
		t.Columns.JitterUnit = unitNames[jitterUnit]
		if usual := jitters.middle(math.SmallestNonzeroFloat64); usual > 0 && usual < 0.05 && jitterUnit == time.Millisecond && t.jitter.headerUnit() == 0 && jitters.unit == 0 {
			t.doubt("%s has a median of %g, and is taken for milliseconds; if it is seconds, end its name with (s)", t.jitter.column, usual)
		}
		t.fillGaps(&t.jitter, jitters, pings)
	}
	if t.loss.found {
		if lossUnit, err = t.lossUnit(losses); err != nil {
			return err
		}
		t.fillGaps(&t.loss, losses, pings)
	}
	// Telemetry writes 0 for a ping that it never measured. It is real only in a histogram, or beside others as short.
	const tooLongForZero, heaviest = 5 * time.Millisecond, 1e15
	zeroIsReal := t.weight.found || t.ping.holdsBuckets() || pings.middle(math.SmallestNonzeroFloat64) == 0 ||
		slices.ContainsFunc(pings.values, func(v float64) bool { return v > 0 && scale(v, pingUnit) < tooLongForZero })
	at := func(s series, row int, otherwise float64) float64 {
		if s.values == nil {
			return otherwise
		}
		return s.values[row]
	}
	var buckets []bucket
	if pings.reaches == nil {
		t.Members = make([]Member, 0, len(t.lines))
	} else {
		buckets = make([]bucket, 0, len(t.lines))
	}
	for i, ping := range pings.values {
		loss := math.Round(at(losses, i, 0) * float64(lossUnit))
		m := Member{scale(ping, pingUnit), scale(at(jitters, i, 0), jitterUnit), netsim.Share(loss), at(weights, i, 1), int(t.regions[i])}
		switch line := int(t.lines[i]); {
		case !t.isWanted(t.Regions[m.Region]):
			t.leaveOut("another region", line)
		case math.IsNaN(ping):
			t.leaveOut("no ping", line)
		case ping < 0 || ping == 0 && !zeroIsReal:
			t.leaveOut("a ping of 0 or less, which stands for none", line)
		case m.Ping > longestPing:
			t.leaveOut("a ping over 10 s", line)
		case m.Jitter > longestJitter:
			t.leaveOut("a jitter over 5 s", line)
		case loss > float64(100*netsim.Percent):
			t.leaveOut("a loss over 100%", line)
		case !(m.Weight > 0):
			t.leaveOut("no weight above 0", line)
		case m.Weight > heaviest:
			return lineError{fmt.Errorf("%s: %g is too large for a weight; check --weight-column", t.weight.column, m.Weight), line}
		case pings.reaches != nil && pings.reaches[i] > 0:
			reach := scale(min(pings.reaches[i], ping), pingUnit)
			top := min(m.Ping+reach, longestPing)
			m.Ping -= reach
			buckets = append(buckets, bucket{m, top})
		default:
			t.Members = append(t.Members, m)
		}
	}
	if t.Rows = len(t.Members) + len(buckets); t.Rows == 0 {
		problem := "no row can be used"
		for _, l := range t.LeftOut {
			problem += fmt.Sprintf("; with %s: %d, from line %d", l.Why, l.Rows, l.FirstLine)
		}
		return errors.New(problem)
	}
	t.doubtPlaceholders()
	t.spread(buckets)
	return nil
}
