//go:build unix

package main

import (
	"fmt"
	"runtime"
	"syscall"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netsim"
)

// BenchmarkNetsim carries a 64-byte packet each way in each 60 Hz tick of a minute, over 50 ms. It is set
// beside no other simulator, as those give each link goroutines and a net.PacketConn, which is other work.
func BenchmarkNetsim(b *testing.B) {
	delivered, before := 0, cpuTime(b)
	for b.Loop() {
		delivered += netsimTraffic()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(delivered)/(cpuTime(b)-before).Seconds(), "packets/cpu-s")
}

func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func netsimTraffic() (delivered int) {
	const trafficTicks, trafficTick, trafficDelay, trafficSize = 3600, time.Second / 60, 50 * time.Millisecond, 64
	var queue netsim.Queue[[trafficSize]byte]
	conditions := netsim.Conditions{Delay: trafficDelay}
	links := [...]*netsim.Link{netsim.NewLink(conditions, 1), netsim.NewLink(conditions, 2)}
	for tick := range trafficTicks + 4 {
		now := time.Duration(tick) * trafficTick
		for at, waiting := queue.Next(); waiting && at <= now; at, waiting = queue.Next() {
			_, packet, _ := queue.Pop()
			delivered += int(packet[0])
		}
		for i := 0; i < len(links) && tick < trafficTicks; i++ {
			queue.Push(links[i].Send(netsim.Packet{Sent: now, Size: trafficSize}).Arrival, [trafficSize]byte{1})
		}
	}
	return delivered
}

// manySpears is 16 bots whose spears stay in the air, so that each soon has as many as it may.
func manySpears(b *testing.B, length time.Duration) *scenario.Scenario {
	text := "rules: {hp: 10000, radius: 1, spear_radius: 0, spear_speed: 10, spear_range: 100000, cooldown: 0s}\nplayers:\n"
	for seat := range 16 {
		text += fmt.Sprintf("  - {start: [%d, %d], link: {ping: 100ms}, bot: {hesitation: 0}}\n", seat%4*300, seat/4*300)
	}
	return staged(b, text, "duration="+length.String())
}

// BenchmarkManySpears doubles the match, and reports how many times the CPU that took.
// Its peak is that of the process so far, so it bounds each match from above.
func BenchmarkManySpears(b *testing.B) {
	for _, model := range models() {
		var shorter time.Duration
		for length := 3 * time.Second; length <= 24*time.Second; length *= 2 {
			b.Run(model.Name+"/"+length.String(), func(b *testing.B) {
				runtime.GC() // The last match's garbage is not this one's.
				s, before := manySpears(b, length), cpuTime(b)
				for b.Loop() {
					if result := measure.RunDetailed(s, model, 1); result.Failure != "" || result.Players[0].Throws == 0 {
						b.Fatalf("%d throws; %s", result.Players[0].Throws, result.Failure)
					}
				}
				cpu := (cpuTime(b) - before) / time.Duration(b.N)
				var memory runtime.MemStats
				runtime.ReadMemStats(&memory)
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(cpu.Seconds(), "cpu-s/op")
				b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
				if shorter > 0 {
					b.ReportMetric(cpu.Seconds()/shorter.Seconds(), "x-half")
				}
				shorter = cpu
			})
		}
	}
}
