package trace

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

var errNotPing = errors.New("not the output of ping")

// pingLog sorts the lines of a file into runs of ping.
type pingLog struct {
	runs  []*run
	clock clock
	// probes counts those of all runs but the last, and last is the number of the line before, if that was a reply.
	probes, last  int
	host, counter string
	// afterHeading says that the next probe starts a run of Windows's ping. After totals, sentences are about something else.
	afterHeading, afterTotals bool
}

func readPing(text string, options Options) (*Recording, error) {
	log := pingLog{runs: []*run{{}}, counter: "seq"}
	recognised, number := false, 0
	for text := range strings.Lines(text) {
		number++
		line := classify(strings.TrimSpace(strings.ReplaceAll(text, "\u00a0", " ")), log.counter)
		recognised = recognised || line.kind == reply || line.kind == totals
		if err := log.add(line); err != nil {
			return nil, lineError{err, number}
		}
	}
	if !recognised {
		return nil, errNotPing
	}
	return log.finish(options)
}

func (l *pingLog) current() *run { return l.runs[len(l.runs)-1] }

func (l *pingLog) begin(r *run) {
	if last := l.current(); len(last.entries) == 0 && last.summary == nil {
		l.runs = l.runs[:len(l.runs)-1]
	} else {
		l.probes += len(last.entries)
	}
	l.runs = append(l.runs, r)
}

func (l *pingLog) add(line pingLine) error {
	switch r := l.current(); line.kind {
	case unixTitle:
		l.begin(&run{titled: true, numbered: true, first: 1})
		if strings.Contains(line.text, "): ") || strings.Contains(line.text, "-->") {
			l.current().first = 0 // BSD and BusyBox.
		}
		return sameHost(&l.host, addressIn(line.text))
	case heading:
		l.afterHeading, l.afterTotals = true, false
	case sentence:
		// Before the first sign of a run, a sentence makes one with no reply, which is dropped.
		if !l.afterTotals && (!r.numbered || l.afterHeading && r.summary != nil) {
			return l.addProbe(line)
		}
	case reply, numberedFailure:
		return l.addProbe(line)
	case totals:
		// Windows prints totals so far on request, and then goes on. Others end with theirs.
		if r.summary != nil && (r.numbered || len(r.entries) == r.entriesAtSummary) {
			l.begin(&run{})
		}
		l.current().summary, l.current().entriesAtSummary = new(line.summary), len(l.current().entries)
		fallthrough
	case extremes:
		l.afterHeading, l.afterTotals = false, true
	case otherLine:
	}
	return nil
}

func (l *pingLog) addProbe(line pingLine) error {
	r, numbered := l.current(), line.number != unnumbered
	if numbered != r.numbered || numbered && (r.summary != nil || r.restartsAt(line)) || !numbered && l.afterHeading {
		l.begin(&run{numbered: numbered, first: line.number})
	}
	e := entry{roundTrip: line.roundTrip, answered: line.kind == reply}
	e.stamp, e.stamped = l.clock.stamp(line.text)
	r, l.afterHeading, l.afterTotals = l.current(), false, false
	r.place(line.number, e)
	stuck := line.number == l.last && line.number > 1 && l.counter != "seq" && e.answered && !line.repeated()
	if l.counter, l.last = cmp.Or(line.counter, l.counter), unnumbered; e.answered {
		l.last = line.number
	}
	switch {
	case stuck:
		return fmt.Errorf("%s stands where ping has its sequence number, and does not count the probes; give a table of round trips", quote(l.counter))
	case l.probes+len(r.entries) > maxProbes:
		return errTooManyProbes
	case line.host == "" && e.answered && !r.titled && !line.repeated(): // Many hosts answer a broadcast.
		return sameHost(&l.host, addressIn(line.text))
	}
	return sameHost(&l.host, line.host)
}

// finish joins the runs end to end, without the pauses between them.
func (l *pingLog) finish(options Options) (*Recording, error) {
	read := &Recording{Source: "ping output"}
	var runs []*run
	var known []time.Duration
	probes, partial, replied := 0, false, false
	for _, r := range l.runs {
		if r.summary != nil && r.summary.sent > maxProbes-probes {
			return nil, errTooManyProbes
		}
		partial = !r.reconcile() || partial
		answered := slices.ContainsFunc(r.entries, func(e entry) bool { return e.answered })
		// A heading and a sentence may be anybody's words.
		if len(r.entries) == 0 || !r.numbered && !answered && r.summary == nil {
			continue
		}
		runs, probes, replied = append(runs, r), probes+len(r.entries), replied || answered
		if r.interval = r.spacing(); r.interval > 0 {
			known = append(known, r.interval)
		}
	}
	if partial && !replied {
		return nil, errors.New("has ping's totals and no line for each reply; record it again without -q or -f")
	} else if partial {
		read.doubt("ping's totals count replies that the log has no line for, so part of it is missing")
	}
	usual := usualInterval
	if len(known) > 0 {
		usual = median(known)
	}
	if len(known) < len(runs) {
		read.guessInterval("a run of ping has no times", usual, options)
	}
	for _, r := range runs {
		read.Probes = r.appendProbes(slices.Grow(read.Probes, probes-len(read.Probes)), usual)
	}
	if len(runs) > 1 {
		read.Source += fmt.Sprintf(", %d runs", len(runs))
	}
	return read, nil
}
