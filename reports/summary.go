package reports

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"

	"github.com/synclab-dev/synclab/reports/internal/stats"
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
	samples []stats.Sample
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
			m.players[match.cell] = append(m.players[match.cell], playerTotals{csvText(row[m.playerColumn()]), make([]stats.Sample, len(m.metrics))})
		}
	}
	for seat, figures := range match.figures {
		for i, value := range figures {
			m.players[match.cell][seat].samples[i].Add(value)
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

// estimate is in the gauge's unit, and its interval stands alone.
func (m *summary) estimate(g gauge, c cell) stats.Estimate { return m.estimateAt(stats.Usual, g, c) }

func (m *summary) estimateAt(risk stats.Risk, g gauge, c cell) stats.Estimate {
	return m.tally(g).cells[m.cellIndex(c)].Estimate(g.support(m.design, c.point), risk).Scaled(g.scale)
}

func (m *summary) measured(g gauge) bool {
	return slices.ContainsFunc(m.tally(g).cells, func(s stats.Sample) bool { return s.N() > 0 })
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
			e := player.samples[i].Estimate(supportOf(metric), stats.Usual)
			if e.N == 0 {
				continue
			}
			low, high := "", ""
			if e.N > 1 {
				low, high = csvNumber(e.Low), csvNumber(e.High)
			}
			rows = append(rows, append(m.key(c), player.name, csvText(metric), csvNumber(e.Mean), low, high, strconv.Itoa(e.N)))
		}
	}
	return rows
}
