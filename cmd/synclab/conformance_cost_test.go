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

// Buffers still grow now and then to a new peak, but nothing is allocated tick by tick.
func TestAWarmMatchAllocatesNothingForATick(t *testing.T) {
	for _, model := range models() {
		allocations := func(duration string) float64 {
			s := staged(t, "duel", "all.ping=100", "all.jitter=5", "all.loss=2", "duration="+duration)
			return testing.AllocsPerRun(1, func() { measure.Run(s, model, 1) })
		}
		if short, long := allocations("30s"), allocations("130s"); long-short > 100 {
			t.Errorf("%s: 6,000 more ticks take %v more allocations", model.Name, long-short)
		} else {
			t.Log(model.Name, short, long)
		}
	}
}
