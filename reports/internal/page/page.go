// Package page writes the HTML report of a sweep or an assessment.
package page

import (
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/reports/internal/chart"
	"github.com/synclab-dev/synclab/reports/internal/format"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

//go:embed page.html
var pageSource string

var pageTemplate = template.Must(template.New(sweep.PageFile).Parse(pageSource))

// Page is index.html. It names no folder, so it reads the same wherever the sweep ran.
type Page struct {
	Name, SampleSize, Version          string
	Axes, PlayedWith                   []string
	FirstSeed, LastSeed                uint64
	Failures, Statements               int
	SwapsSeats, NamesFiles, Sequential bool
	Notes                              []string
	// Answer opens the page, with the figure that shows it.
	Answer   []sweep.Finding
	Lead     pageFigure
	Findings []sweep.Finding
	Figures  []pageFigure
	Tables   []pageTable
	Replays  []sweep.Replay
	// Colours has each model's.
	Colours           map[string]template.CSS
	Command, Scenario string
}

type pageFigure struct {
	Name, Title string
	// Image is a data URL. As an image, an SVG can run no script and load nothing.
	Image template.URL
}

type pageTable struct {
	Title string
	sweep.Table
}

// New embeds the figures, whose SVG must be set.
func New(m *sweep.Summary, figures []chart.NamedFigure) Page {
	const mostPoints = 100
	p := Page{
		Name: format.Sanitize(m.Scenario.Name), SampleSize: m.SampleSize(), PlayedWith: m.PlayedWith(), Version: m.Versions(), Notes: m.Notes(), Answer: m.Answer(), Sequential: m.Precision != nil,
		FirstSeed: m.Seeds.First, LastSeed: m.SeedOf(sweep.Trial{Round: m.Seeds.Count - 1}), Failures: m.Failures, SwapsSeats: m.Scenario.SwapSeats, NamesFiles: m.NamesFiles,
		Statements: m.Statements(), Findings: m.Findings(), Replays: m.Replays("", sweep.Criteria...), Command: m.SweepCommand(), Scenario: m.ScenarioText,
	}
	for _, axis := range m.Axes {
		p.Axes = append(p.Axes, sweep.AxisTitle(axis)+": "+strings.Join(sweep.AscendingLabels(axis), ", "))
	}
	p.Figures = embedded(figures)
	groups := m.Groups()
	lead := groups[max(0, slices.IndexFunc(groups, func(s sweep.MetricGroup) bool { return slices.Contains(s.Metrics, m.Headlines()[0]) }))]
	i := slices.IndexFunc(p.Figures, func(f pageFigure) bool { return f.Name == lead.Name })
	p.Lead = p.Figures[i]
	p.Figures = slices.Delete(p.Figures, i, i+1)
	p.Colours = map[string]template.CSS{}
	for _, name := range m.Models {
		c := chart.ModelStyle(m.Catalog, name).Colour
		p.Colours[name] = template.CSS(fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B))
	}
	for _, s := range groups {
		if slices.ContainsFunc(s.Metrics, m.Measured) {
			p.Tables = append(p.Tables, pageTable{format.Sentence("", m.Question(s)), m.Table(s.Metrics, mostPoints)})
		}
	}
	if byPing := m.GroupTable(); len(byPing.Rows) > 0 {
		p.Tables = slices.Insert(p.Tables, 0, pageTable{m.GroupCaption(), byPing})
	}
	return p
}

func embedded(figures []chart.NamedFigure) (all []pageFigure) {
	for _, e := range figures {
		all = append(all, pageFigure{e.Name, format.Sanitize(e.Title), template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(e.SVG))})
	}
	return all
}

// Write writes the page as HTML.
func (p Page) Write(w io.Writer) error { return pageTemplate.Execute(w, p) }
