package assess

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports/internal/format"
	"github.com/synclab-dev/synclab/reports/internal/surface"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

// Verdict is what a model needs to keep unfair pairings under the stated share.
type Verdict string

// A rule keeps them under only if its whole interval does.
const (
	NoLimit    Verdict = "no_limit"
	NeedsLimit Verdict = "limit"
	// ProbablyNoLimit has the mean under the share, but not the whole interval.
	ProbablyNoLimit Verdict = "probably_no_limit"
	// NoneFits says that each limit that was asked about is clearly too high. Unclear is whatever else.
	NoneFits Verdict = "none"
	Unclear  Verdict = "unclear"
)

// Answer is the decision for one model.
type Answer struct {
	Model string `json:"model"`
	// Verdict is `no_limit`, `probably_no_limit` if only the mean is low enough, `limit`, `none` if every limit is too high, or
	// `unclear`.
	Verdict Verdict `json:"verdict"`
	// MaxPing is the highest limit asked about that is enough, unless none is, or none is needed.
	MaxPing *Millis `json:"max_ping_ms"`
	Text    string  `json:"text"`
}

// share does not round what is nearly all or nearly none to all or none.
func share(v float64) string {
	if v > 0.99 && v < 1 {
		return format.Decimal(min(100*v, 99.9), 1) + "%"
	}
	return format.Decimal(100*v, min(format.ApproxPlaces(100*v), 1)) + "%"
}

func (e *Estimate) String() string {
	switch {
	case e == nil:
		return format.Absent
	case share(e.Low) == share(e.High):
		return share(e.Mean)
	}
	return fmt.Sprintf("%s (%s to %s)", share(e.Mean), strings.TrimSuffix(share(e.Low), "%"), strings.TrimSuffix(share(e.High), "%"))
}

const (
	// fewestServed is the share of the players that a rule must leave in play to be advised.
	fewestServed = 0.1
	// wideInterval is the width from which a share of unfair pairings may be mostly noise.
	wideInterval = 0.2
	playMore     = "More --matches or longer ones, with a new --out,"
)

// advisable rules out what is fair only because next to nobody plays, or one player meets itself.
func (r *Report) advisable(result Result) bool {
	alone := r.Population.Columns.Weight == "" && result.Admitted < 1 && result.Admitted*r.Population.Weight < 1.5
	return result.Unfair != nil && !alone && result.Admitted >= fewestServed && (result.FewOpponents == nil || *result.FewOpponents <= 1-fewestServed)
}

func (r *Report) keeps(result Result) bool {
	return r.advisable(result) && result.Unfair.High < r.MaxUnfair
}

func (r *Report) likelyKeeps(result Result) bool {
	return r.advisable(result) && result.Unfair.Mean < r.MaxUnfair
}

func (r *Report) mayKeep(result Result) bool {
	return r.advisable(result) && result.Unfair.Low < r.MaxUnfair
}

// highest returns the index of the last result that fits, or -1.
func highest(results []Result, fits func(Result) bool) int {
	for i, result := range slices.Backward(results) {
		if fits(result) {
			return i
		}
	}
	return -1
}

func of(model string, results []Result) []Result {
	return slices.DeleteFunc(slices.Clone(results), func(r Result) bool { return r.Model != model })
}

func (r *Report) answer(model string, curve []Result) Answer {
	asked := of(model, r.Results)
	open, best, likely := asked[len(asked)-1], highest(asked, r.keeps), highest(asked, r.likelyKeeps)
	a := Answer{Model: model, Verdict: Unclear}
	var text []string
	say := func(pattern string, args ...any) { text = append(text, fmt.Sprintf(pattern, args...)) }
	switch {
	case open.Unfair == nil:
		a.Text = model + " had no finished match with damage, so nothing is known of its fairness. A game scores by Step.Hurt."
		return a
	case r.keeps(open):
		a.Verdict, a.Text = NoLimit, fmt.Sprintf("%s needs no limit: %s of pairings are unfair.%s", model, open.Unfair, open.cost())
		return a
	case r.likelyKeeps(open):
		say("%s probably needs no limit: %s of pairings are unfair. %s would settle it.%s", model, open.Unfair, playMore, open.cost())
		if best >= 0 {
			a.MaxPing = asked[best].MaxPing
			say("A limit of %s is enough, and shuts out %s.", a.MaxPing, asked[best].whoIsShutOut())
		}
		a.Verdict, a.Text = ProbablyNoLimit, strings.Join(text, " ")
		return a
	}
	say("%s has %s unfair pairings with no limit.", model, open.Unfair)
	if r.mayKeep(open) {
		say("That is too uncertain to show that it needs one. %s would narrow it.", playMore)
	} else if open.Unfair.High-open.Unfair.Low > wideInterval {
		say("That interval is wide, and much of the figure may be noise. %s would narrow it.", playMore)
	}
	switch {
	case best >= 0:
		if a.MaxPing = asked[best].MaxPing; !r.mayKeep(open) {
			a.Verdict = NeedsLimit
		}
		say("The highest limit that is enough is %s, with %s. It shuts out %s.%s", a.MaxPing, asked[best].Unfair, asked[best].whoIsShutOut(), asked[best].cost())
	case slices.ContainsFunc(asked, r.mayKeep):
		say("No ping limit listed is clearly enough.")
	default:
		a.Verdict = NoneFits
		say("No ping limit listed is enough.")
	}
	if best < 0 && slices.ContainsFunc(asked, func(e Result) bool { return e.Unfair != nil && e.Unfair.Low < r.MaxUnfair && !r.advisable(e) }) {
		say("Limits that admit next to nobody do not count.")
	}
	if likely > best {
		say("%s probably is enough, and shuts out %s.", asked[likely].MaxPing, asked[likely].whoIsShutOut())
	} else if i := highest(curve, r.keeps); best < 0 && i >= 0 {
		say("%s is enough, and shuts out %s.", curve[i].MaxPing, curve[i].whoIsShutOut())
	}
	a.Text = strings.Join(append(text, r.alternatives(open)...), " ")
	return a
}

