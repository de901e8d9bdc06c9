package terminal

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/synclab-dev/synclab/reports/internal/format"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

// SweepSummary is what a sweep prints: the headlines at the ends of its axes, and the way to the rest.
func SweepSummary(m *sweep.Summary, dir string, figureNames []string) string {
	const mostPoints = 4
	headlines := m.Table([]sweep.Metric{sweep.DamageShare, sweep.HitRate, sweep.Response}, mostPoints)
	caption := m.FocusName() + "'s means"
	if m.Seeds.Count > 1 {
		caption += " and 95% intervals"
	}
	if headlines.Shortened {
		caption += ", at the first and last values"
	}
	var out strings.Builder
	out.WriteString(format.Paragraph("", fmt.Sprintf("%s: %s. %s:", m.Scenario.Name, m.SampleSize(), caption)))
	out.WriteString("\n" + format.Table(1, headlines.Header, headlines.Rows) + "\n")
	if m.Measured(sweep.DamageShare) {
		out.WriteString(m.TitleOf(sweep.DamageShare) + ":\n")
		out.WriteString(format.Bullets(m.Sentences(m.TotalsOf(sweep.DamageShare))) + "\n")
	}
	out.WriteString("Played with these settings; others may give other findings:\n" + format.Bullets(m.PlayedWith()))
	fmt.Fprintf(&out, "\n%s's worst match under each model:\n", m.FocusName())
	for _, r := range m.Replays(dir, sweep.Criteria[0]) {
		out.WriteString("  " + r.Command + "\n")
	}
	fmt.Fprintf(&out, "\nThe report is %s\n", format.Sanitize(filepath.Join(dir, sweep.PageFile)))
	out.WriteString(format.Paragraph("", fmt.Sprintf("Beside it are %s, %s and, as PNG and SVG, %s.", sweep.SummaryFile, sweep.MatchesFile, format.List(figureNames))))
	return out.String()
}
