package trace

import (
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
	// probes counts those of all runs but the last.
	probes int

	// afterHeading says that the next probe starts a run of Windows's ping.
	afterHeading bool
	// unsure holds the sentences since the last reply. They are lost probes if the run goes on, or ends as runs do.
	unsure []entry
	// listening is false between runs, where sentences are about something else.
	listening bool
}

func readPing(text string, options Options) (reading, error) {
	log := pingLog{runs: []*run{{}}, listening: true}
	recognised, number, before := false, 0, ""
	for text := range strings.Lines(text) {
		number++
		text = strings.TrimSpace(strings.ReplaceAll(text, "\u00a0", " "))
		line := classify(text)
		recognised = recognised || line.kind == reply || line.kind == numberedFailure || line.kind == totals
		// Windows, cut short before any reply, has said one thing over and over.
		if line.kind == sentence && text == before && log.afterHeading && !isDigit(text[0]) && !strings.ContainsAny(text, ",;\t") {
			recognised = true
		}
		before = text
		if err := log.add(line, text); err != nil {
			return reading{}, lineError{err, number}
		}
	}
	if !recognised {
		return reading{}, errNotPing
	}
	log.acceptUnsure()
	return log.finish(options)
}

func (l *pingLog) current() *run { return l.runs[len(l.runs)-1] }

func (l *pingLog) begin(r *run) {
	if last := l.current(); len(last.entries) == 0 && last.summary == nil {
		l.runs = l.runs[:len(l.runs)-1]
	} else {
		l.probes += len(last.entries)
	}
	l.runs, l.afterHeading = append(l.runs, r), false
}

func (l *pingLog) add(line pingLine, text string) error {
	switch line.kind {
	case unixTitle:
		l.unsure = nil
		l.begin(&run{titled: true, numbered: true, first: 1})
		if line.fromZero {
			l.current().first = 0
		}
	case heading:
		l.acceptUnsure()
		l.afterHeading, l.listening = true, true
	case sentence:
		if l.listening && len(l.unsure) <= maxProbes {
			l.unsure = append(l.unsure, l.entry(line, text))
		}
	case reply, numberedFailure:
		return l.addProbe(line, text)
	case totals:
		l.unsure, l.afterHeading, l.listening = nil, false, false
		// Windows prints totals so far on request, and then goes on. Others end with theirs.
		if r := l.current(); r.summary != nil && (r.numbered || len(r.entries) == r.entriesAtSummary) {
			l.begin(&run{})
		}
		r := l.current()
		r.summary, r.entriesAtSummary = new(line.summary), len(r.entries)
	case extremes:
		l.unsure, l.afterHeading, l.listening = nil, false, false
	case otherLine:
	}
	return nil
}

func (l *pingLog) entry(line pingLine, text string) entry {
	e := entry{roundTrip: line.roundTrip, answered: line.kind == reply}
	e.stamp, e.stamped = l.clock.stamp(text)
	return e
}

func (l *pingLog) addProbe(line pingLine, text string) error {
	if line.number == unnumbered {
		if l.current().numbered && !l.afterHeading {
			l.begin(&run{})
		}
		l.unsure, l.listening = append(l.unsure, l.entry(line, text)), true
		l.acceptUnsure()
	} else {
		l.unsure, l.afterHeading = nil, false
		if r := l.current(); !r.numbered || r.summary != nil || r.restartsAt(line) {
			l.begin(&run{numbered: true, first: line.number})
		}
		l.current().place(line.number, l.entry(line, text))
	}
	if l.probes+len(l.current().entries) > maxProbes {
		return errTooManyProbes
	}
	return nil
}

func (l *pingLog) acceptUnsure() {
	if len(l.unsure) == 0 {
		return
	}
	if l.afterHeading {
		l.begin(&run{titled: true})
	}
	// Before the first sign of a run, a sentence is the sender's own.
	if r := l.current(); !r.numbered && (r.titled || len(r.entries) > 0 || l.unsure[len(l.unsure)-1].answered) {
		r.entries = append(r.entries, l.unsure...)
	}
	l.unsure = l.unsure[:0]
}

// finish joins the runs end to end, without the pauses between them.
func (l *pingLog) finish(options Options) (reading, error) {
	var read reading
	var runs []*run
	var known []time.Duration
	probes, partial, replied := 0, false, false
	for _, r := range l.runs {
		if r.summary != nil && r.summary.sent > maxProbes-probes {
			return reading{}, errTooManyProbes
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
	switch {
	case partial && !replied:
		return reading{}, errors.New("has ping's totals and no line for each reply; record it again without -q or -f")
	case probes == 0:
		return reading{}, errors.New("no replies, so it holds no delay to replay")
	case partial:
		read.doubt("ping's totals count replies that the log has no line for, so part of it is missing")
	}
	usual := usualInterval
	if len(known) > 0 {
		usual = median(known)
	} else if options.Interval == 0 {
		read.doubt("the log has no times, so probes are taken to be 1 s apart; if not, give %s", intervalHint)
	}
	for _, r := range runs {
		read.probes = r.appendProbes(slices.Grow(read.probes, probes-len(read.probes)), usual)
	}
	if read.source = "ping output"; len(runs) > 1 {
		read.source = fmt.Sprintf("ping output, %d runs", len(runs))
	}
	return read, nil
}

func median(times []time.Duration) time.Duration {
	slices.Sort(times)
	return times[len(times)/2]
}
