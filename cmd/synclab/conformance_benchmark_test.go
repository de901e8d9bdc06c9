package main

import (
	"testing"

	"github.com/synclab-dev/synclab/internal/measure"
)

// BenchmarkDuel plays whole matches, with bots, screens and metrics.
func BenchmarkDuel(b *testing.B) {
	s := staged(b, "duel", "all.ping=100", "all.jitter=5", "all.loss=2")
	for _, model := range models() {
		b.Run(model.Name, func(b *testing.B) {
			b.ReportAllocs()
			for seed := uint64(1); b.Loop(); seed++ {
				measure.Run(s, model, seed)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(s.Ticks()), "ns/tick")
		})
	}
}
