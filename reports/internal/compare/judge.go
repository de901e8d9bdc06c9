package compare

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/reports/internal/limit"
	"github.com/synclab-dev/synclab/reports/internal/stats"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

// difference is B less A for one player's metric in one cell.
type difference struct {
	// Result has B's cell and name for the player. Its N is 0 if no pair measured the metric.
	sweep.Result
	modelA int
	*total
	limits  []limit.Limit
	verdict stats.Verdict
	// isGroup is set if Player names a band of ping, or everyone. isDropped is set if B lacks the cell, which is then A's.
	isGroup, isDropped bool
}

func (d *difference) breaks(l limit.Limit) bool {
	return d.N == 0 || l.IsSettled(d.Estimate) && !l.Allows(d.Mean)
}

func (d *difference) check(l limit.Limit) limit.Check {
	return limit.Check{Limit: l.Text, Kept: !d.breaks(l), Settled: l.IsSettled(d.Estimate) && (d.breaks(l) || d.N >= stats.Usual.Fewest())}
}

// result is a comparison once every match is in.
type result struct {
	*pairing
	limits []limit.Limit
	shown  []string
	// changed has the cells and metrics that clearly changed for anyone who is listed.
	changed map[figure]bool
	// differences are those that were measured, and checks those that a limit covers, measured or not.
	differences, checks []*difference
	breaches            []string
	// oneSided names the metrics that, somewhere, only one side measured.
	oneSided []string
	// tested counts the differences in which any pair differs, and fewest is how many pairs must for a verdict.
	tested, fewest int
}

// family is a set of differences that share some of the risk.
type family int

const (
	ofPlayers family = iota
	ofLimits
	ofGroups
	families
)

func (d *difference) family() family {
	switch {
	case len(d.limits) > 0:
		return ofLimits
	case d.isGroup:
		return ofGroups
	}
	return ofPlayers
}

// judge shares the risk among the differences (Bonferroni). One in which no pair differs can give no false alarm,
// so it takes no share. Those that a limit names were chosen beforehand, and have an equal part between them. So
// have the bands of a large match, which its thousands of single figures would otherwise drown.
func (p *pairing) judge(limits []limit.Limit, shown []string) *result {
	r := &result{pairing: p, limits: limits, shown: shown, changed: map[figure]bool{}}
	for c := range p.cells() {
		r.collect(c)
	}
	for c := range p.dropped() {
		for _, l := range limits {
			r.checks = append(r.checks, &difference{Result: sweep.Result{Cell: c, Metric: l.Metric}, modelA: c.Model, total: new(total), limits: []limit.Limit{l}, isDropped: true})
		}
	}
	var tested [families]int
	for _, d := range r.differences {
		if d.Differing() > 0 {
			r.tested++
			tested[d.family()]++
		}
	}
	// A sweep that was played to a precision has spent some of its risk on its looks.
	risk := p.a.IntervalRisk() * p.b.IntervalRisk() / stats.Usual / stats.Risk(1+min(tested[ofLimits], 1)+min(tested[ofGroups], 1))
	if r.fewest = risk.Among(tested[ofPlayers]).Fewest(); p.usesBands() {
		r.fewest = risk.Among(tested[ofGroups]).Fewest()
	}
	for _, d := range r.differences {
		if d.estimate(risk.Among(tested[d.family()])); d.verdict.IsClear() && r.isListed(d) {
			r.changed[figure{d.Cell, d.Metric}] = true
		}
		// A game's figure may only be named like a share.
		if stats.IsRate(d.Metric) && !slices.Contains(p.b.Scenario.Game.Figures, d.Metric) {
			d.Low, d.High = max(d.Low, -1), min(d.High, 1)
		}
	}
	for _, d := range r.checks {
		for _, l := range d.limits {
			if where := l.Text + ": " + r.sideOf(d).DescribeCell(d.Cell); d.isDropped {
				r.breaches = append(r.breaches, fmt.Sprintf("%s, %s lacks the matches that %s has", where, p.b.name, p.a.name))
			} else if d.N == 0 {
				r.breaches = append(r.breaches, where+", no pair of matches measured it"+forPlayer(d.Player))
			} else if d.breaks(l) {
				r.breaches = append(r.breaches, fmt.Sprintf("%s, it changes by %s%s", where, d.change(), forPlayer(d.Player)))
			}
		}
	}
	return r
}

