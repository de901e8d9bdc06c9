package trace

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const noColumn = "none"

var (
	pingWord = regexp.MustCompile(`^(avg|mean|median)?(pings?|rtt|laten(cy|z|ce|cia|za)|latência|lag|delay|round|roundtrip|пинг|задержка|핑|지연|지연시간|延迟|遅延)(ms)?$`)
	// bucketCell is a range of pings, such as 20-40 or [20, 40), or the open one at the top, such as 200+ or >200.
	bucketCell = regexp.MustCompile(`^(?:[\[(]\s*([\d.]+)\s*,\s*([\d.]+|\+?[Ii]nf)\s*[\])]|(\d[\d.,]*)\s*(?:ms)?\s*(?:-|–|—|\.\.|to)\s*(\d[\d.,]*)|(?:>=?|≥)\s*(\d[\d.,]*)|(\d[\d.,]*)\s*(?:ms)?\s*\+)\s*(\pL*)$`)
)

func (c column) namesJitter() bool {
	return c.named("jitter", "mdev", "gigue", "джиттер", "지터")
}

func (c column) namesLoss() bool {
	return !c.named("count", "win", "wins") && c.named("loss", "packetloss", "plr", "verlust", "paketverlust", "perte", "pertes", "pérdida", "perda", "потери", "손실", "손실률")
}

func (c column) namesPing() bool {
	return slices.ContainsFunc(c.words, pingWord.MatchString) && !c.namesJitter() && !c.namesLoss() &&
		!c.named("id", "count", "samples", "std", "stdev", "stddev", "sd", "deviation", "variance", "limit", "input", "frame", "render")
}

// namesWeight leaves out names that may as well be a player's own count of something.
func (c column) namesWeight() bool {
	return !c.namesPing() && !c.namesLoss() && !c.named("id", "ids") &&
		(c.named("weight", "players", "users", "gewicht", "poids", "peso") || c.named("player", "user") && c.named("count", "share"))
}

func (c column) namesCount() bool {
	return len(c.words) == 1 && c.named("count", "n", "frequency", "freq", "share", "anzahl")
}

func (c column) namesRegion() bool {
	return c.named("region", "région", "región", "regione", "регион", "지역")
}

func (c column) namesPlayer() bool {
	return c.named("id", "uuid", "guid") || len(c.words) == 1 && c.named("player", "user", "username", "name", "host", "client", "account", "playerid", "userid")
}

func (c column) distinct() int { return len(slices.Compact(slices.Sorted(slices.Values(c.sample)))) }

// describesPlayers finds a column that the probes of one link would not have.
func (c column) describesPlayers() bool {
	return (c.namesWeight() || c.namesRegion()) && c.distinct() > 1
}

// holdsBuckets reports whether a column of pings is that of a histogram.
func (c column) holdsBuckets() bool {
	if c.named("bucket", "bin", "range") || slices.ContainsFunc(c.sample, bucketCell.MatchString) {
		return true
	}
	// Round values in order, each once.
	return len(c.sample) > 2 && c.steady && c.distinct() == len(c.sample) && !slices.ContainsFunc(c.sample, func(cell string) bool {
		value, _, ok := readAlone(cell)
		return ok && value != float64(int(value)/5*5)
	})
}

