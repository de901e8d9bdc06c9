package live

import (
	"bytes"
	"context"
	"log/slog"
	"net"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/synclab-dev/synclab/game/spear"

	"github.com/quic-go/quic-go/testutils/simnet"

	"github.com/synclab-dev/synclab/authority"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/lockstep"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netsim"
	"github.com/synclab-dev/synclab/netsim/realtime"
	"github.com/synclab-dev/synclab/rollback"
	"github.com/synclab-dev/synclab/rollback/p2p"
)

// Most tests here run real quic-go in a synctest bubble, on sockets in memory. Their
// clock is exact however busy the machine is.

const (
	ms          = time.Millisecond
	testVersion = "1.2.3+abc"
	threeSeats  = "tick_rate: 30\nframe_rate: 30\nplayers: [{start: [0, 0]}, {start: [0, 300]}, {start: [0, 600]}]\n"
)

var models = []netcode.Model{lockstep.Model(), authority.Model(), rollback.Model(), p2p.Model()}

func catalog() scenario.Catalog {
	c := scenario.Catalog{Models: models, Games: []*game.Game{spear.Game()}, RunFigures: measure.RunFigures()}
	for _, metric := range measure.Metrics() {
		c.Metrics = append(c.Metrics, metric.Name)
	}
	return c
}

func parse(t *testing.T, text string) *scenario.Scenario {
	t.Helper()
	s, err := scenario.Parse("test", []byte(text), catalog())
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func underEach(t *testing.T, models []netcode.Model, test func(*testing.T, netcode.Model)) {
	for _, model := range models {
		t.Run(model.Name, func(t *testing.T) {
			t.Parallel()
			synctest.Test(t, func(t *testing.T) { test(t, model) })
		})
	}
}

func inMemory() openSocket {
	router, port := new(simnet.PerfectRouter), 1000
	return func() (net.PacketConn, error) {
		port++
		// Hiding the type makes quic-go treat it as any other socket.
		return plainSocket{simnet.NewSimConn(&net.UDPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port}, router)}, nil
	}
}

type plainSocket struct{ net.PacketConn }

func (plainSocket) SetReadBuffer(int) error  { return nil }
func (plainSocket) SetWriteBuffer(int) error { return nil }

type logBuffer struct {
	sync.Mutex
	text bytes.Buffer
}

func (l *logBuffer) Write(line []byte) (int, error) {
	l.Lock()
	defer l.Unlock()
	return l.text.Write(line)
}

func (l *logBuffer) String() string {
	l.Lock()
	defer l.Unlock()
	return l.text.String()
}

// rig is a running server and the network around it.
type rig struct {
	*Server
	t      *testing.T
	open   openSocket
	socket *realtime.Conn
	logged logBuffer
	stop   func() Report
}

func serve(t *testing.T, open openSocket, model netcode.Model, text string) *rig {
	t.Helper()
	r := &rig{t: t, open: open}
	r.socket = r.newSocket(0)
	var err error
	r.Server, err = Listen(r.socket, ServerConfig{parse(t, text), model, 1, testVersion, slog.New(slog.NewTextHandler(&r.logged, nil)), time.Second})
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	reports := make(chan Report)
	go func() {
		report, err := r.Serve(ctx)
		if err != nil {
			t.Error(err)
		}
		reports <- report
	}()
	r.stop = sync.OnceValue(func() Report { cancel(); return <-reports })
	t.Cleanup(func() { r.stop() })
	return r
}

func (r *rig) newSocket(ping time.Duration) *realtime.Conn {
	r.t.Helper()
	bare, err := r.open()
	if err != nil {
		r.t.Fatal(err)
	}
	socket := realtime.Wrap(bare, netsim.Conditions{Delay: ping / 2}, netsim.Conditions{Delay: ping / 2}, 1)
	r.t.Cleanup(func() { socket.Close() })
	return socket
}

var dead = netsim.Conditions{Loss: 100 * netsim.Percent}

func (r *rig) application(name string) JoinRequest {
	return JoinRequest{Invite: r.Invite, Server: r.socket.LocalAddr(), Name: name, Version: testVersion, Catalog: catalog()}
}

func (r *rig) refusal(a JoinRequest) error {
	r.t.Helper()
	session, err := Join(r.t.Context(), r.newSocket(20*ms), a)
	if err == nil {
		session.Close()
		r.t.Fatalf("it was given seat %d", session.Seat)
	}
	return err
}

// visitor is a player with a ping of 40 ms.
type visitor struct {
	*Session
	t      *testing.T
	socket *realtime.Conn
	leave  func()
	// ended waits for Play's result.
	ended func() error

	mutex  sync.Mutex
	latest Frame
	// longestStall is the longest that the screen's time has stood still, which it last left at movedAt.
	longestStall, movedAt, longestSilence time.Duration
}

func (r *rig) seat(name string) *visitor {
	r.t.Helper()
	v := &visitor{t: r.t, socket: r.newSocket(40 * ms)}
	var err error
	if v.Session, err = Join(r.t.Context(), v.socket, r.application(name)); err != nil {
		r.t.Fatal(err)
	}
	r.t.Cleanup(v.Close)
	return v
}

// join returns once the player is on its own screen.
func (r *rig) join(name string) *visitor {
	r.t.Helper()
	v := r.seat(name)
	v.play()
	v.await("itself", func(f *Frame) bool { return f.View.Bodies[v.Seat].Present })
	return v
}

func (v *visitor) play() {
	ctx, cancel := context.WithCancel(v.t.Context())
	result := make(chan error, 1)
	go func() { result <- v.Play(ctx, nil, v.see) }()
	v.ended = sync.OnceValue(func() error { return <-result })
	v.leave = func() { cancel(); _ = v.ended() }
	v.t.Cleanup(v.leave)
}

func (v *visitor) see(f *Frame) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	if !v.latest.View.Ready || f.View.Time != v.latest.View.Time {
		v.movedAt = f.At
	}
	v.longestStall, v.longestSilence = max(v.longestStall, f.At-v.movedAt), max(v.longestSilence, f.Silence)
	v.latest = *f
	v.latest.View.Bodies, v.latest.View.Attacks = slices.Clone(f.View.Bodies), nil
}

func (v *visitor) frame() Frame {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	return v.latest
}

// worst returns the longest stall and silence since it was last called.
func (v *visitor) worst() (stall, silence time.Duration) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	stall, silence, v.longestStall, v.longestSilence = v.longestStall, v.longestSilence, 0, 0
	return stall, silence
}

func (v *visitor) await(what string, shown func(*Frame) bool) {
	v.t.Helper()
	eventually(v.t, "seat "+v.Scenario.Players[v.Seat].Name+" sees "+what, func() bool {
		f := v.frame()
		return f.View.Ready && shown(&f)
	})
}

// walk takes the player to a point, and waits until it and the witnesses see it there.
func (v *visitor) walk(to game.Point, witnesses ...*visitor) {
	v.t.Helper()
	v.Press(game.Command{Action: spear.Move, Target: to})
	for _, witness := range append(witnesses, v) {
		witness.await("the walk end", func(f *Frame) bool { return f.View.Bodies[v.Seat].Pos == to })
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for limit := time.Now().Add(30 * time.Second); !holds(); time.Sleep(10 * ms) {
		if time.Now().After(limit) {
			t.Fatalf("waited in vain until %s", what)
		}
	}
}
