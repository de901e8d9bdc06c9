package window

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/clients/internal/scene"
)

func readInput() scene.Input {
	x, y := ebiten.CursorPosition()
	_, wheel := ebiten.Wheel()
	in := scene.Input{
		Shift: ebiten.IsKeyPressed(ebiten.KeyShift),
		Asked: slices.Contains(ebiten.AppendInputChars(nil), '?'), Cursor: display.XY(float64(x), float64(y)), Wheel: wheel,
		Clicked: inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft), Holding: ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft),
		RightClicked: inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonRight),
		Keys:         keyNames(inpututil.AppendJustPressedKeys(nil)),
	}
	const repeatDelay, repeatInterval = 24, 3 // In updates.
	for _, key := range [...]ebiten.Key{ebiten.KeyArrowLeft, ebiten.KeyArrowRight} {
		if held := inpututil.KeyPressDuration(key); held > repeatDelay && held%repeatInterval == 0 {
			in.Keys = append(in.Keys, scene.Key(key.String()))
		}
	}
	// A pad reports to every program, and a key may be let go in another window.
	if !ebiten.IsFocused() {
		return in
	}
	in.Held = keyNames(inpututil.AppendPressedKeys(nil))
	// A pad without the standard layout reads as if untouched.
	for _, pad := range ebiten.AppendGamepadIDs(nil) {
		tilt := display.XY(ebiten.StandardGamepadAxisValue(pad, ebiten.StandardGamepadAxisLeftStickHorizontal),
			ebiten.StandardGamepadAxisValue(pad, ebiten.StandardGamepadAxisLeftStickVertical))
		in.Keys = append(in.Keys, padNames(inpututil.AppendJustPressedStandardGamepadButtons(pad, nil))...)
		in.Held = slices.Concat(in.Held, padNames(inpututil.AppendPressedStandardGamepadButtons(pad, nil)), scene.Tilt(tilt))
	}
	return in
}

func keyNames(keys []ebiten.Key) (names []scene.Key) {
	for _, key := range keys {
		names = append(names, scene.Key(key.String()))
	}
	return names
}

// padButtons goes by place: the left cluster is the d-pad, and the right one the face buttons.
var padButtons = map[ebiten.StandardGamepadButton]scene.Key{
	ebiten.StandardGamepadButtonLeftTop: scene.PadUp, ebiten.StandardGamepadButtonLeftBottom: scene.PadDown,
	ebiten.StandardGamepadButtonLeftLeft: scene.PadLeft, ebiten.StandardGamepadButtonLeftRight: scene.PadRight,
	ebiten.StandardGamepadButtonRightBottom: scene.PadA, ebiten.StandardGamepadButtonRightRight: scene.PadB,
	ebiten.StandardGamepadButtonRightLeft: scene.PadX, ebiten.StandardGamepadButtonRightTop: scene.PadY,
	ebiten.StandardGamepadButtonFrontTopLeft: scene.PadLB, ebiten.StandardGamepadButtonFrontTopRight: scene.PadRB,
}

func padNames(buttons []ebiten.StandardGamepadButton) (names []scene.Key) {
	for _, button := range buttons {
		if name, used := padButtons[button]; used {
			names = append(names, name)
		}
	}
	return names
}
