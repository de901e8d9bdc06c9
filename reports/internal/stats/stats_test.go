package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

func sampleOf(values ...float64) *Sample {
	var s Sample
	for _, v := range values {
		s.Add(v)
	}
	return &s
}

func repeated(value float64, n int) []float64 { return slices.Repeat([]float64{value}, n) }

func TestKnownIntervals(t *testing.T) {
	// A value that n draws all miss once in 40 times has this chance.
	unseen := func(n float64) float64 { return 1 - math.Pow(0.025, 1/n) }
	for name, c := range map[string]struct {
		values    []float64
		support   Support
		low, high float64
	}{
		"0 wins of 20":   {repeated(0, 20), Share, 0, unseen(20)},
		"20 wins of 20":  {repeated(1, 20), Share, 1 - unseen(20), 1},
		"20 draws":       {repeated(0.5, 20), Share, 0.5 - unseen(20)/2, 0.5 + unseen(20)/2},
		"no event in 50": {repeated(0, 50), Count, 0, unseen(50)},
		// The ends solve 7p^6 - 6p^7 = 0.025 and p^7 = 0.975.
		"6 wins of 7": {append(repeated(1, 6), 0), Share, 0.421277, 0.996390},
		// The deviation is the root of 2, and t for one degree of freedom is 12.706205.
		"Student's":            {[]float64{1, math.NaN(), 3}, Unbounded, 2 - 12.706205, 2 + 12.706205},
		"Student's, cut at 0":  {[]float64{1, 3}, Amount, 0, 2 + 12.706205},
		"equal, with no scale": {repeated(83, 20), Amount, 83, 83},
		"one value":            {[]float64{0.3}, Share, 0.3, 0.3},
	} {
		if e := sampleOf(c.values...).Estimate(c.support, Usual); !(math.Abs(e.Low-c.low) < 1e-5 && math.Abs(e.High-c.high) < 1e-5) {
			t.Errorf("%s: got %+v, want %f to %f", name, e, c.low, c.high)
		}
	}
}

func coin(r *rand.Rand, chance float64) float64 {
	if r.Float64() < chance {
		return 1
	}
	return 0
}

// share is spread like the damage share of a duel.
func share(r *rand.Rand) float64 { return distuv.Beta{Alpha: 12, Beta: 12, Src: r}.Rand() }

func TestIntervalsCoverTheTruth(t *testing.T) {
	const trials = 1000
	for _, c := range []struct {
		name    string
		support Support
		truth   float64
		draw    func(*rand.Rand) float64
		// from is the least size that can show the shape. Only bounded values need none.
		from int
	}{
		{"even wins", Share, 0.5, func(r *rand.Rand) float64 { return coin(r, 0.5) }, 2},
		{"rare wins", Share, 0.03, func(r *rand.Rand) float64 { return coin(r, 0.03) }, 2},
		{"draws and rare wins", Share, 0.525, func(r *rand.Rand) float64 { return 0.5 + coin(r, 0.05)/2 }, 2},
		{"shares", Share, 0.5, share, 2},
		{"shares and rare routs", Share, 0.475, func(r *rand.Rand) float64 { return share(r) * coin(r, 0.95) }, 2},
		{"rare events", Count, 0.05, func(r *rand.Rand) float64 { return distuv.Poisson{Lambda: 0.05, Src: r}.Rand() }, 2},
		{"frequent events", Count, 4, func(r *rand.Rand) float64 { return distuv.Poisson{Lambda: 4, Src: r}.Rand() }, 7},
		{"events in bursts", Count, 0.3, func(r *rand.Rand) float64 { return coin(r, 0.1) * float64(1+r.IntN(5)) }, 50},
		{"normal times", Amount, 120, func(r *rand.Rand) float64 { return 120 + 20*r.NormFloat64() }, 2},
		{"lopsided times", Amount, 1, (*rand.Rand).ExpFloat64, 20},
		{"rare stalls", Amount, 0.1, func(r *rand.Rand) float64 { return coin(r, 0.1) * r.ExpFloat64() }, 200},
		{"changes in wins", Unbounded, 0.3, func(r *rand.Rand) float64 { return coin(r, 0.6) - coin(r, 0.3) }, 7},
	} {
		for _, n := range []int{2, 7, 20, 50, 200} {
			random, covered := rand.New(rand.NewPCG(1, uint64(n))), 0
			for range trials {
				var s Sample
				for range n {
					s.Add(c.draw(random))
				}
				if e := s.Estimate(c.support, Usual); e.Low <= c.truth && c.truth <= e.High {
					covered++
				}
			}
			t.Logf("%s, n = %d: %d of %d", c.name, n, covered, trials)
			// 950, less two standard errors.
			if n >= c.from && covered < 936 {
				t.Errorf("%s: %d of %d intervals of %d values cover the mean", c.name, covered, trials, n)
			}
		}
	}
}

