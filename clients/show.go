package clients

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/sim"
)

// show is a set of tapes and what the viewer has chosen to see of them.
type show struct {
	tapes  []*recording.Tape
	roster *roster
	camera camera
	venue  venue
	// sliders is empty unless the match can be run again.
	sliders []Slider
	// problem says why the last rerun failed.
	problem string
	choice
}

// venue is where a show is seen.
type venue uint8

const (
	inWindow venue = iota
	inExport
	// A show that is apart has one of several windows, for one model or for one screen.
	apartByModel
	apartByScreen
)

// choice is all that the keys change. With the tapes and a size, it decides the picture.
type choice struct {
	playhead
	// left and right are the players whose screens and sliders are shown.
	left, right sim.Seat
	// While enlarged, only the pane in focus is shown.
	enlarged bool
	focus    paneName
	helping  bool
}

// paneName is a tape's index and whose screen it is, or sim.Nobody for the confirmed world.
type paneName struct {
	tape   int
	viewer sim.Seat
}

func newShow(tapes []*recording.Tape) *show {
	s := &show{roster: newRoster(tapes[0].Roster)}
	s.frameRate, s.speed, s.right = tapes[0].FrameRate, realTime, slowestOpponent(tapes[0])
	s.load(tapes)
	return s
}

// load swaps in another run of the same scenario, and keeps the playhead.
func (s *show) load(tapes []*recording.Tape) {
	s.tapes, s.length = tapes, 0
	for _, tape := range tapes {
		s.length = max(s.length, tape.Length)
	}
	s.camera = newCamera(tapes, s.length)
	s.seek(s.at)
}

// slowestOpponent picks the screen that is likely to differ most from the first player's.
func slowestOpponent(tape *recording.Tape) sim.Seat {
	screens, slowest := tape.MomentAt(0).Screens, sim.Seat(1)
	for seat := slowest; int(seat) < len(screens); seat++ {
		if screens[seat].Ping > screens[slowest].Ping {
			slowest = seat
		}
	}
	return slowest
}

func (s *show) crowded() bool { return len(s.roster.Players) > 2 }

// nextPlayer moves one side's pane on to a player that the other side does not show.
func (s *show) nextPlayer(side *sim.Seat) {
	for s.crowded() {
		if *side = (*side + 1) % sim.Seat(len(s.roster.Players)); s.left != s.right {
			return
		}
	}
}

// nextFocus moves the enlarged pane on to the same model's next screen.
func (s *show) nextFocus() {
	viewers := everyViewer(len(s.roster.Players))
	s.focus.viewer = viewers[(slices.Index(viewers, s.focus.viewer)+1)%len(viewers)]
}

// shownTapes returns the index of each tape that has panes.
func (s *show) shownTapes() (indexes []int) {
	for i := range s.tapes {
		if !s.enlarged || i == s.focus.tape {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// viewers returns whose screen each of a tape's panes shows. A lone model has room for everyone's.
func (s *show) viewers() []sim.Seat {
	switch {
	case s.enlarged:
		return []sim.Seat{s.focus.viewer}
	case len(s.tapes) == 1 && s.crowded() && s.venue != apartByModel:
		return everyViewer(len(s.roster.Players))
	}
	return []sim.Seat{s.left, sim.Nobody, s.right}
}

// everyViewer lists the players with the confirmed world in their middle.
func everyViewer(players int) (viewers []sim.Seat) {
	for seat := range sim.Seat(players) {
		viewers = append(viewers, seat)
	}
	return slices.Insert(viewers, players/2, sim.Nobody)
}

// status says what the playhead is doing.
func (s *show) status() string {
	state := "playing"
	if s.paused {
		state = "paused"
	}
	if s.looping {
		state += " · loop"
	}
	return fmt.Sprintf("%s · %g× speed", state, float64(s.speed)/float64(realTime))
}

func (s *show) windowTitle() string {
	title := "synclab watch " + plain(s.tapes[0].Scenario)
	if s.enlarged || s.venue == apartByModel {
		title += " · " + plain(s.tapes[s.focus.tape].Model)
	}
	if s.enlarged {
		title += " · " + s.roster.paneTitle(s.focus.viewer)
	}
	if title += " · " + s.status(); s.paused {
		title += " · " + milliseconds(s.at)
	}
	return title
}

// commandLine gives what is on screen. For a recording it is the one that made it.
func (s *show) commandLine() string {
	if len(s.sliders) == 0 || !s.paused {
		return s.tapes[0].Command
	}
	return s.tapes[0].Command + " --at " + strconv.FormatFloat(float64(s.at.Microseconds())/1000, 'f', -1, 64) + "ms"
}

// warning says what is amiss with the show as a whole, or nothing.
func (s *show) warning() string {
	for _, tape := range s.tapes {
		if tape.Length < tape.FullLength {
			return fmt.Sprintf("This recording is cut off: it stops at %s of %s.", milliseconds(tape.Length), milliseconds(tape.FullLength))
		}
	}
	return plain(s.problem)
}

func milliseconds(d time.Duration) string {
	return fmt.Sprintf("%d ms", d.Round(time.Millisecond).Milliseconds())
}
