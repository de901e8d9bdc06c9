package assess

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/synclab-dev/synclab/internal/trace"
	"github.com/synclab-dev/synclab/reports/internal/format"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

// manifestFormat is the format of the folders that this version writes.
const manifestFormat = 1

// The files and figures that an assessment has and a sweep has not.
const (
	ManifestFile   = "assess.json"
	PopulationFile = "population.csv"
	JSONFile       = "results.json"
	ResultsFile    = "results.csv"
	PairingsFile   = "pairings.csv"

	LimitsFigure     = "limits"
	PopulationFigure = "population"
	WorstFigure      = "worst-served"
	PairingsFigure   = "pairings"
)

// FileNames lists every name that an assessment may write.
func FileNames() []string {
	names := []string{ManifestFile, PopulationFile, JSONFile, ResultsFile, PairingsFile, sweep.ScenarioFile, sweep.MatchesFile, sweep.PageFile}
	for _, name := range []string{LimitsFigure, PopulationFigure, WorstFigure, PairingsFigure} {
		names = append(names, name+".png", name+".svg")
	}
	return names
}

// Manifest is assess.json: all that decides the results, with population.csv.
type Manifest struct {
	Format     int              `json:"format"`
	Sweep      sweep.Manifest   `json:"sweep"`
	Population storedPopulation `json:"population"`
	DelayToGap []Millis         `json:"delay_to_gap_ms"`
	Question   Question         `json:"question"`
}

type storedPopulation struct {
	trace.Reading
	// Hash is that of population.csv.
	Hash string `json:"hash"`
}

func (m Manifest) Write(w io.Writer) error { return format.WriteJSON(w, m) }

// ReadManifest returns errors that follow the file's name in a sentence.
func ReadManifest(r io.Reader) (m Manifest, err error) {
	err = json.NewDecoder(transform.NewReader(r, unicode.BOMOverride(transform.Nop))).Decode(&m)
	q := m.Question
	outOfRange := func(t Millis) bool { return t < 0 || t > millis(longest) }
	switch {
	case m.Format > manifestFormat: // A later format may give its fields other types.
		return m, fmt.Errorf("is in format %d, and this synclab reads up to %d: use a newer one", m.Format, manifestFormat)
	case err != nil || m.Format != manifestFormat || m.Sweep.ScenarioText == "":
		return m, errors.New("is damaged, or is not synclab's: use another folder")
	case len(m.Sweep.StoredAxes) > 0 || m.Sweep.Events || m.Sweep.Seeds.Count > maxMatches || !q.hasFairRange() || max(len(q.MaxPing), len(q.MaxGap), len(m.DelayToGap)) > maxTimes ||
		slices.ContainsFunc(slices.Concat(q.MaxPing, q.MaxGap, m.DelayToGap), outOfRange):
		return m, errors.New("is damaged: it has a value that assess does not take")
	}
	if err := m.Sweep.Check(); err != nil {
		return m, fmt.Errorf("is damaged: %w", err)
	}
	return m, nil
}

// Difference says why m has other matches than the one that is wanted, shards apart, or is empty.
func (m Manifest) Difference(wanted Manifest) string {
	switch {
	case m.Population.Hash != wanted.Population.Hash:
		return "its population differs"
	case !slices.Equal(m.DelayToGap, wanted.DelayToGap):
		return "its --delay-to-gap differs"
	}
	return m.Sweep.Difference(wanted.Sweep)
}
