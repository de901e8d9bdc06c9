package scenario

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Override replaces one value of a scenario.
type Override struct {
	// Path is keys joined by dots, as in rules.speed, P2.ping, all.loss, paths.all.ping or faults.1.for.
	Path string
	// Value is written as in a file.
	Value string
	// Origin is what messages call it, such as the flag that gave it.
	Origin string
}

func (o Override) origin() string { return cmp.Or(o.Origin, o.Path+"="+o.Value) }

// With returns a copy of the scenario with the overrides applied in order, checked
// as a file is. It shares only what never changes. With no overrides, it checks every value again.
func (s *Scenario) With(c Catalog, overrides ...Override) (*Scenario, error) {
	changed, _, err := s.with(c, overrides)
	return changed, err
}

// with also returns the last override's value, which knows what it was read as.
func (s *Scenario) with(c Catalog, overrides []Override) (changed *Scenario, last *node, err error) {
	// A count comes before the overrides that follow it, which may name the bodies that it adds.
	if i := slices.IndexFunc(overrides, Override.recounts); i >= 0 && i < len(overrides)-1 {
		if s, _, err = s.with(c, overrides[:i+1]); err != nil {
			return nil, nil, err
		}
		return s.with(c, overrides[i+1:])
	}
	source := *s
	source.settings = c.settings()
	source.spellOutTargets(overrides)
	root := (&table{Scenario: &source, names: s.names(), keeps: len(overrides) > 0}).root().write()
	var origins []string
	for _, o := range overrides {
		if o.Path == "game" && o.Value != s.Game.Name {
			return nil, nil, fmt.Errorf("%s: a scenario's rules, bots and scripts belong to its game; start from one that `synclab games` lists", o.origin())
		}
		if last, err = source.apply(c, root, o); err != nil {
			return nil, nil, err
		}
		if !slices.Contains(origins, o.origin()) {
			origins = append(origins, o.origin())
		}
	}
	// An override can make a value wrong that it did not touch.
	root.placeAt(s.Name + " with " + strings.Join(origins, " "))
	changed, err = (&table{catalog: c, loaded: c.loaded, former: s, formerNames: s.names()}).decode(root, s.Name)
	return changed, last, err
}

func (s *Scenario) apply(c Catalog, root *node, o Override) (value *node, err error) {
	at := cursor{node: &node{place: o.origin()}}
	paths, err := s.expand(root, normal(o.Path), at)
	if o.countsList() {
		paths, err = countPath(root, o.Path, at)
	}
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		if value, err = o.node(); err != nil {
			return nil, err
		}
		if player := len(path) == 4 && path[0] == "players"; player && path[2] == "bot" && path[3] == botKind {
			// The former kind's traits may mean nothing to the new one.
			path, value = path[:3], &node{shape: mapping, place: value.place, keys: []*node{{shape: scalar, text: botKind, place: value.place}}, children: []*node{value}}
		}
		if err := c.set(cursor{node: root}, path, value); err != nil {
			return nil, err
		}
	}
	if o.Path == "players" && !o.countsList() {
		s.counted.players = nil
	}
	if o.Path == presetKey {
		err = layPreset(root, cursor{node: value}, true)
	}
	return value, err
}

func normal(text string) string { return norm.NFC.String(text) }

func (o Override) node() (*node, error) {
	typed := strings.TrimSpace(o.Value)
	if strings.IndexAny(typed, `[{"'`) == 0 {
		return readYAML(typed, func(int) string { return o.origin() })
	}
	return &node{shape: scalar, text: normal(typed), typed: typed, place: o.origin()}, nil
}

