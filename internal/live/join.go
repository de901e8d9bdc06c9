package live

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netcode/wire"
	"github.com/synclab-dev/synclab/netsim/realtime"
)

// JoinRequest is what a player brings to a server.
type JoinRequest struct {
	Invite Invite
	// Server is the invite's address, resolved.
	Server net.Addr
	// Name is empty for the scenario's name of whichever seat is free.
	Name    string
	Version string
	Catalog scenario.Catalog
	// Link, unless it is zero, impairs the socket beneath QUIC, with luck from Seed.
	Link scenario.Link
	Seed uint64
}

// Session is a seat at a server.
type Session struct {
	Scenario *scenario.Scenario
	Model    netcode.Model
	Seed     uint64
	Seat     game.Seat
	// Names are the players' at the time of joining, by seat.
	Names         []string
	ServerVersion string

	sendErrors sendErrors
	// link is nil if the player set none.
	link      *realtime.Conn
	transport *quic.Transport
	conn      *quic.Conn
	pipe      *pipe
	lines     *bufio.Scanner
	acted     game.Seq
	presses   chan game.Command
}

// Join asks for a seat. The caller closes the session, and then the socket.
func Join(ctx context.Context, socket net.PacketConn, a JoinRequest) (_ *Session, err error) {
	const waitingPresses = 64
	s := &Session{pipe: newPipe(new(dropCounter)), presses: make(chan game.Command, waitingPresses)}
	s.sendErrors.drops = s.pipe.dropCounter
	socket = s.sendErrors.absorb(socket)
	if link := a.Link.Cued(a.Seed); link != (scenario.Link{}) {
		s.link = realtime.Wrap(socket, link.Conditions(scenario.Up), link.Conditions(scenario.Down), a.Seed)
		socket = s.link
	}
	s.transport = &quic.Transport{Conn: socket}
	if s.conn, err = s.transport.Dial(ctx, a.Server, trusting(a.Invite.Fingerprint), s.pipe.dialConfig(idleLimit)); err != nil {
		defer s.disconnect()
		return nil, s.explainDial(err, a.Invite.Address)
	}
	defer context.AfterFunc(ctx, s.Close)()
	if err := s.handshake(a); err != nil {
		defer s.Close()
		return nil, s.explain(err)
	}
	return s, nil
}

// Close says goodbye, so that nobody waits for this player.
func (s *Session) Close() {
	(&Disconnect{Reason: Left}).close(s.conn)
	s.disconnect()
}

func (s *Session) disconnect() {
	s.transport.Close()
	if s.link != nil {
		s.link.Close()
	}
}

func (s *Session) handshake(a JoinRequest) error {
	stream, err := s.conn.OpenStream()
	if err != nil {
		return err
	}
	// The server may first wait for a silent player to time out.
	if err := stream.SetDeadline(time.Now().Add(joinLimit + netcode.Timeout.Max.Time)); err != nil {
		return err
	}
	if err := writeMessage(stream, hello{protocol, a.Version, a.Invite.Secret, a.Name}); err != nil {
		return err
	}
	s.lines = newLineReader(stream, maxWelcome)
	answer, err := readMessage[welcome](s.lines)
	if err != nil {
		return err
	}
	if err := s.accept(answer, a.Catalog); err != nil {
		return err
	}
	if match.Streams(s.Scenario) {
		s.pipe.useStream()
	}
	return stream.SetDeadline(time.Time{})
}

func (s *Session) accept(answer welcome, catalog scenario.Catalog) (err error) {
	model := slices.IndexFunc(catalog.Models, func(m netcode.Model) bool { return m.Name == answer.Model })
	if model < 0 {
		return fmt.Errorf("it plays the model %.40q, which this synclab lacks; use the same version", answer.Model)
	}
	catalog.NoFiles = true
	if s.Scenario, err = scenario.Parse("its scenario", []byte(answer.Scenario), catalog); err != nil {
		return err
	}
	if answer.Seat < 0 || int(answer.Seat) >= len(s.Scenario.Players) || answer.Acted < 0 || answer.Acted > wire.MaxCount {
		return errors.New("it gave a seat that makes no sense")
	}
	s.Model, s.Seed, s.Seat, s.acted = catalog.Models[model], answer.Seed, answer.Seat, answer.Acted
	s.Names, s.ServerVersion = answer.Names, answer.Version
	return s.check(answer.roster)
}

func (s *Session) check(r roster) error {
	if len(r.Names) != len(s.Scenario.Players) || slices.ContainsFunc(r.Names, func(name string) bool { return checkPrintable(name) != nil }) {
		return errors.New("it sent a list of players that makes no sense")
	}
	return nil
}
