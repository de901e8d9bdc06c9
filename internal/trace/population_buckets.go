package trace

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
)

const rangesCure = "give each row a range of pings, such as 25-50, and the number of players in that range alone"

// bucket is a row whose pings run from its member's up to top.
type bucket struct {
	Member
	top time.Duration
}

// readBucket returns the ends of a range. The upper one is NaN if it has none.
func readBucket(n notation, cell string) (low, high float64, unit time.Duration, ok bool) {
	parts := bucketCell.FindStringSubmatch(cell)
	if parts == nil {
		return 0, 0, 0, false
	}
	low, _, ok = n.read(parts[1] + parts[3] + parts[5] + parts[6])
	high, _, closed := n.read(parts[2] + parts[4])
	if !closed {
		high = math.NaN()
	}
	unit = unitOf(parts[7])
	return low, high, unit, ok && !(high < low) && (unit != 0 || parts[7] == "")
}

// middleOf also returns how far a range reaches to either side.
func (t *populationTable) middleOf(low, high float64) (middle, reach float64) {
	if math.IsNaN(high) && !math.IsNaN(low) {
		t.doubt("a bucket with no upper end is taken to end a fifth above its lower end")
		high = low + low/5
	}
	return (low + high) / 2, (high - low) / 2
}

// spread gives a bucket's players a ping for each millisecond of it. With one ping, all their pairings would be even.
func (t *populationTable) spread(buckets []bucket) {
	const mostParts, mostInAll = 1000, 200_000
	if len(buckets) == 0 {
		if t.weight.found && t.ping.holdsBuckets() {
			t.doubt("a row's players all have just its ping, so they count as even with each other; if it stands for a range, write that, as in 20-40")
		}
		return
	}
	t.doubt("a bucket's players are taken to be spread evenly over its range; narrower buckets would assume less")
	order := func(a, b bucket) int {
		return cmp.Or(CompareLinks(a.Member, b.Member), cmp.Compare(a.top, b.top), cmp.Compare(t.Regions[a.Region], t.Regions[b.Region]))
	}
	slices.SortFunc(buckets, func(a, b bucket) int { return cmp.Or(order(a, b), cmp.Compare(a.Weight, b.Weight)) })
	merged := buckets[:1]
	for _, b := range buckets[1:] {
		if last := &merged[len(merged)-1]; order(*last, b) == 0 {
			last.Weight += b.Weight
		} else {
			merged = append(merged, b)
		}
	}
	for i, b := range merged {
		width := float64(b.top - b.Ping)
		wanted := min(max(math.Ceil(width/float64(time.Millisecond)), 1), mostParts)
		parts, offset := min(wanted, float64(max(mostInAll/len(merged), 1))), 0.5
		if parts < wanted { // So many buckets cover a range together, if their few parts are staggered.
			_, offset = math.Modf(float64(i+1) * math.Phi)
		}
		m := b.Member
		m.Weight = max(b.Weight/parts, math.SmallestNonzeroFloat64)
		for part := range int(parts) {
			m.Ping = (b.Ping + time.Duration(width*(float64(part)+offset)/parts)).Round(time.Microsecond)
			t.Members = append(t.Members, m)
		}
	}
}

func (c column) namesRunningTotal() bool {
	return c.named("cumulative", "cumulated", "cum", "cumul", "cumsum", "cdf", "ecdf", "kumuliert") || c.named("running") && c.named("total", "sum")
}

// namesUpperBound knows Prometheus's le, whose buckets each include those below.
func (c column) namesUpperBound() bool {
	return c.named("le", "lte") && (len(c.words) == 1 || c.namesPing() || c.unit != 0)
}

func (c column) holdsPercentiles() bool {
	has := func(cell string) bool {
		return slices.ContainsFunc(c.sample, func(other string) bool { return strings.EqualFold(other, cell) })
	}
	const mostRows = 20 // More would be players with names such as p50.
	return len(c.words) <= 2 && c.named("percentile", "percentiles", "quantile", "quantiles", "pctl", "pctile", "perzentil") ||
		len(c.sample) <= mostRows && (has("p50") || has("median")) && (has("p90") || has("p95") || has("p99"))
}

func cumulativeError(c column) error {
	return fmt.Errorf("%s marks a cumulative histogram, in which a row also counts the players of those before it; take the count before from each, and %s", c, rangesCure)
}

// checkNotSummary refuses a table whose rows are not groups of players that stand apart.
func (t *populationTable) checkNotSummary() error {
	if t.weight.found && t.weight.namesRunningTotal() {
		return cumulativeError(t.weight.column)
	} else if t.options.WeightColumn != "" || len(t.free(column.namesPlayer)) > 0 {
		return nil
	} else if found := t.free(column.holdsPercentiles); len(found) > 0 {
		return fmt.Errorf("%s holds percentiles, which are not players; %s (from p50 to p75 lie 25 in 100), or if each row is a player, give --weight-column none", found[0], rangesCure)
	} else if found := t.free(column.namesRunningTotal); len(found) > 0 && !t.weight.found {
		return cumulativeError(found[0])
	}
	return nil
}

// checkBounds refuses buckets that have only an upper end, as nothing shows whether their counts are cumulative.
func (t *populationTable) checkBounds(cells []string) error {
	below := ""
	for i, cell := range cells {
		if strings.HasPrefix(cell, "<") {
			below = cmp.Or(below, cell)
		}
		if strings.EqualFold(cell, "+Inf") || strings.HasPrefix(cell, "<") && strings.ReplaceAll(cell, " ", "") != strings.ReplaceAll(below, " ", "") {
			return lineError{fmt.Errorf("%s: %s shows buckets with only an upper end, whose counts may be cumulative; %s", t.ping.column, quote(cell), rangesCure), int(t.lines[i])}
		}
	}
	return nil
}

// doubtRisingWeights finds a cumulative histogram that no name gives away. A real one falls off towards its slowest.
func (t *populationTable) doubtRisingWeights(pings, weights series) {
	const fewest = 4
	rows := len(weights.values)
	for i := 1; i < rows; i++ {
		if !(pings.values[i] > pings.values[i-1] && weights.values[i] >= weights.values[i-1]) {
			return
		}
	}
	if rows >= fewest && weights.values[rows-1] > weights.values[0] {
		t.doubt("%s never falls as the ping rises, and is taken for each row's own players; if it is cumulative, %s", t.weight.column, rangesCure)
	}
}

// doubtPlaceholders finds a ping that telemetry writes for a timeout, if it outweighs all others within a tenth of it.
func (t *populationTable) doubtPlaceholders() {
	for _, ms := range []time.Duration{999, 1000, 5000, 9999, 10000} {
		ping, rows, excess := ms*time.Millisecond, 0, 0.0
		for _, m := range t.Members {
			if m.Ping == ping {
				rows, excess = rows+1, excess+m.Weight
			} else if apart := (m.Ping - ping).Abs(); apart > time.Millisecond && apart < ping/10 {
				excess -= m.Weight
			}
		}
		if excess > 0 {
			t.doubt("a ping of exactly %d ms often stands for a timeout or for none, but is taken as real; if it is not, empty it in these rows: %d", int(ms), rows)
		}
	}
}
