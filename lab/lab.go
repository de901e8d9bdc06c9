// Package lab is what a Go program calls to use synclab.
package lab

import (
	"github.com/synclab-dev/synclab/authority"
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

// Main runs the command that the program's arguments name, and exits if it fails.
func Main() { cli.Main(measure.Catalog(Models())) }
