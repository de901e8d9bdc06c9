package live

import (
	"bytes"
	"errors"
	"log/slog"
	"net"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/synclab-dev/synclab/authority"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netsim"
)

// faultySocket asks fault about each packet, which it may refuse or silently lose.
type faultySocket struct {
	plainSocket
	fault func(packet []byte) (lost bool, err error)
}

func (s faultySocket) WriteTo(packet []byte, to net.Addr) (int, error) {
	if lost, err := s.fault(packet); lost || err != nil {
		return len(packet), err
	}
	return s.plainSocket.WriteTo(packet, to)
}

func withFault(open openSocket, fault func(packet []byte) (lost bool, err error)) openSocket {
	return func() (net.PacketConn, error) {
		socket, err := open()
		return faultySocket{plainSocket{socket}, fault}, err
	}
}

func mustOpen(t *testing.T, open openSocket) net.PacketConn {
	t.Helper()
	socket, err := open()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { socket.Close() })
	return socket
}

// playBare seats a player at a server with no link at either end, since a link hides its socket's errors.
func playBare(t *testing.T, serverSocket, playerSocket net.PacketConn) (*Server, *visitor) {
	t.Helper()
	server, err := Listen(serverSocket, ServerConfig{parse(t, threeSeats), authority.Model(), 1, testVersion, slog.New(slog.DiscardHandler), time.Second})
	if err != nil {
		t.Fatal(err)
	}
	served := make(chan error)
	go func() {
		_, err := server.Serve(t.Context())
		served <- err
	}()
	t.Cleanup(func() {
		if err := <-served; err != nil {
			t.Errorf("the server ended with %v", err)
		}
	})
	v := &visitor{t: t}
	a := JoinRequest{Invite: server.Invite, Server: serverSocket.LocalAddr(), Version: testVersion, Catalog: catalog()}
	if v.Session, err = Join(t.Context(), playerSocket, a); err != nil {
		t.Fatal(err)
	}
	v.play()
	v.await("itself", func(f *Frame) bool { return f.View.Bodies[v.Seat].Present })
	return server, v
}

func TestAMatchOutlastsSendsThatFail(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var unplugged atomic.Bool
		open := withFault(inMemory(), func([]byte) (bool, error) {
			if unplugged.Load() {
				return true, syscall.ENETUNREACH
			}
			return false, nil
		})
		server, ada := playBare(t, mustOpen(t, open), mustOpen(t, open))
		unplugged.Store(true)
		time.Sleep(time.Second)
		unplugged.Store(false)
		ada.walk(game.At(100, 0))
		if server.drops.read()[Unsent] == 0 || ada.pipe.read()[Unsent] == 0 {
			t.Errorf("the server counted %v, and the player %v", server.drops.read(), ada.pipe.read())
		}
		unplugged.Store(true)
		if err := ada.ended(); !errors.Is(err, syscall.ENETUNREACH) {
			t.Errorf("with the network gone for good: %v", err)
		}
	})
}

// quic-go writes to a real socket by another method. A deadline in the past makes those writes fail.
func TestAMatchOutlastsSendsThatFailOnRealSockets(t *testing.T) {
	t.Parallel()
	sockets := []net.PacketConn{mustOpen(t, onLoopback), mustOpen(t, onLoopback)}
	setDeadlines := func(at time.Time) {
		if err := errors.Join(sockets[0].SetWriteDeadline(at), sockets[1].SetWriteDeadline(at)); err != nil {
			t.Fatal(err)
		}
	}
	server, ada := playBare(t, sockets[0], sockets[1])
	setDeadlines(time.Now())
	eventually(t, "both have failed to send", func() bool { return server.drops.read()[Unsent] > 0 && ada.pipe.read()[Unsent] > 0 })
	setDeadlines(time.Time{})
	ada.walk(game.At(20, 0))
}

func TestAMeasuredRunOutlastsSendsThatFailOrSaysThatItDidNot(t *testing.T) {
	for fault, want := range map[error]string{syscall.ENOBUFS: "", net.ErrClosed: "QUIC connection ended"} {
		synctest.Test(t, func(t *testing.T) {
			var sends atomic.Int64
			open := withFault(inMemory(), func([]byte) (bool, error) {
				if n := sends.Add(1); n > 200 && n < 250 {
					return true, fault
				}
				return false, nil
			})
			s := load(t, "duel", "duration=3s")
			got := measure.RunDetailed(s, overSockets(authority.Model(), s, open), 1).Failure
			if (got == "") != (want == "") || !strings.Contains(got, want) || sends.Load() < 250 {
				t.Errorf("%v, in %d sends: got %q, want %q", fault, sends.Load(), got, want)
			}
		})
	}
}

func TestTheLargestPacketCrossesAPathWithTheLeastMTU(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const mtu, ipv6AndUDP = 1280, 48
		open := withFault(inMemory(), func(packet []byte) (bool, error) { return len(packet)+ipv6AndUDP > mtu, nil })
		server, ada := playBare(t, mustOpen(t, open), mustOpen(t, open))
		ada.walk(game.At(100, 0))

		// These are a byte too long for a node, so each end counts those that reach it whole.
		const packets = 50
		largest := bytes.Repeat([]byte{0xff}, netcode.MaxPacket+1)
		for range packets {
			ada.pipe.send(largest)
			server.hub.do(func() { server.hub.seats[ada.Seat].holder.pipe.send(largest) })
			time.Sleep(10 * ms)
		}
		if up, down := server.drops.read(), ada.pipe.read(); up[Oversized] != packets || down[Oversized] != packets {
			t.Errorf("the server counted %v, and the player %v", up, down)
		}
	})
}

func TestASilenceIsBlamedOnItsCause(t *testing.T) {
	unreachable := func([]byte) (bool, error) { return true, syscall.ENETUNREACH }
	for name, c := range map[string]struct {
		link    scenario.Link
		fault   func([]byte) (bool, error)
		stopped bool
		want    string
	}{
		"the slowest link that works": {link: scenario.Link{Ping: AnswerLimit - 10*ms}},
		"a slower one":                {link: scenario.Link{Ping: AnswerLimit + 200*ms}, want: "got through in time: the link that you set delivered"},
		"a dead link":                 {link: scenario.Link{Loss: 100 * netsim.Percent}, want: "got through in time: the link that you set delivered 0 of"},
		"no route":                    {fault: unreachable, want: "this machine cannot send"},
		"no route beyond a link":      {link: scenario.Link{Ping: 40 * ms}, fault: unreachable, want: "this machine cannot send"},
		"no server beyond a link":     {link: scenario.Link{Ping: 40 * ms}, stopped: true, want: "check that the server is running"},
	} {
		synctest.Test(t, func(t *testing.T) {
			r := serve(t, inMemory(), authority.Model(), threeSeats)
			open, a := r.open, r.application("")
			if a.Link = c.link; c.fault != nil {
				open = withFault(open, c.fault)
			}
			if c.stopped {
				r.stop()
			}
			session, err := Join(t.Context(), mustOpen(t, open), a)
			if err == nil {
				session.Close()
			}
			if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
				t.Errorf("%s: got %v, want %q", name, err, c.want)
			}
		})
	}
}
