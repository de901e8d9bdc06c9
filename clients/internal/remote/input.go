package remote

import (
	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/clients/internal/scene"
)

// Input is what the page's input.js has gathered since the last frame. X and Y are in the canvas's pixels.
type Input struct {
	Keys, Held                     []scene.Key
	X, Y                           float64
	Clicked, Holding, RightClicked bool
}

// ForScene drops the keys that no two hands could hold.
func (in Input) ForScene() scene.Input {
	const mostKeys = 16
	return scene.Input{
		Keys: in.Keys[:min(len(in.Keys), mostKeys)], Held: in.Held[:min(len(in.Held), mostKeys)],
		Cursor: display.XY(in.X, in.Y), Clicked: in.Clicked, Holding: in.Holding, RightClicked: in.RightClicked,
	}
}
