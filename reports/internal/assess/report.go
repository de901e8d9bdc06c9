package assess

import (
	"io"
	"math"
	"slices"

	"github.com/synclab-dev/synclab/internal/trace"
	"github.com/synclab-dev/synclab/reports/internal/format"
	"github.com/synclab-dev/synclab/reports/internal/surface"
)

const reportFormat = 1

// Report is all that an assessment found, as --json prints it.
type Report struct {
	Format     int        `json:"format"`
	Scenario   string     `json:"scenario"`
	Population population `json:"population"`
	// Fair is the range of the slower player's expected share that is fair.
	Fair      [2]float64 `json:"fair"`
	MaxUnfair float64    `json:"max_unfair"`
	Matches   int        `json:"matches"`
	Failures  int        `json:"failed_matches"`
	// Results has each model's ping limits in rising order, and then no limit.
	Results   []Result `json:"results"`
	GapLimits []Result `json:"gap_limits"`
	Delays    []Result `json:"delays"`
	Answers   []Answer `json:"answers"`
	Warnings  []string `json:"warnings"`

	Plan *Plan `json:"-"`
	// Curves has for each model the results of many more ping limits, for drawing.
	Curves [][]Result `json:"-"`
	// Grid holds pings that span the population, and Pairings each model's share for each two of them.
	Grid     []Millis      `json:"-"`
	Pairings []PairedShare `json:"-"`
}

type population struct {
	trace.Reading
	Weight float64 `json:"weight"`
	Ping   struct {
		Min Millis `json:"min"`
		P5  Millis `json:"p5"`
		P50 Millis `json:"p50"`
		P95 Millis `json:"p95"`
		Max Millis `json:"max"`
	} `json:"ping_ms"`
}

// Result is what one model gives under one rule.
type Result struct {
	Model string `json:"model"`
	Rule
	reach
	// Unfair is the share of pairings in which the slower player's expected damage share is not fair.
	Unfair *Estimate `json:"unfair"`
	// Played counts the matches that the rule allows, from which the percentiles come.
	Played         int         `json:"matches"`
	MedianResponse *Percentile `json:"median_response_ms"`
	// Worst has 95th percentiles over players' matches, each taken by itself from at least 20. Disputes are denied and surprise
	// hits.
	Worst struct {
		Response *Percentile `json:"response_ms"`
		Disputes *Percentile `json:"disputes_per_minute"`
		Stall    *Percentile `json:"stall_ms_per_minute"`
	} `json:"worst_served"`
}

// PairedShare is the slower player's expected share.
type PairedShare struct {
	Model           string
	Quicker, Slower Millis
	Share           *Estimate
}

// WriteJSON writes results.json.
func (r *Report) WriteJSON(w io.Writer) error { return format.WriteJSON(w, r) }

// Report fits each model's matches, and answers the question.
func (t *Tally) Report() *Report {
	q, pool := t.Stored.Question, t.Pool
	r := &Report{
		Format: reportFormat, Scenario: t.Scenario.Name, Population: population{Reading: pool.Reading, Weight: pool.weight()},
		Fair: q.Fair, MaxUnfair: q.MaxUnfair, Matches: t.Seeds.Count, Failures: t.failures,
		GapLimits: []Result{}, Delays: []Result{}, Warnings: []string{}, Plan: t.Plan, Grid: pool.grid(),
	}
	ping := &r.Population.Ping
	ping.Min, ping.P5, ping.P50, ping.P95, ping.Max = pool.Percentile(0), pool.Percentile(0.05), pool.Percentile(0.5), pool.Percentile(0.95), pool.Percentile(1)

	rules, links := t.rules(), pool.spread()
	var reaches []reach
	for _, rule := range rules {
		reaches = append(reaches, pool.reach(rule))
	}
	for model, name := range t.Models {
		fit := t.fit(model, links)
		var curve []Result
		for i, rule := range rules {
			result := t.result(model, rule, reaches[i])
			switch result.Unfair = unfair(fit, reaches[i], q.Fair); {
			case rule.MaxGap != nil:
				r.GapLimits = append(r.GapLimits, result)
			case rule.DelayToGap != nil:
				r.Delays = append(r.Delays, result)
			default:
				if curve = append(curve, result); rule.MaxPing == nil || slices.Contains(q.MaxPing, *rule.MaxPing) {
					r.Results = append(r.Results, result)
				}
			}
		}
		r.Curves = append(r.Curves, curve)
		r.Answers = append(r.Answers, r.answer(name, curve))
		r.addPairings(name, fit)
		r.warnOf(t, model, fit)
	}
	return r
}

