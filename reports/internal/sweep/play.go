package sweep

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/workers"
	"github.com/synclab-dev/synclab/reports/internal/describe"
	"github.com/synclab-dev/synclab/reports/internal/format"
)

// NewMatch is a match that has just been played.
type NewMatch struct {
	PlayedMatch
	// Events are its rows of events.csv.
	Events   [][]string
	warnings []string
	err      error
}

// Played plays the trials on that many workers, and yields them in order. If ctx ends
// before the last, so does it, with workers.ErrStopped.
func (d *Design) Played(ctx context.Context, trials iter.Seq[Trial], jobs int, play func(TrialWithScenario) NewMatch) iter.Seq2[NewMatch, error] {
	return func(yield func(NewMatch, error) bool) {
		var failed error
		for _, match := range workers.InOrder(d.WithScenarios(trials, &failed), workers.For(jobs), play) {
			if ctx.Err() != nil {
				failed = workers.ErrStopped
				break
			} else if !yield(match, match.err) {
				return
			}
		}
		if failed != nil {
			yield(NewMatch{}, failed)
		}
	}
}

// Player returns what plays a trial of the sweep.
func (s Config) Player(d *Design) func(TrialWithScenario) NewMatch {
	return func(t TrialWithScenario) NewMatch {
		var result measure.Result
		var events [][]string
		if model, seed := s.Models[t.Model], d.SeedOf(t.Trial); d.Events {
			seated := t.Scenario.Seated(seed)
			bySeat, log := measure.RunLogged(seated, model, seed)
			if result = bySeat.Unseated(t.Scenario.Seats(seed)); describe.Failure(&result) == "" {
				events = d.eventRows(t.Trial, seated.Setup(seed), log)
			}
		} else {
			result = Play(t.Scenario, model, seed)
		}
		match := d.MatchOf(t.Trial, d.MatchRows(t.Trial, t.Scenario, result))
		match.Events, match.warnings = events, result.Warnings
		return match
	}
}

// MatchOf takes the figures from the rows' text, so they are the same whether it was played now or read back.
func (d *Design) MatchOf(t Trial, rows [][]string) (match NewMatch) {
	match.Trial = t
	for _, row := range rows {
		if match.err = match.AddRow(d, row); match.err != nil {
			break
		}
	}
	return match
}

// Warnings gathers what run would say of each match, once for each model and kind.
type Warnings struct{ kinds []warning }

type warning struct {
	// kind is the text without its numbers.
	model, kind string
	text, first string
	matches     int
}

// Add keeps the wording of each kind's first match.
func (w *Warnings) Add(d *Design, match NewMatch) {
	counted := map[int]bool{}
	for _, text := range match.warnings {
		// A player's name may end in a digit, and comes first.
		subject, rest, _ := strings.Cut(text, " ")
		if d.UsesBands() {
			subject = "" // The first player to have a warning stands for the others.
		}
		model, kind := d.Models[match.Model], subject+strings.Join(strings.FieldsFunc(rest, func(r rune) bool { return !unicode.IsLetter(r) }), " ")
		i := slices.IndexFunc(w.kinds, func(known warning) bool { return known.model == model && known.kind == kind })
		if i < 0 {
			i, w.kinds = len(w.kinds), append(w.kinds, warning{model, kind, text, shellLine(d.replayFlags("", match.Trial)[2:]), 0})
		}
		if !counted[i] || !d.UsesBands() {
			counted[i] = true
			w.kinds[i].matches++
		}
	}
}

// Tell does nothing if warn is nil.
func (w *Warnings) Tell(warn func(string)) {
	for _, k := range w.kinds {
		if warn != nil {
			warn(fmt.Sprintf("%s: %s (in %s, first with %s)", k.model, k.text, format.Count(k.matches, "match", "matches"), k.first))
		}
	}
}
