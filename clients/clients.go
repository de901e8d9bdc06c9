// Package clients shows matches in windows.
//
// A scene is a list of shapes and text, which is drawn in memory. Ebitengine only puts
// that on the display and reads the keys. So an export is the window's own picture,
// and neither it nor the tests of what is drawn need a display.
package clients

import (
	"context"
	"io"
	"os/exec"

	"github.com/synclab-dev/synclab/clients/internal/export"
	"github.com/synclab-dev/synclab/clients/internal/scene"
	"github.com/synclab-dev/synclab/clients/internal/window"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/recording"
)

// ErrNoDisplay matches, by [errors.Is], the error of a window that could not be opened.
var ErrNoDisplay = window.ErrNoDisplay

type (
	// WatchOptions says how tapes are played. The zero value plays them from the start.
	WatchOptions = scene.WatchOptions
	// PlayOptions adds to the window of a [Game]. The zero value has the user's own screen and the graph.
	PlayOptions = scene.PlayOptions
	// Game is a match with a seat for the user. It keeps its own time, and never waits for the window.
	Game = scene.Game
	// Slider is a value of the scenario that can be changed from a window.
	Slider = scene.Slider
)

// CheckDisplay returns [ErrNoDisplay] if there is none. Call it from the main goroutine.
func CheckDisplay() error { return window.CheckDisplay() }

// Watch plays tapes of one scenario side by side, until the window is closed or the
// context is done. A process can open only one window, from its main goroutine.
func Watch(ctx context.Context, tapes []*recording.Tape, options WatchOptions) error {
	replay, err := scene.NewReplay(tapes, options)
	if err != nil {
		return err
	}
	return window.Open(ctx, scene.NewWatcher(replay, options), options.Size)
}

// WatchApart is [Watch] in tiled windows on one playhead: one for each model or, with
// a lone model, one for each screen. It returns once one is closed and all have ended.
// The command that child returns must call [ServePaintedWindow].
func WatchApart(ctx context.Context, tapes []*recording.Tape, options WatchOptions, child func(context.Context) *exec.Cmd) error {
	replay, err := scene.NewReplay(tapes, options)
	if err != nil {
		return err
	}
	return window.OpenSeparate(ctx, replay, child)
}

// ServeWindow is [ServePaintedWindow] for a program whose games have no painter.
func ServeWindow(ctx context.Context, input io.Reader, output io.Writer) error {
	return ServePaintedWindow(ctx, nil, input, output)
}

// ServePaintedWindow is one of the windows of [WatchApart], given its process's standard
// input and output. It looks among the games for its match's painter.
func ServePaintedWindow(ctx context.Context, games []*game.Game, input io.Reader, output io.Writer) error {
	return window.Serve(ctx, games, input, output)
}

// Export writes what [Watch] would show to a PNG or an animated GIF, as the path's
// ending says. It needs no display, and replaces an earlier export but no other file.
func Export(ctx context.Context, tapes []*recording.Tape, path string, options WatchOptions) error {
	return export.Write(ctx, tapes, path, options)
}

// Play lets the user play a game with the mouse, the keys or a gamepad, until the window is closed or the
// context is done. A process can open only one window, from its main goroutine.
func Play(ctx context.Context, played Game, options PlayOptions) error {
	return window.Open(ctx, scene.NewPlayer(played, options), options.Size)
}
