package page

import (
	_ "embed"
	"html/template"
	"io"

	"github.com/synclab-dev/synclab/reports/internal/assess"
	"github.com/synclab-dev/synclab/reports/internal/chart"
	"github.com/synclab-dev/synclab/reports/internal/format"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

//go:embed assess.html
var assessSource string

var assessTemplate = template.Must(template.Must(pageTemplate.Clone()).New("assess").Funcs(template.FuncMap{"text": format.Sanitize}).Parse(assessSource))

// Assessment is the index.html of assess.
type Assessment struct {
	*assess.Report
	// Lead is the figure that goes with the answer.
	Lead     pageFigure
	Figures  []pageFigure
	Tables   []pageTable
	LastSeed uint64
}

// NewAssessment embeds the figures, whose SVG must be set.
func NewAssessment(r *assess.Report, figures []chart.NamedFigure) Assessment {
	all := embedded(figures)
	p := Assessment{Report: r, Lead: all[0], Figures: all[1:], LastSeed: r.Plan.SeedOf(sweep.Trial{Round: r.Matches - 1})}
	p.Tables = []pageTable{{Title: assess.LimitsCaption, Table: assess.Table(r.Results, true)}}
	if others := r.Alternatives(); len(others) > 0 {
		p.Tables = append(p.Tables, pageTable{Title: assess.OthersCaption, Table: assess.Table(others, true)})
	}
	return p
}

// Write writes the page as HTML.
func (p Assessment) Write(w io.Writer) error { return assessTemplate.Execute(w, p) }
