package reports

import (
	"math"
	"math/rand/v2"
	"testing"
)

func estimateOf(metric string, values ...float64) estimate {
	var s sample
	for _, v := range values {
		s.add(v)
	}
	return s.estimate(metric)
}

func TestIntervalIsStudents(t *testing.T) {
	// The deviation is the root of 2.5, and t for 4 degrees of freedom is 2.776445.
	e := estimateOf("hits", 1, 2, 3, 4, 5)
	margin := 2.776445 * math.Sqrt(2.5/5)
	if e.n != 5 || e.mean != 3 || math.Abs(e.low-(3-margin)) > 1e-5 || math.Abs(e.high-(3+margin)) > 1e-5 {
		t.Errorf("got %+v, want 3 ± %f", e, margin)
	}
}

func TestOnlyRatesAreClipped(t *testing.T) {
	for _, rate := range []string{"damage_share", "hit_rate", "win_rate"} {
		if e := estimateOf(rate, 0, 1, 1); e.low != 0 || e.high != 1 {
			t.Errorf("%s: got %+v, want 0 to 1", rate, e)
		}
	}
	if e := estimateOf("x", 0, 1, 1); e.low >= 0 || e.high <= 1 {
		t.Errorf("x was clipped: %+v", e)
	}
}

func TestIntervalsCoverTheTruth(t *testing.T) {
	const trials, truth = 4000, 120
	random := rand.New(rand.NewPCG(1, 2))
	covered := 0
	for range trials {
		var s sample
		for range 5 {
			s.add(truth + 30*random.NormFloat64())
		}
		if e := s.estimate("response_ms.mean"); e.low <= truth && truth <= e.high {
			covered++
		}
	}
	if share := float64(covered) / trials; share < 0.94 || share > 0.96 {
		t.Errorf("%.3f of the intervals cover the true mean, want 0.95", share)
	}
}
