package scenario

import (
	"slices"

	"github.com/synclab-dev/synclab/game"

	"github.com/synclab-dev/synclab/internal/trace"
	"github.com/synclab-dev/synclab/netcode"
)

// Catalog is what a scenario may name that this package cannot import.
type Catalog struct {
	Models []netcode.Model
	// The first of Games is that of a scenario which names none. Scenarios are built in besides theirs.
	Games     []*game.Game
	Scenarios []game.Scenario
	// Featured is the game that the program is for, which a soak plays unless it is told another.
	Featured *game.Game
	// Metrics are the figures that every player has, and RunFigures those of a whole run.
	Metrics, RunFigures []string
	// NoFiles refuses a scenario that names a file, as one from another machine must not.
	NoFiles bool

	// loaded is nil unless it is [Catalog.ReadingOnce].
	loaded map[traceSource]*trace.Recording
}

// Pick returns the named models, each once, or all of them if none is named.
func (c Catalog) Pick(names []string) ([]netcode.Model, error) {
	if len(names) == 0 || slices.Equal(names, []string{everyone}) {
		return c.Models, nil
	}
	var picked []netcode.Model
	for i, name := range names {
		index := slices.Index(c.modelNames(), name)
		if index < 0 {
			return nil, Unknown("model", name, c.modelNames())
		}
		if !slices.Contains(names[:i], name) {
			picked = append(picked, c.Models[index])
		}
	}
	return picked, nil
}

// Game returns the game with that name.
func (c Catalog) Game(name string) (*game.Game, error) {
	index := slices.Index(c.GameNames(), name)
	if index < 0 {
		return nil, Unknown("game", name, c.GameNames())
	}
	return c.Games[index], nil
}

// GameNames returns the games' names, in order.
func (c Catalog) GameNames() (names []string) {
	for _, g := range c.Games {
		names = append(names, g.Name)
	}
	return names
}

func (c Catalog) modelNames() []string { return netcode.Names(c.Models) }

// settings lists every model's settings, a shared one once.
func (c Catalog) settings() (all []game.Setting) {
	for _, model := range c.Models {
		for _, setting := range model.Settings {
			if !slices.ContainsFunc(all, func(s game.Setting) bool { return s.Name == setting.Name }) {
				all = append(all, setting)
			}
		}
	}
	return all
}
