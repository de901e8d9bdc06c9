package trace

import (
	"cmp"
	"errors"
	"hash/crc32"
	"slices"
	"strings"
	"time"

	"github.com/synclab-dev/synclab/netsim"
)

// statusOf tells rows apart by their words, whatever those are.
func statusOf(r row) (digest uint32) {
	for _, cell := range r.cells {
		if !strings.ContainsAny(cell, digits) {
			digest = crc32.Update(digest+1, crc32.IEEETable, []byte(cell))
		}
	}
	return digest
}

// applyStatuses finds the losses that are written as numbers: 0 or a time limit, under a status that never
// has another round trip, and 0 on a link too long for it.
func (t *table) applyStatuses(longest time.Duration) error {
	const tooLongForZero, shortestLimit = 5 * time.Millisecond, 999 * time.Millisecond
	answers, quickest, lost, first := map[uint32]bool{}, longest, 0, 0
	for i, probe := range t.probes {
		if probe.RoundTrip > 0 && probe.RoundTrip < max(longest, shortestLimit) {
			answers[t.statuses[i]], quickest = true, min(quickest, probe.RoundTrip)
		}
	}
	for i, probe := range t.probes {
		if !probe.Lost && (len(answers) > 0 && !answers[t.statuses[i]] || probe.RoundTrip == 0 && quickest >= tooLongForZero) {
			t.probes[i], lost, first = netsim.Probe{Span: probe.Span, Lost: true}, lost+1, cmp.Or(first, t.lines[i])
		}
	}
	if lost > 0 {
		t.doubt("rows with 0 or a time limit for a round trip are taken for lost probes: %d, from line %d", lost, first)
	} else if longest == 0 && len(slices.Compact(t.statuses)) > 1 {
		return errors.New("no round trip is above 0, so there are no replies to tell from losses; for so short a link, use the profile lan")
	}
	return nil
}
