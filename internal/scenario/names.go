package scenario

import (
	"slices"
	"strconv"
	"strings"

	"github.com/synclab-dev/synclab/game"
)

const (
	maxName = 24
	// everyone stands for all players in an override, and all models under expect.
	everyone = "all"
	// server is the hub's name in a fault.
	server = "server"
)

// laterKeys were added to format 1 after its release.
var laterKeys = []string{"chart", "game", "paths", "pipeline", presetKey}

// readNames finds what every player and monster is called.
func (t *table) readNames(root cursor) error {
	// Stored files may have players named like the later keys.
	reserved := slices.DeleteFunc(slices.Concat(t.root().keys, []string{everyone}), func(key string) bool { return slices.Contains(laterKeys, key) })
	for _, group := range []struct {
		key, initial string
		most         int
	}{{"players", "P", game.MaxPlayers}, {"monsters", "M", game.MaxMonsters}} {
		bodies := root.at(group.key)
		// Any more are refused when the list is read.
		for i, body := range bodies.children[:min(len(bodies.children), group.most)] {
			number := strconv.Itoa(i + 1)
			name, at := group.initial+number, bodies.into(number, body).at("name")
			if body.get("name") != nil {
				if err := line(&name, maxName).read(at); err != nil {
					return err
				}
			}
			if first, _, _ := strings.Cut(name, "."); slices.Contains(reserved, first) {
				return at.errorf("%s has another meaning in a path; choose a different name", quote(first))
			}
			// Stored files have such players, and must still open.
			if t.former != nil && group.key == "players" && strings.EqualFold(name, game.Hub) && !slices.Contains(t.formerNames, name) {
				return at.errorf("%s is what output calls the server or relay; choose a different name", quote(name))
			}
			if slices.Contains(t.names, name) {
				return at.errorf("%s is taken; give each player and monster its own name", quote(name))
			}
			t.names = append(t.names, name)
		}
	}
	return nil
}

// HubName returns what output calls the server or relay.
func (s *Scenario) HubName() string {
	setup := s.Setup(0)
	return setup.HubName()
}

func (t *table) playerNames() []string { return slices.Clone(t.names[:len(t.Players)]) }

// seatOf reads one of names, which starts with the players.
func (t *table) seatOf(at cursor, names []string) (game.Seat, error) {
	if at.shape != scalar {
		return 0, at.unlike(oneOf(names))
	}
	for _, known := range [][]string{names, t.formerNames} {
		if seat := slices.Index(known, at.text); seat >= 0 && seat < len(names) {
			return game.Seat(seat), nil
		}
	}
	return 0, at.errorf("%w", Unknown("name", at.text, names))
}

// cutName splits a path such as P2.ping. The longest name wins, as one may hold a dot.
func cutName(path string, names []string) (seat game.Seat, rest string, found bool) {
	for i, name := range names {
		if after, ok := strings.CutPrefix(path, name+"."); ok && (!found || len(after) < len(rest)) {
			seat, rest, found = game.Seat(i), after, true
		}
	}
	return seat, rest, found
}
