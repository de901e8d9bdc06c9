package reports

import (
	"math"
	"strings"

	"gonum.org/v1/gonum/stat/distuv"
)

const confidence = 0.95

// sample keeps the mean and spread of a stream of values in constant memory, by
// Welford's method.
type sample struct {
	n    int
	mean float64
	// squares is the sum of squared differences from the mean.
	squares float64
}

func (s *sample) add(value float64) {
	s.n++
	step := value - s.mean
	s.mean += step / float64(s.n)
	// The conversion forbids a fused multiply-add, which rounds differently.
	s.squares += float64(step * (value - s.mean))
}

// estimate is a mean of n matches with its confidence interval. Below two matches
// there is no interval, and low and high equal the mean.
type estimate struct {
	n               int
	mean, low, high float64
}

// estimate returns Student's t interval, clipped if the metric is a rate.
func (s *sample) estimate(metric string) estimate {
	e := estimate{s.n, s.mean, s.mean, s.mean}
	if s.squares == 0 {
		return e
	}
	n := float64(s.n)
	t := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile((1 + confidence) / 2)
	margin := float64(t * math.Sqrt(s.squares/(n-1)/n))
	e.low, e.high = s.mean-margin, s.mean+margin
	if isRate(metric) {
		e.low, e.high = max(e.low, 0), min(e.high, 1)
	}
	return e
}

func isRate(metric string) bool {
	return strings.HasSuffix(metric, "_rate") || strings.HasSuffix(metric, "_share")
}
