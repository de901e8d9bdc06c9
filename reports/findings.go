package reports

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports/internal/stats"
)

// finding is what a sweep shows about one gauge.
type finding struct {
	Topic     string
	Sentences []string
}

func (m *summary) findings() (all []finding) {
	if tooSmall := m.tooSmall(); tooSmall != "" {
		return []finding{{"None", []string{tooSmall}}}
	}
	for _, t := range m.tallies {
		if m.measured(t.gauge) {
			all = append(all, finding{m.titleOf(t.gauge), m.sentences(t)})
		}
	}
	return all
}

// statements counts all that the report could state: each comparison of each gauge that
// was measured, and each damage share that is set against an even one.
func (m *summary) statements() int {
	n := len(m.Models)
	if len(m.axes) == 2 {
		n = m.cells() // The heat map marks them all.
	}
	for _, t := range m.tallies {
		if m.measured(t.gauge) {
			n += len(t.contrasts)
		}
	}
	return n
}

// risk is that of one statement, such that luck puts one in at most one report in 20.
func (m *summary) risk() stats.Risk { return stats.Usual.Among(m.statements()) }

// tooSmall is empty unless no result of so few matches could be a finding.
func (m *summary) tooSmall() string {
	fewest := m.risk().Fewest()
	if m.Seeds.Count >= fewest {
		return ""
	}
	return fmt.Sprintf("The sample is too small: %s cannot tell a difference from luck. A report of %s takes --matches %d or more.",
		counted(m.Seeds.Count, "match", "matches"), counted(m.statements(), "comparison", "comparisons"), fewest)
}

func (m *summary) sentences(t *tally) (sentences []string) {
	if !slices.ContainsFunc(t.cells, func(s stats.Sample) bool { return !s.IsZero() }) {
		return []string{"It is zero in every match."}
	}
	if tooSmall := m.tooSmall(); tooSmall != "" {
		return []string{tooSmall}
	}
	if t.gauge == damageShare {
		sentences = append(sentences, m.againstEven())
	}
	for a := range m.axes {
		sentences = append(sentences, m.alongAxis(t, a)...)
	}
	sentences = append(sentences, m.amongModels(t))
	return slices.DeleteFunc(sentences, func(s string) bool { return s == "" })
}

// negligible is a difference, in a gauge's unit, that would print as zero.
const negligible = 0.005

// widestRateChange is the widest interval that still reads as "no clear difference".
const widestRateChange = 0.5

func (t *tally) verdict(c contrast, risk stats.Risk) stats.Verdict {
	verdict, change := c.Verdict(risk), c.Change(risk)
	switch {
	case isRate(t.metric) && !verdict.IsClear() && change.High-change.Low > widestRateChange:
		return stats.TooFew
	case change.N >= risk.Fewest() && math.Abs(change.Mean)*t.scale < negligible:
		return stats.Unclear
	}
	return verdict
}

// verdicts has the models that got each verdict.
type verdicts map[stats.Verdict][]string

func (v verdicts) sentence(opening, higher, lower, unclear string) string {
	var clauses []string
	add := func(verdict stats.Verdict, words string) {
		if len(v[verdict]) > 0 {
			clauses = append(clauses, words+" under "+listed(v[verdict]))
		}
	}
	add(stats.Lower, lower)
	add(stats.Higher, higher)
	add(stats.Unclear, unclear)
	add(stats.TooFew, "the matches are too few to tell")
	if len(clauses) == 0 {
		return ""
	}
	return sentence(opening, strings.Join(clauses, "; "))
}

func (m *summary) againstEven() string {
	v, even := verdicts{}, m.evenShare()
	for model, name := range m.Models {
		e := m.estimateAt(m.risk(), damageShare, cell{model, m.keyPoint()})
		verdict := e.Against(even)
		// "No clear difference" would reassure, where the share may be off by half.
		if !verdict.IsClear() && (e.N == 1 || e.High-e.Low > even) {
			verdict = stats.TooFew
		}
		if e.N > 0 {
			v[verdict] = append(v[verdict], fmt.Sprintf("%s (%s)", name, damageShare.amount(e.Mean)))
		}
	}
	return v.sentence(m.atKeyPoint(), "it is above an even share", "it is below an even share", "there is no clear difference from an even share")
}

