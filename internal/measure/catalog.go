package measure

import (
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// Catalog returns what scenarios may name: those models and games, and every metric.
func Catalog(models []netcode.Model, games []*game.Game) scenario.Catalog {
	c := scenario.Catalog{Models: models, Games: games, Featured: games[0], RunFigures: RunFigures()}
	for _, metric := range Metrics() {
		c.Metrics = append(c.Metrics, metric.Name)
	}
	return c
}