func (r *Report) alternatives(open Result) (sentences []string) {
	gaps, delays := of(open.Model, r.GapLimits), of(open.Model, r.Delays)
	if i := highest(gaps, r.keeps); i >= 0 {
		text := fmt.Sprintf("A gap limit of %s is enough, and allows %s of pairings", gaps[i].MaxGap, share(gaps[i].Pairings))
		if few := *gaps[i].FewOpponents; few > 0 {
			text += fmt.Sprintf("; %s of players could meet under one in twenty others", share(few))
		}
		sentences = append(sentences, text+".")
	}
	if i := highest(delays, r.keeps); i >= 0 {
		text := fmt.Sprintf("Delaying the quicker player to a gap of %s is enough", delays[i].DelayToGap)
		if before, after := open.MedianResponse, delays[i].MedianResponse; before != nil && after != nil && after.Low > before.High {
			text += fmt.Sprintf(", and raises the median response from %s to %s ms", format.Approx(before.Value), format.Approx(after.Value))
		}
		sentences = append(sentences, text+".")
	}
	return sentences
}

// cost keeps a model that is fair from passing for one that is pleasant.
func (r Result) cost() string {
	var parts []string
	if p := r.Worst.Response; p != nil {
		parts = append(parts, format.Approx(p.Value)+" ms of response time")
	}
	if p := r.Worst.Disputes; p != nil && p.Value > 0 {
		parts = append(parts, format.Approx(p.Value)+" disputed hits a minute")
	}
	if p := r.Worst.Stall; p != nil && p.Value > 0 {
		parts = append(parts, format.Approx(p.Value)+" ms of stalls a minute")
	}
	if len(parts) == 0 {
		return ""
	}
	return " The worst-served 5% get " + format.List(parts) + "."
}

func (r Result) whoIsShutOut() string {
	const most = 4
	var regions []string
	for _, region := range r.ShutOut[:min(len(r.ShutOut), most)] {
		name := region.Region
		if name == "" {
			name = "those with no region"
		}
		regions = append(regions, share(region.Share)+" of "+name)
	}
	if more := len(r.ShutOut) - most; more > 0 {
		regions = append(regions, "some of "+format.Count(more, "other region", "other regions"))
	}
	return strings.TrimSuffix(share(1-r.Admitted)+" of players: "+format.List(regions), ": ")
}

func (r *Report) warnOf(t *Tally, model int, fit *surface.Surface) {
	const scorelessShare, largeTilt = 0.1, 0.02
	if fit == nil {
		return
	}
	name := t.Models[model]
	if idle, all := t.scoreless[model], len(t.matches[model]); float64(idle) > scorelessShare*float64(all) {
		r.Warnings = append(r.Warnings, fmt.Sprintf("Under %s, %d of %d matches had no damage. They count as even, which may hide unfairness.", name, idle, all))
	}
	shares := fit.Tilts()
	for i := range shares {
		shares[i] += even
	}
	if e := ofDraws(shares, exact); e.Low > even+largeTilt || e.High < even-largeTilt {
		r.Warnings = append(r.Warnings, fmt.Sprintf("Under %s, %s has %s of the damage whatever the links, so the scenario's players are not equal. Only what the links add is counted as unfair.",
			name, format.ShortName(t.Scenario.Players[0].Name), e))
	}
}

