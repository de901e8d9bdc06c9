// Package curves gives a sweep's fairness figure as numbers, for a page to draw. It touches
// no file and imports no plotting, so that it fits in a browser.
package curves

import (
	"math"
	"slices"

	"github.com/synclab-dev/synclab/reports/internal/stats"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

// Plot is a panel for each metric, and what it takes to play any match of it again.
type Plot struct {
	Name   string   `json:"name"`
	Text   string   `json:"text"`
	Models []string `json:"models"`
	Axes   []axis   `json:"axes"`
	Panels []panel  `json:"panels"`
	// FirstSeed is text, as a page's numbers hold only 53 bits.
	FirstSeed uint64 `json:"firstSeed,string"`
	Done      int    `json:"done"`
	Total     int    `json:"total"`
	Failures  int    `json:"failures"`
}

type axis struct {
	Path  string `json:"path"`
	Title string `json:"title"`
	// Values are as --set takes them. Places are their numbers, or else their order.
	Values []string  `json:"values"`
	Labels []string  `json:"labels"`
	Places []float64 `json:"places"`
}

type panel struct {
	Title string `json:"title"`
	Unit  string `json:"unit"`
	// Even is the value that favours nobody, if there is one.
	Even *float64 `json:"even"`
	// Estimates are by model and then by point, with the last axis changing fastest. One that was not measured is nil.
	Estimates [][]*estimate `json:"estimates"`
	Findings  []string      `json:"findings"`
}

type estimate struct {
	Mean float64 `json:"mean"`
	Low  float64 `json:"low"`
	High float64 `json:"high"`
	N    int     `json:"n"`
}

func plotOf(m *sweep.Summary) Plot {
	p := Plot{
		Name: m.Scenario.Name, Text: m.ScenarioText, Models: m.Models, Axes: []axis{}, Panels: []panel{},
		FirstSeed: m.Seeds.First, Done: m.Matches, Total: m.Size(sweep.WholeSweep), Failures: m.Failures,
	}
	for _, a := range m.Axes {
		out := axis{Path: a.Path, Title: sweep.AxisTitle(a)}
		for i, value := range a.Values {
			place := float64(i)
			if sweep.IsContinuous(a) {
				place = value.Number
			}
			out.Values, out.Labels, out.Places = append(out.Values, value.Text), append(out.Labels, sweep.ValueLabel(value)), append(out.Places, place)
		}
		p.Axes = append(p.Axes, out)
	}
	findings := map[string][]string{}
	if p.Done == p.Total {
		for _, finding := range m.Findings() {
			findings[finding.Topic] = finding.Sentences
		}
	}
	metrics := m.Groups()[0].Metrics
	if m.IsOfScale() {
		metrics = append(m.Headlines(), m.Response())
	}
	for _, metric := range metrics {
		if m.Measured(metric) {
			out := panelOf(m, metric, func(c sweep.Cell) stats.Estimate { return m.Estimate(metric, c) })
			out.Findings = append([]string{}, findings[out.Title]...)
			p.Panels = append(p.Panels, out)
		}
	}
	// The panels above are of the highest band of ping, which says little without the lowest.
	if banded, _ := m.PlayerGroups(0); len(banded) > 0 && !m.IsOfScale() {
		for _, metric := range m.MeasuredBandMetrics() {
			if slices.Contains(metrics, metric) {
				out := panelOf(m, metric, func(c sweep.Cell) stats.Estimate { return m.GroupEstimate(metric, c, 0) })
				out.Title, out.Findings = metric.Title()+" at "+banded[0].Label, append([]string{}, findings[metric.Title()+sweep.ByPing]...)
				p.Panels = append(p.Panels, out)
			}
		}
	}
	return p
}

func panelOf(m *sweep.Summary, metric sweep.Metric, of func(sweep.Cell) stats.Estimate) panel {
	p := panel{Title: m.TitleOf(metric), Unit: metric.Unit}
	if metric == sweep.DamageShare || metric == sweep.WinRate {
		p.Even = new(m.EvenShare(0))
	}
	for model := range m.Models {
		row := make([]*estimate, len(m.Points))
		for point := range row {
			switch e := of(sweep.Cell{Model: model, Point: point}); {
			case e.N == 0:
			case e.N == 1 || math.IsNaN(e.High-e.Low) || math.IsInf(e.High-e.Low, 0):
				row[point] = &estimate{e.Mean, e.Mean, e.Mean, e.N}
			default:
				row[point] = &estimate{e.Mean, e.Low, e.High, e.N}
			}
		}
		p.Estimates = append(p.Estimates, row)
	}
	return p
}
