// Package surface estimates the expected damage share of any link against any other.
//
// One match's share is mostly chance, and a population has far more pairings than could each be played
// many times. But similar pairings have similar expected shares, so all matches are fitted together,
// by Gaussian process regression. The result is many surfaces, each drawn as often as the matches make
// it likely, so whatever is worked out from all of them comes with its uncertainty.
package surface

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"

	"github.com/synclab-dev/synclab/internal/trace"
)

// Draws is the number of surfaces.
const Draws = 600

const even = 0.5

// Match is one observation: the damage share of the scenario's first player, and both links.
type Match struct {
	First, Second trace.Member
	Share         float64
}

// Surface is the fit of one model's matches. Only one goroutine at a time may use it.
type Surface struct {
	basis
	// coefficients has a row for each, with a column for each draw.
	coefficients *mat.Dense
	scratch      []term
}

// Fit takes links that are spread as those to be asked about are, ends included.
func Fit(matches []Match, links []trace.Member, seed uint64) *Surface {
	b := newBasis(links)
	seen := b.evidence(matches, b.variances(matches))
	var priors []prior
	var odds []float64
	p, allSizes := &posterior{}, choices(b, func(e effect) []float64 { return e.sizes })
	for _, kernels := range choices(b, func(e effect) []kernel { return e.kernels }) {
		shape := seen.along(b.root(kernels))
		for _, sizes := range allSizes {
			priors = append(priors, prior{shape, b.spread(sizes)})
			odds = append(odds, p.update(priors[len(priors)-1]))
		}
	}
	total := floats.LogSumExp(odds)

	// Each prior gets its share of the draws, so that doubt about it is in the intervals too.
	s, dice := &Surface{basis: b, coefficients: mat.NewDense(b.size(), Draws, nil)}, rand.New(rand.NewPCG(seed, seed))
	drawn, due := 0, 0.0
	for i, prior := range priors {
		due += math.Exp(odds[i]-total) * Draws
		until := min(int(math.Round(due)), Draws)
		if until > drawn {
			p.update(prior)
		}
		for ; drawn < until; drawn++ {
			s.coefficients.SetCol(drawn, p.draw(dice.NormFloat64))
		}
	}
	return s
}

// Shares fills an element for each draw with the expected share of one link against another. It is
// the mean over both ways of giving the links to the scenario's players, so equal links have an even one.
func (s *Surface) Shares(shares *[Draws]float64, own, other trace.Member) {
	for i := range shares {
		shares[i] = even
	}
	s.scratch = s.terms(s.scratch[:0], own, other)
	for _, t := range s.scratch {
		floats.AddScaled(shares[:], t.factor, s.coefficients.RawRowView(t.index))
	}
}

// Tilts returns for each draw how much more than an even share the first player has for reasons other than its link.
func (s *Surface) Tilts() []float64 { return slices.Clone(s.coefficients.RawRowView(tilt)) }

func (b basis) termsOf(all []term, m Match) []term {
	return b.terms(append(all[:0], term{tilt, 1}), m.First, m.Second)
}

// variances gives each match's, from how far the matches lie from a first, loose fit. A share
// scatters less the nearer it is to 0 or 1, as a proportion does.
func (b basis) variances(matches []Match) []float64 {
	// Until there are matches to say otherwise, shares scatter as if two had been this far off.
	const wide, imagined, nearest = 0.25, 2, 0.15
	variances := slices.Repeat([]float64{wide * wide / 2}, len(matches))
	loose, kernels := &posterior{}, slices.Repeat([]kernel{smooth(1)}, len(b))
	loose.update(prior{b.evidence(matches, variances).along(b.root(kernels)), slices.Repeat([]float64{0.15}, b.size())})
	mean := loose.draw(func() float64 { return 0 })
	var terms []term
	squares := imagined * wide * wide
	for i, m := range matches {
		fitted := even
		terms = b.termsOf(terms, m)
		for _, t := range terms {
			fitted += t.factor * mean[t.index]
		}
		share := min(max(fitted, nearest), 1-nearest)
		variances[i] = 4 * share * (1 - share)
		squares += (m.Share - fitted) * (m.Share - fitted) / variances[i]
	}
	floats.Scale(squares/(imagined+float64(len(matches))-loose.freedom()), variances)
	return variances
}

