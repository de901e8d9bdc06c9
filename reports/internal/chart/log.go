package chart

import (
	"math"

	"gonum.org/v1/plot"

	"github.com/synclab-dev/synclab/reports/internal/format"
)

// ApplyLog sets an axis to the logarithms of a range above zero, widened to the nearest ticks. It is not
// Gonum's logarithmic scale, which puts neighbours' titles out of line.
func (e Extent) ApplyLog(axis *plot.Axis) {
	factors := []float64{1, 2, 5}
	if e.High/e.Low > 1000 {
		factors = factors[:1]
	}
	var ticks plot.ConstantTicks
	for power := int(math.Floor(math.Log10(e.Low))); ; power++ {
		for _, factor := range factors {
			value := factor * math.Pow10(power)
			if value <= e.Low {
				ticks = nil
			}
			if ticks = append(ticks, plot.Tick{Value: math.Log10(value), Label: format.Decimal(value, 6)}); value >= e.High {
				axis.Tick.Marker = ticks
				Extent{ticks[0].Value, math.Log10(value)}.Apply(axis)
				return
			}
		}
	}
}
