package sweep

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/synclab-dev/synclab/reports/internal/format"
)

// Criterion is a way for a match to be bad.
type Criterion struct {
	Metric Metric
	// Sign is 1 if more is worse, and -1 if less is.
	Sign float64
}

// Criteria are those that the report lists.
var Criteria = []Criterion{{DamageShare, -1}, {DeniedHits, 1}, {SurpriseHits, 1}, {Stalls, 1}}

// worstMatches has each model's worst match by each criterion's metric, and its first failure.
type worstMatches map[worstKey]badMatch

type worstKey struct {
	model int
	// metric is empty for a failure.
	metric string
}

type badMatch struct {
	Trial
	value   float64
	failure string
}

func (w worstMatches) add(g Metric, t Trial, value float64) {
	for _, o := range Criteria {
		// Nothing is worth watching in a match with no disputes or stalls.
		if o.Metric != g || !isFinite(value) || o.Sign > 0 && value == 0 {
			continue
		}
		key := worstKey{t.Model, g.Name}
		if held, found := w[key]; !found || o.Sign*value > o.Sign*held.value {
			w[key] = badMatch{Trial: t, value: value}
		}
	}
}

func (w worstMatches) addFailure(match PlayedMatch) {
	if key := (worstKey{model: match.Model}); w[key].failure == "" {
		w[key] = badMatch{Trial: match.Trial, failure: match.Failure}
	}
}

// Replay is a bad match, and the command that shows it.
type Replay struct{ Model, Why, Command string }

// Replays gives commands for a shell from which the sweep's folder is dir.
func (m *Summary) Replays(dir string, wanted ...Criterion) (all []Replay) {
	for model, name := range m.Models {
		if failed, found := m.worst[worstKey{model: model}]; found {
			all = append(all, Replay{format.Sanitize(name), "It " + format.Sanitize(failed.failure), m.replayCommand(dir, failed.Trial)})
		}
		for _, o := range wanted {
			if bad, found := m.worst[worstKey{model, o.Metric.Name}]; found && m.applies(o.Metric) {
				why := m.TitleOf(o.Metric) + ": " + strings.TrimSuffix(o.Metric.Format(bad.value*o.Metric.scale), " a match")
				all = append(all, Replay{format.Sanitize(name), why, m.replayCommand(dir, bad.Trial)})
			}
		}
	}
	return all
}

func (d *Design) replayCommand(dir string, t Trial) string {
	return shellLine(append([]string{"synclab", "watch", filepath.Join(dir, ScenarioFile)}, d.replayFlags(dir, t)...))
}

func (d *Design) replayFlags(dir string, t Trial) []string {
	flags := []string{"--model", d.Models[t.Model]}
	for _, o := range d.overrides(t.Point) {
		flags = append(flags, "--set", o.Path+"="+d.savedValue(dir, o.Value))
	}
	return append(flags, "--seed", strconv.FormatUint(d.SeedOf(t), 10))
}

// SweepCommand is for a shell in the sweep's folder.
func (d *Design) SweepCommand() string {
	words := []string{"synclab", "sweep", ScenarioFile, "--model", strings.Join(d.Models, ",")}
	for _, axis := range d.StoredAxes {
		var values []string
		for _, value := range axis.Values {
			values = append(values, d.savedValue(".", value))
		}
		words = append(words, "--vary", axis.Path+"="+strings.Join(values, ","))
	}
	if d.Events {
		words = append(words, "--events")
	}
	size := []string{"--matches", strconv.Itoa(d.Seeds.Count)}
	if d.Precision != nil {
		size = d.Precision.words()
	}
	return shellLine(append(append(words, size...), "--seed", strconv.FormatUint(d.Seeds.First, 10), "--out", "again"))
}

func shellLine(words []string) string { return format.Sanitize(shellescape.QuoteCommand(words)) }

// Failure names a match that failed, or is nil.
func (m *Summary) Failure(dir string) error {
	for model := range m.Models {
		if failed, found := m.worst[worstKey{model: model}]; found {
			return fmt.Errorf("%w: %d of %d are marked in %s and left out of %s. With %s, it %s", ErrMatchFailed,
				m.Failures, m.Matches, filepath.Join(dir, MatchesFile), SummaryFile, shellLine(m.replayFlags(dir, failed.Trial)), failed.failure)
		}
	}
	return nil
}

// ErrMatchFailed is wrapped by the error of a sweep in which a match failed or
// desynced. The sweep's files are written all the same.
var ErrMatchFailed = errors.New("a match failed")
