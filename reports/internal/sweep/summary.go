package sweep

import (
	"encoding/csv"
	"io"
	"iter"
	"slices"
	"strconv"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports/internal/format"
	"github.com/synclab-dev/synclab/reports/internal/stats"
)

// Summary is the running totals of a sweep. Its size does not depend on the number of matches.
type Summary struct {
	*Design
	Columns []string
	// The headlines are about a band of ping, or if that is empty a player. focusSeats has their seats in each roster.
	focusBand, focusName string
	focusSeats           map[*scenario.Scenario][]int
	groupTotals
	// players has each cell's players, in the scenario's order.
	players map[Cell][]playerTotals
	Totals  []*MetricTotals
	worst   worstMatches

	Matches, Failures int
	// damaged is set once a match has had damage.
	damaged bool
}

type playerTotals struct {
	// name is as matches.csv has it. An axis may change it.
	name string
	// samples has one for each metric.
	samples []stats.Sample
}

// NewSummary takes the names of the rows' metrics.
func NewSummary(d *Design, metrics []string) *Summary {
	m := &Summary{Design: d, Columns: metrics, players: map[Cell][]playerTotals{}, worst: worstMatches{}}
	m.Show(nil)
	m.focusOn()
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
	m.addGroups(match)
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
func (m *Summary) Estimate(g Metric, c Cell) stats.Estimate {
	return m.EstimateAt(m.IntervalRisk(), g, c)
}

// EstimateAt is Estimate at another risk.
func (m *Summary) EstimateAt(risk stats.Risk, g Metric, c Cell) stats.Estimate {
	return m.TotalsOf(g).cells[m.CellIndex(c)].Estimate(g.support(m, c.Point), risk).Scaled(g.scale)
}

// Measured reports whether any match has the metric, and it means something in the game.
func (m *Summary) Measured(g Metric) bool {
	return m.applies(g) && slices.ContainsFunc(m.TotalsOf(g).cells, func(s stats.Sample) bool { return s.N() > 0 })
}

// EvenShare is that of a point, in the unit of DamageShare.
func (m *Summary) EvenShare(point int) float64 {
	return DamageShare.scale / float64(len(m.Roster(point).Players))
}

// Result is the mean of one player's metric in one cell.
type Result struct {
	Cell
	Player, Metric string
	stats.Estimate
}

// Cells goes by model, and then by point.
func (d *Design) Cells() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for i := range d.CellCount() {
			if !yield(Cell{i / len(d.Points), i % len(d.Points)}) {
				return
			}
		}
	}
}

// Results has none for a metric that no match measured.
func (m *Summary) Results() iter.Seq[Result] {
	return func(yield func(Result) bool) {
		for c := range m.Cells() {
			for seat := range m.players[c] {
				for column := range m.Columns {
					if r := m.result(c, seat, column); r.N > 0 && !yield(r) {
						return
					}
				}
			}
		}
	}
}

func (m *Summary) result(c Cell, seat, column int) Result {
	player := m.players[c][seat]
	r := Result{Cell: c, Player: format.FromCSVText(player.name), Metric: m.Columns[column]}
	if m.reports(r.Metric) {
		r.Estimate = player.samples[column].Estimate(stats.SupportOf(r.Metric), m.IntervalRisk())
	}
	return r
}

// reports is false for who won a game in which nobody scored.
func (m *Summary) reports(metric string) bool {
	return !followsDamage(metric) || m.applies(DamageShare)
}

// WriteCSV writes summary.csv.
func (m *Summary) WriteCSV(w io.Writer) error {
	// The writer keeps its first error for the end.
	rows := csv.NewWriter(w)
	_ = rows.Write(append(m.KeyHeader(), "player", "metric", "mean", "ci_low", "ci_high", "n"))
	for r := range m.Results() {
		_ = rows.Write(slices.Concat(m.Key(r.Cell), []string{format.CSVText(r.Player), format.CSVText(r.Metric)}, CSVEstimate(r.Estimate)))
	}
	rows.Flush()
	return rows.Error()
}

// CSVEstimate is the mean, the interval's ends and n. One value has no interval.
func CSVEstimate(e stats.Estimate) []string {
	return []string{CSVNumber(e.Mean), only(e.N > 1, CSVNumber(e.Low)), only(e.N > 1, CSVNumber(e.High)), strconv.Itoa(e.N)}
}