// populationLayout knows the header by its name for the ping. Going by shape alone, a first
// player with a name and no ping would pass for a header, and those above it would be lost.
func populationLayout(text string, options PopulationOptions) (layout, error) {
	l, err := layoutOf(text)
	if err != nil || l.separator == ' ' && len(l.columns) > 1 {
		return l, err
	}
	sample, header, most := sampleOf(text, l.separator), -1, min(len(l.columns), 2)
	namesPing := func(cell string) bool {
		return newColumn(0, cell, nil).namesPing() || cell != "" && strings.EqualFold(cell, options.PingColumn)
	}
	for i, r := range sample {
		if r.line >= l.firstLine {
			break
		}
		// A title may speak of pings too, but in fewer cells, and further up.
		filled := min(len(slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return cell == "" })), len(l.columns))
		if filled >= most && !slices.ContainsFunc(r.cells, isValue) && slices.ContainsFunc(r.cells, namesPing) && (header < 0 || !slices.Equal(r.cells, sample[header].cells)) {
			header, most = i, filled
		}
	}
	if header < 0 {
		return l, nil
	}
	start := header + 1
	if !slices.ContainsFunc(sample[start].cells, func(cell string) bool { return cell != "" && !isUnit(cell) }) && start+1 < len(sample) {
		start++
	}
	if l.header, err = l.readHeader(text, sample[header:start], sample[start], len(l.columns)); err == nil {
		l.startAt(sample[start:], len(l.columns))
	}
	return l, err
}

// role is what a column is read for.
type role struct {
	column
	found bool
	// cells has each row's, and a newline after it. Strings of their own would take several times the room.
	cells strings.Builder
}

// populationTable is a population while it is read.
type populationTable struct {
	*Population
	layout
	options PopulationOptions
	// pingTop is the upper end of buckets whose ends have a column each.
	ping, pingTop, jitter, loss, weight, region role

	// lines and regions have an element for each row that was collected.
	lines, regions []int32
}

func (t *populationTable) roles() []*role {
	return []*role{&t.ping, &t.pingTop, &t.jitter, &t.loss, &t.weight, &t.region}
}

// free lists the columns that fit and have no role yet.
func (t *populationTable) free(fits func(column) bool) []column {
	return where(t.columns, func(c column) bool {
		return fits(c) && !slices.ContainsFunc(t.roles(), func(r *role) bool { return r.found && r.index == c.index })
	})
}

func (t *populationTable) chooseColumns() error {
	o := t.options
	if found := t.free(column.namesUpperBound); len(found) > 0 {
		return cumulativeError(found[0])
	}
	choices := []struct {
		*role
		name, given string
		candidates  func() ([]column, error)
	}{
		{&t.jitter, "jitter", o.JitterColumn, func() ([]column, error) { return t.free(column.namesJitter), nil }},
		{&t.loss, "loss", o.LossColumn, func() ([]column, error) { return t.free(column.namesLoss), nil }},
		{&t.ping, "ping", o.PingColumn, t.pingCandidates},
		{&t.region, "region", o.RegionColumn, func() ([]column, error) { return t.regionCandidates(), nil }},
		{&t.weight, "weight", o.WeightColumn, t.weightCandidates},
	}
	for _, choice := range choices {
		if choice.given == "" || choice.given == noColumn && choice.role != &t.ping {
			continue
		}
		c, err := pick(t.columns, choice.given)
		if err != nil {
			return fmt.Errorf("--%s-column: %w", choice.name, err)
		} else if len(t.free(func(other column) bool { return other.index == c.index })) == 0 {
			return fmt.Errorf("--%s-column: another flag names %s too; give each a column of its own", choice.name, c)
		}
		choice.column, choice.found = c, true
	}
	for _, choice := range choices {
		if choice.given != "" {
			continue
		}
		found, err := choice.candidates()
		switch {
		case err != nil:
			return err
		case len(found) > 1:
			return fmt.Errorf("the %s could be %s; pick one with --%[1]s-column NAME", choice.name, list(found))
		case len(found) == 1:
			choice.column, choice.found = found[0], true
		}
	}
	if o.Region != "" && !t.region.found {
		return fmt.Errorf("--region needs a column of regions; pick %s with --region-column NAME", list(t.columns))
	}
	t.describeColumns()
	return t.checkNotSummary()
}

