package terminal

import (
	"encoding/json"
	"io"
	"slices"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
)

const runFormat = 1

type runDocument struct {
	Format   int              `json:"format"`
	Scenario string           `json:"scenario"`
	Seed     uint64           `json:"seed"`
	Runs     []measure.Result `json:"runs"`
}

// WriteRunJSON writes one scenario's results, one for each model, as `run --json` prints them.
// The results are those of s.Seated(seed).
func WriteRunJSON(w io.Writer, s *scenario.Scenario, seed uint64, results []measure.Result) error {
	document := runDocument{Format: runFormat, Scenario: s.Name, Seed: seed, Runs: []measure.Result{}}
	for _, result := range results {
		document.Runs = append(document.Runs, withoutNulls(result.Unseated(s.Seats(seed))))
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(document)
}

// withoutNulls makes empty lists and maps print as such, so a script can always loop over them.
func withoutNulls(result measure.Result) measure.Result {
	if result.Events == nil {
		result.Events = []measure.Event{}
	}
	if result.Counters == nil {
		result.Counters = map[string]float64{}
	}
	result.Players = slices.Clone(result.Players)
	for i := range result.Players {
		if result.Players[i].Counters == nil {
			result.Players[i].Counters = map[string]float64{}
		}
	}
	return result
}
