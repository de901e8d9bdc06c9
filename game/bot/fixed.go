package bot

import (
	"math/bits"

	"github.com/synclab-dev/synclab/game"
)

// fixed is a real number in binary fixed point. Package math would be shorter,
// but its results differ between platforms.
type fixed int64

const (
	fractionBits       = 20
	one          fixed = 1 << fractionBits
	ln2          fixed = 726_817
	pi           fixed = 3_294_199
	// seriesTerms takes a Taylor series below the last bit for arguments up to pi.
	seriesTerms = 18
)

func (x fixed) times(y fixed) fixed { return x * y / one }

// ln is the natural logarithm of a positive x. Each squaring yields one bit of log2.
func ln(x fixed) fixed {
	whole := bits.Len64(uint64(x)) - 1 - fractionBits
	x = x << max(-whole, 0) >> max(whole, 0)
	log2 := fixed(whole) * one
	for bit := one / 2; bit > 0; bit /= 2 {
		if x = x.times(x); x >= 2*one {
			x /= 2
			log2 += bit
		}
	}
	return log2.times(ln2)
}

func exp(x fixed) fixed {
	doublings, rest := x/ln2, x%ln2
	sum, term := one, one
	for n := fixed(1); n < seriesTerms; n++ {
		term = term.times(rest) / n
		sum += term
	}
	return sum << max(doublings, 0) >> max(-doublings, 0)
}

func sqrt(x fixed) fixed {
	if x <= 0 {
		return 0
	}
	return exp(ln(x) / 2)
}

// Rotate turns an offset by up to half a turn either way.
func Rotate(p game.Point, angle game.Angle) game.Point {
	radians := min(max(fixed(angle)*pi/fixed(180*game.Degree), -pi), pi)
	// The series of exp(ix) deals its terms out to cos, sin, -cos and -sin in turn.
	var sums [4]fixed
	term := one
	for n := range fixed(seriesTerms) {
		sums[n%4] += term
		term = term.times(radians) / (n + 1)
	}
	cos, sin := sums[0]-sums[2], sums[1]-sums[3]
	return p.Scale(int64(cos), int64(one)).Add(p.Across().Scale(int64(sin), int64(one)))
}
