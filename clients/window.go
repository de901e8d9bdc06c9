package clients

import (
	"fmt"
	"image"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// window feeds keys and wall time to a show, and puts its picture on the display.
type window struct {
	*show
	picture *picture
	// drawn is the choice that the picture holds, or the zero value before the first.
	drawn choice
	// updated is zero until the window has opened.
	updated  time.Time
	dragging bool
}

func openWindow(s *show) error {
	// Without this check Ebitengine would take over a console's framebuffer.
	if ebiten.Monitor() == nil {
		return ErrNoDisplay
	}
	ebiten.SetWindowTitle(s.windowTitle())
	size := naturalSize(len(s.recordings))
	_, monitorHeight := ebiten.Monitor().Size()
	// A title bar and a task bar need some of the monitor.
	ebiten.SetWindowSize(size.X, max(baseHeight, min(size.Y, monitorHeight*9/10)))
	ebiten.SetWindowSizeLimits(baseWidth*leastZoom, baseHeight*leastZoom, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetScreenClearedEveryFrame(false)
	w := &window{show: s}
	err := ebiten.RunGame(w)
	if err != nil && w.updated.IsZero() {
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
	if w.picture == nil || w.picture.image.Rect.Max != size {
		w.picture, w.drawn = newPicture(size, len(w.recordings)), choice{}
	}
	return size.X, size.Y
}

// Update goes by the wall clock, because Ebitengine skips or bunches its calls under load.
func (w *window) Update() error {
	now, title := time.Now(), w.windowTitle()
	if !w.updated.IsZero() {
		w.advance(now.Sub(w.updated))
	}
	w.updated = now
	if inpututil.IsKeyJustPressed(ebiten.KeyEscape) || inpututil.IsKeyJustPressed(ebiten.KeyQ) {
		return ebiten.Termination
	}
	w.readKeys()
	w.readMouse()
	if changed := w.windowTitle(); changed != title {
		ebiten.SetWindowTitle(changed)
	}
	return nil
}

func (w *window) readKeys() {
	switch pressed := inpututil.IsKeyJustPressed; {
	case pressed(ebiten.KeySpace):
		w.togglePause()
	case pressed(ebiten.KeyR):
		w.restart()
	case pressed(ebiten.KeyArrowUp):
		w.shiftSpeed(1)
	case pressed(ebiten.KeyArrowDown):
		w.shiftSpeed(-1)
	case pressed(ebiten.KeyTab) && ebiten.IsKeyPressed(ebiten.KeyShift):
		w.nextPlayer(&w.left)
	case pressed(ebiten.KeyTab):
		w.nextPlayer(&w.right)
	}
	if repeating(ebiten.KeyArrowRight) {
		w.stepForward()
	}
	if repeating(ebiten.KeyArrowLeft) {
		w.stepBack()
	}
}

// repeating reports a key's press, and then presses at intervals while it is held.
func repeating(key ebiten.Key) bool {
	const delay, interval = 24, 3 // In updates.
	held := inpututil.KeyPressDuration(key)
	return inpututil.IsKeyJustPressed(key) || held > delay && held%interval == 0
}

func (w *window) readMouse() {
	x, y := ebiten.CursorPosition()
	cursor, layout := vec{float64(x), float64(y)}, w.picture.layout
	if inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		w.dragging = layout.timeBar.holds(box{cursor, cursor})
	}
	if w.dragging {
		w.seek(time.Duration(layout.shareOfTrack(cursor.x) * float64(w.length)))
		w.dragging = ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft)
	}
}

func (w *window) Draw(screen *ebiten.Image) {
	if w.drawn != w.choice {
		w.picture.draw(w.show)
		screen.WritePixels(w.picture.image.Pix)
		w.drawn = w.choice
	}
}
