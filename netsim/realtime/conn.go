// Package realtime puts netsim's links on a real socket and the wall clock, to see
// how a program that knows nothing of them fares on a bad network.
package realtime

import (
	"errors"
	"net"
	"os"
	"sync"
	"time"

	"github.com/synclab-dev/synclab/netsim"
)

const (
	maxDatagram = 1 << 16
	// linger is the longest that Close waits for written packets.
	linger = time.Second
)

// Conn is a [net.PacketConn] whose packets cross a link each way. It is safe for
// concurrent use. All peers share the two links, so give each client a Conn of its own.
type Conn struct {
	socket  net.PacketConn
	out, in *lane

	readDeadline, writeDeadline deadline
	// readErrors hands each error of the socket to one reader.
	readErrors chan error
	closed     chan struct{}
	closing    sync.Once
	sending    sync.WaitGroup
	receiving  sync.WaitGroup
}

// Wrap takes over a socket. What is written crosses out, and what is read has crossed
// in. Their time 0 is now, and their luck is drawn from seed. Each holds up to 4 MB
// of packets, and drops any more.
func Wrap(socket net.PacketConn, out, in netsim.Conditions, seed uint64) *Conn {
	origin := time.Now()
	c := &Conn{
		socket: socket, out: newLane(netsim.NewLink(out, seed), origin), in: newLane(netsim.NewLink(in, ^seed), origin),
		readErrors: make(chan error), closed: make(chan struct{}),
	}
	c.sending.Go(c.send)
	c.receiving.Go(c.receive)
	return c
}

// Set replaces the conditions. Packets on their way keep the fate that they were given.
func (c *Conn) Set(out, in netsim.Conditions) {
	c.out.set(out)
	c.in.set(in)
}

// Path decides the fate of each packet in one direction, as a [netsim.Link] does.
// It is asked about one packet at a time.
type Path interface {
	Send(netsim.Packet) netsim.Delivery
}

// Divert puts paths of the caller's own in place of the links, until the next Set.
func (c *Conn) Divert(out, in Path) {
	c.out.divert(out)
	c.in.divert(in)
}

// Counts returns what each direction has done so far.
func (c *Conn) Counts() (out, in Counts) { return c.out.counted(), c.in.counted() }

// WriteTo never blocks. As on a network, it does not tell whether the packet arrives:
// one that the socket later refuses is only counted. The caller may reuse the payload,
// and an address of package net. An address of any other type must not change.
func (c *Conn) WriteTo(payload []byte, to net.Addr) (int, error) {
	if err := c.obstacle(&c.writeDeadline); err != nil {
		return 0, c.failed("write", err)
	}
	c.out.enter(payload, to)
	return len(payload), nil
}

// ReadFrom waits for the next packet to have crossed the link.
func (c *Conn) ReadFrom(into []byte) (int, net.Addr, error) {
	for {
		if err := c.obstacle(&c.readDeadline); err != nil {
			return 0, nil, c.failed("read", err)
		}
		p, arrived, next := c.in.leave()
		if arrived {
			c.in.settle(p, nil)
			return copy(into, p.payload), p.peer, nil
		}
		select {
		case err := <-c.readErrors:
			return 0, nil, err
		case <-next.due:
		case <-next.sooner:
		case <-c.readDeadline.passed():
		case <-c.closed:
		}
	}
}

// Close ends reads and writes at once. Packets already written get up to a second to
// arrive, so that a farewell is not lost, and then the socket is closed.
func (c *Conn) Close() error {
	err := c.failed("close", net.ErrClosed)
	c.closing.Do(func() {
		close(c.closed)
		giveUp := time.AfterFunc(linger, func() { c.socket.Close() }) // In case a write to it blocks.
		c.sending.Wait()
		if err = nil; giveUp.Stop() {
			err = c.socket.Close()
		}
		c.receiving.Wait()
	})
	return err
}

func (c *Conn) send() {
	closed := c.closed
	var closesAt time.Time
	for {
		p, arrived, next := c.out.leave()
		if arrived {
			_, err := c.socket.WriteTo(p.payload, p.peer)
			c.out.settle(p, err)
			continue
		}
		if closed == nil && (next.due == nil || next.at.After(closesAt)) {
			return
		}
		select {
		case <-next.due:
		case <-next.sooner:
		case <-closed:
			closed, closesAt = nil, time.Now().Add(linger)
		}
	}
}

// receive reads ahead of the user, because a packet's delay counts from when it came.
func (c *Conn) receive() {
	buffer := make([]byte, maxDatagram)
	for {
		n, from, err := c.socket.ReadFrom(buffer)
		if err == nil {
			c.in.enter(buffer[:n], from)
			continue
		}
		if c.isClosed() {
			return
		}
		select {
		case c.readErrors <- err:
		case <-c.closed:
			return
		}
	}
}

func (c *Conn) isClosed() bool { return hasClosed(c.closed) }

func (c *Conn) obstacle(d *deadline) error {
	switch {
	case c.isClosed():
		return net.ErrClosed
	case d.hasPassed():
		return os.ErrDeadlineExceeded
	}
	return nil
}

func (c *Conn) failed(operation string, cause error) error {
	local := c.LocalAddr()
	return &net.OpError{Op: operation, Net: local.Network(), Source: local, Err: cause}
}

// LocalAddr returns the socket's address.
func (c *Conn) LocalAddr() net.Addr { return c.socket.LocalAddr() }

// SetDeadline sets both deadlines.
func (c *Conn) SetDeadline(at time.Time) error {
	if err := c.SetReadDeadline(at); err != nil {
		return err
	}
	return c.SetWriteDeadline(at)
}

// SetReadDeadline also applies to a read that is waiting. The zero time means none.
func (c *Conn) SetReadDeadline(at time.Time) error { return c.setDeadline(&c.readDeadline, at) }

// SetWriteDeadline refuses writes from then on. The zero time means none.
func (c *Conn) SetWriteDeadline(at time.Time) error { return c.setDeadline(&c.writeDeadline, at) }

func (c *Conn) setDeadline(d *deadline, at time.Time) error {
	if c.isClosed() {
		return c.failed("set", net.ErrClosed)
	}
	d.set(at)
	return nil
}

// SetReadBuffer sizes the socket's buffer, as QUIC libraries ask to.
func (c *Conn) SetReadBuffer(bytes int) error {
	if socket, ok := c.socket.(interface{ SetReadBuffer(int) error }); ok {
		return socket.SetReadBuffer(bytes)
	}
	return c.failed("set", errors.ErrUnsupported)
}

// SetWriteBuffer sizes the socket's buffer, as QUIC libraries ask to.
func (c *Conn) SetWriteBuffer(bytes int) error {
	if socket, ok := c.socket.(interface{ SetWriteBuffer(int) error }); ok {
		return socket.SetWriteBuffer(bytes)
	}
	return c.failed("set", errors.ErrUnsupported)
}
