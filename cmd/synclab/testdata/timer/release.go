//go:build release

package main

import (
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/netcode"
	"github.com/synclab-dev/synclab/internal/scenario"
)

func catalog() scenario.Catalog { return scenario.Catalog{} }

func play(s *scenario.Scenario, model netcode.Model, seed uint64) (failure string) {
	return measure.Run(s, model, seed).Failure
}
