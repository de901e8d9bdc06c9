package cli

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/synclab-dev/synclab/internal/live"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

type serveFlags struct {
	players, preset, model, listen, advertise, report, duration string
	sets                                                        []string
	seed                                                        uint64
	asJSON                                                      bool
}

func serveCommand() *cobra.Command {
	var f serveFlags
	cmd := &cobra.Command{
		Use:   "serve SCENARIO --model MODEL",
		Short: "Host a match over real QUIC",
		Long: `Host a match, as its server or as the hub that relays for its peers. It prints an
invite for "synclab join" on standard output, logs to standard error, and runs until
Ctrl-C. The scenario gives the rules, the map and one seat for each of its players.
Its duration, links, paths and faults play no part: each player brings a connection.`,
		Example: `  synclab serve duel --model rollback
  synclab serve brawl --model lockstep --listen 0.0.0.0:7777 --advertise 192.168.1.20`,
		Args:              oneScenario,
		ValidArgsFunction: cobra.FixedCompletions(catalog().Builtins(), cobra.ShellCompDirectiveDefault),
		RunE:              func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0]) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.model, "model", "", "the `MODEL` to play under (required, unless the scenario has only one)")
	flags.StringVar(&f.listen, "listen", "0", "the `ADDR` for players: HOST:PORT, or a port alone for loopback; port 0 picks a free one")
	flags.StringVar(&f.advertise, "advertise", "", "the `HOST` or HOST:PORT to put in the invite (default: that of --listen)")
	flags.StringVar(&f.preset, "preset", "", presetHelp())
	flags.StringVar(&f.players, "players", "", playersHelp)
	flags.StringArrayVar(&f.sets, "set", nil, "change any scenario value, as `PATH=VALUE`: tick_rate=128, netcode.max_rewind=0")
	flags.Uint64Var(&f.seed, "seed", defaultSeed, "the seed `N` of the world and the bots")
	flags.StringVar(&f.report, "report", "10s", "log the tick profile at this interval of `TIME`")
	flags.StringVar(&f.duration, "for", "", "stop after this `TIME` (default: at Ctrl-C)")
	flags.BoolVar(&f.asJSON, "json", false, "log a line of JSON for each event")
	return cmd
}

func (f *serveFlags) run(cmd *cobra.Command, nameOrPath string) error {
	hosting, err := f.hosting(cmd, nameOrPath)
	if err != nil {
		return err
	}
	ctx, stop, err := untilStopped(cmd, f.duration)
	if err != nil {
		return err
	}
	defer stop()
	socket, advertised, err := f.open()
	if err != nil {
		return err
	}
	defer socket.Close()
	quietQUIC()
	server, err := live.Listen(socket, hosting)
	if err != nil {
		return failure{err}
	}
	server.Invite.Address = advertised
	hosting.Log.Info("listening", "address", socket.LocalAddr().String(), "scenario", hosting.Scenario.Name,
		"model", hosting.Model.Name, "seats", len(hosting.Scenario.Players), "tick_rate", hosting.Scenario.TickRate)
	if _, err := fmt.Fprintln(cmd.OutOrStdout(), server.Invite); err != nil {
		return err
	}
	if _, err := server.Serve(ctx); err != nil {
		return failure{err}
	}
	return nil
}

func (f *serveFlags) hosting(cmd *cobra.Command, nameOrPath string) (h live.ServerConfig, err error) {
	h = live.ServerConfig{Seed: f.seed, Version: version(), Log: slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil))}
	if f.asJSON {
		h.Log = slog.New(slog.NewJSONHandler(cmd.ErrOrStderr(), nil))
	}
	sets, err := parseSets(f.sets, "tick_rate=128")
	if err != nil {
		return h, err
	}
	count, err := playersOverride(f.players)
	if err != nil {
		return h, err
	}
	if h.Scenario, err = scenario.Load(nameOrPath, catalog(), slices.Concat(count, presetOverride(f.preset), sets)...); err != nil {
		return h, err
	}
	if h.Model, err = f.pickModel(h.Scenario); err != nil {
		return h, err
	}
	h.ReportEvery, err = timeFlag("report", f.report, 100*time.Millisecond, 24*time.Hour)
	return h, err
}

func (f *serveFlags) pickModel(s *scenario.Scenario) (netcode.Model, error) {
	names := s.Models
	if f.model != "" {
		names = strings.Split(f.model, ",")
	}
	picked, err := catalog().Pick(names)
	if err != nil {
		return netcode.Model{}, fmt.Errorf("--model: %w", err)
	}
	if len(picked) == 1 {
		return picked[0], nil
	}
	return netcode.Model{}, fmt.Errorf("a server plays one model; give --model with one of %s", strings.Join(netcode.Names(picked), ", "))
}

// open returns the socket, and the address at which players are to find it.
func (f *serveFlags) open() (socket *net.UDPConn, advertised string, err error) {
	address, err := udpAddress("--listen", f.listen)
	if err != nil {
		return nil, "", err
	}
	if address.Addr().IsUnspecified() && f.advertise == "" {
		return nil, "", fmt.Errorf("--listen %s is every address of this machine, and the invite needs one; add --advertise HOST", f.listen)
	}
	socket, err = net.ListenUDP("udp", net.UDPAddrFromAddrPort(address))
	const inUseOnWindows = syscall.Errno(10048) // WSAEADDRINUSE, which Go does not match with EADDRINUSE.
	if errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, inUseOnWindows) {
		return nil, "", fmt.Errorf("--listen %s: port %d is already in use; stop what has it, or give another", f.listen, address.Port())
	} else if err != nil {
		return nil, "", fmt.Errorf("--listen %s: %w; give a free port, on an address of this machine", f.listen, errors.Unwrap(err))
	}
	port := socket.LocalAddr().(*net.UDPAddr).AddrPort().Port()
	if f.advertise == "" {
		return socket, netip.AddrPortFrom(address.Addr(), port).String(), nil
	}
	advertised = f.advertise
	if _, _, err := net.SplitHostPort(advertised); err != nil {
		advertised = net.JoinHostPort(strings.Trim(advertised, "[]"), strconv.Itoa(int(port)))
	}
	if !live.IsAddress(advertised) {
		socket.Close()
		return nil, "", fmt.Errorf("--advertise %s: write the HOST or HOST:PORT at which players reach this machine", f.advertise)
	}
	return socket, advertised, nil
}
