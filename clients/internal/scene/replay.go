package scene

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"al.essio.dev/pkg/shellescape"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/recording"
)

// Replay is a set of tapes and what the viewer has chosen to see of them.
type Replay struct {
	tapes  []*recording.Tape
	roster *roster
	camera camera
	mode   mode
	// sliders is empty unless the match can be run again.
	sliders []Slider
	// problem says why the last rerun failed.
	problem string
	// hitboxes remembers those of the shots lately told.
	hitboxes map[*measure.Attack]*hitboxes
	// settled remembers when the attacks lately asked about were settled.
	settled map[tapedAttack]time.Duration
	series  map[*recording.Tape]*tapeSeries
	// usualSides are those that a command line need not name.
	usualSides [2]game.Seat
	// replayable is set if the match can be played again, for other screens or for more of it.
	replayable bool
	viewState
}

// mode is where a replay is seen.
type mode uint8

const (
	inWindow mode = iota
	inExport
	// A replay that is apart has one of several windows, for one model or for one screen.
	perModel
	perScreen
)

// viewState is all that the keys change. With the tapes and a size, it decides the picture.
type viewState struct {
	playhead
	// left and right are the players whose screens and sliders are shown.
	left, right game.Seat
	// simple shows two screens of the model in focus, with one slider and one sentence.
	simple bool
	// While enlarged, only the pane in focus is shown.
	enlarged bool
	focus    paneName
	helping  bool
	// chart is one of scenario.Charts, or is empty.
	chart string
}

// paneName is a tape's index and whose screen it is, or game.Nobody for the confirmed world.
type paneName struct {
	tape   int
	viewer game.Seat
}

func newReplay(tapes []*recording.Tape) *Replay {
	s := &Replay{roster: newRoster(tapes[0].Roster)}
	s.frameRate, s.speed, s.right = tapes[0].FrameRate, realTime, slowestOpponent(tapes[0])
	if recorded := tapes[0].Recorded(); s.roster.crowd {
		s.left, s.right = recorded[0], recorded[len(recorded)-1]
	}
	s.usualSides = s.sides()
	s.load(tapes)
	return s
}

// load swaps in another run of the same scenario, and keeps the playhead.
func (s *Replay) load(tapes []*recording.Tape) {
	s.tapes, s.length, s.settled = tapes, 0, map[tapedAttack]time.Duration{}
	s.series = map[*recording.Tape]*tapeSeries{}
	for _, tape := range tapes {
		s.length = max(s.length, tape.Length)
		s.roster.uses.noteTape(tape)
	}
	s.camera = newCamera(tapes, s.length)
	s.seek(s.at)
}

// slowestOpponent picks the screen that is likely to differ most from the first player's.
func slowestOpponent(tape *recording.Tape) game.Seat {
	screens, slowest := tape.MomentAt(0).Screens, game.Seat(1)
	for seat := slowest; int(seat) < len(screens); seat++ {
		if screens[seat].Ping > screens[slowest].Ping {
			slowest = seat
		}
	}
	return slowest
}

func (s *Replay) crowded() bool { return len(s.roster.Players) > 2 }

// nextFocus moves the enlarged pane on to the same model's next screen.
func (s *Replay) nextFocus() {
	viewers := s.everyViewer()
	s.focus.viewer = viewers[(slices.Index(viewers, s.focus.viewer)+1)%len(viewers)]
}

// shownTapes returns the index of each tape that has panes.
func (s *Replay) shownTapes() (indexes []int) {
	for i := range s.tapes {
		if !s.enlarged && !s.simple || i == s.focus.tape {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// viewers returns whose screen each of a tape's panes shows. A lone model has room for everyone's.
func (s *Replay) viewers() []game.Seat {
	switch {
	case s.simple:
		return []game.Seat{s.left, s.right}
	case s.enlarged:
		return []game.Seat{s.focus.viewer}
	case len(s.tapes) == 1 && s.crowded() && s.mode != perModel:
		return s.everyViewer()
	}
	return []game.Seat{s.left, game.Nobody, s.right}
}

// everyViewer lists the players with the confirmed world in their middle. Of a crowd it has the two who are chosen.
func (s *Replay) everyViewer() (viewers []game.Seat) {
	if s.roster.crowd {
		return []game.Seat{s.left, game.Nobody, s.right}
	}
	players := len(s.roster.Players)
	for seat := range game.Seat(players) {
		viewers = append(viewers, seat)
	}
	return slices.Insert(viewers, players/2, game.Nobody)
}

// status says what the playhead is doing.
func (s *Replay) status() string {
	state := "playing"
	if s.paused {
		state = "paused"
	}
	if s.looping {
		state += " · loop"
	}
	return fmt.Sprintf("%s · %g× speed", state, float64(s.speed)/float64(realTime))
}

// Title implements [Controller].
func (s *Replay) Title() string {
	title := "synclab watch " + plain(s.tapes[0].Scenario)
	if s.enlarged || s.simple || s.mode == perModel {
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
func (s *Replay) commandLine() string {
	line := s.tapes[0].Command
	if len(s.sliders) == 0 {
		return line
	}
	if s.paused {
		line += " --at " + strconv.FormatFloat(float64(s.at.Microseconds())/1000, 'f', -1, 64) + "ms"
	}
	if !s.simple {
		line += " --grid"
	} else if s.focus.tape > 0 && !strings.Contains(line, " --model ") {
		line += " --model " + s.tapes[s.focus.tape].Model
	}
	if s.sides() != s.usualSides || s.roster.crowd {
		line += " --screens " + shellescape.Quote(s.tapes[0].Roster.Name(s.left)+","+s.tapes[0].Roster.Name(s.right))
	}
	if s.chart != s.tapes[0].Chart {
		line += " --chart " + cmp.Or(s.chart, noChart)
	}
	if s.presenting {
		line += " --presenter"
	}
	return line
}

// warning says what is amiss with the replay as a whole, or nothing.
func (s *Replay) warning() string {
	for _, tape := range s.tapes {
		if tape.Length < tape.FullLength && !tape.Partial {
			return fmt.Sprintf("This recording is cut off: it stops at %s of %s.", milliseconds(tape.Length), milliseconds(tape.FullLength))
		}
	}
	return plain(s.problem)
}
