package scene

import (
	"image"
	"strconv"
	"strings"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/display"
)

// Controller turns input into pictures. It needs no display, so tests work it directly.
type Controller interface {
	// Resize comes before all else, with a size in the monitor's own pixels.
	Resize(size image.Point)
	// Update goes by the wall clock, because a window skips or bunches its calls under load.
	Update(now time.Time, in Input) (quit bool)
	// Redraw returns the picture, which the next call overwrites, or nil if it has not changed.
	Redraw() *display.List
	Title() string
}

// Input is what the user has done since the last update.
type Input struct {
	// Keys have just gone down, and Held are down while the window has the focus.
	Keys, Held []Key
	Shift      bool
	// Asked is set by a question mark, wherever the keyboard has it.
	Asked  bool
	Cursor vec
	// Clicked and Holding are of the left button.
	Clicked, Holding, RightClicked bool
	Wheel                          float64
}

// Key is a key's place on a US keyboard: a capital letter, "Digit1", "ArrowUp" and so on.
// A gamepad's buttons are keys too.
type Key string

// The keys that do something.
const (
	KeySpace      Key = "Space"
	KeyTab        Key = "Tab"
	KeyEscape     Key = "Escape"
	KeyArrowLeft  Key = "ArrowLeft"
	KeyArrowRight Key = "ArrowRight"
	KeyArrowUp    Key = "ArrowUp"
	KeyArrowDown  Key = "ArrowDown"
	KeyC          Key = "C"
	KeyG          Key = "G"
	KeyI          Key = "I"
	KeyJ          Key = "J"
	KeyK          Key = "K"
	KeyL          Key = "L"
	KeyM          Key = "M"
	KeyN          Key = "N"
	KeyO          Key = "O"
	KeyP          Key = "P"
	KeyQ          Key = "Q"
	KeyR          Key = "R"
	KeyT          Key = "T"
)

// The buttons of a gamepad, named as on an Xbox's.
const (
	PadUp    Key = "pad up"
	PadDown  Key = "pad down"
	PadLeft  Key = "pad left"
	PadRight Key = "pad right"
	PadA     Key = "pad A"
	PadB     Key = "pad B"
	PadX     Key = "pad X"
	PadY     Key = "pad Y"
	PadLB    Key = "pad LB"
	PadRB    Key = "pad RB"
)

// digit returns the number on a key of the top row, or 0.
func (k Key) digit() int {
	text, _ := strings.CutPrefix(string(k), "Digit")
	digit, _ := strconv.Atoi(text)
	return digit
}

// Regions says where the parts that answer to the pointer are, for a program that works a window.
type Regions struct {
	// Panes has the panes of each model on show, from the left.
	Panes [][]box
	// Timeline and Sliders are the tracks that are dragged along.
	Timeline box
	Sliders  []box
}
