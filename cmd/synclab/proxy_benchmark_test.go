//go:build linux

package main

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/synclab-dev/synclab/internal/histogram"
)

// BenchmarkProxyFlood offers a proxy 3 s of packets on loopback, and times them at a server of its own.
func BenchmarkProxyFlood(b *testing.B) {
	for _, c := range []struct{ perSecond, clients, size, pingMS int }{
		{20_000, 64, 100, 80}, {75_000, 64, 100, 80}, {150_000, 1, 100, 80}, {150_000, 64, 100, 80}, {150_000, 4096, 100, 80}, {150_000, 64, 1200, 2000},
	} {
		b.Run(fmt.Sprintf("rate=%d/clients=%d/bytes=%d/ping=%d", c.perSecond, c.clients, c.size, c.pingMS), func(b *testing.B) {
			server := loopbackSocket(b)
			_ = server.SetReadBuffer(4 << 20)
			proxy := startSynclab(b, "proxy", "--to", server.LocalAddr().String(), "--ping", strconv.Itoa(c.pingMS), "--max-clients", "4096", "--json")
			listening := proxy.await(&proxy.stderr, "its address", func(line string) bool { return strings.HasPrefix(line, "listening") })
			address, err := net.ResolveUDPAddr("udp", strings.TrimSuffix(strings.Fields(listening)[2], ","))
			if err != nil {
				b.Fatal(err)
			}
			var clients []*net.UDPConn
			for range c.clients {
				clients = append(clients, segmenting(b, c.size))
			}

			origin := time.Now()
			var delays histogram.Of[time.Duration]
			var hearing sync.WaitGroup
			hearing.Go(func() {
				packet := make([]byte, c.size)
				for _, err := server.Read(packet); err == nil; _, err = server.Read(packet) {
					delays.Add(time.Since(origin) - time.Duration(binary.BigEndian.Uint64(packet)))
				}
			})
			const length, burst = 3 * time.Second, 25
			offered, packets := 0, make([]byte, burst*c.size)
			for now := time.Since(origin); now < length; now = time.Since(origin) {
				if float64(offered) > now.Seconds()*float64(c.perSecond) {
					time.Sleep(time.Millisecond)
					continue
				}
				for packet := range slices.Chunk(packets, c.size) {
					binary.BigEndian.PutUint64(packet, uint64(now))
				}
				if _, err := clients[offered/burst%c.clients].WriteToUDP(packets, address); err != nil {
					b.Fatal(err)
				}
				offered += burst
			}
			time.Sleep(time.Second)
			peak := peakMB(b, proxy.Process.Pid)
			proxy.interrupt()
			proxy.wantEnd(0, "")
			_ = server.SetReadDeadline(time.Now().Add(100 * time.Millisecond))
			hearing.Wait()

			var totals struct{ Up map[string]float64 }
			if err := json.Unmarshal([]byte(strings.Join(proxy.stdout.read(), "\n")), &totals); err != nil {
				b.Fatal(err)
			}
			up, percent := totals.Up, 100/float64(offered)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(offered)/length.Seconds(), "offered/s")
			b.ReportMetric(float64(delays.N)*percent, "%arrived")
			b.ReportMetric(up["late"]*percent, "%late")
			b.ReportMetric((up["dropped"]-up["late"])*percent, "%no-room")
			b.ReportMetric(up["kernel_dropped"]*percent, "%kernel")
			b.ReportMetric(float64(offered)-up["sent"]-up["kernel_dropped"], "uncounted")
			b.ReportMetric(delays.Mean().Seconds()*1000, "mean-ms")
			b.ReportMetric(delays.Max.Seconds()*1000, "max-ms")
			b.ReportMetric(up["mean_delay_ms"], "reported-ms")
			b.ReportMetric(peak, "peak-MB")
		})
	}
}

func loopbackSocket(b *testing.B) *net.UDPConn {
	socket, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { socket.Close() })
	return socket
}

// segmenting returns a socket whose writes the kernel cuts into packets, so that to offer them costs less than to forward them.
func segmenting(b *testing.B, size int) *net.UDPConn {
	socket := loopbackSocket(b)
	raw, err := socket.SyscallConn()
	if err != nil {
		b.Fatal(err)
	}
	if closed := raw.Control(func(fd uintptr) { err = unix.SetsockoptInt(int(fd), unix.SOL_UDP, unix.UDP_SEGMENT, size) }); closed != nil || err != nil {
		b.Fatal(closed, err)
	}
	return socket
}

// peakMB does not ask rusage, which counts the parent's memory from before the exec.
func peakMB(b *testing.B, pid int) float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		b.Fatal(err)
	}
	kB, _ := strconv.ParseFloat(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]), 64)
	return kB / 1024
}
