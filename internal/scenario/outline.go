package scenario

import (
	"fmt"
	"slices"
	"strings"
)

// Varied stands in an outline for a value that is not the same in every match.
const Varied = "varied"

// Entry is a key of a scenario or of one of its players, with its value in a line.
type Entry struct {
	// Player is empty for a key of the scenario. For a path, it names both ends.
	Player     string
	Key, Value string
	// IsGroup is set if the value has keys of its own.
	IsGroup bool
}

// Outline lists what a match is played with, apart from the models' settings. What an
// override of one of the paths would replace reads [Varied].
func (s *Scenario) Outline(paths ...string) (entries []Entry) {
	// Each player has its own entries, whether or not a count stands for it.
	spelled := *s
	spelled.counted.players, s = nil, &spelled
	root := (&table{Scenario: s, names: s.names()}).root().write()
	var marked [][]string
	for _, path := range paths {
		// A path that names nothing replaces nothing.
		all, _ := s.expand(root, path, cursor{node: root})
		for _, keys := range all {
			within := func(outer []string) bool { return len(outer) <= len(keys) && slices.Equal(outer, keys[:len(outer)]) }
			if !slices.ContainsFunc(marked, within) && new(Catalog).set(cursor{node: root}, keys, newScalar(Varied)) == nil {
				marked = append(marked, keys)
			}
		}
	}
	add := func(player string, n *node) {
		for i, child := range n.children {
			entries = append(entries, Entry{player, n.keys[i].text, inBrief(child), child.shape == mapping})
		}
	}
	players := root.get("players")
	root.remove("format", "name", "lesson", "models", "netcode", "expect")
	if players.shape == list {
		root.remove("players")
	}
	var direct []*node
	if n := root.get("paths"); n != nil && n.shape == list {
		direct = n.children
		root.remove("paths")
	}
	add("", root)
	for seat, player := range players.children {
		player.remove("name", "start")
		add(s.Players[seat].Name, player)
	}
	for _, path := range direct {
		ends, link := Varied, path
		if pair := path.get("between"); pair != nil && len(pair.children) == 2 {
			ends = pair.children[0].text + "–" + pair.children[1].text
		}
		if path.get("link") != nil {
			link = path.get("link")
		}
		entries = append(entries, Entry{ends, "direct path", inBrief(link), true})
	}
	return entries
}

// NamesGame reports whether the scenario's game is other than the default.
func (s *Scenario) NamesGame() bool { return s.namesGame }

// inBrief counts the items of a list that is too long to read.
func inBrief(n *node) string {
	const longest = 80
	var parts []string
	for i, child := range n.children {
		if child.recording != nil {
			continue
		}
		part := inBrief(child)
		if child.shape == mapping {
			part = "{" + part + "}"
		}
		if n.shape == mapping {
			part = n.keys[i].text + "=" + part
		}
		parts = append(parts, part)
	}
	line := strings.Join(parts, ", ")
	switch {
	case n.shape == scalar:
		return n.text
	case n.shape == mapping:
		return line
	case len(line) > longest:
		return fmt.Sprintf("[a list of %d]", len(parts))
	}
	return "[" + line + "]"
}
