package window

import (
	"fmt"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

// The numbers are those of the W3C's standard gamepad, which Ebitengine follows.
func TestPadButtonsAreNamedByTheirStandardNumbers(t *testing.T) {
	var all []ebiten.StandardGamepadButton
	for button := range ebiten.StandardGamepadButtonMax + 1 {
		all = append(all, button)
	}
	if got := fmt.Sprint(padNames(all)); got != "[pad A pad B pad X pad Y pad LB pad RB pad up pad down pad left pad right]" {
		t.Errorf("buttons 0 to 16 are %s", got)
	}
}
