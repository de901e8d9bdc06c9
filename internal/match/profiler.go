package match

import (
	"fmt"
	"time"

	"github.com/synclab-dev/synclab/internal/histogram"
)

// WarnAbove is the percentage of the budget that leaves too little room for a busy tick.
const WarnAbove = 70

// Profiler sums up how long ticks took. The driver feeds it, because only the
// driver knows: a node has no wall clock.
type Profiler struct {
	// Budget is the length of a tick.
	Budget time.Duration
	// Overruns counts the ticks that took longer.
	Overruns int
	Times    histogram.Of[time.Duration]
}

// Add records one tick.
func (p *Profiler) Add(took time.Duration) {
	p.Times.Add(took)
	if took > p.Budget {
		p.Overruns++
	}
}

// Warning says so if the mean tick is near or over its budget, and is otherwise empty.
func (p *Profiler) Warning() string {
	mean := p.Times.Mean()
	if mean*100 <= p.Budget*WarnAbove {
		return ""
	}
	return fmt.Sprintf("the server's mean tick takes %v, which is %d%% of its %v budget; above %d%% it has little room to catch up",
		mean, (mean*100+p.Budget/2)/p.Budget, p.Budget.Round(10*time.Microsecond), WarnAbove)
}
