// Package additions puts a user's games, models, bots and scenarios beside the built-in ones.
package additions

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// List is what a program adds.
type List struct {
	Games     []*game.Game
	Models    []netcode.Model
	Bots      []Bot
	Scenarios []game.Scenario
}

// Bot is a kind of bot for the game with that name.
type Bot struct {
	Game string
	Kind game.BotKind
}

// Catalog checks the additions, and returns them among the built-ins. One with a built-in's
// name takes its place, so that a program goes on working when a release uses that name.
func Catalog[Option ~func(*List)](games []*game.Game, models []netcode.Model, options []Option) (scenario.Catalog, error) {
	var own List
	for _, add := range options {
		add(&own)
	}
	if err := own.check(games[0].Name); err != nil {
		return scenario.Catalog{}, err
	}
	for _, g := range games {
		g.Scenarios = slices.DeleteFunc(g.Scenarios, func(s game.Scenario) bool { return slices.Contains(own.scenarioNames(), s.Name) })
	}
	for _, g := range own.Games {
		games = put(games, new(*g), func(g *game.Game) string { return g.Name })
	}
	for _, model := range own.Models {
		models = put(models, model, func(m netcode.Model) string { return m.Name })
	}
	c := measure.Catalog(models, games)
	if c.Scenarios = own.Scenarios; len(own.Games) > 0 {
		c.Featured, _ = c.Game(own.Games[0].Name)
	}
	for _, bot := range own.Bots {
		g, err := c.Game(bot.Game)
		if err == nil {
			g.Bots = put(slices.Clone(g.Bots), bot.Kind, func(b game.BotKind) string { return b.Name })
			err = g.Check()
		}
		if err != nil {
			return c, fmt.Errorf("bot %q: %w", bot.Kind.Name, err)
		}
	}
	return c, checkFigures(c)
}

func checkFigures(c scenario.Catalog) error {
	taken := slices.Clone(c.Metrics)
	for _, model := range c.Models {
		taken = append(taken, model.Counters...)
	}
	for _, g := range c.Games {
		for _, figure := range g.Figures {
			if slices.Contains(taken, figure) {
				return fmt.Errorf("game %q: %s is a metric or a model's counter; give its figure another name", g.Name, figure)
			}
		}
	}
	return nil
}

func put[T any](items []T, item T, nameOf func(T) string) []T {
	index := slices.IndexFunc(items, func(other T) bool { return nameOf(other) == nameOf(item) })
	if index < 0 {
		return append(items, item)
	}
	items[index] = item
	return items
}

func (l *List) scenarioNames() (names []string) {
	for _, s := range l.Scenarios {
		names = append(names, s.Name)
	}
	for _, g := range l.Games {
		for _, s := range g.Scenarios {
			names = append(names, s.Name)
		}
	}
	return names
}

func (l *List) check(defaultGame string) error {
	var games []string
	for _, g := range l.Games {
		if err := checkGame(g, defaultGame); err != nil {
			return err
		}
		games = append(games, g.Name)
	}
	for _, model := range l.Models {
		if model.NewHub == nil || model.NewClient == nil {
			return fmt.Errorf("model %q: it needs both NewHub and NewClient", model.Name)
		}
	}
	return cmp.Or(checkNames("game", games), checkNames("model", netcode.Names(l.Models)), checkNames("scenario", l.scenarioNames()))
}

func checkGame(g *game.Game, defaultGame string) error {
	if g == nil {
		return errors.New("a game is nil")
	}
	if err := g.Check(); err != nil {
		return err
	}
	for _, s := range g.Scenarios {
		if g.Name != defaultGame && !strings.Contains(s.YAML, "game") {
			return fmt.Errorf("game %q: its scenario %q lacks the line `game: %[1]s`", g.Name, s.Name)
		}
	}
	return nil
}

var word = regexp.MustCompile(`^[a-z][a-z0-9_-]*$`)

func checkNames(noun string, names []string) error {
	for i, name := range names {
		if !word.MatchString(name) || name == "all" {
			return fmt.Errorf("the %s name %q must be a lower-case word other than all", noun, name)
		}
		if slices.Contains(names[:i], name) {
			return fmt.Errorf("two of the program's %ss are named %q", noun, name)
		}
	}
	return nil
}
