// Package window puts a scene on the screen and reads the keys, the mouse and gamepads. It alone imports Ebitengine.
package window

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/synclab-dev/synclab/clients/internal/raster"
	"github.com/synclab-dev/synclab/clients/internal/scene"
)

// ErrNoDisplay matches, by [errors.Is], the error of a window that could not be opened.
var ErrNoDisplay = errors.New("no display to open a window on")

// window puts a controller on the display.
type window struct {
	controller scene.Controller
	closed     <-chan struct{}
	size       image.Point
	title      string
	opened     bool
	rasteriser raster.Rasteriser
}

// CheckDisplay returns [ErrNoDisplay] if there is none. Call it from the main goroutine.
func CheckDisplay() error {
	_, err := monitorSize()
	return err
}

// monitorSize is in the units of a window's size.
func monitorSize() (image.Point, error) {
	// Without this check Ebitengine would take over a console's framebuffer.
	monitor := ebiten.Monitor()
	if monitor == nil {
		return image.Point{}, ErrNoDisplay
	}
	return image.Pt(monitor.Size()), nil
}

// Open returns when the window is closed or the context is done. With no size
// given, it is the base size or as much of that as the monitor has room for.
func Open(ctx context.Context, t scene.Controller, size image.Point) error {
	monitor, err := monitorSize()
	if err != nil {
		return err
	}
	if size == (image.Point{}) {
		size = image.Pt(min(scene.DefaultSize().X, monitor.X), min(scene.DefaultSize().Y, monitor.Y))
	}
	ebiten.SetWindowTitle(t.Title())
	ebiten.SetWindowSize(size.X, size.Y)
	ebiten.SetWindowSizeLimits(min(scene.LeastSize().X, size.X), min(scene.LeastSize().Y, size.Y), -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetScreenClearedEveryFrame(false)
	w := &window{controller: t, closed: ctx.Done()}
	if err = ebiten.RunGame(w); err != nil && !w.opened {
		return fmt.Errorf("%w: %w", ErrNoDisplay, err)
	}
	return err
}

// Layout asks for the display's own pixels, so that text is sharp on any monitor.
func (w *window) Layout(width, height int) (int, int) {
	scale := 1.0
	if monitor := ebiten.Monitor(); monitor != nil {
		scale = monitor.DeviceScaleFactor()
	}
	size := image.Pt(int(math.Ceil(float64(max(width, 1))*scale)), int(math.Ceil(float64(max(height, 1))*scale)))
	if size != w.size {
		w.size = size
		w.controller.Resize(size)
	}
	return size.X, size.Y
}

func (w *window) Update() error {
	w.opened = true
	select {
	case <-w.closed:
		return ebiten.Termination
	default:
	}
	if w.controller.Update(time.Now(), readInput()) {
		return ebiten.Termination
	}
	if title := w.controller.Title(); title != w.title {
		w.title = title
		ebiten.SetWindowTitle(title)
	}
	return nil
}

func (w *window) Draw(screen *ebiten.Image) {
	if picture := w.controller.Redraw(); picture != nil {
		screen.WritePixels(w.rasteriser.Draw(picture).Pix)
	}
}

// openAt is [Open] at a place on the monitor.
func openAt(ctx context.Context, controller scene.Controller, place image.Rectangle) error {
	if err := CheckDisplay(); err != nil {
		return err
	}
	ebiten.SetWindowPosition(place.Min.X, place.Min.Y)
	return Open(ctx, controller, place.Size())
}
