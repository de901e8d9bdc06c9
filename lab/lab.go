// Package lab is what a Go program calls to use synclab.
//
// [Main] gives a program every command, with its own games, models, bots and scenarios
// beside the built-in ones. [Play] plays one match and returns its metrics. Package labtest
// has the same for tests, and the conformance suite.
package lab

import (
	"github.com/synclab-dev/synclab/authority"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/game/fighter"
	"github.com/synclab-dev/synclab/game/shooter"
	"github.com/synclab-dev/synclab/game/spear"
	"github.com/synclab-dev/synclab/lab/internal/additions"
	"github.com/synclab-dev/synclab/lockstep"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/rollback"
	"github.com/synclab-dev/synclab/rollback/p2p"
)

// Models returns the built-in models.
func Models() []netcode.Model {
	return []netcode.Model{lockstep.Model(), authority.Model(), rollback.Model(), p2p.Model()}
}

// Games returns the built-in games.
func Games() []*game.Game { return []*game.Game{spear.Game(), fighter.Game(), shooter.Game()} }

// Option adds something to the built-ins, or replaces the one that has its name.
type Option func(*additions.List)

// WithGame adds a game, with its bots and scenarios. The first is the one that a soak plays.
func WithGame(g *game.Game) Option {
	return func(l *additions.List) { l.Games = append(l.Games, g) }
}

// WithModel adds a sync model.
func WithModel(model netcode.Model) Option {
	return func(l *additions.List) { l.Models = append(l.Models, model) }
}

// WithBot adds a kind of bot to the game with that name.
func WithBot(gameName string, kind game.BotKind) Option {
	return func(l *additions.List) { l.Bots = append(l.Bots, additions.Bot{Game: gameName, Kind: kind}) }
}

// WithScenario builds a scenario file in, under a name.
func WithScenario(name, yaml string) Option {
	return func(l *additions.List) { l.Scenarios = append(l.Scenarios, game.Scenario{Name: name, YAML: yaml}) }
}

// Main runs the command that the program's arguments name, and exits if it fails.
// Call it from the main goroutine, as windows need that.
func Main(options ...Option) { run(additions.Catalog(Games(), Models(), options)) }
