package measure

import (
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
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

// UsesPaths reports whether a model sends anything over the scenario's direct paths. It
// plays the first second, on sound links and with everyone there.
func UsesPaths(s *scenario.Scenario, model netcode.Model) bool {
	brief := *s
	brief.Duration, brief.Faults, brief.Players = time.Second, nil, slices.Clone(s.Players)
	for i := range brief.Players {
		p := &brief.Players[i]
		p.Link, p.Joins, p.Leaves = scenario.Link{}, 0, 0
	}
	var watcher pathWatcher
	match.Run(&brief, model, 1, &watcher)
	return watcher.used
}

type pathWatcher struct {
	observers
	used bool
}

func (w *pathWatcher) Sent(packet match.Packet) { w.used = w.used || packet.Direct() }
