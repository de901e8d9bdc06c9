package sim

import (
	"strings"
	"time"
)

// Seat identifies a body. Players take the first seats and monsters follow.
type Seat int

// Nobody is the Seat of no body.
const Nobody Seat = -1

// Limits on the bodies in a game.
const (
	MaxPlayers  = 16
	MaxMonsters = 32
)

// Rules are stated per second, so they mean the same at every tick rate.
type Rules struct {
	HP          int
	Speed       Speed
	Radius      Length
	Damage      int
	Respawn     time.Duration
	SpearSpeed  Speed
	SpearRadius Length
	SpearRange  Length
	Cooldown    time.Duration
	Poison      Poison
}

// Poison follows a hit with Damage at each interval. The zero value is no poison.
type Poison struct {
	Damage     int
	Every, For time.Duration
}

// DefaultRules returns the rules of a scenario that states none.
func DefaultRules() Rules {
	return Rules{
		HP: 10, Speed: Speed(100 * Unit), Radius: 50 * Unit, Damage: 1, Respawn: 5 * time.Second,
		SpearSpeed: Speed(300 * Unit), SpearRadius: 5 * Unit, SpearRange: 300 * Unit,
	}
}

// Reach is the distance between centres at which a spear touches a body.
func (r *Rules) Reach() Length { return r.Radius + r.SpearRadius }

// Setup is all that is fixed for a match. Every node holds the same one.
type Setup struct {
	Rules    Rules
	Rate     Rate
	Arena    *Arena
	Players  []Entrant
	Monsters []Monster
	Seed     uint64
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
}

// Name returns what a player or monster is called.
func (s *Setup) Name(seat Seat) string {
	if int(seat) < len(s.Players) {
		return s.Players[seat].Name
	}
	return s.Monsters[int(seat)-len(s.Players)].Name
}

// Bodies returns the number of players and monsters.
func (s *Setup) Bodies() int { return len(s.Players) + len(s.Monsters) }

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
