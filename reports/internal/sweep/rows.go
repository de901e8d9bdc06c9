package sweep

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports/internal/describe"
	"github.com/synclab-dev/synclab/reports/internal/format"
)

// LastColumns follow the metrics in matches.csv.
var LastColumns = []string{"final_hash", "failure"}

// playedMetrics is the one source of what a new match measures. A folder that is read has its own list.
func (d *Design) playedMetrics() []measure.Metric {
	metrics, own := measure.Metrics(), slices.Clone(d.Scenario.Game.Figures)
	for _, model := range d.Catalog.Models {
		if d.Counters && slices.Contains(d.Models, model.Name) {
			own = append(own, model.Counters...)
		}
	}
	for i, name := range own {
		if !slices.Contains(own[:i], name) {
			metrics = append(metrics, measure.Metric{Name: d.columnOf(name), Read: measure.Counter(name).Read})
		}
	}
	return metrics
}

// columnOf keeps a game's or a model's figure from sharing its column's name with another.
func (d *Design) columnOf(figure string) string {
	if slices.Contains(d.MatchesHeader(nil), figure) {
		return "figure:" + figure
	}
	return figure
}

// followsDamage reports whether a metric is an even share, and says nothing, where there is no damage.
func followsDamage(metric string) bool { return metric == DamageShare.Name || metric == WinRate.Name }

// Means is false for who won a match in which nobody could attack and nobody did damage.
func Means(g *game.Game, result *measure.Result, metric string) bool {
	return !followsDamage(metric) || measure.HasAttacks(g) || slices.ContainsFunc(result.Players, func(p measure.Player) bool { return p.Damage != 0 })
}

// MetricNames are the metrics' columns in a new matches.csv.
func (d *Design) MetricNames() (names []string) {
	for _, metric := range d.playedMetrics() {
		names = append(names, metric.Name)
	}
	return names
}

// keyHeader names the columns with which both CSV files start.
func (d *Design) keyHeader() []string {
	header := []string{"model"}
	for _, axis := range d.Axes {
		header = append(header, format.CSVText(axis.Path))
	}
	return header
}

func (d *Design) key(c Cell) []string {
	key := []string{format.CSVText(d.Models[c.Model])}
	for _, value := range d.Points[c.Point] {
		if value.Numeric {
			key = append(key, csvNumber(value.Number))
		} else {
			key = append(key, format.CSVText(value.Text))
		}
	}
	return key
}

// MatchKey is how a trial's rows start.
func (d *Design) MatchKey(t Trial) []string {
	return append(d.key(t.Cell), strconv.FormatUint(d.SeedOf(t), 10))
}

// PlayerColumn is the last column before the metrics.
func (d *Design) PlayerColumn() int { return len(d.Axes) + 2 }

// MatchesHeader is the first row of matches.csv.
func (d *Design) MatchesHeader(metrics []string) []string {
	return slices.Concat(d.keyHeader(), []string{"seed", "player"}, metrics, LastColumns)
}

func csvNumber(v float64) string { return format.Decimal(v, 6) }

// MatchRows returns a row for each player. A match that failed has no figures.
func (d *Design) MatchRows(t Trial, played *scenario.Scenario, result measure.Result) (rows [][]string) {
	problem, metrics := describe.Failure(&result), d.playedMetrics()
	for seat, player := range played.Players {
		row := append(d.MatchKey(t), format.CSVText(player.Name))
		for _, metric := range metrics {
			field := ""
			if problem == "" && Means(played.Game, &result, metric.Name) {
				if value, measured := metric.Read(&result.Players[seat]); measured {
					field = csvNumber(value)
				}
			}
			row = append(row, field)
		}
		rows = append(rows, append(row, result.FinalHash, format.CSVText(problem)))
	}
	return rows
}

// PlayedMatch is a match as matches.csv has it.
type PlayedMatch struct {
	Trial
	Rows [][]string
	// figures has each player's metrics, with NaN for one that was not measured.
	figures [][]float64
	Failure string
}

// AddRow takes the next player's row.
func (m *PlayedMatch) AddRow(d *Design, row []string) error {
	var figures []float64
	for _, field := range row[d.PlayerColumn()+1 : len(row)-len(LastColumns)] {
		value, err := strconv.ParseFloat(field, 64)
		if field == "" {
			value = math.NaN()
		} else if err != nil || !isFinite(value) {
			return fmt.Errorf("%q is not a number", field)
		}
		figures = append(figures, value)
	}
	m.Failure = row[len(row)-1]
	if m.Failure == "" && !slices.ContainsFunc(figures, isFinite) {
		return errors.New("the row has neither figures nor a failure")
	}
	m.Rows, m.figures = append(m.Rows, row), append(m.figures, figures)
	return nil
}

func isFinite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }
