package surface

import (
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/synclab-dev/synclab/internal/trace"
	"github.com/synclab-dev/synclab/netsim"
)

// knots are the places on a scale between which an effect is a straight line.
type knots []float64

// newKnots spreads half of them as the places are spread, and half evenly over their range.
func newKnots(places []float64, most int) knots {
	const closest = 0.005
	low, high, count := slices.Min(places), slices.Max(places), len(places)
	for i := range count {
		places = append(places, low+(high-low)*(float64(i)+0.5)/float64(count))
	}
	slices.Sort(places)
	k := knots{low}
	for i := 1; i < most; i++ {
		if knot := places[i*(len(places)-1)/(most-1)]; knot-k[len(k)-1] >= closest {
			k = append(k, knot)
		}
	}
	return k
}

// term is a multiple of one coefficient, or of one knot.
type term struct {
	index  int
	factor float64
}

// between splits a place between the knots on either side of it.
func (k knots) between(at float64) [2]term {
	above, _ := slices.BinarySearch(k, at)
	if above == 0 || above == len(k) {
		return [2]term{{max(above-1, 0), 1}}
	}
	part := (at - k[above-1]) / (k[above] - k[above-1])
	return [2]term{{above - 1, 1 - part}, {above, part}}
}

// The scales are logarithmic for large values, as 20 ms more matters less at 300 ms than at 20.
func timeScale(d time.Duration) float64 { return math.Log1p(float64(d) / float64(60*time.Millisecond)) }
func pingOf(m trace.Member) float64     { return timeScale(m.Ping) }
func jitterOf(m trace.Member) float64   { return timeScale(6 * m.Jitter) }
func lossOf(m trace.Member) float64     { return math.Log1p(float64(m.Loss) / float64(2*netsim.Percent)) }

func placesOf(links []trace.Member, scale func(trace.Member) float64) (places []float64) {
	for _, link := range links {
		places = append(places, scale(link))
	}
	return places
}

// kernel is the correlation of an effect at two places.
type kernel func(a, b float64) float64

// smooth is Matérn's kernel of order 3/2.
func smooth(length float64) kernel {
	return func(a, b float64) float64 {
		r := math.Sqrt(3) * math.Abs(a-b) / length
		return (1 + r) * math.Exp(-r)
	}
}

// rough is that of order 1/2, which lets an effect set in suddenly, as one does at a rewind cap.
func rough(a, b float64) float64 { return math.Exp(-math.Abs(a-b) / 2) }

// effect is one part of the sum that gives a link's edge over another.
type effect struct {
	coefficients int
	// terms gives each of them to add, numbered within the effect.
	terms func(own, other trace.Member, add func(index int, factor float64))
	// covariance is that of two coefficients, if the effect's size is 1.
	covariance func(k kernel, i, j int) float64
	// Before any match is seen, each of these is as likely as another. Sizes are standard deviations of a share.
	kernels []kernel
	sizes   []float64
}

// sizes run from an effect that is too small to matter to one that decides every match.
var sizes = []float64{0.008, 0.03, 0.1, 0.3}

// tiltEffect is the edge that the scenario's first player has on equal links. It is no link's, so it has no terms.
func tiltEffect() effect {
	return effect{1, func(trace.Member, trace.Member, func(int, float64)) {}, func(kernel, int, int) float64 { return 1 }, []kernel{rough}, []float64{0.2}}
}

// pingEffect is what a ping costs, whatever the opponent's.
func pingEffect(links []trace.Member) effect {
	k := newKnots(placesOf(links, pingOf), 48)
	return effect{
		coefficients: len(k), kernels: []kernel{smooth(2), smooth(0.6), rough}, sizes: sizes,
		terms: func(own, other trace.Member, add func(int, float64)) {
			for side, link := range [...]trace.Member{own, other} {
				for _, t := range k.between(pingOf(link)) {
					add(t.index, t.factor*float64(1-2*side))
				}
			}
		},
		covariance: func(alike kernel, i, j int) float64 { return alike(k[i], k[j]) },
	}
}

// gapEffect is what a gap between the pings costs, however high both are. A gap of 0 costs nothing, and has no coefficient.
func gapEffect(links []trace.Member) effect {
	const steps = 15
	k, widest := knots{0}, timeScale(slices.MaxFunc(links, trace.CompareLinks).Ping-slices.MinFunc(links, trace.CompareLinks).Ping)
	for i := 1.0; i <= steps && widest > 0; i++ {
		k = append(k, widest*math.Pow(i/steps, 1.5))
	}
	return effect{
		coefficients: len(k) - 1, kernels: []kernel{smooth(2), smooth(0.6)}, sizes: sizes,
		terms: func(own, other trace.Member, add func(int, float64)) {
			gap := own.Ping - other.Ping
			for _, t := range k.between(timeScale(gap.Abs())) {
				if t.index > 0 {
					add(t.index-1, math.Copysign(t.factor, float64(gap)))
				}
			}
		},
		covariance: func(alike kernel, i, j int) float64 { return alike(k[i+1], k[j+1]) - alike(k[i+1], -k[j+1]) },
	}
}

