// Package page writes the HTML report of a sweep.
package page

import (
	_ "embed"
	"encoding/base64"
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
	Name, SampleSize, Version string
	Axes, PlayedWith          []string
	FirstSeed, LastSeed       uint64
	Failures, Statements      int
	SwapsSeats, NamesFiles    bool
	Findings                  []sweep.Finding
	Figures                   []pageFigure
	Tables                    []pageTable
	Replays                   []sweep.Replay
	Command, Scenario         string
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
		Name: format.Sanitize(m.Scenario.Name), SampleSize: m.SampleSize(), PlayedWith: m.PlayedWith(), Version: format.Sanitize(m.Version),
		FirstSeed: m.Seeds.First, LastSeed: m.SeedOf(sweep.Trial{Round: m.Seeds.Count - 1}), Failures: m.Failures, SwapsSeats: m.Scenario.SwapSeats, NamesFiles: m.NamesFiles,
		Statements: m.Statements(), Findings: m.Findings(), Replays: m.Replays("", sweep.Criteria...), Command: m.SweepCommand(), Scenario: m.ScenarioText,
	}
	for _, axis := range m.Axes {
		p.Axes = append(p.Axes, sweep.AxisTitle(axis)+": "+strings.Join(sweep.AscendingLabels(axis), ", "))
	}
	for _, e := range figures {
		p.Figures = append(p.Figures, pageFigure{e.Name, format.Sanitize(e.Title), template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(e.SVG))})
	}
	for _, s := range m.Groups() {
		if slices.ContainsFunc(s.Metrics, m.Measured) {
			p.Tables = append(p.Tables, pageTable{format.Sentence("", m.Question(s)), m.Table(s.Metrics, mostPoints)})
		}
	}
	return p
}

// Write writes the page as HTML.
func (p Page) Write(w io.Writer) error { return pageTemplate.Execute(w, p) }
