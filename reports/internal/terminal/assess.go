package terminal

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/synclab-dev/synclab/reports/internal/assess"
	"github.com/synclab-dev/synclab/reports/internal/format"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

// Assessment is what assess prints. It ends with the answer, which is then still on the screen.
func Assessment(r *assess.Report, dir string) string {
	var out strings.Builder
	for _, line := range r.Source() {
		out.WriteString(format.Paragraph("", line))
	}
	out.WriteString("\n" + format.Paragraph("", fmt.Sprintf("%s: %s. %s %s", r.Scenario, r.Plan.SampleSize(), r.Definition(), assess.LimitsCaption)))
	table := assess.Table(r.Results, false)
	out.WriteString("\n" + format.Table(2, table.Header, table.Rows) + "\n")
	if table = assess.Table(r.Alternatives(), false); len(table.Rows) > 0 {
		out.WriteString(format.Paragraph("", assess.OthersCaption) + "\n" + format.Table(2, table.Header, table.Rows) + "\n")
	}
	fmt.Fprintf(&out, "The report, with the settings that all this holds for, is %s\n\n", format.Sanitize(filepath.Join(dir, sweep.PageFile)))
	for _, warning := range r.Warnings {
		out.WriteString(format.Paragraph("", warning) + "\n")
	}
	out.WriteString(format.Paragraph("", r.Headline()))
	for _, answer := range r.Answers {
		out.WriteString(format.Paragraph("- ", answer.Text))
	}
	return out.String()
}
