// Package bot has what most bots need: dice, and the reaction time of a person. It
// computes in integers, so that a seed gives the same presses on every machine.
package bot

import (
	"math/rand/v2"
	"time"

	"github.com/synclab-dev/synclab/game"
)

// Dice is one bot's own random stream.
type Dice struct{ *rand.Rand }

// NewDice returns the stream of one seat in the match with that seed.
func NewDice(seed uint64, seat game.Seat) Dice {
	// Sweeps count seeds up from 1, and neighbouring PCG states start out alike.
	mixer := rand.NewPCG(seed, uint64(game.Hash(seed).Fold(uint64(seat)+1)))
	return Dice{rand.New(rand.NewPCG(mixer.Uint64(), mixer.Uint64()))}
}

// Sign is 1 or -1.
func (d Dice) Sign() int64 { return 2*d.Int64N(2) - 1 }

// normal has mean 0 and deviation 1, as the sum of twelve uniform draws does.
func (d Dice) normal() fixed {
	sum := -6 * one
	for range 12 {
		sum += fixed(d.Int64N(int64(one) + 1))
	}
	return sum
}

// Slip draws a normal error with that deviation.
func (d Dice) Slip(deviation game.Angle) game.Angle {
	return game.Angle(fixed(deviation).times(d.normal()))
}

// UpTo draws a time evenly, ends included.
func (d Dice) UpTo(longest time.Duration) time.Duration {
	return time.Duration(d.Int64N(int64(longest) + 1))
}

// Exponential draws the wait for something that happens at random.
func (d Dice) Exponential(mean time.Duration) time.Duration {
	return stretch(mean, -ln(1+fixed(d.Int64N(int64(one)))))
}

// lognormal is a distribution of times, ready to draw from.
type lognormal struct {
	mean time.Duration
	// sigma is the deviation of the logarithm.
	sigma fixed
}

func newLognormal(mean, deviation time.Duration) lognormal {
	if mean == 0 {
		return lognormal{}
	}
	const widest = 100 * one // Keeps the products within 64 bits.
	ratio := min(fixed(deviation)*one/fixed(mean), widest)
	return lognormal{mean, sqrt(ln(one + ratio.times(ratio)))}
}

// at returns the time that lies z deviations up the underlying normal.
func (l lognormal) at(z fixed) time.Duration {
	return stretch(l.mean, exp(l.sigma.times(z-l.sigma/2)))
}

func stretch(d time.Duration, by fixed) time.Duration {
	return time.Duration(fixed(d.Microseconds()).times(by)) * time.Microsecond
}
