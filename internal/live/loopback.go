package live

import (
	"context"
	"errors"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netsim"
	"github.com/synclab-dev/synclab/netsim/realtime"
)

const (
	// A measured match ends by its own rules, so QUIC must outlast any fault.
	runIdleLimit = 24 * time.Hour
	// connectLimit is how long the players keep trying for a handshake.
	connectLimit = 30 * time.Second
)

// openSocket returns a socket that can reach the others that it returns.
type openSocket func() (net.PacketConn, error)

func onLoopback() (net.PacketConn, error) { return net.ListenPacket("udp4", "127.0.0.1:0") }

// loopback is a QUIC connection between the hub and each player, in one process.
type loopback struct {
	lines []*line
	// zero is the wall time of the match's time 0.
	zero    atomic.Pointer[time.Time]
	closers []func()
	// carried is nil unless observers are to be told of QUIC's own packets.
	carried *carrierLog
}

// line is one player's connection, with both of its ends.
type line struct {
	socket    *realtime.Conn
	transport *quic.Transport
	drops     dropCounter
	// up is the player's end, which sends up, and down is the hub's.
	up, down end
}

type end struct {
	*pipe
	conn *quic.Conn
}

func (l *line) sender(direction scenario.Direction) end {
	if direction == scenario.Up {
		return l.up
	}
	return l.down
}

func (l *loopback) now() time.Duration { return time.Since(*l.zero.Load()) }

func (l *loopback) setTime(now time.Duration) { l.zero.Store(new(time.Now().Add(-now))) }

// timedLink is a match's route on the wall clock, so that a burst or a fault falls when it does in a simulated run.
type timedLink struct {
	route    func(netsim.Packet) netsim.Delivery
	now      func() time.Duration
	from, to game.Seat
	carried  *carrierLog
}

// carrierLog brings the UDP packets that crossed the links to the match's goroutine.
type carrierLog struct {
	mutex   sync.Mutex
	packets []match.Packet
}

func (l *carrierLog) add(packet match.Packet) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.packets = append(l.packets, packet)
}

func (l *carrierLog) take() (packets []match.Packet) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	packets, l.packets = l.packets, nil
	return packets
}

func (w timedLink) Send(packet netsim.Packet) netsim.Delivery {
	now := w.now().Truncate(time.Microsecond)
	delivery := w.route(netsim.Packet{Sent: now, Size: packet.Size})
	if w.carried != nil && now >= 0 {
		w.carried.add(match.Packet{From: w.from, To: w.to, Sent: now, Arrival: delivery.Arrival, Lost: delivery.Lost, Size: packet.Size, Layer: match.Carrier})
	}
	delivery.Arrival += packet.Sent - now
	delivery.CopyArrival += packet.Sent - now
	return delivery
}

// connect shakes hands across the players' own links, at a time before the warm-up.
func (l *loopback) connect(open openSocket, c *match.Controls, s *scenario.Scenario) error {
	players := s.Players
	if match.UsesConnections(s) {
		l.carried = new(carrierLog)
	}
	l.setTime(c.Now() - 2*connectLimit)
	certificate, fingerprint, err := newCertificate()
	if err != nil {
		return err
	}
	byAddress := map[string]*line{}
	for seat := range game.Seat(len(players)) {
		socket, err := open()
		if err != nil {
			return err
		}
		line := &line{socket: realtime.Wrap(socket, netsim.Conditions{}, netsim.Conditions{}, 0)}
		line.socket.Divert(
			timedLink{c.Route(seat, scenario.Up), l.now, seat, netcode.Hub, l.carried},
			timedLink{c.Route(seat, scenario.Down), l.now, netcode.Hub, seat, l.carried})
		line.transport = &quic.Transport{Conn: line.socket}
		l.lines, byAddress[socket.LocalAddr().String()] = append(l.lines, line), line
		l.closers = append(l.closers, func() { line.transport.Close(); line.socket.Close() })
	}
	socket, err := open()
	if err != nil {
		return err
	}
	lossy := (&sendErrors{drops: new(dropCounter)}).absorb(socket)
	hub := &quic.Transport{Conn: lossy, ConnContext: func(ctx context.Context, client *quic.ClientInfo) (context.Context, error) {
		if line, ours := byAddress[client.RemoteAddr.String()]; ours {
			return context.WithValue(ctx, pipeKey{}, newPipe(&line.drops)), nil
		}
		return nil, errors.New("not a player of this match")
	}}
	l.closers = append(l.closers, func() { hub.Close(); socket.Close() })
	listener, err := hub.Listen(certificate, patient(listenerConfig(runIdleLimit, match.Streams(s))))
	if err != nil {
		return err
	}

	ctx, cancel := context.WithTimeout(context.Background(), connectLimit)
	defer cancel()
	var dialling sync.WaitGroup
	for _, line := range l.lines {
		line.up.pipe = newPipe(&line.drops)
		config := patient(line.up.dialConfig(runIdleLimit))
		// A dial that fails leaves its end without a connection, which is reported below.
		dialling.Go(func() { line.up.conn, _ = line.transport.Dial(ctx, socket.LocalAddr(), trusting(fingerprint), config) })
	}
	for range l.lines {
		if conn, err := listener.Accept(ctx); err == nil {
			byAddress[conn.RemoteAddr().String()].down = end{pipeOf(conn.Context()), conn}
		}
	}
	dialling.Wait()
	for seat, line := range l.lines {
		if line.up.conn == nil || line.down.conn == nil {
			return errors.New(players[seat].Name + "'s link carried no handshake in " + connectLimit.String())
		}
		if match.Streams(s) {
			line.up.useStream()
			line.down.useStream()
		}
	}
	return nil
}

func patient(config *quic.Config) *quic.Config {
	config.HandshakeIdleTimeout = connectLimit
	return config
}

// close ends every connection. Sockets linger for the packets on their links, so they close together.
func (l *loopback) close() {
	var closing sync.WaitGroup
	for _, closer := range l.closers {
		closing.Go(closer)
	}
	closing.Wait()
}
