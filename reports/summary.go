package reports

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
)

// summary is the running totals of a sweep.
type summary struct {
	sweep   Sweep
	points  []point
	metrics []measure.Metric
	// samples holds a sample for each metric.
	samples map[subject][]sample

	failures     int
	firstFailure string
}

// subject is one player, under one model, at one point.
type subject struct{ model, point, seat int }

func newSummary(s Sweep, points []point) *summary {
	return &summary{sweep: s, points: points, metrics: measure.Metrics(), samples: map[subject][]sample{}}
}

// players are those of the first point. Every point has as many.
func (m *summary) players() []scenario.Player { return m.points[0].scenario.Players }

func (m *summary) matches() int { return len(m.sweep.Models) * len(m.points) * m.sweep.Matches }

// add leaves out a match that failed: it was cut short, or was not one game.
func (m *summary) add(t trial, result *measure.Result) {
	if problem := trouble(result); problem != "" {
		if m.failures == 0 {
			m.firstFailure = fmt.Sprintf("%s, %s", m.replayFlags(t), problem)
		}
		m.failures++
		return
	}
	for seat := range result.Players {
		who := subject{t.model, t.point, seat}
		if m.samples[who] == nil {
			m.samples[who] = make([]sample, len(m.metrics))
		}
		for i, metric := range m.metrics {
			if value, measured := metric.Read(&result.Players[seat]); measured {
				m.samples[who][i].add(value)
			}
		}
	}
}

func (m *summary) replayFlags(t trial) string {
	flags := []string{"--model " + m.sweep.Models[t.model].Name}
	for a, value := range m.points[t.point].values {
		flags = append(flags, "--set "+m.sweep.Axes[a].Path+"="+value.Text)
	}
	return plain(fmt.Sprintf("%s --seed %d", strings.Join(flags, " "), t.seed))
}

func (m *summary) failure() error {
	if m.failures == 0 {
		return nil
	}
	return fmt.Errorf("%w: %d of %d are marked in %s and left out of %s. The first, with %s",
		ErrMatchFailed, m.failures, m.matches(), matchesFile, summaryFile, m.firstFailure)
}

func (m *summary) estimate(who subject, metric string) estimate {
	samples := m.samples[who]
	if samples == nil {
		return estimate{}
	}
	i := slices.IndexFunc(m.metrics, func(candidate measure.Metric) bool { return candidate.Name == metric })
	return samples[i].estimate(metric)
}

// keyHeader names the columns with which both CSV files start.
func (m *summary) keyHeader() []string {
	header := []string{"model"}
	for _, axis := range m.sweep.Axes {
		header = append(header, csvText(axis.Path))
	}
	return header
}

func (m *summary) key(model, point int) []string {
	key := []string{csvText(m.sweep.Models[model].Name)}
	for _, value := range m.points[point].values {
		key = append(key, csvAxisValue(value))
	}
	return key
}

func csvAxisValue(value scenario.AxisValue) string {
	if value.Numeric {
		return csvNumber(value.Number)
	}
	return csvText(value.Text)
}

func csvNumber(v float64) string { return decimal(v, 6) }

func (m *summary) writeCSV(w io.Writer) error {
	rows := csv.NewWriter(w)
	if err := rows.Write(append(m.keyHeader(), "player", "metric", "mean", "ci_low", "ci_high", "n")); err != nil {
		return err
	}
	for model := range m.sweep.Models {
		for point := range m.points {
			if err := rows.WriteAll(m.rows(model, point)); err != nil {
				return err
			}
		}
	}
	return nil
}

// rows has none for a metric that no match measured.
func (m *summary) rows(model, point int) [][]string {
	var rows [][]string
	for seat, player := range m.points[point].scenario.Players {
		for _, metric := range m.metrics {
			e := m.estimate(subject{model, point, seat}, metric.Name)
			if e.n == 0 {
				continue
			}
			low, high := "", ""
			if e.n > 1 {
				low, high = csvNumber(e.low), csvNumber(e.high)
			}
			rows = append(rows, append(m.key(model, point),
				csvText(player.Name), metric.Name, csvNumber(e.mean), low, high, strconv.Itoa(e.n)))
		}
	}
	return rows
}
