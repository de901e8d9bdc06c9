package recording

import "github.com/synclab-dev/synclab/game"

// Format 1 names no game, because there was only one, and gives each action a kind of event.

const format1Throw game.Action = 2

func format1Game() *game.Game {
	return &game.Game{Name: "spear", Actions: []game.ActionSpec{
		{Name: "move", Aimed: true, Words: game.Words{Does: "sets off for"}},
		{Name: "stop", Words: game.Words{Does: "stops"}},
		{Name: "throw", Aimed: true, Attack: true, Words: game.Words{Does: "throws at", Did: "threw", Object: "spear"}},
	}}
}

func (c *coder) format1Kind(event *game.Event) {
	kinds := [...]game.Event{
		{Action: 0}, {Action: 1}, {Action: format1Throw}, {Kind: game.Joined, Action: game.Join}, {Kind: game.Left, Action: game.Leave},
		{Kind: game.Refused}, {Kind: game.Hit}, {Kind: game.Hurt, Name: "poison"}, {Kind: game.Died}, {Kind: game.Respawned},
	}
	var index int
	number(c, &index, 0, len(kinds)-1)
	event.Kind, event.Action, event.Name = kinds[index].Kind, kinds[index].Action, kinds[index].Name
}
