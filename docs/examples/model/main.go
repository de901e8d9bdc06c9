// This program is synclab with a sync model of its own: server authority with lag
// equalisation. The server holds each command back until its player has waited as long as
// one with a high ping would, so a quick link gives no edge.
package main

import (
	"time"

	"github.com/synclab-dev/synclab/authority"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/lab"
	"github.com/synclab-dev/synclab/netcode"
)

func main() { lab.Main(lab.WithModel(equaliser()), lab.WithScenario("example", example)) }

const example = `
lesson: Making the quick player wait evens a duel out.
models: [authority, example]
duration: 60s
rules: {speed: 300, radius: 30, respawn: 1s, spear_speed: 1400, spear_range: 900, cooldown: 800ms}
players:
  - {link: {ping: 20ms}, bot: {}}
  - {link: {ping: 200ms}, bot: {}}
expect:
  example: {P1.response_ms.mean: 200..260, P2.response_ms.mean: 200..260}
`

// A scenario may change this as netcode.even_ping, and tune tries these values.
var evenPing = game.NewTime("even_ping", "the ping that quicker players are held to", 200*time.Millisecond, 0, time.Second).
	Trying("50ms", "100ms", "200ms")

// equaliser builds on the server and client of authority. A model may also implement
// netcode.Node and netcode.Client from scratch.
func equaliser() netcode.Model {
	return netcode.Model{
		Name: "example", Summary: "the server makes quick players wait",
		Settings: authority.Settings(evenPing), Counters: authority.Counters(),
		NewHub: func(config netcode.Config) netcode.Node {
			target := config.Settings.Get(evenPing).Time
			return authority.NewServer(config, func(command authority.Arrival) (game.Grant, bool) {
				// The ping is the server's own measurement. No node can see a link's settings.
				return game.Grant{}, command.Arrived.Add(target-command.Ping) <= command.End
			})
		},
		NewClient: func(config netcode.Config, seat game.Seat) netcode.Client { return authority.NewClient(config, seat) },
	}
}
