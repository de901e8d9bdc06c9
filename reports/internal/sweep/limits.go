package sweep

import (
	"fmt"
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/reports/internal/format"
	"github.com/synclab-dev/synclab/reports/internal/limit"
	"github.com/synclab-dev/synclab/reports/internal/stats"
)

// Names is what a limit on this sweep may name.
func (m *Summary) Names() limit.Names { return limit.Names{Scenario: m.largest, Metrics: m.Columns} }

// Check is a limit, set against the mean of one player in one cell.
type Check struct {
	limit.Check
	// Result has no player, and an N of 0, if no match of the cell measured the figure. That breaks the limit.
	Result Result
}

func check(l limit.Limit, r Result) Check {
	return Check{limit.Check{Limit: l.Text, Kept: r.N > 0 && l.Allows(r.Mean), Settled: l.IsSettled(r.Estimate)}, r}
}

// Checks leaves out the models that lack a limit's counter.
func (m *Summary) Checks(limits []limit.Limit) (checks []Check) {
	for _, l := range limits {
		for cell := range m.Cells() {
			before := len(checks)
			for seat := range m.players[cell] {
				if r := m.result(cell, seat, slices.Index(m.Columns, l.Metric)); r.N > 0 && m.Covers(l.Figure, cell.Point, seat, l.Metric) {
					checks = append(checks, check(l, r))
				}
			}
			if len(checks) == before && !m.Lacks(cell.Model, l.Metric) {
				checks = append(checks, check(l, Result{Cell: cell, Metric: l.Metric}))
			}
		}
	}
	return checks
}

// Lacks reports whether a metric is a counter of other models of the sweep, but not of this one.
func (d *Design) Lacks(model int, metric string) bool {
	var counting []string
	for _, m := range d.Catalog.Models {
		if slices.Contains(d.Models, m.Name) && slices.Contains(m.Counters, metric) {
			counting = append(counting, m.Name)
		}
	}
	return len(counting) > 0 && !slices.Contains(counting, d.Models[model])
}

// Breaches describes the checks that fail.
func (m *Summary) Breaches(checks []Check) (lines []string) {
	for _, c := range checks {
		switch r := c.Result; {
		case r.N == 0:
			lines = append(lines, fmt.Sprintf("%s: %s, no match measured it", c.Limit, m.DescribeCell(r.Cell)))
		case !c.Kept:
			lines = append(lines, fmt.Sprintf("%s: %s, %s has %s", c.Limit, m.DescribeCell(r.Cell), r.Player, inUnit(r.Metric, r.Estimate)))
		}
	}
	return lines
}

// inUnit writes an estimate of a column, and a share as a percentage.
func inUnit(metric string, e stats.Estimate) string {
	if stats.IsRate(metric) {
		mean, interval, _ := strings.Cut(format.WithInterval(e.Scaled(100)), " ")
		return strings.TrimSpace(mean + "% " + interval)
	}
	return format.WithInterval(e)
}
