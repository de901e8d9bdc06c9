package clients

import (
	"fmt"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/sim"
)

// show is a set of recordings and what the viewer has chosen to see of them.
type show struct {
	recordings []*recording.Recording
	scenario   *scenario.Scenario
	// cast is the scenario's setup with names that are fit to draw.
	cast   sim.Setup
	camera camera
	choice
}

// choice is all that the keys change. With a size, it decides the picture.
type choice struct {
	playhead
	// left and right are the players whose screens are shown.
	left, right sim.Seat
}

func newShow(recordings []*recording.Recording) *show {
	s := &show{recordings: recordings, scenario: recordings[0].Scenario}
	s.frameRate, s.speed, s.right = s.scenario.FrameRate, realTime, slowestOpponent(s.scenario.Players)
	for _, r := range recordings {
		s.length = max(s.length, r.Length)
	}
	s.camera = newCamera(recordings, s.length)
	s.cast = s.scenario.Setup(0)
	s.cast.Monsters = slices.Clone(s.cast.Monsters)
	for i := range s.cast.Players {
		s.cast.Players[i].Name = drawnName(s.cast.Players[i].Name, i+1)
	}
	for i := range s.cast.Monsters {
		s.cast.Monsters[i].Name = drawnName(s.cast.Monsters[i].Name, len(s.cast.Players)+i+1)
	}
	return s
}

// slowestOpponent picks the screen that is likely to differ most from the first player's.
func slowestOpponent(players []scenario.Player) sim.Seat {
	slowest := sim.Seat(1)
	for seat := slowest; int(seat) < len(players); seat++ {
		if players[seat].Link.Ping > players[slowest].Link.Ping {
			slowest = seat
		}
	}
	return slowest
}

// drawnName numbers a name that had to be shortened or that the font cannot
// draw, because it may then look like another.
func drawnName(name string, number int) string {
	const longest = 12
	letters := []rune(plain(name))
	switch {
	case len(letters) > longest:
		return fmt.Sprintf("%s%s#%d", string(letters[:longest-4]), ellipsis, number)
	case string(letters) != name || !drawable(name):
		return fmt.Sprintf("%s#%d", string(letters), number)
	}
	return name
}

func (s *show) crowded() bool { return len(s.cast.Players) > 2 }

// nextPlayer moves one side's pane on to a player that the other side does not show.
func (s *show) nextPlayer(side *sim.Seat) {
	for s.crowded() {
		if *side = (*side + 1) % sim.Seat(len(s.cast.Players)); s.left != s.right {
			return
		}
	}
}

// viewers returns whose screen each pane shows, with sim.Nobody for the confirmed world.
func (s *show) viewers() [panesInRow]sim.Seat {
	return [panesInRow]sim.Seat{leftPane: s.left, confirmedPane: sim.Nobody, rightPane: s.right}
}

// status says where the playhead is and what it is doing.
func (s *show) status() string {
	state := "playing"
	if s.paused {
		state = "paused"
	}
	return fmt.Sprintf("%s · %g× speed", state, float64(s.speed)/float64(realTime))
}

func (s *show) windowTitle() string {
	title := "synclab watch " + plain(s.scenario.Name) + " · " + s.status()
	if s.paused {
		title += " · " + milliseconds(s.at)
	}
	return title
}

func milliseconds(d time.Duration) string {
	return fmt.Sprintf("%d ms", d.Round(time.Millisecond).Milliseconds())
}
