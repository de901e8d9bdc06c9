package scenario

import (
	"fmt"
	"slices"

	"github.com/synclab-dev/synclab/game"
)

// Builtins names the built-in scenarios, in a good order to meet them.
func (c Catalog) Builtins() (names []string) {
	for _, builtin := range c.builtins() {
		names = append(names, builtin.Name)
	}
	return names
}

func (c Catalog) builtins() (all []game.Scenario) {
	for _, g := range c.Games {
		all = append(all, g.Scenarios...)
	}
	return append(all, c.Scenarios...)
}

// BuiltinText returns a built-in scenario's file, comments and all.
func (c Catalog) BuiltinText(name string) ([]byte, error) {
	index := slices.Index(c.Builtins(), name)
	if index < 0 {
		for _, g := range c.Games {
			if g.Name == name && len(g.Scenarios) > 0 {
				own := Catalog{Scenarios: g.Scenarios}
				return nil, fmt.Errorf("%s is a game and not a scenario; use %s", name, oneOf(own.Builtins()))
			}
		}
		return nil, Unknown("built-in scenario", name, c.Builtins())
	}
	return []byte(c.builtins()[index].YAML), nil
}
