package scene

import (
	"fmt"
	"image"
	"io"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/recording"
)

// Watcher is the Controller that lets a user work a replay.
type Watcher struct {
	*Replay
	picture *picture
	// The picture holds the state drawn, unless it is stale.
	drawn viewState
	stale bool
	// updated is zero until the window has opened.
	updated   time.Time
	scrubbing bool
	drag      sliderDrag
	terminal  io.Writer

	rerunner
}

// NewWatcher returns a controller for a replay, with the options' sliders.
func NewWatcher(s *Replay, options WatchOptions) *Watcher {
	s.sliders, s.simple = slices.Clone(options.Sliders), !options.Grid
	w := &Watcher{Replay: s, terminal: options.Terminal}
	if w.record, s.replayable = options.Record, options.Record != nil; !s.replayable {
		w.record = func(sliders []Slider, _ recording.Excerpt) ([]*recording.Tape, error) { return options.Rerun(sliders) }
	}
	return w
}

// Regions are those of the picture that was drawn last.
func (w *Watcher) Regions() Regions {
	l := w.picture.layout
	regions := Regions{Timeline: l.track(), Panes: make([][]box, len(l.blocks))}
	for i, block := range l.blocks {
		for _, pane := range block.panes {
			regions.Panes[i] = append(regions.Panes[i], pane.field)
		}
	}
	for _, slider := range placeSliders(w.shownSliders(), w.left, w.right, l.sliders, l.zoom) {
		regions.Sliders = append(regions.Sliders, slider.track)
	}
	return regions
}

func watchKeys(s *Replay) []keyHelp {
	keys := []keyHelp{
		{"Space", "pause or play"}, {"← →", "step a frame"}, {"↓ ↑", "slower, faster"},
	}
	if noun := s.roster.iconName(attackIcon); noun != "" {
		keys = append(keys, keyHelp{"N, Shift+N", "next " + noun + ", or the one before"}, keyHelp{"M, Shift+M", "next denied hit, surprise hit or refusal"})
	} else {
		keys = append(keys, keyHelp{"M, Shift+M", "next refusal, or the one before"})
	}
	keys = append(keys, []keyHelp{
		{"L", "loop, or stop looping"}, {"I, O", "start the loop here, end it here"}, {"R", "restart"}, {"Drag the timeline", "scrub"},
	}...)
	if s.mode == inWindow {
		keys = append(keys, keyHelp{"T", "next chart: ticks, timers, clock, distance, none"})
		if keys = append(keys, keyHelp{"G", "the grid of every model and slider, or two screens"}); len(s.tapes) > 1 {
			keys = append(keys, keyHelp{fmt.Sprintf("1 to %d", min(len(s.tapes), 9)), "two screens of that model"})
		}
	}
	keys = append(keys, keyHelp{"P", "present: large type, and no verdict before it happens"})
	if s.mode != perScreen && !s.simple {
		keys = append(keys, keyHelp{"Click a pane", "enlarge it, or go back; Tab then shows the next"})
	}
	if s.mode != perScreen && s.crowded() {
		keys = append(keys, keyHelp{"Tab, Shift+Tab", "next player on the right, or on the left"})
	}
	if s.mode == inWindow && s.roster.crowd {
		keys = append(keys, keyHelp{"J, K, click a ping", "player with the next lower or higher ping, or that one; Shift for the left"})
	}
	if len(s.sliders) > 0 {
		keys = append(keys, keyHelp{"Drag a slider", "run again; the wheel moves it one step"}, keyHelp{"C", "print the command line in the terminal"})
	}
	return append(keys, keyHelp{"?", "show or hide this list"}, keyHelp{"Esc", "go back, or quit"}, keyHelp{"Q", "quit"})
}

// Resize implements [Controller].
func (w *Watcher) Resize(size image.Point) { w.picture, w.stale = newPicture(w.Replay, size), true }

