package reports

import (
	"cmp"
	"math"

	"github.com/synclab-dev/synclab/reports/internal/stats"
)

// worstOff returns the index of the goal's seat with the worst mean.
func (s *search) worstOff(c *candidate, goal int) (worst int) {
	samples, sign := c.samples[goal], s.goals[goal].sign
	for i, seat := range samples {
		if seat.N() > 0 && (samples[worst].N() == 0 || sign*seat.Mean() > sign*samples[worst].Mean()) {
			worst = i
		}
	}
	return worst
}

func (s *search) estimate(c *candidate, goal int) stats.Estimate {
	return c.samples[goal][s.worstOff(c, goal)].Estimate(supportOf(s.goals[goal].figure), stats.Usual)
}

// excess is 0 for a candidate that keeps every limit and whose objective was measured.
func (s *search) excess(c *candidate) (sum float64) {
	if c.failure != "" {
		return math.Inf(1)
	}
	if s.estimate(c, 0).N == 0 {
		sum++
	}
	for i, g := range s.goals {
		sum += g.excess(s.estimate(c, i))
	}
	return sum
}

func (s *search) fits(c *candidate) bool { return s.excess(c) == 0 }

// badness grows as a goal's figure gets worse.
func (s *search) badness(c *candidate, goal int) float64 {
	return s.goals[goal].sign * s.estimate(c, goal).Mean
}

// compare puts the better first: the closer to the limits, then by the objective, then
// the less changed, then by the next goal.
func (s *search) compare(a, b *candidate) int {
	return cmp.Or(cmp.Compare(s.excess(a), s.excess(b)), cmp.Compare(s.badness(a, 0), s.badness(b, 0)),
		cmp.Compare(a.changes(), b.changes()), cmp.Compare(s.badness(a, 1), s.badness(b, 1)))
}

func (s *search) isClearlyWorse(c, than *candidate) bool {
	var loss stats.Sample
	theirs := than.scores[s.worstOff(than, 0)]
	for match, score := range c.scores[s.worstOff(c, 0)] {
		loss.Add(s.goals[0].sign * (score - theirs[match]))
	}
	return loss.Estimate(stats.Unbounded, stats.Usual).Low > 0
}
