package clients

import (
	"fmt"
	"image"
	"io"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/synclab-dev/synclab/internal/recording"
)

// watcher is the tenant that lets a user work a show.
type watcher struct {
	*show
	picture *picture
	// The picture holds the choice drawn, unless it is stale.
	drawn choice
	stale bool
	// updated is zero until the window has opened.
	updated   time.Time
	scrubbing bool
	hand      sliderHand
	terminal  io.Writer

	rerun func([]Slider) ([]*recording.Tape, error)
	// running is nil unless a rerun is under way. Sliders that have slid since it began need another.
	running chan rerunResult
	slid    bool
}

type rerunResult struct {
	tapes []*recording.Tape
	err   error
}

func watchKeys(s *show) []keyHelp {
	keys := []keyHelp{
		{"Space", "pause or play"}, {"← →", "step a frame"}, {"↓ ↑", "slower, faster"},
		{"N, Shift+N", "next throw, or the one before"}, {"M, Shift+M", "next denied hit, surprise hit or refusal"},
		{"L", "loop, or stop looping"}, {"I, O", "start the loop here, end it here"}, {"R", "restart"},
		{"Drag the timeline", "scrub"},
	}
	if s.venue != apartByScreen {
		keys = append(keys, keyHelp{"Click a pane", "enlarge it, or go back; Tab then shows the next"})
		if s.crowded() {
			keys = append(keys, keyHelp{"Tab, Shift+Tab", "next player on the right, or on the left"})
		}
	}
	if len(s.sliders) > 0 {
		keys = append(keys, keyHelp{"Drag a slider", "run again; the wheel moves it one step"}, keyHelp{"C", "print the command line in the terminal"})
	}
	return append(keys, keyHelp{"?", "show or hide this list"}, keyHelp{"Esc", "go back, or quit"}, keyHelp{"Q", "quit"})
}

func (w *watcher) resize(size image.Point) { w.picture, w.stale = newPicture(w.show, size), true }

func (w *watcher) redraw() *image.RGBA {
	if !w.stale && w.drawn == w.choice {
		return nil
	}
	w.picture.draw(w.show)
	w.drawn, w.stale = w.choice, false
	return w.picture.image
}

func (w *watcher) update(now time.Time, in input) (quit bool) {
	w.playUntil(now)
	return w.obey(in)
}

func (w *watcher) playUntil(now time.Time) {
	if !w.updated.IsZero() && !w.scrubbing {
		w.advance(now.Sub(w.updated))
	}
	w.updated = now
}

func (w *watcher) obey(in input) (quit bool) {
	w.helping = w.helping != in.asked
	for _, key := range in.keys {
		if key == ebiten.KeyQ || key == ebiten.KeyEscape && !w.goBack() {
			return true
		}
		w.press(key, in.shift)
	}
	w.point(in)
	w.keepRunning()
	return false
}

// goBack closes the list of keys or else an enlarged pane, and reports whether there was either.
func (w *watcher) goBack() bool {
	switch {
	case w.helping:
		w.helping = false
	case w.enlarged && w.venue != apartByScreen:
		w.enlarged = false
	default:
		return false
	}
	return true
}

func (w *watcher) press(key ebiten.Key, shift bool) {
	switch key {
	case ebiten.KeySpace:
		w.togglePause()
	case ebiten.KeyArrowRight:
		w.stepForward()
	case ebiten.KeyArrowLeft:
		w.stepBack()
	case ebiten.KeyArrowUp:
		w.shiftSpeed(1)
	case ebiten.KeyArrowDown:
		w.shiftSpeed(-1)
	case ebiten.KeyN:
		w.jump(w.stops(throwIcon), !shift)
	case ebiten.KeyM:
		w.jump(w.stops(deniedIcon, surpriseIcon, refusalIcon), !shift)
	case ebiten.KeyL:
		w.toggleLoop()
	case ebiten.KeyI:
		w.startLoopHere()
	case ebiten.KeyO:
		w.endLoopHere()
	case ebiten.KeyR:
		w.restart()
	case ebiten.KeyTab:
		switch {
		case w.venue == apartByScreen:
		case w.enlarged:
			w.nextFocus()
		case shift:
			w.nextPlayer(&w.left)
		default:
			w.nextPlayer(&w.right)
		}
	case ebiten.KeyC:
		if len(w.sliders) > 0 {
			fmt.Fprintln(w.terminal, w.commandLine())
		}
	}
}

func (w *watcher) point(in input) {
	layout := w.picture.layout
	if in.clicked {
		pane, onPane := w.picture.paneAt(w.show, in.cursor)
		if w.helping || onPane && w.enlarged {
			w.goBack()
			return
		}
		if w.scrubbing = layout.timeline.has(in.cursor); onPane {
			w.enlarged, w.focus = true, pane
		}
	}
	if w.scrubbing {
		w.seek(time.Duration(shareAcross(layout.track(), in.cursor.x) * float64(w.length)).Round(time.Millisecond))
		w.scrubbing = in.holding
	}
	if w.hand.work(in, placeSliders(w.sliders, w.left, w.right, layout.sliders, layout.zoom), layout.zoom) != nil {
		w.slid, w.stale = true, true
	}
}

// keepRunning reruns on another goroutine, one at a time, so that a long match never
// holds up the window and a drag ends on its last value.
func (w *watcher) keepRunning() {
	select {
	case result := <-w.running:
		w.running, w.problem, w.stale = nil, "", true
		if result.err != nil {
			w.problem = result.err.Error()
		} else {
			w.load(result.tapes)
		}
	default:
	}
	if w.slid && w.running == nil {
		running, sliders := make(chan rerunResult, 1), slices.Clone(w.sliders)
		w.running, w.slid = running, false
		go func() {
			tapes, err := w.rerun(sliders)
			running <- rerunResult{tapes, err}
		}()
	}
}
