package trace

import (
	"cmp"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/netsim"
)

// run is the output of one ping command.
type run struct {
	// entries has one for each probe, in the order sent.
	entries []entry
	// titled says that the log has the start of a numbered run.
	titled bool
	// first is the number of entries[0], if the run is numbered. Windows's are not.
	numbered bool
	first    int

	summary          *summary
	entriesAtSummary int
	// interval is 0 if the run does not show it.
	interval time.Duration
}

type entry struct {
	roundTrip time.Duration
	// stamp is when the line was logged.
	stamp             time.Duration
	answered, stamped bool
}

// index allows for numbers that start again after 65535. It is negative for a probe before the first.
func (r *run) index(number int) int {
	if !r.numbered {
		return len(r.entries)
	}
	const period, lateness = 1 << 16, 1 << 13
	index := number - r.first
	if behind := len(r.entries) - lateness - index; behind > 0 && number < period {
		index += (behind + period - 1) / period * period
	}
	return index
}

// restartsAt finds the start of a run in a log that was stripped of its titles.
func (r *run) restartsAt(line pingLine) bool {
	if r.titled || line.kind != reply || line.repeated() {
		return false
	}
	const reordering = 64
	index := r.index(line.number)
	jumped := line.number <= 1 && (index < -reordering || index > len(r.entries)+reordering)
	return jumped || index >= 0 && index < len(r.entries) && r.entries[index].answered
}

// place keeps the first reply to each probe.
func (r *run) place(number int, e entry) {
	index := r.index(number)
	if index < 0 {
		r.entries, r.first, index = slices.Insert(r.entries, 0, make([]entry, -index)...), number, 0
	}
	index = min(index, maxProbes) // The caller refuses that many.
	if missing := index + 1 - len(r.entries); missing > 0 {
		r.entries = append(r.entries, make([]entry, missing)...)
	}
	if !r.entries[index].answered {
		r.entries[index] = e
	}
}

// reconcile trusts the summary for the number sent, since probes lost at the end leave no
// line. It returns false if the summary is of more than the log holds, and cannot be used.
func (r *run) reconcile() (complete bool) {
	if r.summary == nil || len(r.entries) > r.entriesAtSummary {
		return true
	}
	// Windows counts "host unreachable" as received.
	couldBeReceived := 0
	for _, e := range r.entries {
		if e.answered || !r.numbered {
			couldBeReceived++
		}
	}
	if r.summary.received > couldBeReceived {
		r.summary.elapsed = r.summary.elapsed / time.Duration(max(r.summary.sent-1, 1)) * time.Duration(len(r.entries)-1)
		return false
	}
	surplus := len(r.entries) - r.summary.sent
	r.entries = append(r.entries, make([]entry, max(-surplus, 0))...)
	// With no numbers, a surplus is of remarks that looked like lost probes.
	r.entries = slices.DeleteFunc(r.entries, func(e entry) bool {
		if !r.numbered && !e.answered {
			surplus--
		}
		return !r.numbered && !e.answered && surplus >= 0
	})
	return true
}

// spacing returns the time between probes, or 0.
func (r *run) spacing() time.Duration {
	// Stamps that are closer are those of a logger that wrote everything at the end.
	const believable = time.Millisecond
	if r.summary != nil && r.summary.elapsed > 0 && len(r.entries) > 1 {
		return r.summary.elapsed / time.Duration(len(r.entries)-1)
	}
	interval := r.paceOfReplies()
	if r.numbered {
		interval = r.paceOfSending()
	}
	if interval < believable {
		return 0
	}
	return interval
}

// paceOfSending suits a ping that sends on a schedule. A stamp may be late by any time,
// as when a logger flushes, but is never early, so the pace is that between the
// promptest line of the first third and that of the last.
func (r *run) paceOfSending() (interval time.Duration) {
	var stamped []int
	for i, e := range r.entries {
		if e.answered && e.stamped {
			stamped = append(stamped, i)
		}
	}
	if len(stamped) < 2 {
		return 0
	}
	sent := func(i int) time.Duration { return r.entries[i].stamp - r.entries[i].roundTrip }
	byLateness := func(i, j int) int { return cmp.Compare(sent(i)-sent(j), interval*time.Duration(i-j)) }
	early, late, third := stamped[0], stamped[len(stamped)-1], max(len(stamped)/3, 1)
	for range 3 {
		interval = (sent(late) - sent(early)) / time.Duration(late-early)
		early, late = slices.MinFunc(stamped[:third], byLateness), slices.MinFunc(stamped[len(stamped)-third:], byLateness)
	}
	return interval
}

// paceOfReplies suits Windows, which stops sending while it waits for a lost probe.
func (r *run) paceOfReplies() time.Duration {
	var sum, count time.Duration
	for i := 1; i < len(r.entries); i++ {
		if a, b := r.entries[i-1], r.entries[i]; a.answered && a.stamped && b.answered && b.stamped {
			sum, count = sum+b.stamp-a.stamp, count+1
		}
	}
	return sum / max(count, 1)
}

func (r *run) appendProbes(probes []netsim.Probe, usual time.Duration) []netsim.Probe {
	for i, e := range r.entries {
		probe := netsim.Probe{Span: cmp.Or(r.interval, usual), RoundTrip: e.roundTrip, Lost: !e.answered}
		if !r.numbered && probe.Lost && e.stamped && i > 0 && r.entries[i-1].stamped {
			probe.Span = max(probe.Span, e.stamp-r.entries[i-1].stamp)
		}
		probes = append(probes, probe)
	}
	return probes
}
