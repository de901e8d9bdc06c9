package reports

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
)

// lastColumns follow the metrics in matches.csv.
var lastColumns = []string{"final_hash", "failure"}

func metricNames() (names []string) {
	for _, metric := range measure.Metrics() {
		names = append(names, metric.Name)
	}
	return names
}

// keyHeader names the columns with which both CSV files start.
func (d *design) keyHeader() []string {
	header := []string{"model"}
	for _, axis := range d.axes {
		header = append(header, csvText(axis.Path))
	}
	return header
}

func (d *design) key(c cell) []string {
	key := []string{csvText(d.Models[c.model])}
	for _, value := range d.points[c.point] {
		if value.Numeric {
			key = append(key, csvNumber(value.Number))
		} else {
			key = append(key, csvText(value.Text))
		}
	}
	return key
}

func (d *design) matchKey(t trial) []string {
	return append(d.key(t.cell), strconv.FormatUint(d.seed(t), 10))
}

func (d *design) playerColumn() int { return len(d.axes) + 2 }

func (d *design) matchesHeader(metrics []string) []string {
	return slices.Concat(d.keyHeader(), []string{"seed", "player"}, metrics, lastColumns)
}

func csvNumber(v float64) string { return decimal(v, 6) }

// matchRows returns a row for each player. A match that failed has no figures.
func (d *design) matchRows(t trial, played *scenario.Scenario, result measure.Result) (rows [][]string) {
	problem, metrics := trouble(&result), measure.Metrics()
	for seat, player := range played.Players {
		row := append(d.matchKey(t), csvText(player.Name))
		for _, metric := range metrics {
			field := ""
			if problem == "" {
				if value, measured := metric.Read(&result.Players[seat]); measured {
					field = csvNumber(value)
				}
			}
			row = append(row, field)
		}
		rows = append(rows, append(row, result.FinalHash, csvText(problem)))
	}
	return rows
}

// playedMatch is a match as matches.csv has it.
type playedMatch struct {
	trial
	rows [][]string
	// figures has each player's metrics, with NaN for one that was not measured.
	figures [][]float64
	failure string
}

func (m *playedMatch) addRow(d *design, row []string) error {
	var figures []float64
	for _, field := range row[d.playerColumn()+1 : len(row)-len(lastColumns)] {
		value, err := strconv.ParseFloat(field, 64)
		if field == "" {
			value = math.NaN()
		} else if err != nil || !isFinite(value) {
			return fmt.Errorf("%q is not a number", field)
		}
		figures = append(figures, value)
	}
	m.failure = row[len(row)-1]
	if m.failure == "" && !slices.ContainsFunc(figures, isFinite) {
		return errors.New("the row has neither figures nor a failure")
	}
	m.rows, m.figures = append(m.rows, row), append(m.figures, figures)
	return nil
}

func isFinite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }
