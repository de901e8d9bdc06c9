package clients

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// ErrNoDisplay matches, by [errors.Is], the error of a window that could not be opened.
var ErrNoDisplay = errors.New("no display to open a window on")

// tenant is what lives in a window. It needs no display, so tests work it directly.
type tenant interface {
	// resize comes before all else, with a size in the display's own pixels.
	resize(size image.Point)
	// update goes by the wall clock, because Ebitengine skips or bunches its calls under load.
	update(now time.Time, in input) (quit bool)
	// redraw returns the picture, or nil if it is the one that it returned last.
	redraw() *image.RGBA
	windowTitle() string
}

// input is what the user has done since the last update.
type input struct {
	keys  []ebiten.Key
	shift bool
	// asked is set by a question mark, wherever the keyboard has it.
	asked  bool
	cursor vec
	// clicked and holding are of the left button.
	clicked, holding, rightClicked bool
	wheel                          float64
}

// window puts a tenant on the display.
type window struct {
	tenant
	closed <-chan struct{}
	size   image.Point
	title  string
	opened bool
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

// openWindow returns when the window is closed or the context is done. With no size
// given, it is the base size or as much of that as the monitor has room for.
func openWindow(ctx context.Context, t tenant, size image.Point) error {
	monitor, err := monitorSize()
	if err != nil {
		return err
	}
	if size == (image.Point{}) {
		size = image.Pt(min(baseWidth, monitor.X), min(baseHeight, monitor.Y))
	}
	ebiten.SetWindowTitle(t.windowTitle())
	ebiten.SetWindowSize(size.X, size.Y)
	ebiten.SetWindowSizeLimits(min(baseWidth*leastZoom, size.X), min(baseHeight*leastZoom, size.Y), -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetScreenClearedEveryFrame(false)
	w := &window{tenant: t, closed: ctx.Done()}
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
		w.resize(size)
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
	if w.update(time.Now(), readInput()) {
		return ebiten.Termination
	}
	if title := w.windowTitle(); title != w.title {
		w.title = title
		ebiten.SetWindowTitle(title)
	}
	return nil
}

func (w *window) Draw(screen *ebiten.Image) {
	if picture := w.redraw(); picture != nil {
		screen.WritePixels(picture.Pix)
	}
}

func readInput() input {
	x, y := ebiten.CursorPosition()
	_, wheel := ebiten.Wheel()
	in := input{
		keys: inpututil.AppendJustPressedKeys(nil), shift: ebiten.IsKeyPressed(ebiten.KeyShift),
		asked: slices.Contains(ebiten.AppendInputChars(nil), '?'), cursor: vec{float64(x), float64(y)}, wheel: wheel,
		clicked: inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft), holding: ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft),
		rightClicked: inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonRight),
	}
	const repeatDelay, repeatInterval = 24, 3 // In updates.
	for _, key := range [...]ebiten.Key{ebiten.KeyArrowLeft, ebiten.KeyArrowRight} {
		if held := inpututil.KeyPressDuration(key); held > repeatDelay && held%repeatInterval == 0 {
			in.keys = append(in.keys, key)
		}
	}
	return in
}