// rules has the ping limits that were asked for among those of the curve.
func (t *Tally) rules() (rules []Rule) {
	ladder := []Millis{5, 10, 15, 20, 25, 30, 35, 40, 50, 60, 70, 80, 90, 100, 120, 150, 175, 200, 250, 300, 400, 500, 700, 1000, 2000, 5000}
	for _, limit := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(t.Pool.telling(ladder), t.Stored.Question.MaxPing)))) {
		rules = append(rules, Rule{MaxPing: &limit})
	}
	rules = append(rules, Rule{})
	for _, gap := range t.Stored.Question.MaxGap {
		rules = append(rules, Rule{MaxGap: &gap})
	}
	for _, gap := range t.Stored.DelayToGap {
		rules = append(rules, Rule{DelayToGap: &gap})
	}
	return rules
}

// fit returns nil if no match had damage, and so none says anything of fairness.
func (t *Tally) fit(model int, links []trace.Member) *surface.Surface {
	if t.scoreless[model] == len(t.matches[model]) {
		return nil
	}
	var matches []surface.Match
	for _, m := range t.matches[model] {
		matches = append(matches, m.Match)
	}
	return surface.Fit(matches, links, t.Seeds.First)
}

func (t *Tally) result(model int, rule Rule, reach reach) Result {
	const worst = 0.95
	var allowed []played
	for _, m := range t.matches[model] {
		if rule.DelayToGap == nil && math.IsNaN(m.delayTo) && rule.allows(m.pairing) || rule.DelayToGap != nil && Millis(m.delayTo) == *rule.DelayToGap {
			if rule.MaxGap != nil {
				m.weight *= t.Pool.often(rule, m.pairing)
			}
			allowed = append(allowed, m)
		}
	}
	r := Result{Model: t.Models[model], Rule: rule, reach: reach, Played: len(allowed)}
	response := func(f feeling) float64 { return f.response }
	r.MedianResponse, r.Worst.Response = percentile(allowed, response, 0.5), percentile(allowed, response, worst)
	r.Worst.Disputes = percentile(allowed, func(f feeling) float64 { return f.disputes }, worst)
	r.Worst.Stall = percentile(allowed, func(f feeling) float64 { return f.stall }, worst)
	return r
}

// grid returns a population's few pings, or else round ones within its range.
func (p *Pool) grid() (pings []Millis) {
	const most = 10
	for i := 0; i < len(p.Members) && len(pings) <= most; i = p.within(p.Members[i].Ping) {
		pings = append(pings, millis(p.Members[i].Ping))
	}
	if len(pings) <= most {
		return pings
	}
	low, high := p.Percentile(0.01), p.Percentile(0.99)
	pings = slices.DeleteFunc([]Millis{10, 20, 40, 60, 80, 100, 150, 200, 300, 500, 1000}, func(ping Millis) bool { return ping < low || ping > high })
	if len(pings) < 3 {
		return slices.Compact([]Millis{p.Percentile(0), p.Percentile(0.5), p.Percentile(1)})
	}
	return pings
}

// addPairings is for players who are alike in jitter and loss.
func (r *Report) addPairings(model string, fit *surface.Surface) {
	for i, slower := range r.Grid {
		for _, quicker := range r.Grid[:i+1] {
			if fit != nil {
				r.Pairings = append(r.Pairings, PairedShare{model, quicker, slower, expectedShare(fit, trace.Member{Ping: slower.duration()}, trace.Member{Ping: quicker.duration()})})
			}
		}
	}
}