// alongAxis has a sentence for each pair of the axis's values that was compared.
func (m *summary) alongAxis(t *tally, a int) (sentences []string) {
	axis, risk := m.axes[a], m.risk()
	for to := range axis.Values {
		v, from := verdicts{}, -1
		for _, c := range t.contrasts {
			if c.axis == a && c.to == to && c.After.N() > 0 {
				verdict := t.verdict(c, risk)
				from, v[verdict] = c.from, append(v[verdict], fmt.Sprintf("%s (%s)", m.Models[c.model], t.describe(c, risk)))
			}
		}
		if from < 0 {
			continue
		}
		opening := fmt.Sprintf("as %s goes from %s to %s", plain(axis.Path), valueWithUnit(axis, axis.Values[from]), valueWithUnit(axis, axis.Values[to]))
		if len(m.axes) == 2 {
			opening += ", averaged over " + plain(m.axes[1-a].Path)
		}
		sentences = append(sentences, v.sentence(opening, "it rises", "it falls", "there is no clear difference"))
	}
	return sentences
}

func (t *tally) describe(c contrast, risk stats.Risk) string {
	change, after := c.Change(risk).Scaled(t.scale), t.amount(c.After.Mean()*t.scale)
	if max(-change.Low, change.High) < negligible {
		return after + " at both"
	}
	means := brief(c.Before.Mean()*t.scale) + " to " + after
	if change.High-change.Low < negligible {
		return means + ", alike with every seed"
	}
	places := briefPlaces((change.High - change.Low) / 2)
	return fmt.Sprintf("%s, a change of %s to %s", means, decimal(change.Low, places), decimal(change.High, places))
}

// amongModels names the two ends, and with each the models that are not clearly apart from it.
func (m *summary) amongModels(t *tally) string {
	risk := m.risk()
	between := func(a, b int) stats.Verdict {
		return t.verdict(t.contrasts[slices.IndexFunc(t.contrasts, func(c contrast) bool {
			return c.comparison == comparison{axis: betweenModels, from: min(a, b), to: max(a, b)}
		})], risk)
	}
	at := func(model int) stats.Estimate { return m.estimate(t.gauge, cell{model, m.keyPoint()}) }
	var ranked []int
	for model := range m.Models {
		if at(model).N > 0 {
			ranked = append(ranked, model)
		}
	}
	if len(ranked) < 2 {
		return ""
	}
	slices.SortStableFunc(ranked, func(a, b int) int { return cmp.Compare(at(a).Mean, at(b).Mean) })
	lowest, highest := ranked[0], ranked[len(ranked)-1]
	if verdict := between(lowest, highest); !verdict.IsClear() {
		words := "there is no clear difference between"
		if verdict == stats.TooFew {
			words = "the matches are too few to tell apart"
		}
		return sentence(m.atKeyPoint(), fmt.Sprintf("%s the lowest model, %s (%s), and the highest, %s (%s)",
			words, m.Models[lowest], t.amount(at(lowest).Mean), m.Models[highest], t.amount(at(highest).Mean)))
	}
	end := func(extreme int) string {
		var near []string
		for _, model := range ranked {
			if model != extreme && !between(model, extreme).IsClear() {
				near = append(near, m.Models[model])
			}
		}
		figure := t.amount(at(extreme).Mean)
		if len(near) > 0 {
			figure += ", with no clear difference from " + listed(near)
		}
		return fmt.Sprintf("%s (%s)", m.Models[extreme], figure)
	}
	return sentence(m.atKeyPoint(), "it is lowest under "+end(lowest)+" and highest under "+end(highest))
}

func (m *summary) atKeyPoint() string {
	if len(m.axes) == 0 {
		return ""
	}
	return "at " + m.describePoint(m.keyPoint())
}

func (d *design) describePoint(point int) string {
	var parts []string
	for a, value := range d.points[point] {
		parts = append(parts, plain(d.axes[a].Path)+" = "+valueWithUnit(d.axes[a], value))
	}
	return listed(parts)
}

func valueWithUnit(axis scenario.Axis, value scenario.AxisValue) string {
	if !value.Numeric {
		return valueLabel(value)
	}
	return withUnit(valueLabel(value), plain(axis.Unit))
}

// sentence joins an opening, which may be empty, to the rest. Both start with our own words.
func sentence(opening, rest string) string {
	if opening != "" {
		rest = opening + ", " + rest
	}
	return strings.ToUpper(rest[:1]) + plain(rest[1:]) + "."
}

func listed(items []string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}
