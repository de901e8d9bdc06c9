package terminal

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/reports/internal/format"
	"github.com/synclab-dev/synclab/reports/internal/limit"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

// SweepSummary is what a sweep prints: the headlines at the ends of its axes, and the way to the rest.
func SweepSummary(m *sweep.Summary, checks []sweep.Check, dir string, figureNames []string) string {
	const mostPoints, mostFigures = 4, 3
	headlines, figures := m.Headlines(), m.GameFigures()
	figures = figures[:min(len(figures), mostFigures)]
	table := m.Table(headlines, mostPoints)
	caption := m.FocusTitle() + " means"
	if m.IsOfScale() {
		caption = "Bytes with headers, of the mean player and of the hub. Their means"
	} else if m.IsLevel() {
		caption = "The players' links are alike. Their means"
	}
	if m.Seeds.Count > 1 {
		caption += " and 95% intervals"
	}
	if table.Shortened {
		caption += ", at the first and last values"
	}
	var out strings.Builder
	out.WriteString(format.Paragraph("", fmt.Sprintf("%s: %s. %s:", m.Scenario.Name, m.SampleSize(), caption)))
	out.WriteString("\n" + format.Table(1, table.Header, table.Rows) + "\n")
	if len(figures) > 0 {
		table = m.Table(figures, mostPoints)
		out.WriteString(format.Table(1, table.Header, table.Rows) + "\n")
	}
	_, shown := m.PlayerGroups(0)
	if table = m.GroupTable(); len(table.Rows) > 0 && (!m.IsOfScale() || len(shown) > 0) {
		out.WriteString(format.Paragraph("", m.GroupCaption()) + "\n" + format.Table(2, table.Header, table.Rows) + "\n")
	}
	stated := slices.Concat(headlines[:1], figures)
	if m.IsLevel() && !m.IsOfScale() {
		stated = append(stated, sweep.DamageShare)
	}
	out.WriteString(sweepFindings(m, stated))
	if byPing := m.BandFindings(); len(byPing) > 0 && !m.IsOfScale() {
		out.WriteString(byPing[0].Topic + ":\n" + format.Bullets(byPing[0].Sentences) + "\n")
	}
	for _, note := range m.Notes() {
		out.WriteString(format.Paragraph("", note) + "\n")
	}
	if !m.HadDamage() {
		out.WriteString(format.Paragraph("", "Nobody scored in any match, so this says nothing of fairness. A game scores by Step.Hurt.") + "\n")
	}
	out.WriteString("Played with these settings; others may give other findings:\n" + format.Bullets(m.PlayedWith()))
	worst, criterion := m.FocusTitle()+" worst match", sweep.Criterion{Metric: sweep.DamageShare, Sign: -1}
	if headlines[0] != sweep.DamageShare {
		worst, criterion = "The match that stalled most", sweep.Criterion{Metric: sweep.Stalls, Sign: 1}
	}
	for i, r := range m.Replays(dir, criterion) {
		if i == 0 {
			fmt.Fprintf(&out, "\n%s under each model:\n", worst)
		}
		out.WriteString("  " + r.Command + "\n")
	}
	fmt.Fprintf(&out, "\nThe report is %s\n", format.Sanitize(filepath.Join(dir, sweep.PageFile)))
	tables := sweep.SummaryFile + ", " + sweep.MatchesFile
	if m.Events {
		tables += ", " + sweep.EventsFile
	}
	out.WriteString(format.Paragraph("", fmt.Sprintf("Beside it are %s and, as PNG and SVG, %s.", tables, format.List(figureNames))))
	var outcomes []limit.Check
	for _, c := range checks {
		outcomes = append(outcomes, c.Check)
	}
	return out.String() + limit.Summary(outcomes)
}

// sweepFindings leaves out a metric of which it could only repeat that the sample is too small.
func sweepFindings(m *sweep.Summary, metrics []sweep.Metric) (text string) {
	for i, g := range metrics {
		if m.Measured(g) && (i == 0 || m.Seeds.Count >= m.Risk().Fewest()) {
			if sentences := m.Sentences(m.TotalsOf(g)); len(sentences) > 0 {
				text += m.TitleOf(g) + ":\n" + format.Bullets(sentences) + "\n"
			}
		}
	}
	return text
}
