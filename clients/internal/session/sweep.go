package session

import (
	"errors"
	"fmt"
	"iter"
	"strconv"
	"time"

	"al.essio.dev/pkg/shellescape"

	"github.com/synclab-dev/synclab/clients/internal/remote"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/reports/curves"
)

// sweep goes on only while its page asks for more, so a page cancels it by not asking.
type sweep struct {
	next func() (func() curves.Plot, error, bool)
	stop func()
	dog  watchdog
	left int
}

type sweepRequest struct {
	request
	// Vary is as for --vary.
	Vary    string
	Matches int
}

type sweepStarted struct {
	// Arguments follow `sweep` in the command that plays the same.
	Arguments string `json:"arguments"`
	NeedsFile bool   `json:"needsFile"`
}

func (s *Session) startSweep(r sweepRequest) (out sweepStarted, err error) {
	p, err := s.plan(r.request)
	if err != nil {
		return out, err
	}
	axis, err := scenario.ParseAxis(p.scenario, s.catalog, r.Vary)
	if err != nil {
		return out, err
	}
	cells := len(axis.Values) * len(p.models)
	if r.Matches < 1 || r.Matches > mostSweepMatches/cells || len(axis.Values) > mostSweepValues {
		return out, fmt.Errorf("a sweep in the page may have %d values and from 1 to %d matches in all; `synclab sweep` plays more", mostSweepValues, mostSweepMatches)
	}
	for _, value := range axis.Values {
		// ParseAxis has tried every value.
		changed, _ := p.scenario.With(s.catalog, scenario.Override{Path: axis.Path, Value: value.Text})
		if err := checkSize(changed); err != nil {
			return out, err
		}
	}
	s.endSweep()
	s.sweep = &sweep{dog: watchdog{ctx: s.ctx, longest: longestWork}, left: cells * r.Matches}
	var guarded []netcode.Model
	for _, m := range p.models {
		guarded = append(guarded, s.sweep.dog.guard(m))
	}
	s.sweep.next, s.sweep.stop = iter.Pull2(curves.Play(p.scenario, s.catalog, guarded, axis, p.seed, r.Matches))
	more := shellescape.QuoteCommand([]string{"--vary", r.Vary, "--matches", strconv.Itoa(r.Matches), "--out", "out"})
	return sweepStarted{s.arguments(p) + " " + more, s.needsFile(p)}, nil
}

// sweepOn plays for a moment, and returns the plot so far.
func (s *Session) sweepOn(remote.None) (curves.Plot, error) {
	const moment = 150 * time.Millisecond
	w := s.sweep
	for until := time.Now().Add(moment); w != nil && w.left > 0; {
		plot, err, _ := w.next()
		if err = errors.Join(err, w.dog.err()); err != nil {
			s.endSweep()
			return curves.Plot{}, err
		}
		if w.left--; w.left == 0 || time.Now().After(until) {
			return plot(), nil
		}
	}
	return curves.Plot{}, errors.New("no sweep is under way")
}

func (s *Session) endSweep() {
	if s.sweep != nil {
		s.sweep.dog.cut.Store(true)
		s.sweep.stop()
		s.sweep = nil
	}
}
