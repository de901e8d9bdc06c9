package scene

import (
	"bytes"
	"image"
	"strings"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/recording"
)

// SyncedWatcher is a Watcher that shares its playhead.
type SyncedWatcher struct {
	Watcher
	// Inbox takes the states of the other windows, by [Offer].
	Inbox   chan PlayheadState
	publish func(PlayheadState) error
	// newest is the time of the last state, this window's or another's.
	newest time.Time
}

// NewSyncedWatcher returns the controller of one window, which publishes each change that its user makes.
// The games lend it a painter, which no recording can hold.
func NewSyncedWatcher(p WindowSpec, games []*game.Game, publish func(PlayheadState) error) (*SyncedWatcher, error) {
	tapes, _, err := recording.Read(bytes.NewReader(p.Recording))
	if err != nil {
		return nil, err
	}
	tapes[0].UsePainter(games)
	s := newReplay(tapes)
	s.mode, s.length, s.camera = perModel, p.Length, camera{}
	s.left, s.right = p.Sides[0], p.Sides[1]
	if p.ByScreen {
		s.mode, s.enlarged, s.focus.viewer = perScreen, true, p.Viewer
	}
	for _, keyframe := range p.Keyframes {
		s.camera.keyframes = append(s.camera.keyframes, box{Low: xy(keyframe[0], keyframe[1]), High: xy(keyframe[2], keyframe[3])})
	}
	s.follow(p.Playhead, time.Time{})
	return &SyncedWatcher{Watcher: Watcher{Replay: s}, Inbox: make(chan PlayheadState, 1), publish: publish}, nil
}

// Update implements [Controller].
func (m *SyncedWatcher) Update(now time.Time, in Input) (quit bool) {
	if m.updated.IsZero() && m.publish(PlayheadState{}) != nil {
		return true
	}
	m.playUntil(now)
	select {
	case c := <-m.Inbox:
		if c.AsOf.After(m.newest) {
			m.newest = c.AsOf
			m.follow(c, now)
		}
	default:
	}
	before, scrubbed := m.playhead, m.scrubbing
	if quit = m.obey(in); m.playhead != before || scrubbed || m.scrubbing {
		c := m.State(now)
		// A hand on the timeline holds every window still.
		m.newest, c.Paused = c.AsOf, c.Paused || m.scrubbing
		quit = m.publish(c) != nil || quit
	}
	return quit
}

// WindowSpec is all that one window needs.
type WindowSpec struct {
	Recording []byte
	// With ByScreen the window has one pane, the Viewer's.
	ByScreen bool
	Viewer   game.Seat
	Sides    [2]game.Seat
	Place    image.Rectangle
	// Length and Keyframes, which are the camera's, are the same in every window.
	Length    time.Duration
	Keyframes [][4]float64
	Playhead  PlayheadState
}

// Split returns a tiled window for each model or, with a lone model, for each screen.
func (s *Replay) Split(monitor image.Point) (specs []WindowSpec, err error) {
	common, mode := WindowSpec{ByScreen: len(s.tapes) == 1, Sides: s.sides(), Length: s.length, Playhead: s.State(time.Time{})}, perModel
	common.Playhead.Paused = true
	for _, keyframe := range s.camera.keyframes {
		common.Keyframes = append(common.Keyframes, [4]float64{keyframe.Low.X, keyframe.Low.Y, keyframe.High.X, keyframe.High.Y})
	}
	viewers := []game.Seat{game.Nobody}
	if common.ByScreen {
		viewers, mode = s.everyViewer(), perScreen
	}
	for _, tape := range s.tapes {
		// Only whole tapes can be written, so a cut-off one passes for a shorter match.
		whole := *tape
		whole.FullLength, whole.Trouble = tape.Length, strings.TrimSpace(tape.Trouble+" "+s.warning()+s.progress())
		var file bytes.Buffer
		if err := recording.Write(&file, []*recording.Tape{&whole}); err != nil {
			return nil, err
		}
		for _, common.Viewer = range viewers {
			common.Recording = file.Bytes()
			specs = append(specs, common)
		}
	}
	for i, place := range tile(len(specs), monitor, mode.baseSize()) {
		specs[i].Place = place
	}
	return specs, nil
}

// tile shares a monitor among windows, in the grid that draws them largest.
func tile(count int, monitor image.Point, base vec) (places []image.Rectangle) {
	// Room for what a desktop adds: a panel at either edge, and each window's frame.
	const panel, titleBar, border = 36, 34, 6
	desktop := box{Low: xy(border, panel+titleBar), High: display.SizeOf(monitor).Minus(xy(border, panel))}
	var best float64
	for columns := count; columns >= 1; columns-- {
		cell := func(i int) box { return desktop.Cell(i, columns, rowsFor(count, columns), xy(border, titleBar)) }
		size := cell(0).Size()
		if zoom := min(size.X/base.X, size.Y/base.Y); places == nil || zoom > best {
			best, places = zoom, nil
			for i := range count {
				place := cell(i)
				place = place.CutTop(size.X * base.Y / base.X * 1.1)
				places = append(places, place.Pixels())
			}
		}
	}
	return places
}
