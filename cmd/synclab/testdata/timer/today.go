//go:build !release

package main

import (
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/game/fighter"
	"github.com/synclab-dev/synclab/game/shooter"
	"github.com/synclab-dev/synclab/game/spear"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

func catalog() scenario.Catalog {
	c := scenario.Catalog{Games: []*game.Game{spear.Game(), fighter.Game(), shooter.Game(), emptyGame}, RunFigures: measure.RunFigures()}
	for _, metric := range measure.Metrics() {
		c.Metrics = append(c.Metrics, metric.Name)
	}
	return c
}

func play(s *scenario.Scenario, model netcode.Model, seed uint64) (failure string) {
	if s.Game == emptyGame {
		return match.Run(s, model, seed, nobody{}).Failure
	}
	return measure.Run(s, model, seed).Failure
}
