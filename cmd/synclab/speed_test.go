//go:build unix

package main

import (
	"fmt"
	"net"
	"runtime"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quic-go/quic-go/testutils/simnet"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netsim"
)

// Both networks carry one packet each way in each tick of a minute.
const (
	trafficTicks = 3600
	trafficTick  = time.Second / 60
	trafficDelay = 50 * time.Millisecond
	trafficSize  = 64
)

// BenchmarkSpeed sets our packets and match ticks, in a CPU second, beside the packets
// of quic-go's simulated network. They take turns, so a busy machine slows both alike.
func BenchmarkSpeed(b *testing.B) {
	b.Run("netsim", func(b *testing.B) { beside(b, "packets", netsimTraffic) })
	s := staged(b, "duel", "all.ping=100", "all.jitter=5", "all.loss=2")
	for _, model := range models() {
		seed := uint64(0)
		b.Run(model.Name, func(b *testing.B) {
			beside(b, "ticks", func() int {
				seed++
				return int(measure.Run(s, model, seed).Ticks)
			})
		})
	}
}

func beside(b *testing.B, unit string, work func() int) {
	const repeats = 5
	var ours, baseline pace
	for b.Loop() {
		baseline.time(b, func() int { return simnetTraffic(b) })
		ours.time(b, func() (done int) {
			for range repeats {
				done += work()
			}
			return done
		})
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ours.perSecond(), unit+"/cpu-s")
	b.ReportMetric(baseline.perSecond(), "baseline-packets/cpu-s")
	b.ReportMetric(ours.perSecond()/baseline.perSecond(), "x-baseline")
}

type pace struct {
	done int
	cpu  time.Duration
}

func (p *pace) time(b *testing.B, work func() int) {
	runtime.GC() // Neither pays for the other's garbage.
	before := cpuTime(b)
	p.done += work()
	p.cpu += cpuTime(b) - before
}

func (p *pace) perSecond() float64 { return float64(p.done) / p.cpu.Seconds() }

func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func netsimTraffic() (delivered int) {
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

func simnetTraffic(b *testing.B) (delivered int) {
	// synctest wants a T, which a benchmark can get only by running a test.
	always := func(string, string) (bool, error) { return true, nil }
	test := testing.InternalTest{Name: "simnet", F: func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) { delivered += simnetMinute(t) })
	}}
	if !testing.RunTests(always, []testing.InternalTest{test}) || delivered%(2*trafficTicks) != 0 {
		b.Fatalf("the baseline delivered %d packets", delivered)
	}
	return delivered
}

// simnetMinute opens no socket: the addresses are only names within the simulation.
func simnetMinute(t *testing.T) (delivered int) {
	network := &simnet.Simnet{Router: &simnet.PerfectRouter{}}
	defer network.Close()
	var ends [2]*simnet.SimConn
	counts := make(chan int)
	for i := range ends {
		ends[i] = network.NewEndpoint(&net.UDPAddr{IP: net.IPv4(127, 0, 0, byte(i+1)), Port: 1}, simnet.NodeBiDiLinkSettings{Latency: trafficDelay})
		go func() {
			packet := make([]byte, trafficSize)
			for count := 0; ; count++ {
				if _, _, err := ends[i].ReadFrom(packet); err != nil {
					counts <- count
					return
				}
			}
		}()
	}
	packet := make([]byte, trafficSize)
	for range trafficTicks {
		for i, end := range ends {
			if _, err := end.WriteTo(packet, ends[1-i].LocalAddr()); err != nil {
				t.Error(err)
			}
		}
		time.Sleep(trafficTick)
	}
	time.Sleep(trafficDelay)
	for _, end := range ends {
		end.Close()
		delivered += <-counts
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
