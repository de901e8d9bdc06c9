package recording

import (
	"math"
	"time"
)

// Sample is a value at a true time. NaN is a gap.
type Sample struct {
	At    time.Duration
	Value float64
}

// series keeps the lowest and highest sample of each span of frames, so that a long match
// takes no more room than a short one and still shows every spike. It doubles the
// spans' length whenever there are too many.
type series struct {
	spans []span
	// mostSpans must be even if the spans are to double.
	mostSpans, framesInSpan, frames int
}

type span struct{ low, high Sample }

func (s span) join(later span) span {
	if later.low.Value < s.low.Value || math.IsNaN(s.low.Value) {
		s.low = later.low
	}
	if later.high.Value > s.high.Value || math.IsNaN(s.high.Value) {
		s.high = later.high
	}
	return s
}

func (s *series) add(at time.Duration, value float64) {
	if s.frames == s.mostSpans*s.framesInSpan {
		for i := range s.mostSpans / 2 {
			s.spans[i] = s.spans[2*i].join(s.spans[2*i+1])
		}
		s.spans, s.framesInSpan = s.spans[:s.mostSpans/2], 2*s.framesInSpan
	}
	alone := span{Sample{at, value}, Sample{at, value}}
	if last := len(s.spans) - 1; s.frames%s.framesInSpan == 0 {
		s.spans = append(s.spans, alone)
	} else {
		s.spans[last] = s.spans[last].join(alone)
	}
	s.frames++
}

// extremes returns each span's lowest and highest sample, in order of time.
func (s *series) extremes() (samples []Sample) {
	for _, span := range s.spans {
		first, second := span.low, span.high
		if first.At > second.At {
			first, second = second, first
		}
		if samples = append(samples, first); second.At != first.At {
			samples = append(samples, second)
		}
	}
	return samples
}

// peaks returns each span's highest sample. A last span that is short joins the one before.
func (s *series) peaks() (samples []Sample) {
	for i, span := range s.spans {
		if i > 0 && (i+1)*s.framesInSpan > s.frames {
			samples, span = samples[:i-1], s.spans[i-1].join(span)
		}
		samples = append(samples, span.high)
	}
	return samples
}

// Thinned keeps the lowest and highest sample of each of up to that many spans, in order.
func Thinned(samples []Sample, spans int) []Sample {
	s := series{mostSpans: spans, framesInSpan: (len(samples) + spans - 1) / spans}
	for _, sample := range samples {
		s.add(sample.At, sample.Value)
	}
	return s.extremes()
}
