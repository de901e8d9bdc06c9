package format

import (
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/synclab-dev/synclab/netsim"
	"github.com/synclab-dev/synclab/reports/internal/stats"
)

// Seconds writes a time with its unit, to the millisecond.
func Seconds(d time.Duration) string { return Decimal(d.Seconds(), 3) + " s" }

// WithInterval does not pass equal values off as an interval of no width.
func WithInterval(e stats.Estimate) string {
	switch {
	case e.N == 0:
		return Absent
	case e.N == 1:
		return Approx(e.Mean)
	case e.Low == e.High:
		return Approx(e.Mean) + " (all alike)"
	}
	return fmt.Sprintf("%s (%s to %s)", Approx(e.Mean), Approx(e.Low), Approx(e.High))
}

// WithUnit puts a space before any unit but %.
func WithUnit(number, unit string) string {
	if unit == "" || unit == "%" {
		return number + unit
	}
	return number + " " + unit
}

// PercentOf has four decimals, as a scenario's shares do.
func PercentOf[N int | int64](part, all N) float64 {
	return math.Round(1e6*float64(part)/float64(max(all, 1))) / 1e4
}

// SharePercent converts a share to a percentage.
func SharePercent(s netsim.Share) float64 { return float64(s) / float64(netsim.Percent) }

// Decimal prints v to at most that many places, with no exponent and no "-0".
func Decimal(v float64, places int) string {
	scale := math.Pow10(places)
	rounded := math.Round(v*scale) / scale
	if rounded == 0 {
		return "0"
	}
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// Approx prints about as many digits as a glance takes in.
func Approx(v float64) string { return Decimal(v, ApproxPlaces(v)) }

// ApproxPlaces is the number of decimals that Approx prints.
func ApproxPlaces(v float64) int {
	switch size := math.Abs(v); {
	case size >= 10:
		return 0
	case size >= 1:
		return 1
	}
	return 2
}

// Percent writes a rate from 0 to 1 as a whole percentage.
func Percent(rate float64) string { return Decimal(100*rate, 0) + "%" }

// Millis converts a time to milliseconds.
func Millis(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
