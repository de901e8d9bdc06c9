package reports

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/internal/scenario"
)

// finding is what a sweep shows about one gauge.
type finding struct {
	Topic     string
	Sentences []string
}

func (m *summary) findings() (all []finding) {
	for _, t := range m.tallies {
		if m.measured(t.gauge) {
			all = append(all, finding{m.titleOf(t.gauge), m.sentences(t)})
		}
	}
	return all
}

func (m *summary) sentences(t *tally) (sentences []string) {
	if !slices.ContainsFunc(t.cells, func(s sample) bool { return s.mean != 0 || s.squares != 0 }) {
		return []string{"It is zero in every match."}
	}
	if m.Seeds.Count == 1 {
		return []string{"One match at each point cannot tell a difference from luck."}
	}
	if t.gauge == damageShare {
		sentences = append(sentences, m.againstEven(t))
	}
	for a := range m.axes {
		sentences = append(sentences, m.alongAxis(t, a)...)
	}
	sentences = append(sentences, m.amongModels(t))
	return slices.DeleteFunc(sentences, func(s string) bool { return s == "" })
}

// negligible is a difference, in a gauge's unit, that would print as zero.
const negligible = 0.005

func (t *tally) isClear(s *sample, reference float64, family int) bool {
	return s.differsFrom(reference, family) && math.Abs(s.mean-reference)*t.scale >= negligible
}

// isUnsure reports a difference that every match shows alike, but too few matches to rule out chance.
func (t *tally) isUnsure(s *sample, reference float64, family int) bool {
	return s.squares == 0 && math.Abs(s.mean-reference)*t.scale >= negligible && !t.isClear(s, reference, family)
}

// verdicts sorts the models into those that go up, go down, or show no clear difference.
type verdicts struct{ up, down, unclear, unsure []string }

func (v *verdicts) add(t *tally, s *sample, reference float64, family int, entry string) {
	switch {
	case s.n == 0:
	case t.isUnsure(s, reference, family):
		v.unsure = append(v.unsure, entry)
	case !t.isClear(s, reference, family):
		v.unclear = append(v.unclear, entry)
	case s.mean > reference:
		v.up = append(v.up, entry)
	default:
		v.down = append(v.down, entry)
	}
}

func (v *verdicts) sentence(opening, up, down, unclear string) string {
	var clauses []string
	for i, entries := range [][]string{v.down, v.up, v.unclear, v.unsure} {
		if len(entries) > 0 {
			clauses = append(clauses, []string{down, up, unclear, "the matches agree, but are too few to be sure"}[i]+" under "+listed(entries))
		}
	}
	if len(clauses) == 0 {
		return ""
	}
	return sentence(opening, strings.Join(clauses, "; "))
}

func (m *summary) againstEven(t *tally) string {
	var v verdicts
	for model, name := range m.Models {
		s := &t.cells[m.cellIndex(cell{model, m.keyPoint()})]
		v.add(t, s, m.evenShare()/t.scale, len(m.Models), fmt.Sprintf("%s (%s)", name, t.amount(s.mean*t.scale)))
	}
	return v.sentence(m.atKeyPoint(), "it is above an even share", "it is below an even share", "there is no clear difference from an even share")
}

// alongAxis has a sentence for each pair of the axis's values that was compared.
func (m *summary) alongAxis(t *tally, a int) (sentences []string) {
	axis, family := m.axes[a], t.family(a)
	for to := range axis.Values {
		var v verdicts
		from := -1
		for _, c := range family {
			if c.to == to {
				from = c.from
				v.add(t, &c.change, 0, len(family), fmt.Sprintf("%s (%s)", m.Models[c.model], t.describe(c, len(family))))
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

func (t *tally) family(axis int) []contrast {
	return slices.DeleteFunc(slices.Clone(t.contrasts), func(c contrast) bool { return c.axis != axis })
}

func (t *tally) describe(c contrast, family int) string {
	size, margin := math.Abs(c.change.mean*t.scale), c.change.margin(family)*t.scale
	if size < negligible && margin < negligible {
		return t.amount(c.after.mean*t.scale) + " at both"
	}
	places := briefPlaces(cmp.Or(margin, size))
	change := decimal(size, places) + " ± " + decimal(margin, places)
	return fmt.Sprintf("%s to %s, by %s", brief(c.before.mean*t.scale), t.amount(c.after.mean*t.scale), change)
}

// amongModels names the two ends, and with each the models that are not clearly apart from it.
func (m *summary) amongModels(t *tally) string {
	family := t.family(betweenModels)
	between := func(a, b int) *contrast {
		return &family[slices.IndexFunc(family, func(c contrast) bool { return c.from == min(a, b) && c.to == max(a, b) })]
	}
	apart := func(a, b int) bool { return t.isClear(&between(a, b).change, 0, len(family)) }
	at := func(model int) estimate { return m.estimate(t.gauge, cell{model, m.keyPoint()}) }
	var ranked []int
	for model := range m.Models {
		if at(model).n > 0 {
			ranked = append(ranked, model)
		}
	}
	if len(ranked) < 2 {
		return ""
	}
	slices.SortStableFunc(ranked, func(a, b int) int { return cmp.Compare(at(a).mean, at(b).mean) })
	lowest, highest := ranked[0], ranked[len(ranked)-1]
	if !apart(lowest, highest) {
		verdict := "there is no clear difference between"
		if change := &between(lowest, highest).change; t.isUnsure(change, 0, len(family)) {
			verdict = "the matches agree, but are too few to be sure of a difference between"
		}
		return sentence(m.atKeyPoint(), fmt.Sprintf("%s the lowest model, %s (%s), and the highest, %s (%s)",
			verdict, m.Models[lowest], t.amount(at(lowest).mean), m.Models[highest], t.amount(at(highest).mean)))
	}
	end := func(extreme int) string {
		var near []string
		for _, model := range ranked {
			if model != extreme && !apart(model, extreme) && !t.isUnsure(&between(model, extreme).change, 0, len(family)) {
				near = append(near, m.Models[model])
			}
		}
		figure := t.amount(at(extreme).mean)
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
