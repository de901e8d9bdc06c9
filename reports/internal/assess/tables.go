package assess

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"

	"github.com/synclab-dev/synclab/reports/internal/format"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

// Table has a row for each result. Its first two columns are labels.
func Table(results []Result, intervals bool) sweep.Table {
	t := sweep.Table{Header: []string{"model", "rule", "admitted", "unfair", "response", "disputes", "stalls"}}
	cell := func(p *Percentile) string {
		if p == nil || intervals && p.Low < p.High {
			return format.WithInterval(p.Estimate())
		}
		return format.Approx(p.Value)
	}
	for i, r := range results {
		name := format.Sanitize(r.Model)
		if i > 0 && results[i-1].Model == r.Model {
			name = ""
		}
		row := []string{name, r.String(), share(r.Admitted), r.Unfair.String(), cell(r.Worst.Response), cell(r.Worst.Disputes), cell(r.Worst.Stall)}
		if r.MaxGap != nil || r.DelayToGap != nil {
			t.Header = []string{"model", "rule", "pairings", "unfair", "response", "disputes", "stalls", "median"}
			row[2] = share(r.Pairings)
			row = append(row, cell(r.MedianResponse))
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

// Alternatives are each model's results for the rules that shut nobody out.
func (r *Report) Alternatives() (all []Result) {
	for _, model := range r.Plan.Models {
		all = slices.Concat(all, of(model, r.GapLimits), of(model, r.Delays))
	}
	return all
}

// The captions of the two tables.
const (
	LimitsCaption = "Response (ms), disputed hits (a minute) and stalls (ms a minute) are those of the worst-served 5%. Brackets hold 95% intervals."
	OthersCaption = "Instead of a ping limit: a limit on the gap between two pings, or a delay for the quicker player. " +
		"Pairings is the share that is still allowed, and median is the median response (ms)."
)

func csvNumber(v float64) string { return format.Decimal(v, 6) }

func (m *Millis) cell() string {
	if m == nil {
		return ""
	}
	return m.number()
}

func (e *Estimate) cells() []string {
	if e == nil {
		return make([]string, 3)
	}
	return []string{csvNumber(e.Mean), csvNumber(e.Low), csvNumber(e.High)}
}

func (p *Percentile) cells() []string {
	if p == nil {
		return make([]string, 3)
	}
	return (&Estimate{p.Value, p.Low, p.High}).cells()
}

func withInterval(names ...string) (header []string) {
	for _, name := range names {
		header = append(header, name, name+"_ci_low", name+"_ci_high")
	}
	return header
}

// WriteResults writes results.csv.
func (r *Report) WriteResults(w io.Writer) error {
	rows := [][]string{append([]string{"model", "rule", "max_ping_ms", "max_gap_ms", "delay_to_gap_ms", "admitted", "pairings_allowed", "matches"},
		withInterval("unfair", "median_response_ms", "worst_response_ms", "worst_disputes_per_minute", "worst_stall_ms_per_minute")...)}
	for _, e := range append(slices.Clone(r.Results), r.Alternatives()...) {
		rows = append(rows, slices.Concat(
			[]string{format.CSVText(e.Model), e.String(), e.MaxPing.cell(), e.MaxGap.cell(), e.DelayToGap.cell(), csvNumber(e.Admitted), csvNumber(e.Pairings), strconv.Itoa(e.Played)},
			e.Unfair.cells(), e.MedianResponse.cells(), e.Worst.Response.cells(), e.Worst.Disputes.cells(), e.Worst.Stall.cells()))
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// WritePairings writes pairings.csv.
func (r *Report) WritePairings(w io.Writer) error {
	rows := [][]string{append([]string{"model", "quicker_ping_ms", "slower_ping_ms"}, withInterval("slower_damage_share")...)}
	for _, p := range r.Pairings {
		rows = append(rows, append([]string{format.CSVText(p.Model), p.Quicker.number(), p.Slower.number()}, p.Share.cells()...))
	}
	return csv.NewWriter(w).WriteAll(rows)
}
