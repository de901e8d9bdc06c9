package proxy

import (
	"context"
	"encoding/binary"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netsim"
)

const (
	ms = time.Millisecond
	// patience is for what must happen, and is long enough for a busy machine.
	patience = 20 * time.Second
)

func listen(t testing.TB) *net.UDPConn {
	t.Helper()
	socket, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { socket.Close() })
	return socket
}

func echoServer(t testing.TB) *net.UDPConn {
	socket := listen(t)
	go func() {
		buffer := make([]byte, maxDatagram)
		for {
			n, from, err := socket.ReadFromUDPAddrPort(buffer)
			if err != nil {
				return
			}
			_, _ = socket.WriteToUDPAddrPort(buffer[:n], from)
		}
	}()
	return socket
}

type rig struct {
	testing.TB
	address net.Addr
	news    chan string
	stop    func() Totals
}

func start(t testing.TB, server *net.UDPConn, p Proxy) *rig {
	news := make(chan string, 100)
	p.Server, p.Tell, p.MaxLate = server.LocalAddr().(*net.UDPAddr).AddrPort(), func(line string) { news <- line }, patience
	r := serveOn(t, listen(t), &p)
	r.news = news
	return r
}

func serveOn(t testing.TB, socket *net.UDPConn, p *Proxy) *rig {
	r := &rig{TB: t, address: socket.LocalAddr()}
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan Totals)
	go func() {
		totals, err := p.Serve(ctx, socket)
		if err != nil {
			t.Error(err)
		}
		done <- totals
	}()
	r.stop = sync.OnceValue(func() Totals {
		cancel()
		return <-done
	})
	t.Cleanup(func() { r.stop() })
	return r
}

func (r *rig) await(words string) {
	r.Helper()
	for timeout := time.After(patience); ; {
		select {
		case news := <-r.news:
			if strings.Contains(news, words) {
				return
			}
		case <-timeout:
			r.Fatalf("no news of %q", words)
		}
	}
}

func (r *rig) send(from *net.UDPConn, payload []byte) {
	r.Helper()
	if _, err := from.WriteTo(payload, r.address); err != nil {
		r.Fatal(err)
	}
}

func (r *rig) roundTrip(from *net.UDPConn, text string) time.Duration {
	r.Helper()
	sent, buffer := time.Now(), make([]byte, len(text)+1)
	r.send(from, []byte(text))
	_ = from.SetReadDeadline(sent.Add(patience))
	if n, err := from.Read(buffer); err != nil || string(buffer[:n]) != text {
		r.Fatalf("got %.20q for %.20q: %v", buffer[:n], text, err)
	}
	return time.Since(sent)
}

func TestAnEchoMeetsThePingAndTheLoss(t *testing.T) {
	t.Parallel()
	const probes, ping = 1000, 80 * ms
	r := start(t, echoServer(t), Proxy{Links: []scenario.Link{{Ping: ping, Loss: 10 * netsim.Percent}}, MaxClients: 1, Idle: time.Hour})
	client, origin := listen(t), time.Now()
	var trips []time.Duration
	var reading sync.WaitGroup
	reading.Go(func() {
		buffer := make([]byte, 8)
		for _, err := client.Read(buffer); err == nil; _, err = client.Read(buffer) {
			trips = append(trips, time.Since(origin)-time.Duration(binary.BigEndian.Uint64(buffer)))
		}
	})
	for range probes {
		r.send(client, binary.BigEndian.AppendUint64(nil, uint64(time.Since(origin))))
		time.Sleep(ms)
	}
	_ = client.SetReadDeadline(time.Now().Add(time.Second))
	reading.Wait()
	totals := r.stop()
	// The system may add delay and never takes any away, so only the quickest trip is held to the ping.
	if quickest := slices.Min(trips); quickest < ping || quickest > ping*3/2 || len(trips) < 760 || len(trips) > 860 {
		t.Errorf("%d came back, the quickest in %v", len(trips), quickest)
	}
	if totals.Up.Sent != probes || totals.Down.Sent != probes-totals.Up.Lost || totals.Down.Delivered != int64(len(trips)) {
		t.Errorf("%d came back, and the proxy counted %+v", len(trips), totals)
	}
}

func TestEachClientHasItsOwnLinkAndAnswers(t *testing.T) {
	t.Parallel()
	r := start(t, echoServer(t), Proxy{Links: []scenario.Link{{}, {Loss: 100 * netsim.Percent}}, MaxClients: 3, Idle: time.Hour})
	first, second, third := listen(t), listen(t), listen(t)
	r.roundTrip(first, "")
	r.send(second, []byte("lost"))
	r.roundTrip(third, strings.Repeat("x", 8000))
	r.roundTrip(first, "mine")
	if totals := r.stop(); totals.Clients != 3 || totals.Up.Lost != 1 || totals.Down.Bytes != 8004 {
		t.Errorf("counted %+v", totals)
	}
}

