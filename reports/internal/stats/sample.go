// Package stats gives intervals for means that hold for small, bounded and lopsided
// samples, and tells paired differences from luck. Its memory does not grow with a sample.
package stats

import "math"

// Sample keeps the mean, spread and extremes of a stream of independent values, by
// Welford's method. The zero value is empty.
type Sample struct {
	n                 int
	mean, least, most float64
	// squares is the sum of squared differences from the mean.
	squares float64
	// fractional is set once a value is no whole number.
	fractional bool
}

// Add ignores NaN, which stands for what was not measured.
func (s *Sample) Add(value float64) {
	if math.IsNaN(value) {
		return
	}
	if s.n++; s.n == 1 {
		s.least, s.most = value, value
	}
	s.least, s.most = min(s.least, value), max(s.most, value)
	s.fractional = s.fractional || value != math.Trunc(value)
	step := value - s.mean
	s.mean += step / float64(s.n)
	// The conversion forbids a fused multiply-add, which rounds differently.
	s.squares += float64(step * (value - s.mean))
}

// N is the number of values.
func (s *Sample) N() int { return s.n }

// Mean is 0 for an empty sample.
func (s *Sample) Mean() float64 { return s.mean }

// IsZero reports whether it has no value other than 0.
func (s *Sample) IsZero() bool { return s.least == 0 && s.most == 0 }

func (s *Sample) deviation() float64 { return math.Sqrt(s.squares / float64(s.n-1)) }

func (s *Sample) negated() *Sample {
	return &Sample{s.n, -s.mean, -s.most, -s.least, s.squares, s.fractional}
}

// Projected is the sample to expect of that many times as many values, if their variance is larger by a factor.
func (s *Sample) Projected(times, factor float64) *Sample {
	larger := *s
	larger.n = int(float64(s.n) * times)
	larger.squares *= factor * float64(max(larger.n-1, 0)) / float64(max(s.n-1, 1))
	return &larger
}
