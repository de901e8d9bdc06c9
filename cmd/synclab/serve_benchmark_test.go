package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"
)

// serverReport is a line of serve --json.
type serverReport struct {
	Msg      string
	Players  int
	TickMS   struct{ Mean, P99, Budget float64 } `json:"tick_ms"`
	Overruns int
	MemoryMB float64 `json:"memory_mb"`
}

// BenchmarkServe16Bots takes over a minute for each model. The server and every bot are processes of their own.
func BenchmarkServe16Bots(b *testing.B) {
	text := "tick_rate: 128\nrules: {hp: 3, speed: 300, radius: 30, respawn: 1s, spear_speed: 1400, spear_range: 900, cooldown: 800ms}\nplayers:\n"
	for seat := range 16 {
		text += fmt.Sprintf("  - {start: [%d, %d], bot: {}}\n", 125+seat%4*250, 125+seat/4*250)
	}
	serveBots(b, scenarioFile(b, text), 16, 6)
}

// BenchmarkServe100Bots is the same for royale, over half a minute.
func BenchmarkServe100Bots(b *testing.B) { serveBots(b, "royale", 100, 3) }

func serveBots(b *testing.B, scenario string, bots, reports int) {
	const interval = 10 * time.Second
	for _, model := range models() {
		b.Run(model.Name, func(b *testing.B) {
			server := startSynclab(b, "serve", scenario, "--model", model.Name, "--json", "--report", interval.String())
			for range bots {
				startSynclab(b, "join", server.invite(), "--bot")
			}
			time.Sleep(time.Duration(reports+2) * interval)
			var full []serverReport
			for _, line := range server.stderr.read() {
				var report serverReport
				if err := json.Unmarshal([]byte(line), &report); err != nil {
					b.Fatal(err)
				}
				if report.Msg == "ticking" && report.Players == bots {
					full = append(full, report)
				}
			}
			if len(full) <= reports {
				b.Fatalf("the bots did not all stay:\n%s", strings.Join(server.stderr.read(), "\n"))
			}
			server.interrupt()
			server.wantEnd(0, "stopped")

			var mean, worstP99, overruns float64
			for _, report := range full[1 : reports+1] { // The first covers the joining.
				mean, worstP99, overruns = mean+report.TickMS.Mean/float64(reports), max(worstP99, report.TickMS.P99), overruns+float64(report.Overruns)
			}
			cpu := server.ProcessState.UserTime() + server.ProcessState.SystemTime()
			b.ReportMetric(mean*1e6, "ns/op")
			b.ReportMetric(100*mean/full[0].TickMS.Budget, "%budget")
			b.ReportMetric(worstP99, "p99-ms")
			b.ReportMetric(overruns, "overruns")
			b.ReportMetric(100*cpu.Seconds()/b.Elapsed().Seconds(), "%core")
			b.ReportMetric(full[0].MemoryMB, "first-MB")
			b.ReportMetric(full[reports].MemoryMB, "last-MB")
		})
	}
}
