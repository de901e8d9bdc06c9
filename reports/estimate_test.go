package reports

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/workers"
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

func TestIntervalsStayWithinWhatIsPossible(t *testing.T) {
	for _, rate := range []string{"damage_share", "hit_rate", "win_rate"} {
		if e := estimateOf(rate, 0, 1, 1); e.low != 0 || e.high != 1 {
			t.Errorf("%s: got %+v, want 0 to 1", rate, e)
		}
	}
	if e := estimateOf("hits", 0, 1, 1); e.low != 0 || e.high <= 1 {
		t.Errorf("hits: got %+v, want it clipped below only", e)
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

// Equal bots on equal links have half of the damage each, whatever the model does.
// Short matches make the shares as far from normal as they get: mostly 0, 1/2 and 1.
func TestIntervalsOfRealMatchesCoverAnEvenShare(t *testing.T) {
	const sweeps, matches = 300, 12
	s := parse(t, skirmish, scenario.Override{Path: "all.link", Value: "{ping: 60}"}, scenario.Override{Path: "duration", Value: "2s"})
	seeds := func(yield func(uint64) bool) {
		for seed := range uint64(sweeps * matches) {
			if !yield(seed) {
				return
			}
		}
	}
	play := func(seed uint64) float64 { return playSeated(s, catalog.Models[1], seed).Players[1].DamageShare }
	var shares sample
	covered := 0
	for _, share := range workers.InOrder(seeds, workers.For(0), play) {
		if shares.add(share); shares.n < matches {
			continue
		}
		if e := shares.estimate("damage_share"); e.low == e.high {
			t.Fatal("no match of a sweep had any damage")
		} else if e.low <= 0.5 && 0.5 <= e.high {
			covered++
		}
		shares = sample{}
	}
	// Three standard errors of 300 sweeps.
	if share := float64(covered) / sweeps; math.Abs(share-confidence) > 0.038 {
		t.Errorf("%.3f of the intervals cover an even share, want 0.95", share)
	} else {
		t.Logf("%d of %d cover it", covered, sweeps)
	}
}
