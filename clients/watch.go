// Package clients shows matches in windows.
//
// A picture is drawn in memory, and Ebitengine only puts it on the display and
// reads the keys. So an export is the window's own picture, and neither it nor the
// tests of what is drawn need a display.
package clients

import (
	"errors"
	"fmt"
	"time"

	"github.com/synclab-dev/synclab/internal/recording"
)

// ErrNoDisplay matches, by [errors.Is], the error of a window that could not be opened.
var ErrNoDisplay = errors.New("no display to open a window on")

// WatchOptions says where [Watch] starts and where its picture goes.
type WatchOptions struct {
	// At is the true time at which the window opens, paused. With 0 a window plays
	// from the start, and an export picks the moment with most to see.
	At time.Duration
	// Export names a PNG file to write instead of opening a window.
	Export string
}

// Watch plays recordings of one scenario side by side, a row for each, until the
// window is closed. A process can open only one window, from its main goroutine.
func Watch(recordings []*recording.Recording, options WatchOptions) error {
	if len(recordings) == 0 {
		return errors.New("nothing to watch: choose at least one model")
	}
	s := newShow(recordings)
	// The time bar rounds the length, and what it says must be allowed.
	if options.At < 0 || options.At > max(s.length, s.length.Round(time.Millisecond)) {
		return fmt.Errorf("cannot start at %s: choose a time from 0 to %s, when the match ends",
			milliseconds(options.At), milliseconds(s.length))
	}
	s.seek(options.At)
	s.paused = options.At > 0 || options.Export != ""
	if options.Export == "" {
		return openWindow(s)
	}
	if options.At == 0 {
		s.seek(s.tellingMoment())
	}
	return export(s, options.Export)
}
