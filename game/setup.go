package game

import (
	"strings"
)

// Seat identifies a body. Players take the first seats, and monsters and props follow.
type Seat int

// Nobody is the Seat of no body.
const Nobody Seat = -1

// Limits on the bodies in a game.
const (
	MaxPlayers  = 128
	MaxMonsters = 2000
)

// Setup is all that is fixed for a match. Every node holds the same one.
type Setup struct {
	Game *Game
	// Rules holds the values of the game's rules.
	Rules    Values
	Rate     Rate
	Arena    *Arena
	Players  []Entrant
	Monsters []Monster
	// Seed is where all chance in the state and the bots comes from.
	Seed uint64
}

// Entrant is a player's place in the setup.
type Entrant struct {
	Name  string
	Start Point
	// Late players are absent until a Join command.
	Late bool
}

// Monster starts at the first point of its route and patrols it in a loop.
type Monster struct {
	Name  string
	Route []Point
	// AssumedRate, unless it is 0, stages a mistake: each tick moves it as far as a tick at that rate would.
	AssumedRate Rate
}

// Name returns what a body is called.
func (s *Setup) Name(seat Seat) string {
	if int(seat) < len(s.Players) {
		return s.Players[seat].Name
	}
	if prop := int(seat) - len(s.Players) - len(s.Monsters); prop >= 0 {
		return s.Game.Props[prop]
	}
	return s.Monsters[int(seat)-len(s.Players)].Name
}

// Bodies returns the number of players, monsters and props.
func (s *Setup) Bodies() int { return len(s.Players) + len(s.Monsters) + len(s.Game.Props) }

// Physics returns the game's under these rules.
func (s *Setup) Physics() Physics {
	if s.Game.Physics == nil {
		return Physics{}
	}
	return s.Game.Physics(s.Rules)
}

// Hub is what output calls the server or relay.
const Hub = "hub"

// HubName is [Hub], unless a player has that name. It is then "server", which no scenario can give a player.
func (s *Setup) HubName() string {
	for _, player := range s.Players {
		if strings.EqualFold(player.Name, Hub) {
			return "server"
		}
	}
	return Hub
}
