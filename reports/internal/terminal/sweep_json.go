package terminal

import (
	"encoding/json"
	"io"

	"github.com/synclab-dev/synclab/reports/internal/format"
	"github.com/synclab-dev/synclab/reports/internal/limit"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

const sweepJSONFormat = 1

type sweepJSON struct {
	Format   int        `json:"format"`
	Scenario string     `json:"scenario"`
	Models   []string   `json:"models"`
	Axes     []axisJSON `json:"axes"`
	// Seed is the first seed.
	Seed uint64 `json:"seed"`
	// Matches counts those of each model at each point.
	Matches int `json:"matches"`
	// Played counts all the matches.
	Played int `json:"played"`
	// Failed counts those that failed or desynced.
	Failed int `json:"failed"`
	// Shard is 1 of 1 for a whole sweep. A shard has no findings or results.
	Shard sweep.Shard `json:"shard"`
	// Precise says whether `--precision` was reached.
	Precise *bool `json:"precise,omitempty"`
	// Notes are sentences on precision and mixed versions.
	Notes    []string      `json:"notes,omitempty"`
	Findings []findingJSON `json:"findings"`
	// Limits has a row for each mean that a limit covers.
	Limits []checkJSON `json:"limits"`
}

type axisJSON struct {
	Path string `json:"path"`
	Unit string `json:"unit"`
}

type findingJSON struct {
	Topic     string   `json:"topic"`
	Sentences []string `json:"sentences"`
}

type resultJSON struct {
	Model string `json:"model"`
	// Point has each axis's value, by its path.
	Point  map[string]json.RawMessage `json:"point,omitempty"`
	Player string                     `json:"player"`
	Metric string                     `json:"metric"`
	Mean   *json.Number               `json:"mean"`
	sweep.JSONInterval
}

type checkJSON struct {
	limit.Check
	resultJSON
}

// WriteSweepJSON writes what `sweep --json` prints. A shard has no findings or results.
func WriteSweepJSON(w io.Writer, m *sweep.Summary, checks []sweep.Check) error {
	doc := sweepJSON{
		Format: sweepJSONFormat, Scenario: m.Scenario.Name, Models: m.Models, Seed: m.Seeds.First, Matches: m.Seeds.Count, Played: m.Matches, Failed: m.Failures,
		Shard: m.Shard, Notes: m.Notes(), Axes: []axisJSON{}, Findings: []findingJSON{}, Limits: []checkJSON{},
	}
	for _, axis := range m.Axes {
		doc.Axes = append(doc.Axes, axisJSON{axis.Path, axis.Unit})
	}
	if m.Precision != nil {
		doc.Precise = new(m.IsPrecise())
	}
	result := func(r sweep.Result) resultJSON {
		mean, interval := sweep.JSONEstimate(r.Estimate)
		return resultJSON{m.Models[r.Model], m.JSONPoint(r.Point), r.Player, r.Metric, mean, interval}
	}
	for _, c := range checks {
		doc.Limits = append(doc.Limits, checkJSON{c.Check, result(c.Result)})
	}
	if m.Shard == sweep.WholeSweep {
		for _, f := range m.Findings() {
			doc.Findings = append(doc.Findings, findingJSON(f))
		}
	}
	return format.WriteJSONWithRows(w, doc, "results", func(yield func(resultJSON) bool) {
		for r := range m.Results() {
			if m.Shard != sweep.WholeSweep || !yield(result(r)) {
				return
			}
		}
	})
}
