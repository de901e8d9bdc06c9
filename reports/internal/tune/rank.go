package tune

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

// estimate is that of the worst of the seats' means. Luck may decide which seat that
// is, so its interval reaches as far as the worst of all of theirs.
func (s *search) estimate(c *candidate, goal int) stats.Estimate {
	g, worse := s.goals[goal], math.Max
	if g.sign < 0 {
		worse = math.Min
	}
	support, risk := stats.SupportOf(g.figure), stats.Usual.Among(len(g.seats))
	worst := s.worstSample(c, goal).Estimate(support, risk)
	for _, seat := range c.samples[goal] {
		if e := seat.Estimate(support, risk); e.N > 0 {
			worst.Low, worst.High = worse(worst.Low, e.Low), worse(worst.High, e.High)
		}
	}
	return worst
}

func (s *search) worstSample(c *candidate, goal int) *stats.Sample {
	return &c.samples[goal][s.worstOff(c, goal)]
}

// excess is 0 for a candidate that keeps every limit and whose objective was measured.
func (s *search) excess(c *candidate) (sum float64) {
	if c.failure != "" {
		return math.Inf(1)
	}
	if s.worstSample(c, 0).N() == 0 {
		sum++
	}
	for i, g := range s.goals {
		sum += g.excess(s.worstSample(c, i))
	}
	return sum
}

func (s *search) fits(c *candidate) bool { return s.excess(c) == 0 }

// cost grows as a goal's figure gets worse.
func (s *search) cost(c *candidate, goal int) float64 {
	return s.goals[goal].sign * s.worstSample(c, goal).Mean()
}

// compare puts the better first: the closer to the limits, then by the objective, then
// the less changed, then by the next goal.
func (s *search) compare(a, b *candidate) int {
	return cmp.Or(cmp.Compare(s.excess(a), s.excess(b)), cmp.Compare(s.cost(a, 0), s.cost(b, 0)),
		cmp.Compare(a.changes(), b.changes()), cmp.Compare(s.cost(a, 1), s.cost(b, 1)))
}

// searchRisk is for a comparison with the best, which any of the candidates might have been by luck.
func (s *search) searchRisk() stats.Risk { return stats.Usual.Among(len(s.tried) - 1) }

// isClearlyWorse is for candidates that finished the same seeds.
func (s *search) isClearlyWorse(c, than *candidate, risk stats.Risk) bool {
	var loss stats.Paired
	sign, theirs := s.goals[0].sign, than.scores[s.worstOff(than, 0)]
	for match, score := range c.scores[s.worstOff(c, 0)] {
		loss.Add(sign*theirs[match], sign*score)
	}
	return loss.Verdict(risk) == stats.Higher
}

// inDoubt names the limits that may lie on either side of a candidate's true figure.
func (s *search) inDoubt(c *candidate) (names []string) {
	for i, g := range s.goals {
		if e := s.estimate(c, i); g.limit != "" && e.Low < e.High && !e.Excludes(g.bound) && g.sign*g.bound < max(g.sign*e.Low, g.sign*e.High) {
			names = append(names, g.name)
		}
	}
	return names
}
