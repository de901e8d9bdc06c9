package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// Support is what is known of the values before any is seen.
type Support struct {
	// Low and High may be infinite.
	Low, High float64
	// Step is what one more event adds to a count, and 0 for other values.
	Step float64
}

// The usual supports.
var (
	Share     = Support{High: 1}
	Count     = Support{High: math.Inf(1), Step: 1}
	Amount    = Support{High: math.Inf(1)}
	Unbounded = Support{Low: math.Inf(-1), High: math.Inf(1)}
)

// admitting drops what a sample disproves, as a game's figure need not be what its name suggests.
func (support Support) admitting(s *Sample) Support {
	if s.least < support.Low {
		support.Low = math.Inf(-1)
	}
	if s.most > support.High {
		support.High = math.Inf(1)
	}
	if s.fractional && support.Step == 1 {
		support.Step = 0
	}
	return support
}

// Estimate is a mean of N values with its confidence interval. Low and High equal the
// mean where nothing gives the interval a scale: below two values, and for equal values
// that are neither bounded nor counts.
type Estimate struct {
	N               int
	Mean, Low, High float64
}

// Scaled is the estimate in another unit. The factor is positive.
func (e Estimate) Scaled(factor float64) Estimate {
	return Estimate{e.N, e.Mean * factor, e.Low * factor, e.High * factor}
}

// Margin is half the interval's width.
func (e Estimate) Margin() float64 { return (e.High - e.Low) / 2 }

// Excludes reports whether there is an interval, and it leaves out the value.
func (e Estimate) Excludes(value float64) bool {
	return e.Low < e.High && (value < e.Low || e.High < value)
}

// Estimate allows at each end for one value that the sample happened to miss.
//
// Between two bounds, that value is the bound, and nothing is assumed of the shape. Without
// them no interval can hold for every shape: the missed value is taken to lie a standard
// deviation or a step past the sample's extreme, and the interval is at least Student's.
func (s *Sample) Estimate(support Support, risk Risk) Estimate {
	if s.n < 2 {
		return Estimate{s.n, s.mean, s.mean, s.mean}
	}
	level, support := 1-float64(risk)/2, support.admitting(s)
	floor, ceiling := support.Low, support.High
	bottom, top, margin := floor, ceiling, 0.0
	if math.IsInf(ceiling-floor, 1) {
		reach := max(s.deviation(), support.Step)
		bottom, top = max(s.least-reach, floor), min(s.most+reach, ceiling)
		margin = distuv.StudentsT{Sigma: 1, Nu: float64(s.n - 1)}.Quantile(level) * s.deviation() / math.Sqrt(float64(s.n))
	}
	low, high := min(-s.negated().upper(-bottom, level), s.mean-margin), max(s.upper(top, level), s.mean+margin)
	return Estimate{s.n, s.mean, max(low, floor), min(high, ceiling)}
}

// upper is Gaffke's bound: a quantile of the mean of the values and top, under weights
// drawn evenly from all that sum to 1. A beta distribution with that mean's first two
// moments stands in for it, which for values of 0 and 1 is exact, and is Clopper and Pearson's.
func (s *Sample) upper(top, level float64) float64 {
	n, span, gap := float64(s.n), top-s.least, top-s.mean
	if gap <= 0 {
		return top
	}
	mean := (s.mean - s.least + gap/(n+1)) / span
	variance := (s.squares + gap*gap*n/(n+1)) / ((n + 1) * (n + 2) * span * span)
	weight := mean*(1-mean)/variance - 1
	return s.least + float64(span*distuv.Beta{Alpha: mean * weight, Beta: (1 - mean) * weight}.Quantile(level))
}
