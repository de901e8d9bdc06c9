package scenario

import (
	"slices"
	"strconv"
	"strings"

	"github.com/synclab-dev/synclab/game"
)

// Paths number players one by one, whatever entries stand for them. An override of one
// player spells its entry out, and one for all leaves the entries as they are.

// recounts reports whether an override sets a count, as players=25 and monsters.1.count=10 do.
func (o Override) recounts() bool { return o.countsList() || strings.HasSuffix(o.Path, "."+countKey) }

func (o Override) countsList() bool {
	value := strings.TrimSpace(o.Value)
	return (o.Path == "players" || o.Path == "monsters") && value != "" && strings.Trim(value, "-0123456789") == ""
}

// countPath returns the keys that lead to the count of a list's one counted entry.
func countPath(root *node, list string, at cursor) ([][]string, error) {
	var paths [][]string
	for i, entry := range (cursor{node: root}).at(list).children {
		if entry.get(countKey) != nil {
			paths = append(paths, []string{list, strconv.Itoa(i + 1), countKey})
		}
	}
	if len(paths) != 1 {
		return nil, at.errorf("needs one entry of %s with a count, as `synclab scenarios %s` has, and finds %d; setting a single player's value also removes its entry's count",
			list, map[string]string{"players": "royale", "monsters": "army"}[list], len(paths))
	}
	return paths, nil
}

// spellOutTargets forgets the runs in which an override names a single player.
func (s *Scenario) spellOutTargets(overrides []Override) {
	runs := &s.counted.players
	if *runs = (&table{Scenario: s}).playerEntries().whole(); len(*runs) == 0 {
		return
	}
	names := s.names()[:len(s.Players)]
	for _, o := range overrides {
		seat, _, found := cutName(normal(o.Path), names)
		if !found {
			seat, found = numberedSeat(strings.Split(o.Path, "."))
		}
		if found && !o.recounts() {
			*runs = slices.DeleteFunc(*runs, func(r run) bool { return r.holds(int(seat)) })
		}
	}
}

// numberedSeat reads a path such as players.3.link.
func numberedSeat(keys []string) (seat game.Seat, found bool) {
	if len(keys) < 2 || keys[0] != "players" {
		return 0, false
	}
	number, err := strconv.Atoi(keys[1])
	return game.Seat(number - 1), err == nil
}

// entryOf returns the index of the entry that stands for a player.
func (s *Scenario) entryOf(seat game.Seat) int {
	entry := int(seat)
	for _, r := range s.counted.players {
		entry -= min(max(int(seat)-r.first, 0), r.count-1)
	}
	return entry
}
