package reports

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat/distuv"
)

const confidence = 0.95

var signedMetrics = []string{"x", "y", "peekers_advantage_ms"}

// sample keeps the mean and spread of a stream of values in constant memory, by
// Welford's method.
type sample struct {
	n    int
	mean float64
	// squares is the sum of squared differences from the mean.
	squares float64
}

// add ignores NaN, which stands for what was not measured.
func (s *sample) add(value float64) {
	if math.IsNaN(value) {
		return
	}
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

// estimate returns Student's t interval, clipped to the values that the metric can take.
func (s *sample) estimate(metric string) estimate {
	margin := s.margin(1)
	e := estimate{s.n, s.mean, s.mean - margin, s.mean + margin}
	if !slices.Contains(signedMetrics, metric) {
		e.low = max(e.low, min(e.mean, 0))
	}
	if isRate(metric) {
		e.high = min(e.high, 1)
	}
	return e
}

// margin is half the width of the interval. It is widened, by Bonferroni's rule, so
// that a family of that many intervals all hold with the same confidence.
func (s *sample) margin(family int) float64 {
	if s.squares == 0 {
		return 0
	}
	n := float64(s.n)
	t := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(1 - (1-confidence)/2/float64(family))
	return float64(t * math.Sqrt(s.squares/(n-1)/n))
}

// differsFrom reports whether the interval, as one of a family, leaves out a value.
func (s *sample) differsFrom(value float64, family int) bool {
	// Matches that all agree have no spread, yet n of them agree by chance once in 2^(n-1).
	if s.squares == 0 && math.Ldexp(1, 1-s.n) > (1-confidence)/float64(family) {
		return false
	}
	return math.Abs(s.mean-value) > s.margin(family)
}

func isRate(metric string) bool {
	return strings.HasSuffix(metric, "_rate") || strings.HasSuffix(metric, "_share")
}