// Headline sums up the answers in a sentence.
func (r *Report) Headline() string {
	var parts []string
	for i, verdict := range []Verdict{NoLimit, ProbablyNoLimit} {
		var models []string
		for _, a := range r.Answers {
			if a.Verdict == verdict {
				models = append(models, a.Model)
			}
		}
		verb := [...]string{" need", " probably need"}[i]
		if len(models) == 1 {
			verb += "s"
		}
		if len(models) > 0 {
			parts = append(parts, format.List(models)+verb+" no ping limit")
		}
	}
	return format.Sentence("to keep unfair pairings under "+format.Decimal(100*r.MaxUnfair, 6)+"%", cmp.Or(strings.Join(parts, ", and "), "no model is shown to do without a ping limit"))
}

// Definition says what unfair means.
func (r *Report) Definition() string {
	text := fmt.Sprintf("A pairing is unfair if the slower player's expected damage share is outside %s to %s%%.", format.Decimal(100*r.Fair[0], 2), format.Decimal(100*r.Fair[1], 2))
	if players := len(r.Plan.Scenario.Players); players > 2 {
		text += fmt.Sprintf(" Of the %d players, every other one has the slower link, and the share is that of one from each side.", players)
	}
	return text
}

// Source says how the population's file was read.
func (r *Report) Source() []string {
	p, c := r.Population, r.Population.Columns
	var used, lacking []string
	for i, column := range []struct{ role, name, unit string }{
		{"ping", c.Ping, c.PingUnit}, {"jitter", c.Jitter, c.JitterUnit}, {"loss", c.Loss, c.LossUnit}, {"weight", c.Weight, ""}, {"region", c.Region, ""},
	} {
		if column.name != "" {
			used = append(used, strings.TrimSuffix(fmt.Sprintf("%s from %q (%s)", column.role, column.name, column.unit), " ()"))
		} else if i < 3 {
			lacking = append(lacking, column.role)
		}
	}
	lines := []string{
		fmt.Sprintf("%s: %s used, with pings from %s to %s and a median of %s.", p.File, format.Count(p.Rows, "row", "rows"), p.Ping.Min.number(), p.Ping.Max, p.Ping.P50),
		"Columns: " + strings.Join(used, ", ") + ".",
	}
	if len(p.Unused) > 0 {
		const most = 12
		names := slices.Clone(p.Unused[:min(len(p.Unused), most)])
		for i, name := range names {
			names[i] = strconv.Quote(name)
		}
		if more := len(p.Unused) - most; more > 0 {
			names = append(names, strconv.Itoa(more)+" more")
		}
		lines[1] += " Not used: " + format.List(names) + "."
	}
	if len(lacking) > 0 {
		lines[1] += " The scenario gives " + format.List(lacking) + "."
	}
	for _, l := range p.LeftOut {
		lines = append(lines, fmt.Sprintf("Left out: %s, first at line %d: %s.", format.Count(l.Rows, "row", "rows"), l.FirstLine, l.Why))
	}
	if len(p.LeftOut) == 0 {
		lines[1] += " No row is left out."
	}
	for _, doubt := range p.Doubts {
		lines = append(lines, "Assumed: "+doubt+".")
	}
	return lines
}

// PlayedWith is all else that the answers hold for.
func (r *Report) PlayedWith() []string {
	varied, c := *r.Plan.Design, r.Population.Columns
	for key, column := range [...]string{c.Ping, c.Jitter, c.Loss} {
		if column != "" {
			varied.Axes = append(varied.Axes, scenario.Axis{Path: "all." + [...]string{"ping", "jitter", "loss"}[key]})
		}
	}
	return varied.PlayedWith()
}

// Command is for a shell in the assessment's folder.
func (r *Report) Command() string {
	list := func(times []Millis) string {
		var items []string
		for _, t := range times {
			items = append(items, t.number())
		}
		return cmp.Or(strings.Join(items, ","), "none")
	}
	m, percent := r.Plan.Stored, func(v float64) string { return format.Decimal(100*v, 6) }
	return format.Sanitize(shellescape.QuoteCommand([]string{
		"synclab", "assess", sweep.ScenarioFile, "--population", PopulationFile, "--model", strings.Join(r.Plan.Models, ","),
		"--max-ping", list(m.Question.MaxPing), "--max-gap", list(m.Question.MaxGap), "--delay-to-gap", list(m.DelayToGap),
		"--fair", percent(r.Fair[0]) + ".." + percent(r.Fair[1]), "--max-unfair", percent(r.MaxUnfair) + "%",
		"--matches", strconv.Itoa(r.Matches), "--seed", strconv.FormatUint(r.Plan.Seeds.First, 10), "--out", "again",
	}))
}
