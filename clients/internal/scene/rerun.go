package scene

import (
	"slices"
	"sync/atomic"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/recording"
)

// rerunner plays a window's match again on another goroutine, one run at a time, so that a long
// match never holds up the window and a drag ends on its last value.
type rerunner struct {
	record func([]Slider, recording.Excerpt) ([]*recording.Tape, error)
	// running is nil unless a rerun is under way. Sliders that have slid since it began need another.
	running chan rerunResult
	slid    bool
	// asked are the sides of the latest rerun, which is given up once stop is set.
	asked [2]game.Seat
	stop  *atomic.Bool
}

type rerunResult struct {
	tapes []*recording.Tape
	err   error
}

func (s *Replay) partial() bool {
	return slices.ContainsFunc(s.tapes, func(t *recording.Tape) bool { return t.Partial })
}

func (w *Watcher) keepRunning() {
	select {
	case result := <-w.running:
		w.running, w.stale = nil, true
		switch {
		case w.stop.Load():
			w.slid = true // What it was started for is still to do.
		case result.err != nil:
			w.problem = result.err.Error()
		default:
			w.problem = ""
			w.load(result.tapes)
		}
	default:
	}
	changed := w.slid || w.replayable && w.lacksScreen() && (w.asked != w.sides() || w.running == nil && w.problem == "")
	switch {
	case w.running != nil:
		if changed && w.replayable {
			w.stop.Store(true)
		}
	case changed:
		w.rerun(recording.Excerpt{Until: w.at + recording.Preview})
	case w.replayable && w.partial() && w.problem == "":
		// A match cannot be resumed, so each run starts over. Growing fourfold keeps the waste to a third or so.
		w.rerun(recording.Excerpt{Until: 4 * max(w.length, recording.Preview)})
	}
}

func (w *Watcher) rerun(excerpt recording.Excerpt) {
	running, sliders := make(chan rerunResult, 1), slices.Clone(w.sliders)
	w.running, w.slid, w.asked, w.stop = running, false, w.sides(), new(atomic.Bool)
	excerpt.Screens, excerpt.Stop = []game.Seat{w.left, w.right}, w.stop.Load
	go func() {
		tapes, err := w.record(sliders, excerpt)
		running <- rerunResult{tapes, err}
	}()
}