// sideOf is the side in whose lists a difference's cell is.
func (r *result) sideOf(d *difference) *source {
	if d.isDropped {
		return r.a
	}
	return r.b
}

func forPlayer(name string) string {
	if name == "" {
		return ""
	}
	return " for " + name
}

func (r *result) collect(c cellPair) {
	var covered []limit.Limit
	for i := range c.totals {
		t, who, metric := &c.totals[i], c.subjects[i/len(r.metrics)], r.b.Metrics[r.metrics[i%len(r.metrics)].b]
		if !t.inA && !t.inB {
			continue
		}
		d := &difference{Result: sweep.Result{Cell: c.b, Player: who.name, Metric: metric}, modelA: c.a.Model, total: t, isGroup: who.isGroup}
		if t.After.N() > 0 {
			r.differences = append(r.differences, d)
		} else if t.inA != t.inB && !slices.Contains(r.oneSided, metric) {
			r.oneSided = append(r.oneSided, metric)
		}
		for _, l := range r.limits {
			if !who.isGroup && r.b.Covers(l.Figure, c.b.Point, who.seats[1][0], metric) {
				d.limits, covered = append(d.limits, l), append(covered, l)
			}
		}
		if len(d.limits) > 0 {
			r.checks = append(r.checks, d)
		}
	}
	for _, l := range r.limits {
		if !slices.Contains(covered, l) && !r.b.Lacks(c.b.Model, l.Metric) {
			r.checks = append(r.checks, &difference{Result: sweep.Result{Cell: c.b, Metric: l.Metric}, modelA: c.a.Model, total: new(total), limits: []limit.Limit{l}})
		}
	}
}

// negligible is a share of a figure. Pairing is sharp enough to find a microsecond, which nobody would call a change.
const negligible = 0.001

func (d *difference) estimate(risk stats.Risk) {
	d.Estimate = d.WholeChange(risk)
	if verdict := d.Verdict(risk); verdict.IsClear() && (d.Low > 0 || d.High < 0) && math.Abs(d.Mean) > negligible*math.Abs(d.Before.Mean()) {
		d.verdict = verdict
	}
}

// leadingMetrics come first wherever there is no room for all.
var leadingMetrics = []string{
	"damage_share", "peekers_advantage_ms", "response_ms.mean", "hit_rate", "denied_hits", "surprise_hits", "cover_hits",
	"stall_ms", "recovery_ms", "corrections", "notice_ms.mean", "view_error.mean", "bytes_down", "bytes_up",
}

// rank is lower for a metric that says more. Percentiles and the state at the end mostly repeat another.
func (r *result) rank(metric string) int {
	switch i := slices.Index(leadingMetrics, metric); {
	case i >= 0:
		return 2 * i
	case slices.Contains(r.b.Scenario.Game.Figures, metric):
		return 5
	case strings.Contains(metric, ".p") || slices.Contains([]string{"x", "y", "hp"}, metric):
		return 2*len(leadingMetrics) + 1
	}
	return 2 * len(leadingMetrics)
}

// ranked puts what breaks a limit first, then what else has one, then what clearly changed, and then the
// rest. Within each, it goes by metric.
func (r *result) ranked() []*difference {
	weight := func(d *difference) int {
		switch {
		case slices.ContainsFunc(d.limits, d.breaks):
			return 0
		case len(d.limits) > 0 && d.Differing() > 0:
			return 1
		case r.isNotable(d):
			return 2
		}
		return 3
	}
	listed := slices.DeleteFunc(slices.Clone(r.differences), func(d *difference) bool { return !r.isListed(d) })
	return slices.SortedStableFunc(slices.Values(listed), func(a, b *difference) int {
		return cmp.Or(weight(a)-weight(b), r.rank(a.Metric)-r.rank(b.Metric), strings.Compare(a.Metric, b.Metric))
	})
}
