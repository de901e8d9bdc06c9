package sweep

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports/internal/describe"
	"github.com/synclab-dev/synclab/reports/internal/format"
)

// LastColumns follow the metrics in matches.csv.
var LastColumns = []string{"final_hash", "failure"}

// tickFigures are the server's, if its ticks take time.
var tickFigures = []string{"tick_ms.mean", "tick_ms.p99", "tick_ms.max", "overruns"}

// playedMetrics is the one source of what a new match measures. A folder that is read has its own list.
func (d *Design) playedMetrics() []measure.Metric {
	metrics, own := measure.Metrics(), slices.Clone(d.Scenario.Game.Figures)
	for _, model := range d.Catalog.Models {
		if slices.Contains(d.Models, model.Name) {
			own = append(own, model.Counters...)
		}
	}
	if d.Scenario.TickCost > 0 || d.Scenario.Server != (scenario.Server{}) ||
		slices.ContainsFunc(d.variedPaths(), func(path string) bool { return strings.HasPrefix(path+".", "server.") }) {
		own = append(own, tickFigures...)
	}
	for i, name := range own {
		if !slices.Contains(own[:i], name) {
			metrics = append(metrics, measure.Metric{Name: d.columnOf(name), Read: measure.Counter(name).Read})
		}
	}
	if d.Events {
		metrics = append(metrics, measure.Metric{Name: pressesColumn, Read: func(p *measure.Player) (float64, bool) { return float64(p.Presses), true }})
	}
	return metrics
}

// KeepMetrics makes new rows fit a matches.csv that began with fewer metrics. It changes nothing if one is unknown.
func (d *Design) KeepMetrics(names []string) {
	var kept []measure.Metric
	for _, name := range names {
		i := slices.Index(d.MetricNames(), name)
		if i < 0 {
			return
		}
		kept = append(kept, d.metrics[i])
	}
	d.metrics = kept
}

// columnOf keeps a game's or a model's figure from sharing its column's name with another.
func (d *Design) columnOf(figure string) string {
	if slices.Contains(d.MatchesHeader(nil), figure) || d.Events && figure == pressesColumn {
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
	for _, metric := range d.metrics {
		names = append(names, metric.Name)
	}
	return names
}

// KeyHeader names the columns with which the CSV files start.
func (d *Design) KeyHeader() []string {
	header := []string{"model"}
	for _, axis := range d.Axes {
		header = append(header, format.CSVText(axis.Path))
	}
	return header
}

// Key is a cell's fields under KeyHeader.
func (d *Design) Key(c Cell) []string {
	key := []string{format.CSVText(d.Models[c.Model])}
	for _, value := range d.Points[c.Point] {
		if value.Numeric {
			key = append(key, CSVNumber(value.Number))
		} else {
			key = append(key, format.CSVText(value.Text))
		}
	}
	return key
}

// MatchKey is how a trial's rows start.
func (d *Design) MatchKey(t Trial) []string {
	return append(d.Key(t.Cell), strconv.FormatUint(d.SeedOf(t), 10))
}

// PlayerColumn is the last column before the metrics.
func (d *Design) PlayerColumn() int { return len(d.Axes) + 2 }

// MatchesHeader is the first row of matches.csv.
func (d *Design) MatchesHeader(metrics []string) []string {
	return slices.Concat(d.KeyHeader(), []string{"seed", "player"}, metrics, LastColumns)
}

// CSVNumber has up to six decimals.
func CSVNumber(v float64) string { return format.Decimal(v, 6) }

// MatchRows returns a row for each player. A match that failed has no figures.
func (d *Design) MatchRows(t Trial, played *scenario.Scenario, result measure.Result) (rows [][]string) {
	problem := describe.Failure(&result)
	for seat, player := range played.Players {
		row := append(d.MatchKey(t), format.CSVText(player.Name))
		var measured measure.Player
		if problem == "" {
			measured = withHubCounters(result.Players[seat], result.Counters)
		}
		for _, metric := range d.metrics {
			field := ""
			if problem == "" && Means(played.Game, &result, metric.Name) {
				if value, ok := metric.Read(&measured); ok {
					field = CSVNumber(value)
				}
			}
			row = append(row, field)
		}
		rows = append(rows, append(row, result.FinalHash, format.CSVText(problem)))
	}
	return rows
}

// withHubCounters gives a player each of the hub's counters that it has none of its own for.
func withHubCounters(p measure.Player, hub map[string]float64) measure.Player {
	counters := map[string]float64{}
	maps.Copy(counters, hub)
	maps.Copy(counters, p.Counters)
	p.Counters = counters
	return p
}

// PlayedMatch is a match as matches.csv has it.
type PlayedMatch struct {
	Trial
	Rows [][]string
	// figures has each player's metrics, with NaN for one that was not measured.
	figures [][]float64
	Failure string
}

// Figure is a player's metric, by its place among the metrics' columns, or NaN.
func (m *PlayedMatch) Figure(seat, column int) float64 { return m.figures[seat][column] }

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
