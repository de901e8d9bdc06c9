package scenario

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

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
	taken := map[string]bool{}
	for _, group := range []struct {
		key, initial string
		most         int
	}{{"players", "P", t.mostPlayers()}, {"monsters", "M", game.MaxMonsters}} {
		bodies, first := root.at(group.key), len(t.names)
		// Any more are refused when the list is read.
		for i, body := range bodies.children[:min(len(bodies.children), group.most)] {
			entry := bodies.into(strconv.Itoa(i+1), body)
			at, stated := entry.at("name"), ""
			count, err := countOf(entry, group.most)
			if err == nil && body.get("name") != nil {
				err = line(&stated, maxName).read(at)
			}
			if err != nil {
				return err
			}
			if total := len(t.names) - first + count; total > group.most {
				return entry.errorf("makes %d %s; keep at most %d", total, group.key, group.most)
			}
			for member := range count {
				name := cmp.Or(stated, group.initial+strconv.Itoa(len(t.names)-first+1))
				if stated != "" && body.get(countKey) != nil {
					name += strconv.Itoa(member + 1)
				}
				if err := t.checkName(at, name, group.key == "players", reserved); err != nil {
					return err
				}
				if taken[name] {
					return at.errorf("%s is taken; give each player and monster its own name", quote(name))
				}
				t.names, taken[name] = append(t.names, name), true
			}
		}
		if group.key == "players" {
			t.playerCount = len(t.names)
		}
	}
	return nil
}

func (t *table) checkName(at cursor, name string, player bool, reserved []string) error {
	switch first, _, _ := strings.Cut(name, "."); {
	case slices.Contains(reserved, first):
		return at.errorf("%s has another meaning in a path; choose a different name", quote(first))
	case utf8.RuneCountInString(name) > maxName:
		return at.errorf("%s is too long with its number; use at most %d characters in all", quote(name), maxName)
	// Stored files have such players, and must still open.
	case t.former != nil && player && strings.EqualFold(name, game.Hub) && !slices.Contains(t.formerNames, name):
		return at.errorf("%s is what output calls the server or relay; choose a different name", quote(name))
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
