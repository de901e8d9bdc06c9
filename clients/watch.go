// Package clients shows matches in windows.
package clients

import (
	"errors"
	"time"

	"github.com/synclab-dev/synclab/internal/recording"
)

// ErrNoDisplay is wrapped by the error of a window that could not be opened.
var ErrNoDisplay = errors.New("no display to open a window on")

// WatchOptions says where [Watch] starts and where its picture goes.
type WatchOptions struct {
	At     time.Duration
	Export string
}

// Watch plays recordings of one scenario side by side, a row for each.
func Watch([]*recording.Recording, WatchOptions) error {
	return errors.New("the window is not built yet")
}
