package live

import (
	"context"
	"crypto/subtle"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
)

// A player's limit on packets is several times what a client sends at the highest tick rate.
const packetsPerSecond, packetBurst = 1000, 500

var shutDown = &Disconnect{ShutDown, "the server has shut down"}

// serveConn sees one connection through, from its hello to its end.
func (s *Server) serveConn(ctx context.Context, conn *quic.Conn) {
	var work sync.WaitGroup
	defer work.Wait()
	work.Go(func() {
		select {
		case <-ctx.Done():
			shutDown.close(conn)
		case <-conn.Context().Done():
		}
	})

	slot := joinSlotOf(conn.Context())
	stream, asked, err := readHello(conn, slot.deadline)
	if err != nil {
		(&Disconnect{Nonsense, "the server got no request to join that it could read"}).close(conn)
		return
	}
	slot.asked.Store(true)
	g := &remoteClient{conn: conn, pipe: pipeOf(conn.Context()), rosters: make(chan roster, 1), seat: game.Nobody}
	if match.Streams(s.Scenario) {
		g.pipe.useStream()
	}
	answer, refusal := s.admit(g, asked)
	if refusal != nil {
		s.refuse(conn, refusal)
		return
	}
	slot.release()
	log := s.Log.With("name", answer.Names[answer.Seat], "seat", int(answer.Seat)+1)
	log.Info("joined", "address", conn.RemoteAddr().String())

	work.Go(func() { g.writeStream(stream, answer) })
	work.Go(func() { g.pipe.transmit(conn) })
	s.readPackets(g)
	s.hub.do(func() { s.hub.remove(g) })
	<-conn.Context().Done() // Reads fail a moment before the cause is set.
	log.Info("left", "why", whyLeft(context.Cause(conn.Context())))
}

func readHello(conn *quic.Conn, deadline time.Time) (*quic.Stream, hello, error) {
	ctx, cancel := context.WithDeadline(conn.Context(), deadline)
	defer cancel()
	stream, err := conn.AcceptStream(ctx)
	if err != nil {
		return nil, hello{}, err
	}
	if err := stream.SetReadDeadline(deadline); err != nil {
		return nil, hello{}, err
	}
	asked, err := readMessage[hello](newLineReader(stream, maxHello))
	return stream, asked, err
}

func (s *Server) checkHello(asked hello) *Disconnect {
	if asked.Protocol != protocol || release(asked.Version) != release(s.Version) {
		return &Disconnect{WrongVersion, fmt.Sprintf("the server is synclab %s with protocol %d, and cannot play with %.40q with protocol %d; use the same version",
			release(s.Version), protocol, release(asked.Version), asked.Protocol)}
	}
	if subtle.ConstantTimeCompare([]byte(asked.Secret), []byte(s.Invite.Secret)) != 1 {
		return &Disconnect{WrongSecret, "the invite's secret is wrong; copy the whole line that the server printed"}
	}
	if err := CheckName(asked.Name); err != nil && asked.Name != "" {
		return &Disconnect{BadName, err.Error()}
	}
	return nil
}

// admit waits, if it must, to see whether a silent player's seat falls free.
func (s *Server) admit(g *remoteClient, asked hello) (answer welcome, refusal *Disconnect) {
	const askAgain = 50 * time.Millisecond
	if refusal = s.checkHello(asked); refusal != nil {
		return answer, refusal
	}
	var replaced *remoteClient
	h, askedAt := s.hub, time.Now()
	answer = welcome{Version: s.Version, Model: s.Model.Name, Scenario: s.scenarioText, Seed: s.Seed}
	for h.do(func() {
		if answer.Seat, refusal = h.choose(asked.Name, askedAt); answer.Seat != game.Nobody {
			replaced = h.admit(g, answer.Seat, asked.Name)
			answer.Acted, answer.roster = h.acted[answer.Seat], h.roster()
		}
	}) {
		if replaced != nil {
			(&Disconnect{Replaced, "the server heard nothing from you for too long, and gave your seat to another player"}).close(replaced.conn)
		}
		if answer.Seat != game.Nobody || refusal != nil {
			return answer, refusal
		}
		select {
		case <-time.After(askAgain):
		case <-g.conn.Context().Done():
			return answer, &Disconnect{Left, "it gave up waiting for a seat"}
		}
	}
	return answer, shutDown
}

func (s *Server) refuse(conn *quic.Conn, refusal *Disconnect) {
	s.drops.add(Refused)
	s.refusalLogMutex.Lock()
	logged := s.refusalLog.take()
	s.refusalLogMutex.Unlock()
	if logged {
		s.Log.Warn("refused", "address", conn.RemoteAddr().String(), "why", refusal.Text)
	}
	refusal.close(conn)
}

// writeStream sends the welcome and then each roster. A client that does not read it holds up only this goroutine.
func (g *remoteClient) writeStream(stream *quic.Stream, answer welcome) {
	for err := writeMessage(stream, answer); err == nil; {
		select {
		case news := <-g.rosters:
			err = writeMessage(stream, news)
		case <-g.conn.Context().Done():
			return
		}
	}
}

func (s *Server) readPackets(g *remoteClient) {
	packets := rateLimiter{perSecond: packetsPerSecond, burst: packetBurst}
	g.pipe.receive(g.conn, func(_ serial, packet []byte) {
		for !packets.take() {
			if g.pipe.stream == nil {
				s.drops.add(Flood)
				return
			}
			time.Sleep(time.Second / packetsPerSecond) // A stream loses nothing, so flow control holds its sender back.
		}
		select {
		case s.hub.inbox <- inbound{g, packet}:
		case <-s.hub.stopped:
		}
	})
}

// whyLeft repeats nothing that the client said.
func whyLeft(cause error) string {
	closed, byEither := errors.AsType[*quic.ApplicationError](cause)
	switch {
	case errors.As(cause, new(*quic.IdleTimeoutError)):
		return "silent for " + idleLimit.String()
	case !byEither:
		return "the connection failed"
	case closed.Remote:
		return "said goodbye"
	case Reason(closed.ErrorCode) == Replaced:
		return "silent, and its seat was wanted"
	}
	return closed.ErrorMessage
}