// expand turns a user's path into the keys that lead to each value it means.
func (s *Scenario) expand(root *node, path string, at cursor) ([][]string, error) {
	t := &table{Scenario: s}
	keys := strings.Split(path, ".")
	if len(keys) > 1 && keys[0] == "paths" && keys[1] == everyone {
		return s.everyPath(root, keys[2:]), nil
	}
	if slices.Contains(t.root().keys, keys[0]) && (len(keys) == 1 || !slices.Contains(s.names(), keys[0])) {
		if keys[0] == "expect" {
			keys = strings.SplitN(path, ".", 3) // A figure's name has dots of its own.
		}
		if seat, found := numberedSeat(keys); found && len(s.counted.players) > 0 {
			keys[1] = strconv.Itoa(s.entryOf(seat) + 1)
		}
		return [][]string{keys}, nil
	}
	names := slices.Concat(s.names()[:len(s.Players)], []string{everyone})
	seat, rest, found := cutName(path, names)
	if !found {
		return nil, t.strayPath(at, path, names)
	}
	keys = strings.Split(rest, ".")
	switch known := t.playerKeys(); {
	case slices.Contains(t.link(&Link{}).keys, keys[0]):
		keys = slices.Insert(keys, 0, "link")
	case !slices.Contains(known, keys[0]) && nearest(keys[0], known) != "":
		return nil, at.errorf("%w", Unknown("key", keys[0], known))
	}
	var paths [][]string
	players := cursor{node: root}.at("players").children
	// Changing a trait for all should not turn the scripted players into bots.
	onlyBots := keys[0] == "bot" && len(keys) > 1 && slices.ContainsFunc(players, hasBot)
	for i, player := range players {
		if i == s.entryOf(seat) && names[seat] != everyone || names[seat] == everyone && (!onlyBots || hasBot(player)) {
			paths = append(paths, append([]string{"players", strconv.Itoa(i + 1)}, keys...))
		}
	}
	if len(paths) == 0 {
		return nil, at.errorf("an earlier override removed that player; remove one of the two")
	}
	return paths, nil
}

func hasBot(player *node) bool { return player.get("bot") != nil && !player.get("bot").isNone() }

// playerKeys lists what may follow a player's name.
func (t *table) playerKeys() []string {
	return slices.Concat(t.link(&Link{}).keys, t.playerFields(&Player{}, 0).keys)
}

func (t *table) strayPath(at cursor, path string, names []string) error {
	first, rest, _ := strings.Cut(path, ".")
	second, _, _ := strings.Cut(rest, ".")
	switch {
	case slices.Contains(t.playerKeys(), first):
		return at.errorf("%s belongs to a player; say whose, as in %s.%[1]s or all.%[1]s", first, names[0])
	case slices.Contains(names, first):
		return at.errorf("%s is a player; add the key to change, as in %[1]s.ping", first)
	case slices.Contains(t.playerKeys(), second):
		return at.errorf("%w", Unknown("player", first, names))
	}
	at.text = first
	return strayKey(at, t.rootFields())
}

// set puts a value at the end of a path, making mappings on the way as needed.
func (c Catalog) set(at cursor, path []string, value *node) error {
	at.spellOut()
	if isPlayersLink(at.path) {
		if err := c.makeRoom(at.node, path, value); err != nil {
			return err
		}
	}
	key, here := path[0], at.on(value)
	index := at.index(key)
	switch {
	case at.shape == list:
		number, err := strconv.Atoi(key)
		if err != nil || number < 1 || number > len(at.children) {
			return here.errorf("has no item %s; use a number from 1 to %d", quote(key), len(at.children))
		}
		index = number - 1
	case at.shape == scalar && !at.isNone():
		return here.errorf("is one value with no %s in it; end the path before that", quote(key))
	case index < 0:
		if _, err := strconv.Atoi(key); err == nil {
			return here.errorf("has no item %s; give the whole list, as in [a, b]", key)
		}
		at.shape, at.text, index = mapping, "", len(at.children)
		at.put(&node{shape: scalar, text: key, place: value.place}, &node{place: value.place})
	}
	if len(path) == 1 {
		at.children[index] = value
		return nil
	}
	return c.set(at.into(key, at.children[index]), path[1:], value)
}
