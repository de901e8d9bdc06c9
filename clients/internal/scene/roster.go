package scene

import (
	"fmt"
	"image/color"
	"slices"

	"github.com/synclab-dev/synclab/clients/internal/typeface"
	"github.com/synclab-dev/synclab/game"
)

// roster is a match's setup with names that are fit to draw.
type roster struct {
	game.Setup
	pathfinder *game.Pathfinder
	radius     game.Length
}

func newRoster(setup game.Setup) *roster {
	setup.Players, setup.Monsters = slices.Clone(setup.Players), slices.Clone(setup.Monsters)
	for i := range setup.Players {
		setup.Players[i].Name = drawnName(setup.Players[i].Name, i+1)
	}
	for i := range setup.Monsters {
		setup.Monsters[i].Name = drawnName(setup.Monsters[i].Name, len(setup.Players)+i+1)
	}
	return &roster{setup, setup.Arena.NewPathfinder(), setup.Physics().Radius}
}

func (c *roster) isPlayer(seat game.Seat) bool { return int(seat) < len(c.Players) }

func (c *roster) isProp(seat game.Seat) bool { return int(seat) >= len(c.Players)+len(c.Monsters) }

func (c *roster) isMonster(seat game.Seat) bool { return !c.isPlayer(seat) && !c.isProp(seat) }

func (c *roster) ink(seat game.Seat) color.RGBA {
	if c.isPlayer(seat) {
		return seatInk(seat)
	}
	return quietInk
}

func (c *roster) rename(players []string) {
	for i, name := range players {
		c.Players[i].Name = drawnName(name, i+1)
	}
}

// drawnName numbers a name that had to be changed, because it may then look like
// another. One that the font cannot draw would be a row of boxes.
func drawnName(name string, number int) string {
	const longest = 12
	letters := []rune(plain(name))
	switch {
	case !typeface.Drawable(string(letters)):
		return fmt.Sprintf("Player#%d", number)
	case len(letters) > longest:
		return fmt.Sprintf("%s%s#%d", string(letters[:longest-4]), typeface.Ellipsis, number)
	case string(letters) != name:
		return fmt.Sprintf("%s#%d", string(letters), number)
	}
	return name
}
