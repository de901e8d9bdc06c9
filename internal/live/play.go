package live

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
)

// Frame is a player's screen, and what it knows of its connection.
type Frame struct {
	// At counts from the start of Play.
	At   time.Duration
	View game.View
	// Names are by seat. The slice is replaced when one changes.
	Names []string
	// Silence is the time since the server was last heard.
	Silence time.Duration
	// Sent counts the server's datagrams so far, and Missing those of them that have not come.
	Sent, Missing int
	// Desync is the first that this peer found, or nil.
	Desync *DesyncError
}

// DesyncError is a difference between two peers' worlds.
type DesyncError struct {
	Tick    game.Tick
	Players [2]string
	Field   string
}

func (d *DesyncError) Error() string {
	return fmt.Sprintf("desync in tick %d: %s and %s differ in %s", d.Tick, d.Players[0], d.Players[1], d.Field)
}

// Press gives a command from any goroutine. It is dropped unless the player is in the game.
func (s *Session) Press(command game.Command) {
	select {
	case s.presses <- command:
	default:
	}
}

// Play drives the client until the context or the connection ends, and closes the
// session. It lends each frame to show, which must not keep the game waiting. The
// controller, if not nil, counts time from when the player first appears on its own screen.
func (s *Session) Play(ctx context.Context, controller *match.Controller, show func(*Frame)) error {
	ctx, stop := context.WithCancel(ctx)
	config := openConfig(s.Scenario, s.Seed)
	config.Settings = s.Scenario.NetcodeOf(s.Seat)
	p := &player{
		Session: s, client: s.Model.NewClient(config, s.Seat), controller: controller, show: show,
		inbox: make(chan arrival, inboxSize), rosters: make(chan roster), origin: time.Now(), frame: Frame{Names: s.Names},
	}
	var work sync.WaitGroup
	work.Go(func() { s.pipe.transmit(s.conn) })
	work.Go(func() {
		s.pipe.receive(s.conn, func(number serial, packet []byte) {
			select {
			case p.inbox <- arrival{number, packet}:
			case <-ctx.Done():
			}
		})
	})
	// The stream fails with the connection's own error, so this also notices that.
	failed := make(chan error, 1)
	work.Go(func() { failed <- s.explain(s.followRoster(ctx, p.rosters)) })

	err := p.run(ctx, failed)
	stop()
	s.Close()
	work.Wait()
	if p.frame.Desync != nil {
		return p.frame.Desync
	}
	return err
}

func (s *Session) followRoster(ctx context.Context, rosters chan<- roster) error {
	for {
		news, err := readMessage[roster](s.lines)
		if err != nil {
			return err
		}
		if err := s.check(news); err != nil {
			return err
		}
		select {
		case rosters <- news:
		case <-ctx.Done():
		}
	}
}
