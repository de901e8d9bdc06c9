package stats

import "math"

// Risk is the chance that an interval may miss, or that luck may pass for a difference.
type Risk float64

// Usual gives 95% intervals.
const Usual Risk = 0.05

// Among is the risk that each of that many statements may take, so that the chance of any
// being wrong is r, however they depend on each other (Bonferroni).
func (r Risk) Among(statements int) Risk { return r / Risk(max(statements, 1)) }

// Fewest is the smallest sample that can show a difference at this risk, since n tosses
// of a coin all agree once in 2^(n-1).
func (r Risk) Fewest() int { return 1 + int(math.Ceil(-math.Log2(float64(r)))) }

// AtLook is the risk of the nth look at a growing sample, counted from 1. However many
// looks are taken, and whatever ends them, their risks add up to less than r.
func (r Risk) AtLook(n int) Risk { return r * 3 / Risk(math.Pow(4, float64(n))) }
