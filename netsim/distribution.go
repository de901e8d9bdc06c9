package netsim

import "math/rand/v2"

// Distribution is the shape of a link's jitter. All have the same mean and deviation.
type Distribution uint8

const (
	// Normal is a bell curve, which ends 6 deviations either side of the mean.
	Normal Distribution = iota
	// Uniform is flat for 1.73 deviations either side of the mean.
	Uniform
	// Pareto has shape 4. Most packets are a little early, by 0.73 deviations at
	// most, and a few are very late, by up to 18.
	Pareto
)

// deviation is the standard deviation of a draw, whose mean is 0.
const deviation = 1 << 10

func (d Distribution) draw(random *rand.PCG) int64 {
	switch d {
	case Uniform:
		const reach = 1773 // The deviation times the root of 3.
		return int64(random.Uint64()%(2*reach+1)) - reach
	case Pareto:
		return int64(paretoQuantiles[random.Uint64()%quantiles])
	default:
		return normal(random.Uint64(), random.Uint64())
	}
}

// normal adds up twelve uniform draws, which makes a deviation of their range.
func normal(a, b uint64) int64 {
	// Each number holds six draws of ten bits. They are added in three lanes of twenty.
	const lane, evens = 20, (deviation - 1) * (1 + 1<<20 + 1<<40)
	lanes := a&evens + a/deviation&evens + b&evens + b/deviation&evens
	return int64((lanes+lanes>>lane+lanes>>(2*lane))%(1<<lane)) - 6*(deviation-1)
}

const quantiles = 1 << 12

var paretoQuantiles = tabulatePareto()

// tabulatePareto solves x^4 = 1/u for evenly spaced u. It then centres and scales the
// table itself, since the tail that a table cuts off holds some of the deviation.
func tabulatePareto() (table [quantiles]int16) {
	const one = 1 << 10
	var sum, squares int64
	x := int64(one)
	for i := quantiles - 1; i >= 0; i-- {
		for x*x*x*x < 2*quantiles*one*one*one*one/int64(2*i+1) {
			x++
		}
		table[i], sum, squares = int16(x), sum+x, squares+x*x
	}
	spread := int64(1)
	for spread*spread < (squares-sum*sum/quantiles)/quantiles {
		spread++
	}
	for i, x := range table {
		table[i] = int16((int64(x)*quantiles - sum) * deviation / (spread * quantiles))
	}
	return table
}
