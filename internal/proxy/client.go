package proxy

import (
	"errors"
	"net"
	"net/netip"
	"time"

	"github.com/synclab-dev/synclab/netsim/realtime"
)

// client has a socket of its own towards the server, so the server tells clients apart as it always does.
type client struct {
	number  int
	address netip.AddrPort
	link    *realtime.Conn
	heardAt time.Time
}

func (c *client) sendUp(payload []byte) {
	c.heardAt = time.Now()
	_, _ = c.link.WriteTo(payload, nil) // It fails only once closed.
}

// sendDown runs until the link is closed. A server that is down may come back, so only the first error is worth a complaint.
func (c *client) sendDown(socket *net.UDPConn, complain func(error)) {
	buffer := make([]byte, maxDatagram)
	for complained := false; ; {
		switch n, _, err := c.link.ReadFrom(buffer); {
		case err == nil:
			_, _ = socket.WriteToUDPAddrPort(buffer[:n], c.address) // UDP promises no more than the attempt.
		case errors.Is(err, net.ErrClosed):
			return
		case !complained:
			complained = true
			complain(err)
		}
	}
}

// connected is a socket that talks to one peer, so that nobody else can send to a client through it.
type connected struct{ *net.UDPConn }

func (c connected) WriteTo(payload []byte, _ net.Addr) (int, error) { return c.Write(payload) }
