package figures

import (
	"fmt"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports/internal/chart"
	"github.com/synclab-dev/synclab/reports/internal/describe"
	"github.com/synclab-dev/synclab/reports/internal/format"
)

// faultBands shades the time that each fault lasts. One that has no end is a line at its start.
type faultBands []scenario.Fault

func (faults faultBands) Plot(c draw.Canvas, p *plot.Plot) {
	x, _ := p.Transforms(&c)
	for _, fault := range faults {
		if from, to := x(fault.At.Seconds()), x((fault.At + fault.For).Seconds()); from <= c.Max.X {
			paintFault(c, vg.Rectangle{Min: vg.Point{X: from, Y: c.Min.Y}, Max: vg.Point{X: min(to, c.Max.X), Y: c.Max.Y}})
		}
	}
}

func paintFault(c draw.Canvas, band vg.Rectangle) {
	c.SetColor(chart.WithAlpha(chart.Muted, 0x30))
	c.Fill(band.Path())
	c.StrokeLine2(draw.LineStyle{Color: chart.Muted, Width: 0.6}, band.Min.X, band.Min.Y, band.Min.X, band.Max.Y)
}

func faultNotes(s *scenario.Scenario) []string {
	const most = 6
	var parts []string
	for _, fault := range s.Faults[:min(len(s.Faults), most)] {
		parts = append(parts, "Fault "+describe.Fault(s, fault))
	}
	if rest := len(s.Faults) - most; rest > 0 {
		parts = append(parts, fmt.Sprintf("And %d more", rest))
	}
	return format.Notes(parts)
}

func slowestRecovery(r *recording.Recording) (words string) {
	slowest := -1.0
	for _, player := range r.Result.Players {
		if took := player.RecoveryMS; took != nil && *took > slowest {
			slowest, words = *took, fmt.Sprintf("slowest recovery from a fault: %s ms", format.Approx(*took))
		}
	}
	return words
}
