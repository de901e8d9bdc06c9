package scenario

import (
	"regexp"
	"slices"
	"strings"
)

var playersLink = regexp.MustCompile(`^((players|paths)\.\d+\.)?link$`)

func isPlayersLink(path string) bool { return playersLink.MatchString(path) }

// linkPath also takes the paths that would name the link in a scenario.
func linkPath(path string) []string {
	keys := strings.Split(path, ".")
	for _, prefix := range [][]string{{everyone, "P1"}, {"link", ""}} {
		if len(keys) > 0 && slices.Contains(prefix, keys[0]) {
			keys = keys[1:]
		}
	}
	return append([]string{"link"}, keys...)
}

// makeRoom removes from a link what would keep an override from taking effect. A value
// for both directions replaces those for one, a trace replaces the delay and loss that
// were made up, and a profile replaces everything.
func (c Catalog) makeRoom(link *node, path []string, value *node) error {
	if err := (&table{catalog: c}).spellOutLink(cursor{node: link}); err != nil {
		return err
	}
	affected := []*node{link, link.get("up"), link.get("down")}
	if path[0] == "up" || path[0] == "down" {
		affected, path = []*node{link.get(path[0])}, path[1:]
	}
	for _, keys := range affected {
		switch {
		case keys == nil || len(path) == 0:
		case len(path) > 1:
			if replay := keys.get("trace"); replay != nil && path[0] == "trace" {
				spellOutReplay(replay)
			}
		case path[0] == "profile" && keys == link:
			link.keys, link.children = nil, nil
		case path[0] == "trace" && !value.isNone():
			keys.remove("profile", "trace", "ping", "delay", "jitter", "loss", "burst")
		case keys != affected[0] && path[0] == "ping":
			keys.remove("delay")
		case keys != affected[0]:
			keys.remove(path[0])
		}
	}
	return nil
}
