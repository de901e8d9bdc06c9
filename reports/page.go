package reports

import (
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"strings"
)

//go:embed page.html
var pageSource string

var pageTemplate = template.Must(template.New(pageFile).Parse(pageSource))

// page is index.html. It names no folder, so it reads the same wherever the sweep ran.
type page struct {
	Name, Effort, Version  string
	Axes, PlayedWith       []string
	FirstSeed, LastSeed    uint64
	Failures, Statements   int
	SwapsSeats, NamesFiles bool
	Findings               []finding
	Figures                []pageFigure
	Tables                 []pageTable
	Replays                []replay
	Command, Scenario      string
}

type pageFigure struct {
	Name, Title string
	// Image is a data URL. As an image, an SVG can run no script and load nothing.
	Image template.URL
}

type pageTable struct {
	Title string
	gaugeTable
}

func (m *summary) page(exhibits []exhibit) page {
	const mostPoints = 100
	p := page{
		Name: plain(m.scenario.Name), Effort: m.effort(), PlayedWith: m.playedWith(), Version: plain(m.Version),
		FirstSeed: m.Seeds.First, LastSeed: m.seed(trial{round: m.Seeds.Count - 1}), Failures: m.failures, SwapsSeats: m.scenario.SwapSeats, NamesFiles: m.NamesFiles,
		Statements: m.statements(), Findings: m.findings(), Replays: m.replays("", ordeals...), Command: m.sweepCommand(), Scenario: m.Scenario,
	}
	for _, axis := range m.axes {
		p.Axes = append(p.Axes, axisTitle(axis)+": "+strings.Join(ascendingLabels(axis), ", "))
	}
	for _, e := range exhibits {
		p.Figures = append(p.Figures, pageFigure{e.name, plain(e.title), template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(e.svg))})
	}
	for _, s := range sheets {
		if m.measured(s.gauges[0]) {
			p.Tables = append(p.Tables, pageTable{sentence("", m.question(s)), m.table(s.gauges, mostPoints)})
		}
	}
	return p
}

func (p page) write(w io.Writer) error { return pageTemplate.Execute(w, p) }
