package netsim

import "time"

// cellsPerBurst is how finely time is cut. It limits the loss at which outages keep
// their mean length to 31 in 32.
const cellsPerBurst = 32

// outages is a Gilbert-Elliott chain whose state is a function of the time alone.
//
// Time is cut into cells. A cell's hash says whether the state is drawn afresh there,
// and if so what it is: down with the chance of the loss, else up. The state at any
// time is that of the last draw. An outage thus ends in each cell with the chance
// redraw x (1 - loss), and redraw is chosen to make that 1 in cellsPerBurst.
type outages struct {
	key uint64

	// The rest follows from the last question, and only saves work.
	loss         Share
	burst, width time.Duration
	redraw       uint64
	cell         int64
	down         bool
}

func (o *outages) cover(at time.Duration, loss Share, burst time.Duration) bool {
	if loss <= 0 || loss >= whole {
		return loss > 0
	}
	const half = 1 << 32 // Each half of a hash makes one decision.
	known := loss == o.loss && burst == o.burst
	if !known {
		o.loss, o.burst, o.width = loss, burst, max(burst/cellsPerBurst, 1)
		o.redraw = half * uint64(whole) / uint64(cellsPerBurst*(whole-loss))
	}
	now, _ := floorDivide(at, o.width)
	for cell := now; !known || cell != o.cell; cell-- {
		if hash := scramble(o.key + uint64(cell)*goldenRatio); hash%half < o.redraw {
			o.down = hash/half*uint64(whole) < uint64(loss)*half
			break
		}
	}
	o.cell = now
	return o.down
}

const goldenRatio = 0x9e3779b97f4a7c15

// scramble is the output function of SplitMix64.
func scramble(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// floorDivide rounds down before the origin too.
func floorDivide(at, period time.Duration) (periods int64, rest time.Duration) {
	periods, rest = int64(at/period), at%period
	if rest < 0 {
		return periods - 1, rest + period
	}
	return periods, rest
}
