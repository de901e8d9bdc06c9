//go:build !js

package cli

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"time"

	"github.com/spf13/cobra"

	"github.com/synclab-dev/synclab/clients"
	"github.com/synclab-dev/synclab/internal/live"
	"github.com/synclab-dev/synclab/internal/scenario"
)

type joinFlags struct {
	name, duration, screen, size string
	bot                          bool
	links                        linkFlags
	sets                         []string
	seed                         uint64
}

func joinCommand() *cobra.Command {
	var f joinFlags
	cmd := &cobra.Command{
		Use:   "join INVITE",
		Short: "Play in a match that serve is hosting",
		Long: `Take a seat at a server, and play with the mouse or as a bot. INVITE is the line that
"synclab serve" printed, or - to read it from standard input. A player who drops gets
its seat back by joining under the same name. The link flags impair this player's own
connection, beneath QUIC and on top of the real network.`,
		Example: `  synclab join "$INVITE" --name Ada
  synclab join "$INVITE" --bot --ping 150 --loss 2%
  synclab join "$INVITE" --bot --screen 100ms --for 10s`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("join takes one invite: the line that `synclab serve` printed")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0]) },
	}
	flags := cmd.Flags()
	flags.StringVar(&f.name, "name", "", "the `NAME` that others see; a scenario's name, such as P2, asks for that seat")
	flags.BoolVar(&f.bot, "bot", false, "open no window, and play the seat's script or bot, or else the game's default bot")
	f.links.addTo(cmd, "")
	flags.StringArrayVar(&f.sets, "set", nil, linkSetHelp)
	flags.Uint64Var(&f.seed, "seed", defaultSeed, "the seed `N` of the link's luck")
	flags.StringVar(&f.screen, "screen", "", "with --bot, print its screen as a line of JSON at this interval of `TIME`")
	flags.StringVar(&f.duration, "for", "", "leave after this `TIME` (default: at Ctrl-C)")
	flags.StringVar(&f.size, "size", "", "the `WIDTHxHEIGHT` of the window (default 1280x720)")
	return cmd
}

func (f *joinFlags) run(cmd *cobra.Command, invite string) error {
	application, err := f.application(cmd, invite)
	if err != nil {
		return err
	}
	screenEvery, err := timeFlag("screen", f.screen, time.Millisecond, time.Hour)
	if err != nil {
		return err
	} else if screenEvery > 0 && !f.bot {
		return errors.New("--screen prints what a bot sees; add --bot")
	}
	window, err := parseSize(f.size)
	if err != nil {
		return err
	}
	ctx, stop, err := untilStopped(cmd, f.duration)
	if err != nil {
		return err
	}
	defer stop()
	if !f.bot {
		if err := clients.CheckDisplay(); err != nil {
			return blame(err)
		}
	}
	socket, err := socketTowards(application.Server.(*net.UDPAddr).AddrPort().Addr())
	if err != nil {
		return failure{err}
	}
	defer socket.Close()

	quietQUIC()
	waiting := time.AfterFunc(2*time.Second, func() {
		say(cmd.ErrOrStderr(), "", "waiting for the server to answer, or for a silent player's seat to fall free")
	})
	session, err := live.Join(ctx, socket, application)
	waiting.Stop()
	if err != nil && ctx.Err() != nil {
		return failure{fmt.Errorf("stopped before %s had given a seat", application.Invite.Address)}
	} else if err != nil {
		return blame(err)
	}
	defer session.Close()
	say(cmd.ErrOrStderr(), "", fmt.Sprintf("joined %s under %s as %s, in seat %d of %d",
		session.Scenario.Name, session.Model.Name, session.Names[session.Seat], session.Seat+1, len(session.Names)))
	if session.ServerVersion != version() {
		warn(cmd, fmt.Sprintf("the server is built as %.40q and this as %q; if their games differ, peers will desync", session.ServerVersion, version()))
	}
	if f.bot {
		err = playAsBot(ctx, session, cmd.OutOrStdout(), screenEvery)
	} else {
		err = playInWindow(ctx, session, window)
	}
	if dismissal, ok := errors.AsType[*live.Disconnect](err); ok && dismissal.Reason == live.ShutDown {
		say(cmd.ErrOrStderr(), "", dismissal.Text)
		return nil
	}
	return blame(err)
}

func (f *joinFlags) application(cmd *cobra.Command, invite string) (a live.JoinRequest, err error) {
	a = live.JoinRequest{Name: f.name, Version: version(), Catalog: catalog(), Seed: f.seed}
	if invite == "-" {
		a.Invite, err = live.ReadInvite(cmd.InOrStdin())
	} else {
		a.Invite, err = live.ParseInvite(invite)
	}
	if err != nil {
		return a, err
	}
	if a.Link, err = f.link(cmd); err != nil {
		return a, err
	}
	if err := live.CheckName(f.name); err != nil && f.name != "" {
		return a, fmt.Errorf("--name %q: %w", f.name, err)
	}
	server, err := udpAddress("the invite's address", a.Invite.Address)
	a.Server = net.UDPAddrFromAddrPort(server)
	return a, err
}

func (f *joinFlags) link(cmd *cobra.Command) (scenario.Link, error) {
	if err := f.links.check(1, "one player; give one"); err != nil {
		return scenario.Link{}, err
	}
	links, err := f.links.standalone(cmd, 1, f.sets)
	if err != nil {
		return scenario.Link{}, err
	}
	if ping := links[0].Ping; ping >= live.AnswerLimit {
		return scenario.Link{}, fmt.Errorf("the link's ping is %v, and a handshake waits %v for its answer; give a --ping below that", ping, live.AnswerLimit)
	}
	return links[0], nil
}

// socketTowards stays on loopback if the server does.
func socketTowards(server netip.Addr) (*net.UDPConn, error) {
	var local net.UDPAddr
	if server.IsLoopback() {
		local.IP = server.AsSlice()
	}
	return net.ListenUDP("udp", &local)
}

// blame makes a failure of any error but one that lies in the invite, the name or the lack of --bot.
func blame(err error) error {
	if errors.Is(err, clients.ErrNoDisplay) {
		return fmt.Errorf("%w\n--bot plays with no window", err)
	}
	dismissal, dismissed := errors.AsType[*live.Disconnect](err)
	if err == nil || errors.Is(err, live.ErrWrongFingerprint) ||
		dismissed && (dismissal.Reason == live.WrongSecret || dismissal.Reason == live.BadName) {
		return err
	}
	return failure{err}
}
