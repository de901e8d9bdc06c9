package reports

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"al.essio.dev/pkg/shellescape"
)

// ordeal is a way for a match to be bad.
type ordeal struct {
	gauge gauge
	// sign is 1 if more is worse, and -1 if less is.
	sign float64
}

var ordeals = []ordeal{{damageShare, -1}, {deniedHits, 1}, {surpriseHits, 1}, {stalls, 1}}

// worstMatches has each model's worst match by each ordeal's metric, and its first failure.
type worstMatches map[worstKey]badMatch

type worstKey struct {
	model int
	// metric is empty for a failure.
	metric string
}

type badMatch struct {
	trial
	value   float64
	failure string
}

func (w worstMatches) add(g gauge, t trial, value float64) {
	for _, o := range ordeals {
		// Nothing is worth watching in a match with no disputes or stalls.
		if o.gauge.metric != g.metric || !isFinite(value) || o.sign > 0 && value == 0 {
			continue
		}
		key := worstKey{t.model, g.metric}
		if held, found := w[key]; !found || o.sign*value > o.sign*held.value {
			w[key] = badMatch{trial: t, value: value}
		}
	}
}

func (w worstMatches) addFailure(match playedMatch) {
	if key := (worstKey{model: match.model}); w[key].failure == "" {
		w[key] = badMatch{trial: match.trial, failure: match.failure}
	}
}

// replay is a bad match, and the command that shows it.
type replay struct{ Model, Why, Command string }

// replays gives commands for a shell from which the sweep's folder is dir.
func (m *summary) replays(dir string, wanted ...ordeal) (all []replay) {
	for model, name := range m.Models {
		if failed, found := m.worst[worstKey{model: model}]; found {
			all = append(all, replay{plain(name), "It " + plain(failed.failure), m.replayCommand(dir, failed.trial)})
		}
		for _, o := range wanted {
			if bad, found := m.worst[worstKey{model, o.gauge.metric}]; found {
				why := m.titleOf(o.gauge) + ": " + strings.TrimSuffix(o.gauge.amount(bad.value*o.gauge.scale), " a match")
				all = append(all, replay{plain(name), why, m.replayCommand(dir, bad.trial)})
			}
		}
	}
	return all
}

func (d *design) replayCommand(dir string, t trial) string {
	return shellLine(append([]string{"synclab", "watch", filepath.Join(dir, scenarioFile)}, d.replayFlags(dir, t)...))
}

func (d *design) replayFlags(dir string, t trial) []string {
	flags := []string{"--model", d.Models[t.model]}
	for _, o := range d.overrides(t.point) {
		flags = append(flags, "--set", o.Path+"="+d.savedValue(dir, o.Value))
	}
	return append(flags, "--seed", strconv.FormatUint(d.seed(t), 10))
}

// sweepCommand is for a shell in the sweep's folder.
func (d *design) sweepCommand() string {
	words := []string{"synclab", "sweep", scenarioFile, "--model", strings.Join(d.Models, ",")}
	for _, axis := range d.Axes {
		var values []string
		for _, value := range axis.Values {
			values = append(values, d.savedValue(".", value))
		}
		words = append(words, "--vary", axis.Path+"="+strings.Join(values, ","))
	}
	return shellLine(append(words, "--matches", strconv.Itoa(d.Seeds.Count), "--seed", strconv.FormatUint(d.Seeds.First, 10), "--out", "again"))
}

func shellLine(words []string) string { return plain(shellescape.QuoteCommand(words)) }

func (m *summary) failure(dir string) error {
	for model := range m.Models {
		if failed, found := m.worst[worstKey{model: model}]; found {
			return fmt.Errorf("%w: %d of %d are marked in %s and left out of %s. With %s, it %s", ErrMatchFailed,
				m.failures, m.matches, filepath.Join(dir, matchesFile), summaryFile, shellLine(m.replayFlags(dir, failed.trial)), failed.failure)
		}
	}
	return nil
}
