package recording

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// Every screen has every body, so all the screens of a large match would take gigabytes. Its tape has
// a sample of them, and any that were asked for. A match is deterministic, so another is had by playing it again.
const (
	// A match with more of either is large. Files depend on these.
	fewPlayers, fewMonsters = 16, 32
	// The screens in the sample, with few monsters and with many.
	crowdSample, armySample = 8, 4
)

// Preview is how much of a large match is played before any of it is shown.
const Preview = 5 * time.Second

// Excerpt says how much of a match to record. The zero value is all of a small one, and the sample of a large one's screens.
type Excerpt struct {
	// Screens are recorded besides the sample.
	Screens []game.Seat
	// Until is the true time to stop at, or 0 for the end.
	Until time.Duration
	// Stop, unless it is nil, is asked now and then whether to make do with what has been played.
	Stop func() bool
}

// Large reports whether a match has too many bodies to be shown, or recorded, whole.
func Large(setup *game.Setup) bool {
	return len(setup.Players) > fewPlayers || len(setup.Monsters) > fewMonsters
}

// Crowd reports whether a match has more players than the sample of its screens.
func Crowd(setup *game.Setup) bool { return Large(setup) && len(setup.Players) > armySample }

// ByPing returns the seats from the lowest ping to the highest.
func (s *Header) ByPing() (seats []game.Seat) {
	for seat := range game.Seat(len(s.Presences)) {
		seats = append(seats, seat)
	}
	slices.SortStableFunc(seats, func(a, b game.Seat) int { return cmp.Compare(s.Presences[a].Ping, s.Presences[b].Ping) })
	return seats
}

// Recorded returns the seats whose screens a tape has, by ping.
func (s *Header) Recorded() []game.Seat { return slices.DeleteFunc(s.ByPing(), s.Skips) }

// Skips reports whether a seat is that of a player whose screen is not recorded.
func (s *Header) Skips(seat game.Seat) bool {
	return seat >= 0 && int(seat) < len(s.Presences) && s.Presences[seat].skipped
}

// sample skips all screens but those that are wanted and some that are evenly spread from the lowest ping to the highest.
func (s *Header) sample(wanted []game.Seat) {
	if !Crowd(&s.Roster) {
		return
	}
	seats, count := s.ByPing(), crowdSample
	if len(s.Roster.Monsters) > fewMonsters {
		count = armySample
	}
	for _, seat := range seats {
		s.Presences[seat].skipped = !slices.Contains(wanted, seat)
	}
	for i := range count {
		s.Presences[seats[i*(len(seats)-1)/(count-1)]].skipped = false
	}
}

// Header returns that of the tape which the excerpt gives.
func (e Excerpt) Header(s *scenario.Scenario, model string) Header {
	header := newHeader(s, model)
	header.sample(e.Screens)
	return header
}

// Check refuses, before they are played, large matches whose tapes no file could hold.
func (e Excerpt) Check(s *scenario.Scenario, models int) error {
	return e.CheckWithin(s, models, mostMemory)
}

// CheckWithin is [Excerpt.Check] with a lower limit on the bytes that the tapes may take.
func (e Excerpt) CheckWithin(s *scenario.Scenario, models int, most int64) error {
	const bytesEach = 3 // Of a body that moves, in one frame.
	header, length := e.Header(s, ""), min(cmp.Or(e.Until, s.Duration), s.Duration)
	perSecond := int64(s.TickRate)
	for _, seat := range header.Recorded() {
		perSecond += int64(header.Presences[seat].FrameRate)
	}
	perSecond *= bytesEach * int64(header.Roster.Bodies())
	switch megabytes := perSecond * int64(models) * length.Milliseconds() / 1000 >> 20; {
	case !Large(&header.Roster):
	case perSecond > largestPart:
		return fmt.Errorf("a second of these screens would take about %d MB, and a recording allows %d; lower frame_rate, or choose fewer screens", perSecond>>20, largestPart>>20)
	case megabytes > most>>20:
		return fmt.Errorf("these screens would take about %d MB, and the limit is %d; choose fewer models or screens, or a shorter duration", megabytes, most>>20)
	}
	return nil
}

// Record plays a match. If the tape is Partial, the result is of a match that ended a little after the tape does.
func (e Excerpt) Record(s *scenario.Scenario, model netcode.Model, seed uint64) (*Tape, measure.Result) {
	// The match runs on for settle, so that the last attacks on the tape have their verdicts.
	const stride, settle = 200 * time.Millisecond, time.Second
	recorder, stopped := newRecorder(s, e.Header(s, model.Name)), time.Duration(-1)
	if e.Until != 0 || e.Stop != nil {
		unpeeked := *s
		s, unpeeked.Peek = &unpeeked, nil // Its figure takes dozens of further matches, and no screen shows it.
		model = match.Steered(model, func(c *match.Controls) {
			for at := time.Duration(0); c.RunUntil(at); at += stride {
				if e.Until != 0 && at >= e.Until+settle && at < s.Duration || e.Stop != nil && e.Stop() {
					stopped = at
					return
				}
			}
		})
	}
	result := measure.RunDetailed(s, model, seed, recorder)
	tape := recorder.Finish(&result)
	if stopped >= 0 {
		tape.shorten(min(max(stopped-settle, 0), cmp.Or(e.Until, stopped), tape.Length), s.Duration)
	}
	return tape, result
}

func (t *Tape) shorten(length, full time.Duration) {
	t.Partial, t.Length, t.FullLength, t.Chunks = true, length, full, t.Chunks[:length/ChunkLength+1]
	t.Marks = t.Marks[:sort.Search(len(t.Marks), func(i int) bool { return t.Marks[i].At > length })]
	t.Attacks = t.Attacks[:sort.Search(len(t.Attacks), func(i int) bool { return t.Attacks[i].Pressed > length })]
}

// witnessed returns the attacks that a recorded player made or was hit by.
func (s *Header) witnessed(attacks []measure.Attack) []measure.Attack {
	if !Crowd(&s.Roster) {
		return attacks
	}
	var kept []measure.Attack
	for _, a := range attacks {
		if victim := a.Hit.Other; !s.Skips(a.Attacker) || a.Hit.Tick != 0 && int(victim) < len(s.Presences) && !s.Skips(victim) {
			a.Screens = slices.Clone(a.Screens) // Or it might keep those of all the others alive.
			kept = append(kept, a)
		}
	}
	return kept
}
