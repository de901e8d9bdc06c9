package assess

import (
	"cmp"
	"math"
	"slices"

	"github.com/synclab-dev/synclab/internal/trace"
	"github.com/synclab-dev/synclab/reports/internal/stats"
	"github.com/synclab-dev/synclab/reports/internal/surface"
)

// normalReach is the number of standard errors from the middle of a 95% interval to its end.
const normalReach = 1.96

// Estimate has a 95% interval. A nil one could not be made.
type Estimate struct {
	Mean float64 `json:"mean"`
	Low  float64 `json:"ci_low"`
	High float64 `json:"ci_high"`
}

// Scaled is for drawing and printing, which know a missing estimate by its N of 0.
func (e *Estimate) Scaled(factor float64) stats.Estimate {
	if e == nil {
		return stats.Estimate{}
	}
	return stats.Estimate{N: surface.Draws, Mean: e.Mean, Low: e.Low, High: e.High}.Scaled(factor)
}

func rounded(v float64) float64 { return math.Round(v*1e4) / 1e4 }

// ofDraws sums up a share that was worked out for each surface. Its interval is widened by an error that is independent of those.
func ofDraws(draws []float64, margin func(mean float64) float64) *Estimate {
	slices.Sort(draws)
	mean, tail := 0.0, int(float64(len(draws))*float64(stats.Usual)/2)
	for _, v := range draws {
		mean += v / float64(len(draws))
	}
	low, high := mean-math.Hypot(max(mean-draws[tail], 0), margin(mean)), mean+math.Hypot(max(draws[len(draws)-1-tail]-mean, 0), margin(mean))
	share := func(v float64) float64 { return rounded(min(max(v, 0), 1)) }
	return &Estimate{share(mean), share(low), share(high)}
}

func exact(float64) float64 { return 0 }

func expectedShare(s *surface.Surface, own, other trace.Member) *Estimate {
	var shares [surface.Draws]float64
	s.Shares(&shares, own, other)
	return ofDraws(shares[:], exact)
}

// unfair counts on each surface the pairings in which the slower player's expected share is outside the range.
func unfair(s *surface.Surface, r reach, fair [2]float64) *Estimate {
	if s == nil || len(r.pairings) == 0 {
		return nil
	}
	var shares, counts [surface.Draws]float64
	for _, p := range r.pairings {
		s.Shares(&shares, p.slower, p.quicker)
		for i, share := range &shares {
			// A surface may stray past 0 or 1, which is not outside a range that ends there.
			if share < fair[0] && fair[0] > 0 || share > fair[1] && fair[1] < 1 {
				counts[i] += p.weight
			}
		}
	}
	if !r.sampled {
		return ofDraws(counts[:], exact)
	}
	return ofDraws(counts[:], func(mean float64) float64 { return normalReach * math.Sqrt(max(mean*(1-mean), 0)/sampledPairings) })
}

// Percentile is one of players' matches, with its 95% interval. A nil one had too few.
type Percentile struct {
	Value float64 `json:"value"`
	Low   float64 `json:"ci_low"`
	High  float64 `json:"ci_high"`
}

// Estimate is for drawing and printing.
func (p *Percentile) Estimate() stats.Estimate {
	if p == nil {
		return stats.Estimate{}
	}
	return (&Estimate{p.Value, p.Low, p.High}).Scaled(1)
}

// fewestMatches is the least that has a twentieth.
const fewestMatches = 20

// percentile has Woodruff's interval: that of the share which lies under the value, turned back into values.
// A match is one observation, as its players have much in common.
func percentile(matches []played, of func(feeling) float64, share float64) *Percentile {
	type weighted struct {
		value, weight float64
		match         int
	}
	var all []weighted
	measured := 0
	for i, m := range matches {
		before := len(all)
		for _, f := range m.players {
			if value := of(f); !math.IsNaN(value) && m.weight > 0 {
				all = append(all, weighted{value, m.weight, i})
			}
		}
		measured += min(len(all)-before, 1)
	}
	if measured < fewestMatches {
		return nil
	}
	slices.SortStableFunc(all, func(a, b weighted) int { return cmp.Compare(a.value, b.value) })
	before := []float64{0}
	for i, w := range all {
		before = append(before, before[i]+w.weight)
	}
	total := before[len(all)]
	place := func(share float64) int { return holding(before, share*total) }
	found, errors, variance := place(share), make([]float64, len(matches)), 0.0
	for i, w := range all {
		if errors[w.match] -= w.weight / total * share; i < found {
			errors[w.match] += w.weight / total
		}
	}
	for _, e := range errors {
		variance += e * e
	}
	margin := normalReach * math.Sqrt(max(variance, share*(1-share)/float64(measured)))
	return &Percentile{rounded(all[found].value), rounded(all[place(share-margin)].value), rounded(all[place(share+margin)].value)}
}