// Redraw implements [Controller].
func (w *Watcher) Redraw() *display.List {
	if !w.stale && w.drawn == w.viewState {
		return nil
	}
	w.picture.draw(w.Replay)
	w.drawn, w.stale = w.viewState, false
	return w.picture.list
}

// Update implements [Controller].
func (w *Watcher) Update(now time.Time, in Input) (quit bool) {
	w.playUntil(now)
	return w.obey(in)
}

func (w *Watcher) playUntil(now time.Time) {
	if !w.updated.IsZero() && !w.scrubbing {
		paused := w.paused
		if w.advance(now.Sub(w.updated)); w.replayable && w.partial() {
			w.paused = paused // It goes on once there is more.
		}
	}
	w.updated = now
}

func (w *Watcher) obey(in Input) (quit bool) {
	w.helping = w.helping != in.Asked
	for _, key := range in.Keys {
		if key == KeyQ || key == KeyEscape && !w.goBack() {
			return true
		}
		w.press(key, in.Shift)
	}
	w.point(in)
	w.keepRunning()
	return false
}

// goBack closes the list of keys or else an enlarged pane, and reports whether there was either.
func (w *Watcher) goBack() bool {
	switch {
	case w.helping:
		w.helping = false
	case w.enlarged && w.mode != perScreen:
		w.enlarged = false
	default:
		return false
	}
	return true
}

func (w *Watcher) press(key Key, shift bool) {
	switch key {
	case KeySpace:
		w.togglePause()
	case KeyArrowRight:
		w.stepForward()
	case KeyArrowLeft:
		w.stepBack()
	case KeyArrowUp:
		w.shiftSpeed(1)
	case KeyArrowDown:
		w.shiftSpeed(-1)
	case KeyN:
		w.jump(w.stops(attackIcon), !shift)
	case KeyM:
		w.jump(w.stops(deniedIcon, surpriseIcon, refusalIcon), !shift)
	case KeyL:
		w.toggleLoop()
	case KeyI:
		w.startLoopHere()
	case KeyO:
		w.endLoopHere()
	case KeyR:
		w.restart()
	case KeyTab:
		switch {
		case w.mode == perScreen:
		case w.enlarged:
			w.nextFocus()
		default:
			w.step(w.side(shift), w.tapes[0].Recorded(), 1)
		}
	case KeyJ, KeyK:
		if w.mode == inWindow && w.roster.crowd {
			w.step(w.side(shift), w.choices(), map[Key]int{KeyJ: -1, KeyK: 1}[key])
		}
	case KeyC:
		if len(w.sliders) > 0 {
			fmt.Fprintln(w.terminal, w.commandLine())
		}
	case KeyP:
		w.Present(!w.presenting)
	case KeyT:
		w.nextChart()
	case KeyG:
		w.showSimple(!w.simple, w.focus.tape)
	default:
		w.showSimple(true, key.digit()-1)
	}
}

func (w *Watcher) side(shift bool) *game.Seat {
	if shift {
		return &w.left
	}
	return &w.right
}

func (w *Watcher) point(in Input) {
	layout := w.picture.layout
	if in.Clicked {
		pane, onPane := w.picture.paneAt(w.Replay, in.Cursor)
		if w.helping || onPane && w.enlarged {
			w.goBack()
			return
		}
		if w.simple && w.clickButton(in.Cursor) {
			return
		}
		if w.picture.contents.pings && layout.pings.Has(in.Cursor) {
			w.chooseAt(w.side(in.Shift), shareAcross(layout.pings, in.Cursor.X))
		}
		if w.scrubbing = layout.timeline.Has(in.Cursor); onPane && !w.simple {
			w.enlarged, w.focus = true, pane
		}
	}
	if w.scrubbing {
		w.seek(time.Duration(shareAcross(layout.track(), in.Cursor.X) * float64(w.length)).Round(time.Millisecond))
		w.scrubbing = in.Holding
	}
	if w.drag.work(in, placeSliders(w.shownSliders(), w.left, w.right, layout.sliders, layout.zoom), layout.zoom) != nil {
		w.slid, w.stale = true, true
	}
}
