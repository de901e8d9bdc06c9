package terminal

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/survey"
	"github.com/synclab-dev/synclab/reports/internal/describe"
	"github.com/synclab-dev/synclab/reports/internal/format"
)

// WriteLink writes what a link is set to beside what it delivered.
func WriteLink(w io.Writer, s *survey.Survey) error {
	var out strings.Builder
	out.WriteString(format.Paragraph("Link    ", describe.Link(s.Link)))
	for _, r := range s.Link.Recordings() {
		out.WriteString(format.Paragraph("Trace   ", describe.Trace(r)))
	}
	out.WriteString(format.Paragraph("Probes  ", describe.Probes(s)) + "\n")

	settings := []linkColumn{waySetting(s.Link.Way(scenario.Up)), waySetting(s.Link.Way(scenario.Down)), roundTripSetting(s.Link)}
	var rows [][]string
	for row, label := range linkRowLabels {
		cells := []string{label}
		for i, path := range []*survey.Path{&s.Up, &s.Down, &s.RoundTrip} {
			cells = append(cells, settings[i][row], linkMeasured(s, path)[row])
		}
		rows = append(rows, cells)
	}
	out.WriteString(format.Table(1, []string{"", "up: set", "measured", "  down: set", "measured", "  round trip: set", "measured"}, rows))
	for _, remark := range linkRemarks(s) {
		out.WriteString("\n" + format.Paragraph("", remark))
	}
	_, err := io.WriteString(w, out.String())
	return err
}

const (
	meanRow = iota
	deviationRow
	medianRow
	p99Row
	maxRow
	lossRow
	burstRow
	duplicateRow
	reorderedRow
	linkRows
)

type linkColumn [linkRows]string

var linkRowLabels = linkColumn{
	"mean delay (ms)", "deviation (ms)", "median (ms)", "99th percentile (ms)", "longest (ms)",
	"lost (%)", "mean outage (ms)", "duplicated (%)", "overtaken (%)",
}

func twoPlaces(v float64) string { return fmt.Sprintf("%.2f", v) }

func linkMillis(d time.Duration) string { return twoPlaces(format.Millis(d)) }

func linkMeasured(s *survey.Survey, p *survey.Path) linkColumn {
	d := linkDeliveryOf(s, p)
	var column linkColumn
	for row, v := range [linkRows]float64{d.Delay.Mean, d.Delay.SD, d.Delay.P50, d.Delay.P99, d.Delay.Max, d.LossPct, d.BurstMS, d.DuplicatePct, d.ReorderedPct} {
		if column[row] = twoPlaces(v); p.Lost == p.Sent && row != lossRow || row == burstRow && v == 0 {
			column[row] = format.Absent
		}
	}
	return column
}

// waySetting leaves out what a trace adds to.
func waySetting(way scenario.Way) (column linkColumn) {
	column[meanRow], column[duplicateRow] = linkMillis(way.Delay), twoPlaces(format.SharePercent(way.Duplicate))
	if way.Trace.Recording != nil {
		return column
	}
	column[deviationRow], column[lossRow] = linkMillis(way.Jitter), twoPlaces(format.SharePercent(way.Loss))
	if way.Burst > 0 {
		column[burstRow] = linkMillis(way.Burst)
	}
	return column
}

// roundTripSetting has only what was stated or recorded, and nothing that a formula would give.
func roundTripSetting(link scenario.Link) (column linkColumn) {
	column[meanRow] = linkMillis(link.Ping)
	if r := link.Trace; r.Recording != nil && link == (scenario.Link{Ping: r.Mean, Traits: scenario.Traits{Trace: r}}) {
		column[maxRow], column[lossRow] = linkMillis(r.Max), twoPlaces(format.PercentOf(len(r.Probes)-r.Received, len(r.Probes)))
	}
	return column
}

// linkRemarks say why a measurement is not what was set.
func linkRemarks(s *survey.Survey) (remarks []string) {
	var ordered, limited, clipped bool
	for direction, path := range map[scenario.Direction]*survey.Path{scenario.Up: &s.Up, scenario.Down: &s.Down} {
		if way := s.Link.Way(direction); path.Delay.Mean() > way.Delay+way.Delay/50 {
			ordered, limited = ordered || way.Ordered, limited || way.Rate > 0
			clipped = clipped || way.Jitter > 0 && path.Delay.Min == 0
		}
	}
	if oneWay := min(s.Burst(&s.Up), s.Burst(&s.Down)); s.Burst(&s.RoundTrip) < oneWay-oneWay/10 {
		remarks = append(remarks, "Round-trip outages look shorter because jitter lets some answers slip through at their edges.")
	}
	if clipped {
		remarks = append(remarks, "The mean is above its setting because no delay can be negative. Lower the jitter, or raise the ping.")
	}
	if ordered {
		remarks = append(remarks, "Ordered packets wait for slower ones, so the mean rises with the packet rate. Set --every to your game's.")
	}
	if limited {
		remarks = append(remarks, "The delay includes the time to send a packet at this rate, and any wait. Set --size and --every to your game's.")
	}
	return remarks
}
