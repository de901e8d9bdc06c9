package cli

import (
	"testing"

	"github.com/synclab-dev/synclab/authority"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/game/fighter"
	"github.com/synclab-dev/synclab/game/spear"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/lockstep"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/rollback"
	"github.com/synclab-dev/synclab/rollback/p2p"
)

func TestMain(m *testing.M) {
	installed = measure.Catalog([]netcode.Model{lockstep.Model(), authority.Model(), rollback.Model(), p2p.Model()}, []*game.Game{spear.Game(), fighter.Game()})
	m.Run()
}