func TestAFullProxyRefusesANewcomerUntilAClientIsIdle(t *testing.T) {
	t.Parallel()
	r := start(t, echoServer(t), Proxy{Links: []scenario.Link{{}}, MaxClients: 1, Idle: time.Second})
	first, second := listen(t), listen(t)
	r.send(first, nil)
	r.send(second, []byte("early"))
	r.await("raise --max-clients")
	r.await("is forgotten")
	r.roundTrip(second, "later")
	if totals := r.stop(); totals.Clients != 2 || totals.Refused != 1 || totals.Up.Delivered != 2 {
		t.Errorf("counted %+v", totals)
	}
}

func TestAStoppingProxyGivesPacketsASecondToReachTheServer(t *testing.T) {
	t.Parallel()
	r := start(t, listen(t), Proxy{Links: []scenario.Link{{Ping: 200 * ms}, {Ping: time.Hour}}, MaxClients: 2, Idle: time.Hour})
	r.send(listen(t), []byte("farewell"))
	r.send(listen(t), []byte("too slow"))
	r.await("client 2")
	if up := r.stop().Up; up.Sent != 2 || up.Delivered != 1 || up.Dropped != 0 {
		t.Errorf("counted %+v", up)
	}
}

func TestABacklogShrinksWhilePacketsAreReadLate(t *testing.T) {
	in := newInlet(listen(t))
	for i, step := range []struct {
		sinceResize time.Duration
		late        bool
		wantKB      int
	}{
		{ms, true, 1024}, {-ms, true, 1024}, {ms, true, 256}, {ms, true, 64}, {ms, true, 64},
		{900 * ms, false, 64}, {1100 * ms, false, 128}, {time.Hour, false, 4096},
	} {
		if in.adapt(in.resizedAt.Add(step.sinceResize), step.late); in.backlog != step.wantKB<<10 {
			t.Fatalf("step %d left %d kB, want %d", i, in.backlog>>10, step.wantKB)
		}
	}
}

// awaitStamps is needed because Linux starts to stamp packets a while after the first socket asks.
func awaitStamps(t *testing.T) {
	socket, b := newInlet(listen(t)), new(buffer)
	for began := time.Now(); time.Since(began) < patience; {
		(&rig{TB: t, address: socket.LocalAddr()}).send(socket.UDPConn, nil)
		time.Sleep(10 * ms)
		reading := time.Now()
		if _, _, came, err := socket.read(b); err == nil && reading.Sub(came) >= 9*ms {
			return
		}
	}
	t.Fatal("no packet had the time at which it came")
}

func TestAStalledProxyAccountsForEveryPacket(t *testing.T) {
	t.Parallel()
	if !KernelTellsDrops {
		t.Skip("this system does not tell when a packet came, or that it was dropped")
	}
	const burst, stall = 400, 600 * ms
	server, socket, client, last := echoServer(t), listen(t), listen(t), listen(t)
	awaitStamps(t)
	// The proxy reads nothing while it tells of a new client.
	news, resume := make(chan string, 2), make(chan struct{})
	p := Proxy{
		Server: server.LocalAddr().(*net.UDPAddr).AddrPort(), Links: []scenario.Link{{}}, MaxClients: 2, Idle: time.Hour, MaxLate: stall / 2,
		Tell: func(line string) { news <- line; <-resume },
	}
	r := serveOn(t, socket, &p)
	r.send(client, nil)
	<-news
	for range burst {
		r.send(client, make([]byte, 60_000))
	}
	time.Sleep(stall)
	close(resume)
	// Once a later packet has been read, so have all that the kernel kept.
	markers := int64(0)
	for ; len(news) == 0; markers++ {
		r.send(last, nil)
		time.Sleep(100 * ms)
	}
	up := r.stop().Up
	if up.KernelDropped == 0 || up.Late < 2 || up.Bytes != 0 || up.Sent+up.KernelDropped != 1+burst+markers || up.Sent != up.Delivered+up.Dropped {
		t.Errorf("of %d packets it counted %+v", 1+burst+markers, up)
	}
}

// BenchmarkEcho reports the median round trip with and without a proxy that adds no delay.
func BenchmarkEcho(b *testing.B) {
	server := echoServer(b)
	proxied := start(b, server, Proxy{Links: []scenario.Link{{}}, MaxClients: 100, Idle: time.Hour})
	for name, address := range map[string]net.Addr{"direct": server.LocalAddr(), "proxied": proxied.address} {
		b.Run(name, func(b *testing.B) {
			r, client := &rig{TB: b, address: address}, listen(b)
			var trips []time.Duration
			for b.Loop() {
				trips = append(trips, r.roundTrip(client, "ping"))
			}
			slices.Sort(trips)
			b.ReportMetric(float64(trips[len(trips)/2].Microseconds()), "median-µs")
		})
	}
}
