//go:build !js

package web

import (
	"context"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"sync"

	"rsc.io/qr"

	"github.com/synclab-dev/synclab/clients/internal/lobby"
	"github.com/synclab-dev/synclab/clients/internal/remote"
	"github.com/synclab-dev/synclab/clients/internal/site"
	"github.com/synclab-dev/synclab/internal/room"
)

// ServeRoom serves a room on HOST:PORT until the context is done. Once it listens, it tells
// ready the host's link, the guests' links, and whether other machines can open those.
func ServeRoom(ctx context.Context, address string, r *room.Room, ready func(host string, guests []string, public bool)) error {
	server, err := site.Listen(address)
	if err != nil {
		return err
	}
	server.Home, server.LargestRequest, server.Compress = "room.html", lobby.LargestRequest, true
	l := lobby.New(r)
	own, _ := net.InterfaceAddrs() // Without them there is still loopback.
	var links []string
	for _, host := range guestHosts(server.Address().Addr().Unmap(), own) {
		link := "http://" + netip.AddrPortFrom(host, server.Address().Port()).String() + "/#" + l.GuestSecret
		code, _ := qr.Encode(link, qr.M) // It fails only on a text of thousands of bytes.
		links, l.Invites = append(links, link), append(l.Invites, lobby.Invite{Link: link, Code: code.PNG(), Local: host.IsLoopback()})
	}
	ready(server.URL()+"#"+l.HostSecret, links, !l.Invites[0].Local)

	var running sync.WaitGroup
	defer running.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	running.Go(func() { l.Run(ctx) })
	return server.Serve(ctx, map[string]site.Connect{"/room": func(_ context.Context, r *http.Request) (remote.Methods, func(), error) {
		return l.Connect(r.URL.Query().Get("secret"))
	}})
}

// guestHosts returns where others may find a listener, given the machine's addresses. IPv4 is quicker to type, so it comes alone if there is any.
func guestHosts(listening netip.Addr, own []net.Addr) (hosts []netip.Addr) {
	if !listening.IsUnspecified() {
		return []netip.Addr{listening}
	}
	for _, address := range own {
		if network, err := netip.ParsePrefix(address.String()); err == nil && network.Addr().IsGlobalUnicast() {
			hosts = append(hosts, network.Addr())
		}
	}
	if slices.ContainsFunc(hosts, netip.Addr.Is4) {
		return slices.DeleteFunc(hosts, netip.Addr.Is6)
	}
	if len(hosts) == 0 {
		return []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1})}
	}
	return hosts
}
