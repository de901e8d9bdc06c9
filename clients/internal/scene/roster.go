package scene

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/clients/internal/typeface"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/recording"
)

// roster is a match's setup with names and words that are fit to draw.
type roster struct {
	game.Setup
	pathfinder *game.Pathfinder
	// radius is that at which the default drawing has a body.
	radius game.Length
	uses   features
	// open is set if players come and go. They are then in browsers, which have fonts of their own.
	open bool
	// A large match is drawn in less detail, and of a crowd only two players are told about.
	large, crowd bool
}

func newRoster(setup game.Setup) *roster {
	setup.Players, setup.Monsters = slices.Clone(setup.Players), slices.Clone(setup.Monsters)
	for i := range setup.Players {
		setup.Players[i].Name = drawnName(setup.Players[i].Name, i+1)
	}
	for i := range setup.Monsters {
		setup.Monsters[i].Name = drawnName(setup.Monsters[i].Name, len(setup.Players)+i+1)
	}
	g := *setup.Game
	g.Props, g.Actions, setup.Game = slices.Clone(g.Props), slices.Clone(g.Actions), &g
	for i := range g.Props {
		g.Props[i] = drawnName(g.Props[i], len(setup.Players)+len(setup.Monsters)+i+1)
	}
	c := &roster{Setup: setup, pathfinder: setup.Arena.NewPathfinder(), radius: drawnRadius(&setup)}
	c.large, c.crowd = recording.Large(&setup), recording.Crowd(&setup)
	c.uses.direct = map[string]game.SeatSet{}
	for i := range g.Actions {
		a := &g.Actions[i]
		for _, words := range []*string{&a.Name, &a.Words.Does, &a.Words.Did, &a.Words.Object} {
			*words = drawnWords(*words)
		}
		c.uses.goals = c.uses.goals || a.Aimed && !a.Attack && !isAim(a) && setup.Physics().Speed > 0
		c.uses.aim = c.uses.aim || isAim(a)
	}
	return c
}

// drawnRadius gives bodies that have no size one that suits the arena.
func drawnRadius(setup *game.Setup) game.Length {
	const share = 30
	size := setup.Arena.High.Sub(setup.Arena.Low)
	return cmp.Or(setup.Physics().Radius, min(size.X, size.Y, widest*game.Unit)/share)
}

// drawnWords makes a game's words, which may come from a file, short and plain.
func drawnWords(words string) string {
	const longest = 40
	if letters := []rune(plain(words)); len(letters) > longest {
		return string(letters[:longest]) + typeface.Ellipsis
	}
	return plain(words)
}

// hubName is what people call the hub, unless a player has that name. None can be called "server".
func (c *roster) hubName(served bool) string {
	switch {
	case served:
		return "server"
	case slices.ContainsFunc(c.Players, func(p game.Entrant) bool { return strings.EqualFold(p.Name, "relay") }):
		return "peer relay"
	}
	return "relay"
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
		if c.open {
			c.Players[i].Name = shortName(name, i+1)
		} else {
			c.Players[i].Name = drawnName(name, i+1)
		}
	}
}

// drawnName replaces a name that no font can draw, which would be a row of boxes.
func drawnName(name string, number int) string {
	if !typeface.Drawable(plain(name)) {
		return fmt.Sprintf("Player#%d", number)
	}
	return shortName(name, number)
}

// shortName numbers a name that had to be changed, because it may then look like another.
func shortName(name string, number int) string {
	const longest = 12
	letters := []rune(plain(name))
	switch {
	case len(letters) > longest:
		return fmt.Sprintf("%s%s#%d", string(letters[:longest-4]), typeface.Ellipsis, number)
	case string(letters) != name:
		return fmt.Sprintf("%s#%d", string(letters), number)
	}
	return name
}
