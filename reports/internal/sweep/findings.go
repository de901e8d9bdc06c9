package sweep

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/reports/internal/format"
	"github.com/synclab-dev/synclab/reports/internal/stats"
)

// Finding is what a sweep shows about one metric.
type Finding struct {
	Topic     string
	Sentences []string
}

// Findings has an entry for each metric that was measured, or one that says that the sample is too small.
func (m *Summary) Findings() (all []Finding) {
	if tooSmall := m.tooSmall(); tooSmall != "" {
		return []Finding{{"None", []string{tooSmall}}}
	}
	for _, t := range m.stated() {
		if sentences := m.Sentences(t); len(sentences) > 0 {
			all = append(all, Finding{m.TitleOf(t.Metric), sentences})
		}
	}
	return append(all, m.BandFindings()...)
}

// Statements counts all that the report could state: each comparison of each metric that
// was measured, and each damage share that is set against an even one.
func (m *Summary) Statements() int {
	n := len(m.Models)
	if !m.applies(DamageShare) {
		n = 0
	} else if len(m.Axes) >= 2 {
		n = m.CellCount() // The heat map marks them all.
	}
	for _, t := range m.stated() {
		n += len(t.Contrasts)
	}
	return max(n+len(m.acrossBands), 1)
}

// Risk is that of one statement, such that luck puts one in at most one report in 20.
func (m *Summary) Risk() stats.Risk { return m.IntervalRisk().Among(m.Statements()) }

// tooSmall is empty unless no result of so few matches could be a finding.
func (m *Summary) tooSmall() string {
	fewest := m.Risk().Fewest()
	if m.Seeds.Count >= fewest {
		return ""
	}
	return fmt.Sprintf("The sample is too small: %s cannot tell a difference from luck. A report of %s takes --matches %d or more.",
		format.Count(m.Seeds.Count, "match", "matches"), format.Count(m.Statements(), "comparison", "comparisons"), fewest)
}

// Sentences states all that the matches show about one metric.
func (m *Summary) Sentences(t *MetricTotals) (sentences []string) {
	if t.isZero() {
		return []string{"It is zero in every match."}
	}
	if tooSmall := m.tooSmall(); tooSmall != "" {
		return []string{tooSmall}
	}
	if m.IsLevel() && followsDamage(t.Name) {
		return m.levelShare(t.Metric)
	} else if t.Metric == DamageShare {
		sentences = append(sentences, m.againstEven())
	}
	for a, axis := range m.Axes {
		// That a share falls as more players share it is no finding.
		if !followsDamage(t.Name) || !countsPlayers(axis) {
			sentences = append(sentences, m.alongAxis(t, a)...)
		}
	}
	sentences = append(sentences, m.amongModels(t))
	return slices.DeleteFunc(sentences, func(s string) bool { return s == "" })
}

// levelShare ranks no models, as on equal links a higher share for one player is no merit.
func (m *Summary) levelShare(g Metric) []string {
	if g != DamageShare {
		return nil
	}
	return []string{"The links are alike, so lag favours nobody: an uneven share comes from the players or their seats.", m.againstEven()}
}

// Answer has the one sentence that says most about each of the two chief headlines.
func (m *Summary) Answer() (answer []Finding) {
	for _, g := range slices.DeleteFunc(m.Headlines(), func(g Metric) bool { return g == HitRate || !m.Measured(g) }) {
		sentences := m.Sentences(m.TotalsOf(g))
		if len(sentences) == 0 {
			sentences = []string{format.Sentence(m.atKeyPoint(), fmt.Sprintf("it is %s under %s", g.Format(m.Estimate(g, Cell{0, m.KeyPoint()}).Mean), m.Models[0]))}
		} else if len(m.Models) > 1 && g != DamageShare {
			sentences = sentences[len(sentences)-1:] // It sets the models against each other.
		}
		if answer = append(answer, Finding{m.TitleOf(g), sentences[:1]}); len(answer) == 2 || m.tooSmall() != "" {
			break
		}
	}
	return answer
}

// negligible is a difference, in a metric's unit, that would print as zero.
const negligible = 0.005

// widestRateChange is the widest interval that still reads as "no clear difference".
const widestRateChange = 0.5