func (t *populationTable) pingCandidates() ([]column, error) {
	hasPings := func(c column) bool {
		return c.numeric || c.blank || slices.ContainsFunc(c.sample, bucketCell.MatchString)
	}
	found := t.free(func(c column) bool { return c.namesPing() && hasPings(c) })
	if len(found) == 2 && found[0].named("from", "low", "lower", "start", "min") && found[1].named("to", "high", "upper", "end", "max") && found[0].holdsBuckets() {
		t.pingTop.column, t.pingTop.found = found[1], true
		return found[:1], nil
	} else if len(found) > 0 {
		return found, nil
	}
	found = t.free(func(c column) bool {
		return hasPings(c) && !c.blank && !c.isEpoch() && (c.name == "" && (!c.counter || len(t.columns) == 1) || c.unit != 0 && !c.namesJitter())
	})
	if len(found) == 0 {
		return nil, fmt.Errorf("no column is named as a ping is; pick %s with --ping-column NAME", list(t.columns))
	} else if len(t.columns) > 1 {
		t.doubt("no column is named as a ping is, so %s is taken for it; if it is not, give --ping-column NAME", found[0])
	}
	return found, nil
}

func (t *populationTable) regionCandidates() []column {
	if found := t.free(column.namesRegion); len(found) > 0 {
		return found
	}
	// These only label the output, so the first will do.
	found := t.free(func(c column) bool { return c.named("country", "continent") })
	return found[:min(len(found), 1)]
}

func (t *populationTable) weightCandidates() ([]column, error) {
	const ask = "give --weight-column NAME, or --weight-column none to count each row once"
	if found := t.free(func(c column) bool { return c.holdsAmounts() && c.namesWeight() && !c.namesRunningTotal() }); len(found) > 0 {
		return found, nil
	}
	counts, players := t.free(func(c column) bool { return c.holdsAmounts() && c.namesCount() && (!c.counter || c.index > 0) }), t.free(column.namesPlayer)
	if len(counts) > 0 && len(players) > 0 {
		return nil, fmt.Errorf("%s may count players, or something of each %s; %s", list(counts), players[0], ask)
	} else if len(counts) > 0 || len(players) > 0 {
		return counts, nil
	}
	others := t.free(func(c column) bool {
		return !c.counter && !c.namesRunningTotal() && !c.holdsPercentiles() && !c.namesPing() && !c.namesJitter() && !c.namesLoss() && !c.named("loss", "lost") && !c.namesRegion() && c.holdsAmounts() &&
			(t.ping.holdsBuckets() || c.named("count", "num", "total", "population", "sessions", "matches", "samples", "games", "dau", "mau", "ccu"))
	})
	if len(others) > 0 {
		return nil, fmt.Errorf("the rows look like buckets, and %s may say how many players each has; %s", list(others), ask)
	}
	return nil, nil
}

func (c column) holdsAmounts() bool { return c.numeric || slices.ContainsFunc(c.sample, isPercentage) }

func isPercentage(cell string) bool {
	number, found := strings.CutSuffix(cell, "%")
	return found && isValue(strings.TrimSpace(number))
}

func (t *populationTable) describeColumns() {
	label := func(c column) string {
		if c.name == "" {
			return c.String()
		}
		return fmt.Sprintf("%.60s", strings.ToValidUTF8(c.name, "?"))
	}
	for i, name := range []*string{&t.Columns.Ping, nil, &t.Columns.Jitter, &t.Columns.Loss, &t.Columns.Weight, &t.Columns.Region} {
		if r := t.roles()[i]; r.found && name != nil {
			*name = label(r.column)
		}
	}
	if t.pingTop.found {
		t.Columns.Ping += " to " + label(t.pingTop.column)
	}
	for _, c := range t.free(func(c column) bool { return c.name != "" || !c.blank }) {
		t.Unused = append(t.Unused, label(c))
	}
	if players := t.free(column.namesPlayer); len(players) > 0 && !slices.ContainsFunc(players, func(c column) bool { return c.distinct() == len(c.sample) }) {
		t.doubt("%s repeats, and each row counts as a player of its own; to count a player once, give it one row", players[0])
	}
	if t.ping.named("oneway", "owd") || t.ping.named("one") && t.ping.named("way") {
		t.doubt("%s is taken for a round trip; if it is one way, double it", t.ping.column)
	}
}
