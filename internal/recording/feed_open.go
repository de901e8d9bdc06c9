package recording

import (
	"sort"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/scenario"
)

// NewOpenFeed returns a feed for a [match.Open], which has no end in sight. It keeps only the marks
// and events that a screen may still show, and has no tape to finish.
func NewOpenFeed(s *scenario.Scenario, model string) *Feed {
	f := newFeed(newRecorder(s, newHeader(s, model)), 0) // Anyone may sit in any seat, so no screen is skipped.
	f.Open, f.recorder.fleeting = true, true
	return f
}

// For returns the same match for the player in a seat to read. Its readings are still those of the feed that observes.
func (f *Feed) For(seat game.Seat) *Feed {
	own := *f
	own.Seat, own.own = seat, Crowd(&f.Roster)
	return &own
}

// Rename gives the players' own names, by seat. The slice must not be changed afterwards.
func (f *Feed) Rename(names []string) {
	f.lock.Lock()
	defer f.lock.Unlock()
	f.names = names
}

// forget moves nothing, since a [LiveMoment] shares these lists.
func (t *Recorder) forget() {
	marks, events, since := t.tape.Marks, t.tape.Events, t.tape.Length-game.Linger
	t.tape.Marks = marks[sort.Search(len(marks), func(i int) bool { return marks[i].At >= since }):]
	t.tape.Events = events[sort.Search(len(events), func(i int) bool { return events[i].At >= since }):]
	clear(t.belated)
}
