package match

import (
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// Steered returns a model whose matches stand still until steer advances them, and
// end when it returns. It rides on the model so that it reaches [Run] through any
// caller, and a steered match is measured by the same code as any other.
func Steered(model netcode.Model, steer func(*Controls)) netcode.Model {
	newHub := model.NewHub
	model.NewHub = func(config netcode.Config) netcode.Node { return steeredHub{newHub(config), steer} }
	return model
}

type steeredHub struct {
	netcode.Node
	steer func(*Controls)
}

// Controls work a match from outside, on the goroutine that runs it.
type Controls struct {
	match *match
	seed  uint64
}

// RunUntil plays up to a true time. It returns false once the match is over.
func (c *Controls) RunUntil(at time.Duration) (goesOn bool) {
	m := c.match
	if m.Failure != "" {
		return false
	}
	m.queue.Push(max(at.Truncate(time.Microsecond), m.now), event{kind: pause})
	return m.play()
}

// Press gives a command for a player, now. It is dropped during the warm-up, and
// if the player has yet to join or has left.
func (c *Controls) Press(seat game.Seat, command game.Command) {
	if p := c.match.players[seat]; c.match.now >= max(p.starts, 0) && !p.left {
		p.press(command)
	}
}

// Relink gives a player the link, and its end of the paths, that it has in another version of the scenario,
// for the packets sent from now on.
func (c *Controls) Relink(s *scenario.Scenario, seat game.Seat) {
	c.seed++ // Or each change would replay the luck of the link's first packets.
	p := c.match.players[seat]
	p.up = newRoute(s, seat, scenario.Up, stream(c.seed, seat, upStream))
	p.down = newRoute(s, seat, scenario.Down, stream(c.seed, seat, downStream))
	p.direct = newDirectRoutes(s, seat, c.seed)
}