// evidence is all that the matches say of the coefficients: X'WX and X'Wy of a weighted regression.
type evidence struct {
	products *mat.Dense
	sums     *mat.VecDense
}

func (b basis) evidence(matches []Match, variances []float64) evidence {
	e := evidence{mat.NewDense(b.size(), b.size(), nil), mat.NewVecDense(b.size(), nil)}
	var terms []term
	for i, m := range matches {
		terms = b.termsOf(terms, m)
		for _, t := range terms {
			weight, row := t.factor/variances[i], e.products.RawRowView(t.index)
			e.sums.SetVec(t.index, e.sums.AtVec(t.index)+weight*(m.Share-even))
			for _, u := range terms {
				row[u.index] += weight * u.factor
			}
		}
	}
	return e
}

// shape is the evidence in terms of independent variables, which root turns into the coefficients. That
// needs no inverse of a covariance, which is nearly singular where knots are close.
type shape struct {
	root mat.Matrix
	evidence
}

func (e evidence) along(root mat.Matrix) *shape {
	s := &shape{root, evidence{&mat.Dense{}, &mat.VecDense{}}}
	s.products.Product(root.T(), e.products, root)
	s.sums.MulVec(root.T(), e.sums)
	return s
}

// prior is a shape, with the size of each coefficient's effect.
type prior struct {
	*shape
	sizes []float64
}

func (b basis) spread(sizes []float64) (each []float64) {
	for i, e := range b {
		each = append(each, slices.Repeat(sizes[i:i+1], e.coefficients)...)
	}
	return each
}

// posterior is that of a prior's independent variables. It keeps its memory from one prior to the next.
type posterior struct {
	prior
	// upper is the Cholesky factor of the precision, and half is the mean times it.
	upper blas64.Triangular
	half  []float64
}

// update returns the log likelihood of the matches under the prior, up to a constant.
func (p *posterior) update(to prior) float64 {
	size := len(to.sizes)
	if p.prior = to; p.half == nil {
		p.upper.Data, p.half = make([]float64, size*size), make([]float64, size)
	}
	for i, own := range p.sizes {
		row := p.upper.Data[i*size : (i+1)*size]
		floats.Scale(own, floats.MulTo(row, p.products.RawRowView(i), p.sizes))
		row[i]++
		p.half[i] = own * p.sums.AtVec(i)
	}
	p.upper = factorize(blas64.Symmetric{N: size, Stride: size, Data: p.upper.Data, Uplo: blas.Upper})
	blas64.Trsv(blas.Trans, p.upper, vector(p.half))
	logLikelihood := floats.Dot(p.half, p.half) / 2
	for i := range size {
		logLikelihood -= math.Log(p.upper.Data[i*size+i])
	}
	return logLikelihood
}

func vector(data []float64) blas64.Vector { return blas64.Vector{N: len(data), Inc: 1, Data: data} }

// factorize overwrites its argument.
func factorize(m blas64.Symmetric) blas64.Triangular {
	upper, ok := lapack64.Potrf(m)
	if !ok {
		panic("surface: a covariance is not positive definite")
	}
	return upper
}

// draw returns coefficients. With no noise, they are the mean.
func (p *posterior) draw(noise func() float64) []float64 {
	drawn := slices.Clone(p.half)
	for i := range drawn {
		drawn[i] += noise()
	}
	blas64.Trsv(blas.NoTrans, p.upper, vector(drawn))
	floats.Mul(drawn, p.sizes)
	var coefficients mat.VecDense
	coefficients.MulVec(p.root, mat.NewVecDense(len(drawn), drawn))
	return coefficients.RawVector().Data
}

// freedom is the number of coefficients that the fit has in effect spent. It spoils the posterior.
func (p *posterior) freedom() float64 {
	covariance, _ := lapack64.Potri(p.upper) // No eigenvalue of the precision is under 1.
	spent := 0.0
	for i := range covariance.N {
		spent += 1 - covariance.Data[i*covariance.Stride+i]
	}
	return spent
}
