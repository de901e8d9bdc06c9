package sweep

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"

	"github.com/synclab-dev/synclab/reports/internal/format"
	"github.com/synclab-dev/synclab/reports/internal/stats"
)

// Summary is the running totals of a sweep. Its size does not depend on the number of matches.
type Summary struct {
	*Design
	Columns   []string
	focusSeat int
	// players has each cell's players, in the scenario's order.
	players map[Cell][]playerTotals
	Totals  []*MetricTotals
	worst   worstMatches

	Matches, Failures int
	// damaged is set once a match has had damage.
	damaged bool
}

type playerTotals struct {
	// name is as the CSV files have it. An axis may change it.
	name string
	// samples has one for each metric.
	samples []stats.Sample
}

// NewSummary takes the names of the rows' metrics.
func NewSummary(d *Design, metrics []string) *Summary {
	m := &Summary{Design: d, Columns: metrics, focusSeat: d.focus(), players: map[Cell][]playerTotals{}, worst: worstMatches{}}
	comparisons := d.comparisons()
	for _, g := range d.followed() {
		m.Totals = append(m.Totals, newMetricTotals(d, g, slices.Index(metrics, g.Name), comparisons))
	}
	return m
}

// Add takes the matches in the order of the rows. One that failed has no figures: it
// was cut short, or was not one game.
func (m *Summary) Add(match PlayedMatch) {
	m.Matches++
	if match.Failure != "" {
		m.Failures++
		m.worst.addFailure(match)
	}
	if m.players[match.Cell] == nil {
		for _, row := range match.Rows {
			m.players[match.Cell] = append(m.players[match.Cell], playerTotals{format.CSVText(row[m.PlayerColumn()]), make([]stats.Sample, len(m.Columns))})
		}
	}
	for seat, figures := range match.figures {
		for i, value := range figures {
			m.players[match.Cell][seat].samples[i].Add(value)
			m.damaged = m.damaged || value > 0 && m.Columns[i] == "damage"
		}
	}
	for _, t := range m.Totals {
		value := t.read(m, match, t.column)
		if t.isShare() && (value < 0 || value > 1) {
			t.Unit, t.scale = "", 1 // A game's figure was only named like one.
		}
		t.Add(m.CellIndex(match.Cell), value)
		m.worst.add(t.Metric, match.Trial, value)
	}
}

// TotalsOf is for a metric of one of the groups.
func (m *Summary) TotalsOf(g Metric) *MetricTotals {
	return m.Totals[slices.IndexFunc(m.Totals, func(t *MetricTotals) bool { return t.Metric == g })]
}

// Estimate is in the metric's unit, and its interval stands alone.
func (m *Summary) Estimate(g Metric, c Cell) stats.Estimate { return m.EstimateAt(stats.Usual, g, c) }

// EstimateAt is Estimate at another risk.
func (m *Summary) EstimateAt(risk stats.Risk, g Metric, c Cell) stats.Estimate {
	return m.TotalsOf(g).cells[m.CellIndex(c)].Estimate(g.support(m.Design, c.Point), risk).Scaled(g.scale)
}

// Measured reports whether any match has the metric, and it means something in the game.
func (m *Summary) Measured(g Metric) bool {
	return m.applies(g) && slices.ContainsFunc(m.TotalsOf(g).cells, func(s stats.Sample) bool { return s.N() > 0 })
}

// EvenShare is in the unit of DamageShare.
func (m *Summary) EvenShare() float64 { return DamageShare.scale / float64(len(m.Scenario.Players)) }

// WriteCSV writes summary.csv.
func (m *Summary) WriteCSV(w io.Writer) error {
	rows := csv.NewWriter(w)
	if err := rows.Write(append(m.keyHeader(), "player", "metric", "mean", "ci_low", "ci_high", "n")); err != nil {
		return err
	}
	for model := range m.Models {
		for point := range m.Points {
			if err := rows.WriteAll(m.rows(Cell{model, point})); err != nil {
				return err
			}
		}
	}
	return nil
}

// rows has none for a metric that no match measured.
func (m *Summary) rows(c Cell) (rows [][]string) {
	for _, player := range m.players[c] {
		for i, metric := range m.Columns {
			e := player.samples[i].Estimate(stats.SupportOf(metric), stats.Usual)
			if e.N == 0 || followsDamage(metric) && !m.applies(DamageShare) {
				continue
			}
			low, high := "", ""
			if e.N > 1 {
				low, high = csvNumber(e.Low), csvNumber(e.High)
			}
			rows = append(rows, append(m.key(c), player.name, format.CSVText(metric), csvNumber(e.Mean), low, high, strconv.Itoa(e.N)))
		}
	}
	return rows
}
