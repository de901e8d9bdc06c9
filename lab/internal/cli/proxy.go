package cli

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/synclab-dev/synclab/internal/proxy"
	"github.com/synclab-dev/synclab/reports"
)

type proxyFlags struct {
	links                               linkFlags
	sets                                []string
	listen, to, idle, maxLate, duration string
	maxClients                          int
	seed                                uint64
	asJSON                              bool
}

func proxyCommand() *cobra.Command {
	var f proxyFlags
	cmd := &cobra.Command{
		Use:   "proxy --listen ADDR --to ADDR",
		Short: "Put a link in front of any UDP program",
		Long: `Forward UDP packets to a server and back, through a link in real time. Point your
game's clients at --listen; each gets a link of its own. An ADDR is HOST:PORT, or a
port alone for loopback. Ctrl-C stops it and prints what it delivered.`,
		Example: `  synclab proxy --listen 7778 --to 7777 --link lte
  synclab proxy --listen 7778 --to 7777 --link lan,docs/sample-ping.log
  synclab proxy --listen 7778 --to 7777 --ping 150 --loss 2% --set burst=200ms`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("proxy takes only flags, and %q is none; give the server as --to ADDR", args[0])
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	flags := cmd.Flags()
	flags.StringVar(&f.listen, "listen", "0", "the `ADDR` for clients; port 0 picks a free one")
	flags.StringVar(&f.to, "to", "", "the server's `ADDR` (required)")
	f.links.addTo(cmd, "; clients take a list's values in turn")
	flags.StringArrayVar(&f.sets, "set", nil, linkSetHelp)
	flags.Uint64Var(&f.seed, "seed", defaultSeed, "the seed `N` of the links' luck")
	flags.IntVar(&f.maxClients, "max-clients", 64, "serve up to `N` clients at once")
	flags.StringVar(&f.idle, "idle", "1min", "forget a client that sends nothing for this `TIME`")
	flags.StringVar(&f.maxLate, "max-late", "20ms", "drop a packet that the proxy cannot send within this `TIME` of when it is due")
	flags.StringVar(&f.duration, "for", "", "stop after this `TIME` (default: at Ctrl-C)")
	flags.BoolVar(&f.asJSON, "json", false, "print the totals as JSON")
	return cmd
}

func (f *proxyFlags) run(cmd *cobra.Command) error {
	p, err := f.proxy(cmd)
	if err != nil {
		return err
	}
	ctx, stop, err := untilStopped(cmd, f.duration)
	if err != nil {
		return err
	}
	defer stop()
	socket, err := f.open(cmd, p.Server)
	if err != nil {
		return err
	}
	p.Tell(fmt.Sprintf("listening on %v, and forwarding to %v", socket.LocalAddr(), p.Server))
	totals, serveErr := p.Serve(ctx, socket)
	if late, unread := totals.Up.Late+totals.Down.Late, totals.Up.KernelDropped+totals.Down.KernelDropped; late+unread > 0 {
		warn(cmd, fmt.Sprintf("the proxy did not keep up, so there was more loss than the link's: %d over %v late, and %d dropped by the kernel", late, p.MaxLate, unread))
	}
	write := reports.WriteProxy
	if f.asJSON {
		write = reports.WriteProxyJSON
	}
	if err := write(cmd.OutOrStdout(), totals); err != nil || serveErr == nil {
		return err
	}
	return failure{serveErr}
}

func (f *proxyFlags) proxy(cmd *cobra.Command) (p *proxy.Proxy, err error) {
	const mostClients = 4096
	p = &proxy.Proxy{Seed: f.seed, MaxClients: f.maxClients, Tell: func(news string) { say(cmd.ErrOrStderr(), "", news) }}
	if f.to == "" {
		return nil, errors.New("proxy needs a server; give --to HOST:PORT, or a port alone for one on loopback")
	}
	if p.Server, err = udpAddress("--to", f.to); err != nil {
		return nil, err
	} else if p.Server.Port() == 0 || p.Server.Addr().IsUnspecified() {
		return nil, fmt.Errorf("--to %s: give the address and port at which the server is reached, as in 127.0.0.1:7777", f.to)
	}
	if p.Idle, err = timeFlag("idle", f.idle, 100*time.Millisecond, 24*time.Hour); err != nil {
		return nil, err
	}
	if p.MaxLate, err = timeFlag("max-late", f.maxLate, 2*time.Millisecond, time.Minute); err != nil {
		return nil, err
	}
	if err := countFlag(cmd, "max-clients", f.maxClients, mostClients); err != nil {
		return nil, err
	}
	count := 1
	for _, list := range f.links.lists() {
		count = max(count, len(list.values))
	}
	if err := f.links.check(count, fmt.Sprintf("%d links; give one for all of them, or one each", count)); err != nil {
		return nil, err
	}
	p.Links, err = f.links.standalone(cmd, count, f.sets)
	return p, err
}

func (f *proxyFlags) open(cmd *cobra.Command, server netip.AddrPort) (*net.UDPConn, error) {
	address, err := udpAddress("--listen", f.listen)
	if err != nil {
		return nil, err
	}
	if address == server || address.Port() == server.Port() && address.Addr().IsUnspecified() && server.Addr().IsLoopback() {
		return nil, fmt.Errorf("--listen %s and --to %s are the same, so packets would go round for ever; listen on another port", f.listen, f.to)
	}
	socket, err := net.ListenUDP("udp", net.UDPAddrFromAddrPort(address))
	if err != nil {
		return nil, fmt.Errorf("--listen %s: %w; give a free port, on an address of this machine", f.listen, errors.Unwrap(err))
	}
	if !address.Addr().IsLoopback() {
		warn(cmd, fmt.Sprintf("anyone who can reach %v can send to %v through it", address, server))
	}
	return socket, nil
}

// udpAddress takes 7777 and :7777 for loopback, where Go would take every interface.
func udpAddress(flag, given string) (netip.AddrPort, error) {
	port := strings.TrimPrefix(given, ":")
	hostPort := given
	if _, err := strconv.Atoi(port); err == nil {
		hostPort = "127.0.0.1:" + port
	}
	resolved, err := net.ResolveUDPAddr("udp", hostPort)
	if err == nil && resolved.IP == nil {
		err = errors.New("it has no host")
	}
	if err != nil {
		return netip.AddrPort{}, fmt.Errorf("%s %s: %w; write HOST:PORT, or a port alone for loopback", flag, given, err)
	}
	address := resolved.AddrPort()
	return netip.AddrPortFrom(address.Addr().Unmap(), address.Port()), nil
}
