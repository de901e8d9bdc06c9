package window

import (
	"cmp"
	"image"
	"slices"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/authority"
	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/clients/internal/scene"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/lockstep"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/rollback"
	"github.com/synclab-dev/synclab/rollback/p2p"
)

const ms = time.Millisecond

var (
	small, large = image.Pt(1280, 720), image.Pt(1920, 1080)
	models       = []netcode.Model{lockstep.Model(), authority.Model(), rollback.Model(), p2p.Model()}
)

// Indexes in models.
const authorityRow, rollbackRow = 1, 2

// mirror is the scene that a window should have, worked without one.
type mirror struct {
	*scene.Watcher
	picture *display.List
}

// newMirror has a paused `watch --grid`.
func newMirror(t *testing.T, command string, at time.Duration, tapes []*recording.Tape) *mirror {
	t.Helper()
	tapes[0].Command = "synclab " + command
	options := scene.WatchOptions{At: &at, Grid: true, Sliders: slidersOf(tapes[0])}
	replay, err := scene.NewReplay(tapes, options)
	if err != nil {
		t.Fatal(err)
	}
	m := &mirror{Watcher: scene.NewWatcher(replay, options)}
	m.Resize(small)
	return m.do(scene.Input{})
}

func (m *mirror) do(inputs ...scene.Input) *mirror {
	for _, in := range inputs {
		m.Update(time.Now(), in)
		m.picture = cmp.Or(m.Redraw(), m.picture)
	}
	return m
}

// shows reports whether a line of text lies in a model's caption, which is just above its panes.
func (m *mirror) shows(text string, row int) bool {
	panes := m.Regions().Panes[row]
	first, last := panes[0], panes[len(panes)-1]
	caption := display.Box{Low: first.Low.Minus(display.XY(0, 120)), High: display.XY(last.High.X, first.Low.Y)}
	return slices.ContainsFunc(m.picture.Items, func(item display.Item) bool {
		line, isText := item.Shape.(display.Text)
		return isText && line.Text == text && caption.Has(display.SizeOf(line.Start))
	})
}

func across(track display.Box, share float64) display.Vec {
	return display.XY(track.Low.Lerp(track.High, share).X, track.Centre().Y)
}

// idleGame has not begun.
type idleGame struct{ feed *recording.Feed }

func (g idleGame) Feed() *recording.Feed { return g.feed }

func (idleGame) Press(game.Command) {}

// slidersOf returns a slider for each player's ping, jitter and loss, and one for the rewind cap.
func slidersOf(tape *recording.Tape) (sliders []scene.Slider) {
	for seat := range game.Seat(len(tape.Presences)) {
		for _, name := range []string{"ping", "jitter", "loss"} {
			sliders = append(sliders, scene.Slider{Seat: seat, Name: name, Unit: "ms", Value: 1000, Max: 1000, Step: 10})
		}
	}
	return append(sliders, scene.Slider{Seat: game.Nobody, Name: "rewind cap", Unit: "ms", Value: 1500, Max: 2000, Step: 10})
}
