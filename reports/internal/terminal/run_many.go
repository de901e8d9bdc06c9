package terminal

import (
	"fmt"
	"slices"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports/internal/bands"
	"github.com/synclab-dev/synclab/reports/internal/format"
)

// roster is whom the rows of a run's table are about.
type roster struct {
	*scenario.Scenario
	// bands is empty unless the players are too many to list, and shown has those whom the user named.
	bands, shown []bands.Group
}

// bandsKey says what the rows of a large match are.
func (s roster) bandsKey() string {
	var counted []string
	for _, g := range s.bands {
		counted = append(counted, g.Counted())
	}
	key := fmt.Sprintf("The median, 90th percentile and highest are of the %d players.", len(s.Players))
	switch len(s.bands) {
	case 0:
		return ""
	case 1:
	default:
		key += " A band of ping has the mean of its players: " + format.List(counted) + "."
	}
	return format.Paragraph("", key+" --show NAME adds a player's own rows, and --json has every player.")
}

// groupRows has a metric's rows if the players do not each get one. A band or a player
// who is shown has a row even at 0, as it is there to be set against the others.
func (s roster) groupRows(t tableMetric, results []measure.Result) (rows [][]string) {
	spread := appendRow(nil, "", "median", results, t.percentile(50))
	if len(s.bands) > 0 {
		spread = appendRow(spread, "", "90th", results, t.percentile(90))
	}
	if spread = appendRow(spread, "", "highest", results, t.highest); len(spread) == 0 {
		return nil
	}
	for _, g := range s.bands {
		if t.ofBand != nil && len(s.bands) > 1 {
			row, _ := rowOf("", g.Label, results, func(r *measure.Result) tableCell { return t.mean(r, g.Seats) })
			rows = append(rows, row)
		}
	}
	rows = append(rows, spread...)
	for _, g := range s.shown {
		row, _ := rowOf("", g.Label, results, t.ofSeat(g.Seats[0]))
		rows = append(rows, row)
	}
	return rows
}

// banded gives a metric, whose cells have their values for sizes, a row for each band of ping.
func (t tableMetric) banded() tableMetric {
	t.ofBand = numberCell
	return t
}

func (t tableMetric) mean(r *measure.Result, seats []int) tableCell {
	var sum, players float64
	for _, seat := range seats {
		if c := t.ofSeat(seat)(r); c.text != "" {
			sum, players = sum+c.size, players+1
		}
	}
	if players == 0 {
		return tableCell{}
	}
	return t.ofBand(sum / players)
}

// fineShare has the decimals that one player's share among a hundred needs.
func fineShare(share float64) tableCell { return tableCell{format.Approx(100*share) + "%", share} }

// shareMetrics say who does well in a large match.
func shareMetrics(results []measure.Result) []tableMetric {
	if !slices.ContainsFunc(results, isContested) {
		return nil
	}
	return []tableMetric{
		{label: "Damage share", ofBand: fineShare, read: func(p *measure.Player) tableCell { return fineShare(p.DamageShare) }},
		{label: "Hit rate", ofBand: fineShare, read: func(p *measure.Player) tableCell {
			if p.Throws == 0 {
				return tableCell{}
			}
			return fineShare(p.HitRate)
		}},
	}
}
