package live

import (
	"context"
	"log/slog"
	"runtime/metrics"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
)

// Report is how a server has done.
type Report struct {
	Tick    game.Tick
	Players int
	Profile match.Profiler
	// Drops are counted from the server's start.
	Drops Drops
}

// report must be called on the hub's goroutine, or once that has stopped.
func (s *Server) report(profile match.Profiler) Report {
	return Report{s.hub.tick, s.hub.players(), profile, s.drops.read()}
}

// keepReporting profiles each interval afresh, so that hours of idling cannot hide a busy minute.
func (s *Server) keepReporting(ctx context.Context) {
	for due := time.Tick(s.ReportEvery); ; {
		select {
		case <-ctx.Done():
			return
		case <-due:
		}
		var report Report
		if s.hub.do(func() { report, s.hub.recent = s.report(s.hub.recent), match.Profiler{Budget: s.hub.recent.Budget} }) {
			s.log("ticking", report)
		}
	}
}

func (s *Server) log(message string, r Report) {
	times := &r.Profile.Times
	ms := func(name string, d time.Duration) slog.Attr { return slog.Float64(name, milliseconds(d)) }
	s.Log.Info(message, "tick", r.Tick, "players", r.Players,
		slog.GroupAttrs("tick_ms", ms("mean", times.Mean()), ms("p99", times.Percentile(99)), ms("max", times.Max), ms("budget", r.Profile.Budget)),
		"overruns", r.Profile.Overruns, "memory_mb", memoryInUse()>>20, "dropped", r.Drops)
	if warning := r.Profile.Warning(); warning != "" {
		s.Log.Warn(warning)
	}
}

// memoryInUse is the bytes that the Go runtime holds. Unlike runtime.ReadMemStats it stops no tick.
func memoryInUse() uint64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64() - samples[1].Value.Uint64()
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