func TestLargeSamplesPayLittleForIt(t *testing.T) {
	for n, most := range map[int]float64{200: 1.35, 400: 1.25, 1_000_000: 1.01} {
		var s Sample
		random := rand.New(rand.NewPCG(3, 4))
		for range n {
			s.Add(share(random))
		}
		for _, support := range []Support{Share, Amount} {
			e := s.Estimate(support, Usual)
			ratio := (e.High - e.Low) / (2 * 1.96 * s.deviation() / math.Sqrt(float64(n)))
			if t.Logf("%d values in %v: %.3f times the normal interval", n, support, ratio); !(1 <= ratio && ratio <= most) {
				t.Errorf("want 1 to %v", most)
			}
		}
	}
}

func TestLuckSeldomPassesForADifference(t *testing.T) {
	const trials = 1000
	for name, draw := range map[string]func(*rand.Rand) float64{
		"wins":        func(r *rand.Rand) float64 { return coin(r, 0.5) },
		"rare stalls": func(r *rand.Rand) float64 { return coin(r, 0.1) * r.ExpFloat64() },
		"times":       (*rand.Rand).NormFloat64,
	} {
		for _, n := range []int{3, 7, 20, 100} {
			random, alone, amongTen := rand.New(rand.NewPCG(6, uint64(n))), 0, 0
			for range trials {
				var p Paired
				for range n {
					p.Add(draw(random), draw(random))
				}
				if p.Verdict(Usual).IsClear() {
					alone++
					if p.Verdict(Usual.Among(10)).IsClear() {
						amongTen++
					}
				}
			}
			if alone > trials/20 || amongTen > trials/200 {
				t.Errorf("%s, n = %d: of %d, %d are clear alone and %d among ten", name, n, trials, alone, amongTen)
			}
		}
	}
}

func TestVerdicts(t *testing.T) {
	for name, c := range map[string]struct {
		changes []float64
		risk    Risk
		want    Verdict
	}{
		"five alike":           {repeated(1, 5), Usual, TooFew},
		"five nearly alike":    {[]float64{1, 1.01, 1, 0.99, 1}, Usual, TooFew},
		"six alike":            {repeated(1, 6), Usual, Higher},
		"six alike, among two": {repeated(1, 6), Usual.Among(2), TooFew},
		"six falls":            {[]float64{-5, -6, -5, -4, -5, -6}, Usual, Lower},
		"four events in 100":   {append(repeated(1, 4), repeated(0, 96)...), Usual, TooFew},
		"no change":            {repeated(0, 20), Usual, Unclear},
		"both ways":            {slices.Repeat([]float64{1, -1}, 10), Usual, Unclear},
		"mostly unmeasured":    {append(repeated(math.NaN(), 20), 1, 1), Usual, TooFew},
	} {
		var p Paired
		for i, change := range c.changes {
			p.Add(float64(100*i), float64(100*i)+change)
		}
		if got := p.Verdict(c.risk); got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}

func TestASampleOverrulesWhatItsNameSuggests(t *testing.T) {
	estimate := func(name string, values ...float64) Estimate {
		var s Sample
		for _, v := range values {
			s.Add(v)
		}
		return s.Estimate(SupportOf(name), Usual)
	}
	if e := estimate("fire_rate", 4, 5); e.High <= 5 {
		t.Errorf("a rate above 1 is capped at its sample: %v", e)
	}
	if e := estimate("debt", -4, -5); e.Low >= -5 {
		t.Errorf("a negative figure is floored at its sample: %v", e)
	}
	if e := estimate("wobble", 0.01, 0.02, 0.01, 0.02); e.High > 0.05 {
		t.Errorf("a small fraction is taken for a count: %v", e)
	}
}
