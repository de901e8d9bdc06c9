package proxy

import (
	"errors"
	"net"
	"net/netip"
	"sync"
	"time"
)

// client has a socket of its own towards the server, so the server tells clients apart as it always does.
type client struct {
	number  int
	address netip.AddrPort
	// socket is connected, so that nobody else can send to the client through it.
	socket   *inlet
	up, down *way
	heardAt  time.Time
}

// hearServer runs until the socket is closed. A server that is down may come back, so only the first error is worth a complaint.
func (c *client) hearServer(down *lane, complain func(error)) {
	for complained := false; ; {
		switch err := c.takeAnswer(down); {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil && !complained:
			complained = true
			complain(err)
		}
	}
}

var buffers = sync.Pool{New: func() any { return new(buffer) }}

func (c *client) takeAnswer(down *lane) error {
	if err := awaitPacket(c.socket.UDPConn); err != nil {
		return err
	}
	b := buffers.Get().(*buffer)
	defer buffers.Put(b)
	payload, _, came, err := c.socket.read(b)
	if err == nil {
		c.socket.adapt(came, down.enter(c.down, payload, came))
	}
	return err
}