// jointEffect is whatever else depends on both pings. It has a coefficient for each knot against each lower one.
func jointEffect(links []trace.Member) effect {
	k := newKnots(placesOf(links, pingOf), 10)
	var pairs [][2]float64
	for i := range k {
		for j := range i {
			pairs = append(pairs, [2]float64{k[i], k[j]})
		}
	}
	return effect{
		coefficients: len(pairs), kernels: []kernel{smooth(0.8)}, sizes: []float64{0.008, 0.04, 0.2},
		terms: func(own, other trace.Member, add func(int, float64)) {
			for _, a := range k.between(pingOf(own)) {
				for _, b := range k.between(pingOf(other)) {
					if high, low := max(a.index, b.index), min(a.index, b.index); high != low {
						add(high*(high-1)/2+low, math.Copysign(a.factor*b.factor, float64(a.index-b.index)))
					}
				}
			}
		},
		covariance: func(alike kernel, i, j int) float64 {
			a, b := pairs[i], pairs[j]
			return alike(a[0], b[0])*alike(a[1], b[1]) - alike(a[0], b[1])*alike(a[1], b[0])
		},
	}
}

// steadinessEffect is what jitter and loss cost. Each knot has a coefficient for that, and one for how it grows with the pings.
func steadinessEffect(links []trace.Member) effect {
	type trait struct {
		scale func(trace.Member) float64
		knots
	}
	type coefficient struct {
		trait, growth int
		place         float64
	}
	var traits []trait
	var all []coefficient
	for i, scale := range []func(trace.Member) float64{jitterOf, lossOf} {
		if k := newKnots(placesOf(links, scale), 5); len(k) > 1 {
			traits = append(traits, trait{scale, k})
			for _, place := range k {
				all = append(all, coefficient{i, 0, place}, coefficient{i, 1, place})
			}
		}
	}
	usual := floats.Sum(placesOf(links, pingOf)) / float64(len(links))
	return effect{
		coefficients: len(all), kernels: []kernel{smooth(1.5)}, sizes: []float64{0.008, 0.04, 0.2},
		terms: func(own, other trace.Member, add func(int, float64)) {
			first, level := 0, ((pingOf(own)+pingOf(other))/2-usual)/2
			for _, t := range traits {
				for side, link := range [...]trace.Member{own, other} {
					for _, knot := range t.between(t.scale(link)) {
						factor := knot.factor * float64(1-2*side)
						add(first+2*knot.index, factor)
						add(first+2*knot.index+1, factor*level)
					}
				}
				first += 2 * len(t.knots)
			}
		},
		covariance: func(alike kernel, i, j int) float64 {
			if a, b := all[i], all[j]; a.trait == b.trait && a.growth == b.growth {
				return alike(a.place, b.place)
			}
			return 0
		},
	}
}

// basis is the effects that the links can show. Their coefficients are numbered in its order.
type basis []effect

// tilt is the first effect's one coefficient.
const tilt = 0

func newBasis(links []trace.Member) basis {
	all := basis{tiltEffect(), pingEffect(links), gapEffect(links), jointEffect(links), steadinessEffect(links)}
	return slices.DeleteFunc(all, func(e effect) bool { return e.coefficients == 0 })
}

func (b basis) size() (size int) {
	for _, e := range b {
		size += e.coefficients
	}
	return size
}

// terms appends those of one link's edge over another. Swapping the links changes only their signs.
func (b basis) terms(all []term, own, other trace.Member) []term {
	first := 0
	add := func(index int, factor float64) { all = append(all, term{first + index, factor}) }
	for _, e := range b {
		e.terms(own, other, add)
		first += e.coefficients
	}
	return all
}

// choices lists every way to take one of each effect's options.
func choices[Option kernel | float64](b basis, options func(effect) []Option) [][]Option {
	all := [][]Option{nil}
	for _, e := range b {
		var longer [][]Option
		for _, chosen := range all {
			for _, option := range options(e) {
				longer = append(longer, append(slices.Clone(chosen), option))
			}
		}
		all = longer
	}
	return all
}

// root is the Cholesky factor of the coefficients' covariance, given a kernel for each effect and sizes of 1.
func (b basis) root(kernels []kernel) *mat.Dense {
	const rounding = 1e-8
	covariance, first := mat.NewSymDense(b.size(), nil), 0
	for n, e := range b {
		for i := range e.coefficients {
			for j := range i {
				covariance.SetSym(first+i, first+j, e.covariance(kernels[n], i, j))
			}
			covariance.SetSym(first+i, first+i, e.covariance(kernels[n], i, i)+rounding)
		}
		first += e.coefficients
	}
	var upper mat.TriDense
	upper.SetRawTriangular(factorize(covariance.RawSymmetric()))
	return mat.DenseCopyOf(upper.T())
}
