package compare

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/reports/internal/format"
	"github.com/synclab-dev/synclab/reports/internal/limit"
	"github.com/synclab-dev/synclab/reports/internal/stats"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

// scale is 100 for a share, which people read as a percentage.
func (d *difference) scale() float64 {
	if stats.IsRate(d.Metric) && max(math.Abs(d.Before.Mean()), math.Abs(d.After.Mean())) <= 1 {
		return 100
	}
	return 1
}

// number has enough decimals to show the change.
func (d *difference) number(value float64) string {
	places := format.ApproxPlaces(value * d.scale())
	if size := max(math.Abs(d.Mean), d.Margin()) * d.scale(); size > 0 {
		places = min(max(1-int(math.Floor(math.Log10(size))), 0), 6)
	}
	return format.Decimal(value*d.scale(), places)
}

func (d *difference) signed(value float64) string {
	text := d.number(value)
	if value > 0 && text != "0" {
		return "+" + text
	}
	return text
}

func (d *difference) mean(s *stats.Sample) string {
	if d.scale() != 1 {
		return d.number(s.Mean()) + "%"
	}
	return d.number(s.Mean())
}

func (d *difference) change() string {
	text := d.signed(d.Mean)
	if d.scale() != 1 {
		text += " point"
		if d.number(math.Abs(d.Mean)) != "1" {
			text += "s"
		}
	}
	switch {
	case d.N < 2:
		return text
	case d.Low == d.High:
		return text + " (all alike)"
	}
	return fmt.Sprintf("%s (%s to %s)", text, d.signed(d.Low), d.signed(d.High))
}

func (d *difference) verdictWord() string {
	return map[stats.Verdict]string{stats.Unclear: "unclear", stats.Lower: "lower", stats.Higher: "higher"}[d.verdict]
}

func (r *result) modelName(d *difference) string {
	if a, b := r.a.Models[d.modelA], r.b.Models[d.Model]; a != b {
		return a + " to " + b
	}
	return r.b.Models[d.Model]
}

func (r *result) clearCount() (n int) {
	for _, d := range r.differences {
		if d.verdict.IsClear() {
			n++
		}
	}
	return n
}

// answer is the comparison in a sentence or two.
func (r *result) answer() string {
	pairs := r.sameSeeds + r.otherSeeds
	switch changed := r.clearCount(); {
	case len(r.differences) == 0:
		return "No pair of matches could be compared."
	case r.tested == 0:
		return "No difference: every metric is the same in every pair of matches."
	case changed > 0:
		return fmt.Sprintf("%d of %s clearly changed.", changed, format.Count(len(r.differences), "figure", "figures"))
	case pairs < r.fewest:
		return fmt.Sprintf("The sample is too small: among the %s that differ, it takes --matches %d or more to tell a change from luck.", format.Count(r.tested, "figure", "figures"), r.fewest)
	}
	return fmt.Sprintf("No clear difference in any of %s. That does not mean equal: more matches may show one.", format.Count(len(r.differences), "figure", "figures"))
}

// sampleSize also says how the matches were paired.
func (r *result) sampleSize() string {
	text := format.Count(r.sameSeeds+r.otherSeeds, "pair", "pairs") + " of matches for each model"
	if len(r.points) > 1 {
		text += fmt.Sprintf(" at each of %d points", len(r.points))
	}
	switch {
	case r.otherSeeds == 0:
		return text + ", on the same seeds."
	case r.sameSeeds == 0:
		return text + ". Their seeds differ, which widens the intervals."
	}
	return fmt.Sprintf("%s, %d of them on the same seeds.", text, r.sameSeeds)
}

func (r *result) notes() (notes []string) {
	var alike []string
	for _, model := range r.models {
		measured := slices.ContainsFunc(r.differences, func(d *difference) bool { return d.Model == model.b })
		if measured && !slices.ContainsFunc(r.differences, func(d *difference) bool { return d.Model == model.b && d.Differing() > 0 }) {
			alike = append(alike, r.b.Models[model.b])
		}
	}
	if len(alike) > 0 && r.tested > 0 {
		notes = append(notes, "Under "+format.List(alike)+", every metric is the same in every pair.")
	}
	if spare := max(r.a.Seeds.Count, r.b.Seeds.Count) - r.sameSeeds - r.otherSeeds; spare > 0 {
		notes = append(notes, fmt.Sprintf("Left out: %s of the larger sweep.", format.Count(spare, "seed", "seeds")))
	}
	if len(r.leftOut) > 0 {
		notes = append(notes, "Left out, as only one side has them: "+strings.Join(r.leftOut, "; ")+".")
	}
	if len(r.oneSided) > 0 {
		notes = append(notes, "For some model or player, only one side measured "+aFew(r.oneSided)+".")
	}
	if r.usesBands() {
		notes = append(notes, "A band of ping, or "+everyone+", is the mean of its players. If both sides have the same players, each is in the band of its ping in A. --show NAME adds a single player.")
	}
	return notes
}

func (r *result) summary() string {
	var out strings.Builder
	out.WriteString(format.Paragraph("A: ", r.a.name) + format.Paragraph("B: ", r.b.name) + format.Bullets(r.changes()))
	out.WriteString("\n" + format.Paragraph("", r.answer()+" "+r.sampleSize()) + r.table())
	for _, note := range r.notes() {
		out.WriteString("\n" + format.Paragraph("", note))
	}
	var checks []limit.Check
	for _, d := range r.checks {
		for _, l := range d.limits {
			checks = append(checks, d.check(l))
		}
	}
	return out.String() + limit.Summary(checks)
}

// table has what changed or has a limit. If nothing does, it shows how large a change in the leading metric may have gone unseen.
func (r *result) table() string {
	mostRows := 16
	if r.usesBands() {
		mostRows *= 2
	}
	differing := slices.DeleteFunc(r.ranked(), func(d *difference) bool { return d.Differing() == 0 && !slices.ContainsFunc(d.limits, d.breaks) })
	if len(differing) == 0 {
		return ""
	}
	shown := slices.DeleteFunc(slices.Clone(differing), func(d *difference) bool { return !r.isNotable(d) && len(d.limits) == 0 })
	if len(shown) == 0 {
		shown = slices.DeleteFunc(slices.Clone(differing), func(d *difference) bool { return d.Metric != differing[0].Metric })
	}
	header := []string{"metric", "model"}
	for _, axis := range r.b.Axes {
		header = append(header, sweep.AxisTitle(axis))
	}
	var rows [][]string
	unshown := r.clearCount()
	for _, d := range shown[:min(len(shown), mostRows)] {
		row := []string{d.Metric, r.modelName(d)}
		for _, value := range r.b.Points[d.Point] {
			row = append(row, sweep.ValueLabel(value))
		}
		rows = append(rows, append(row, format.ShortName(d.Player), d.mean(&d.Before), d.mean(&d.After), d.change(), d.verdictWord()))
		if d.verdict.IsClear() {
			unshown--
		}
	}
	text := "\n" + format.Table(len(header)+1, append(header, "player", "A", "B", "B - A (interval)", "verdict"), rows) + "\n"
	if unshown > 0 {
		text += fmt.Sprintf("%d more changed.\n", unshown)
	}
	return text + "--json lists every figure; --out DIR draws them. The intervals hold together at 95%.\n"
}
