//go:build !js

package cli

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"time"

	"github.com/synclab-dev/synclab/clients"
	"github.com/synclab-dev/synclab/internal/live"
	"github.com/synclab-dev/synclab/internal/recording"
)

// remoteGame is a [clients.Game] that is played at a server.
type remoteGame struct {
	*live.Session
	feed *recording.Feed
	// sent and lost are the packets that the feed has been told of.
	sent, lost int
}

func newRemoteGame(session *live.Session) *remoteGame {
	return &remoteGame{Session: session, feed: recording.NewFeed(session.Scenario, session.Model.Name, session.Seat)}
}

func (g *remoteGame) Feed() *recording.Feed { return g.feed }

func (g *remoteGame) show(frame *live.Frame) {
	// A packet that was only overtaken stops being missing, and then offsets the next that is lost.
	lost := max(frame.Missing, g.lost)
	g.feed.Report(frame.At, recording.Remote{
		Names: frame.Names, Ping: frame.View.Gauges.Ping.Round(time.Millisecond), Sent: frame.Sent - g.sent, Lost: lost - g.lost,
	})
	g.sent, g.lost = frame.Sent, lost
	g.feed.Drew(frame.At, g.Seat, &frame.View)
	switch {
	case frame.Silence > time.Second:
		g.feed.Announce(fmt.Sprintf("Nothing from the server for %v", frame.Silence.Truncate(time.Second)))
	case frame.Desync != nil:
		g.feed.Announce(frame.Desync.Error())
	case !frame.View.Ready || !frame.View.Bodies[g.Seat].Present:
		g.feed.Announce("Joining…")
	default:
		g.feed.Announce("")
	}
}

// playInWindow ends when either the window or the session does.
func playInWindow(ctx context.Context, session *live.Session, size image.Point) error {
	ctx, stop := context.WithCancel(ctx)
	played, ended := newRemoteGame(session), make(chan error)
	go func() {
		err := session.Play(ctx, nil, played.show)
		stop()
		ended <- err
	}()
	err := clients.Play(ctx, played, clients.PlayOptions{Size: size})
	stop()
	return cmp.Or(err, <-ended)
}
