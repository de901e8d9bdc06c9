package live

import (
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// ServerConfig is what a server is to play, and how it tells of that.
type ServerConfig struct {
	// Scenario gives the rules, the map and the seats. Its links, faults and times play no part.
	Scenario *scenario.Scenario
	Model    netcode.Model
	Seed     uint64
	// Version is the program's, as in 0.1.0+commit.
	Version     string
	Log         *slog.Logger
	ReportEvery time.Duration
}

// Server is a model's hub on a socket.
type Server struct {
	ServerConfig
	// Invite has the socket's own address.
	Invite Invite

	transport *quic.Transport
	listener  *quic.Listener
	hub       *hub
	drops     dropCounter
	// scenarioText is what each player is sent.
	scenarioText string

	// refusalLog keeps strangers from filling the log.
	refusalLog      rateLimiter
	refusalLogMutex sync.Mutex
}

// Listen makes a certificate and a secret, and starts to take connections. The caller
// must go on to Serve, and closes the socket afterwards.
func Listen(socket net.PacketConn, config ServerConfig) (s *Server, err error) {
	s = &Server{ServerConfig: config, scenarioText: forPlayers(config.Scenario), refusalLog: rateLimiter{perSecond: 1, burst: 10}}
	if s.hub, err = newHub(s.Model, openConfig(s.Scenario, s.Seed), match.NewWorkload(s.Scenario)); err != nil {
		return nil, err
	}
	certificate, fingerprint, err := newCertificate()
	if err != nil {
		return nil, err
	}
	s.Invite = Invite{socket.LocalAddr().String(), fingerprint, rand.Text()}
	admission := newAdmission(&s.drops)
	s.transport = &quic.Transport{
		Conn: (&sendErrors{drops: &s.drops}).absorb(socket), ConnContext: admission.open, VerifySourceAddress: admission.isCrowded, Tracer: &s.drops,
		DisableVersionNegotiationPackets: true, // Or garbage would be answered.
	}
	s.listener, err = s.transport.Listen(certificate, listenerConfig(idleLimit, match.Streams(s.Scenario)))
	return s, err
}

// forPlayers leaves out what only a simulated run uses, and with it every recording and file name.
func forPlayers(s *scenario.Scenario) string {
	bare := *s
	bare.Players, bare.Paths, bare.Faults, bare.Expect = slices.Clone(s.Players), nil, nil, nil
	for seat := range bare.Players {
		player := &bare.Players[seat]
		player.Link, player.Joins, player.Leaves = scenario.Link{}, 0, 0
	}
	return bare.Text()
}

// Serve runs the match until the context ends, tells every player so, and reports on the whole of it.
func (s *Server) Serve(ctx context.Context) (Report, error) {
	running, stop := context.WithCancel(ctx)
	defer stop()
	var work sync.WaitGroup
	work.Go(func() { s.hub.run(running) })
	work.Go(func() { s.countStrays(running) })
	work.Go(func() { s.keepReporting(running) })

	conn, err := s.listener.Accept(running)
	for ; err == nil; conn, err = s.listener.Accept(running) {
		accepted := conn
		work.Go(func() { s.serveConn(running, accepted) })
	}
	stop()
	s.listener.Close()
	work.Wait()
	s.transport.Close()

	report := s.report(s.hub.whole)
	s.log("stopped", report)
	if ctx.Err() == nil {
		return report, fmt.Errorf("the server's socket failed: %w", err)
	}
	return report, nil
}

// countStrays reads what is not even shaped like QUIC, which quic-go would drop without a word.
func (s *Server) countStrays(ctx context.Context) {
	for {
		if _, _, err := s.transport.ReadNonQUICPacket(ctx, nil); err != nil {
			return
		}
		s.drops.add(Garbage)
	}
}
