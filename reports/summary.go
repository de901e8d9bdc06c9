package reports

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
)

// summary is the running totals of a sweep. Its size does not depend on the number of matches.
type summary struct {
	*design
	metrics   []string
	focusSeat int
	// players has each cell's players, in the scenario's order.
	players map[cell][]playerTotals
	tallies []*tally
	worst   worstMatches

	matches, failures int
}

type playerTotals struct {
	// name is as the CSV files have it. An axis may change it.
	name string
	// samples has one for each metric.
	samples []sample
}

func newSummary(d *design, metrics []string) *summary {
	m := &summary{design: d, metrics: metrics, focusSeat: d.focus(), players: map[cell][]playerTotals{}, worst: worstMatches{}}
	comparisons := d.comparisons()
	for _, s := range sheets {
		for _, g := range s.gauges {
			m.tallies = append(m.tallies, newTally(d, g, slices.Index(metrics, g.metric), comparisons))
		}
	}
	return m
}

// add takes the matches in the order of the rows. One that failed has no figures: it
// was cut short, or was not one game.
func (m *summary) add(match playedMatch) {
	m.matches++
	if match.failure != "" {
		m.failures++
		m.worst.addFailure(match)
	}
	if m.players[match.cell] == nil {
		for _, row := range match.rows {
			m.players[match.cell] = append(m.players[match.cell], playerTotals{csvText(row[m.playerColumn()]), make([]sample, len(m.metrics))})
		}
	}
	for seat, figures := range match.figures {
		for i, value := range figures {
			m.players[match.cell][seat].samples[i].add(value)
		}
	}
	for _, t := range m.tallies {
		value := t.read(m, match, t.column)
		t.add(m.cellIndex(match.cell), value)
		m.worst.add(t.gauge, match.trial, value)
	}
}

func (m *summary) tally(g gauge) *tally {
	return m.tallies[slices.IndexFunc(m.tallies, func(t *tally) bool { return t.gauge == g })]
}

// estimate is in the gauge's unit.
func (m *summary) estimate(g gauge, c cell) estimate {
	return g.scaled(m.tally(g).cells[m.cellIndex(c)].estimate(g.metric))
}

func (m *summary) measured(g gauge) bool {
	return slices.ContainsFunc(m.tally(g).cells, func(s sample) bool { return s.n > 0 })
}

// evenShare is in the unit of damageShare.
func (m *summary) evenShare() float64 { return damageShare.scale / float64(len(m.scenario.Players)) }

func (m *summary) writeCSV(w io.Writer) error {
	rows := csv.NewWriter(w)
	if err := rows.Write(append(m.keyHeader(), "player", "metric", "mean", "ci_low", "ci_high", "n")); err != nil {
		return err
	}
	for model := range m.Models {
		for point := range m.points {
			if err := rows.WriteAll(m.rows(cell{model, point})); err != nil {
				return err
			}
		}
	}
	return nil
}

// rows has none for a metric that no match measured.
func (m *summary) rows(c cell) (rows [][]string) {
	for _, player := range m.players[c] {
		for i, metric := range m.metrics {
			e := player.samples[i].estimate(metric)
			if e.n == 0 {
				continue
			}
			low, high := "", ""
			if e.n > 1 {
				low, high = csvNumber(e.low), csvNumber(e.high)
			}
			rows = append(rows, append(m.key(c), player.name, csvText(metric), csvNumber(e.mean), low, high, strconv.Itoa(e.n)))
		}
	}
	return rows
}