func (t *MetricTotals) verdict(c Contrast, risk stats.Risk) stats.Verdict {
	verdict, change := c.Verdict(risk), c.Change(risk)
	switch {
	case t.isShare() && !verdict.IsClear() && change.High-change.Low > widestRateChange:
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
			clauses = append(clauses, words+" under "+format.List(v[verdict]))
		}
	}
	add(stats.Lower, lower)
	add(stats.Higher, higher)
	add(stats.Unclear, unclear)
	add(stats.TooFew, "the matches are too few to tell")
	if len(clauses) == 0 {
		return ""
	}
	return format.Sentence(opening, strings.Join(clauses, "; "))
}

func (m *Summary) againstEven() string {
	v, even := verdicts{}, m.EvenShare(m.KeyPoint())
	for model, name := range m.Models {
		e := m.EstimateAt(m.Risk(), DamageShare, Cell{model, m.KeyPoint()})
		verdict := e.Against(even)
		// "No clear difference" would reassure, where the share may be off by half.
		if !verdict.IsClear() && (e.N == 1 || e.High-e.Low > even) {
			verdict = stats.TooFew
		}
		if e.N > 0 {
			v[verdict] = append(v[verdict], fmt.Sprintf("%s (%s)", name, DamageShare.Format(e.Mean)))
		}
	}
	return v.sentence(m.atKeyPoint(), "it is above an even share", "it is below an even share", "there is no clear difference from an even share")
}

// alongAxis has a sentence for each pair of the axis's values that was compared.
func (m *Summary) alongAxis(t *MetricTotals, a int) (sentences []string) {
	axis, risk := m.Axes[a], m.Risk()
	for to := range axis.Values {
		v, from := verdicts{}, -1
		for _, c := range t.Contrasts {
			if c.axis == a && c.to == to && c.After.N() > 0 {
				verdict := t.verdict(c, risk)
				from, v[verdict] = c.from, append(v[verdict], fmt.Sprintf("%s (%s)", m.Models[c.model], t.describe(c, risk)))
			}
		}
		if from < 0 {
			continue
		}
		opening := fmt.Sprintf("as %s goes from %s to %s", format.Sanitize(axis.Path), ValueWithUnit(axis, axis.Values[from]), ValueWithUnit(axis, axis.Values[to]))
		if others := slices.Delete(m.variedPaths(), a, a+1); len(others) > 0 {
			opening += ", averaged over " + format.Sanitize(format.List(others))
		}
		sentences = append(sentences, v.sentence(opening, "it rises", "it falls", "there is no clear difference"))
	}
	return sentences
}

func (t *MetricTotals) describe(c Contrast, risk stats.Risk) string {
	change, after := c.Change(risk).Scaled(t.scale), t.Format(c.After.Mean()*t.scale)
	if max(-change.Low, change.High) < negligible {
		return after + " at both"
	}
	means := format.Approx(c.Before.Mean()*t.scale) + " to " + after
	if change.High-change.Low < negligible {
		return means + ", alike with every seed"
	}
	places := format.ApproxPlaces((change.High - change.Low) / 2)
	return fmt.Sprintf("%s, a change of %s to %s", means, format.Decimal(change.Low, places), format.Decimal(change.High, places))
}

// amongModels names the two ends, and with each the models that are not clearly apart from it.
func (m *Summary) amongModels(t *MetricTotals) string {
	risk := m.Risk()
	between := func(a, b int) stats.Verdict {
		return t.verdict(t.Contrasts[slices.IndexFunc(t.Contrasts, func(c Contrast) bool {
			return c.comparison == comparison{axis: betweenModels, from: min(a, b), to: max(a, b)}
		})], risk)
	}
	at := func(model int) stats.Estimate { return m.Estimate(t.Metric, Cell{model, m.KeyPoint()}) }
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
		return format.Sentence(m.atKeyPoint(), fmt.Sprintf("%s the lowest model, %s (%s), and the highest, %s (%s)",
			words, m.Models[lowest], t.Format(at(lowest).Mean), m.Models[highest], t.Format(at(highest).Mean)))
	}
	end := func(extreme int) string {
		var near []string
		for _, model := range ranked {
			if model != extreme && !between(model, extreme).IsClear() {
				near = append(near, m.Models[model])
			}
		}
		figure := t.Format(at(extreme).Mean)
		if len(near) > 0 {
			figure += ", with no clear difference from " + format.List(near)
		}
		return fmt.Sprintf("%s (%s)", m.Models[extreme], figure)
	}
	return format.Sentence(m.atKeyPoint(), "it is lowest under "+end(lowest)+" and highest under "+end(highest))
}

func (m *Summary) atKeyPoint() string {
	if len(m.Axes) == 0 {
		return ""
	}
	return "at " + m.DescribePoint(m.KeyPoint())
}
