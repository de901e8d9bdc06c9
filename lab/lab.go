// Package lab is what a Go program calls to use synclab.
package lab

import (
	"github.com/synclab-dev/synclab/authority"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/game/spear"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/lab/internal/cli"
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
func Games() []*game.Game { return []*game.Game{spear.Game()} }

// Main runs the command that the program's arguments name, and exits if it fails.
func Main() { cli.Main(measure.Catalog(Models(), Games())) }
