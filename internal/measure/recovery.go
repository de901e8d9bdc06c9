package measure

import (
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/scenario"
)

// baselineSpan is the least of the time before a fault that says what is usual. Up to twice that is used.
const baselineSpan = 2 * time.Second

// symptoms are the ways in which a fault shows in one frame.
type symptoms struct {
	// still is how long the screen's world has stood, behind how far it trails the
	// confirmed one, and waiting the age of the player's oldest unanswered press.
	still, behind, waiting time.Duration
	starved                bool
}

func (a symptoms) worst(b symptoms) symptoms {
	return symptoms{max(a.still, b.still), max(a.behind, b.behind), max(a.waiting, b.waiting), a.starved || b.starved}
}

func (a symptoms) exceed(usual symptoms, slack time.Duration) bool {
	return a.still > usual.still+slack || a.behind > usual.behind+slack || a.waiting > usual.waiting+slack || a.starved && !usual.starved
}

// recovery times how long after the end of a fault one player's game is as it was before.
type recovery struct {
	// faults are those that end and have not begun.
	faults []scenario.Fault
	// calm is how long the game must stay usual, and end is when the player's match is over.
	calm, end time.Duration

	// earlier and lately are the worst of two spans without a fault. The second began at since.
	earlier, lately symptoms
	since           time.Duration
	hasBaseline     bool

	// While a fault is open, over is its end and troubled the last frame that was worse than usual.
	open           bool
	over, troubled time.Duration
	// longestMS is nil until a recovery has been timed.
	longestMS *float64
}

// passingFaults leaves out those that last for good, as nothing returns to what it was.
func passingFaults(s *scenario.Scenario) (faults []scenario.Fault) {
	for _, fault := range s.Faults {
		if fault.For > 0 {
			faults = append(faults, fault)
		}
	}
	return faults
}

func (o *observer) expectFaults(s *scenario.Scenario) {
	// A fault's effects may take a round trip or two to arrive.
	faults, calm := passingFaults(s), time.Second
	for _, link := range s.Links() {
		calm = max(calm, 2*link.Ping)
	}
	o.lastTime = s.TickRate.TimeOf(s.Ticks())
	for i, player := range s.Players {
		o.seats[i].recovery = recovery{faults: faults, calm: calm, end: s.Duration}
		if player.Leaves > 0 {
			o.seats[i].recovery.end = min(s.Duration, player.Leaves)
		}
	}
}

func (r *recovery) isAwaited() bool { return r.open || len(r.faults) > 0 }

// noteRecovery comes before the frame is kept as the screen's last.
func (o *observer) noteRecovery(at time.Duration, me game.Seat, view *game.View) {
	s := &o.seats[me]
	r := &s.recovery
	if at > r.end || view.Time >= o.lastTime {
		return
	}
	now := symptoms{still: at - s.movedAt, behind: o.setup.Rate.TimeOf(o.final.Tick).Sub(view.Time), starved: view.Gauges.Starved}
	usual := r.earlier.worst(r.lately)
	if p := s.presses.find(max(o.final.Players[me].Acted, view.Lost) + 1); p != nil {
		// With no press before the fault, nothing says how long a later one should take.
		if !r.open || usual.waiting > 0 || p.Pressed < r.over {
			now.waiting = at - p.Pressed
		}
	}
	r.add(at, now, now.exceed(usual, s.step+s.frame) || !o.final.Players[me].Present)
}

func (r *recovery) add(at time.Duration, now symptoms, unusual bool) {
	for ; len(r.faults) > 0 && r.faults[0].At <= at; r.faults = r.faults[1:] {
		fault := r.faults[0]
		if r.open && r.over < fault.At {
			r.finish()
		}
		r.open, r.over = r.hasBaseline, max(r.over, fault.At+fault.For)
	}
	switch {
	case r.open && unusual:
		r.troubled = at
	case r.open && at >= max(r.over, r.troubled)+r.calm:
		r.finish()
	case r.open || at < r.over:
	case !r.hasBaseline:
		r.earlier, r.lately, r.since, r.hasBaseline = now, now, at, true
	case at-r.since >= baselineSpan:
		if r.lately.waiting == 0 {
			r.lately.waiting = r.earlier.waiting
		}
		r.earlier, r.lately, r.since = r.lately, now, at
	default:
		r.lately = r.lately.worst(now)
	}
}

func (r *recovery) finish() {
	if took := milliseconds(max(r.troubled-r.over, 0)); r.longestMS == nil || took > *r.longestMS {
		r.longestMS = &took
	}
	r.open = false
}

// result takes the time of the screen's last frame. One that went dark has not recovered by the end.
func (r *recovery) result(drawnAt time.Duration) *float64 {
	if drawnAt+r.calm < r.end {
		r.add(r.end, symptoms{}, true)
	}
	if r.open && r.over < r.end {
		r.finish()
	}
	return r.longestMS
}
