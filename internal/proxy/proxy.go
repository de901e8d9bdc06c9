// Package proxy puts a link between each client of a UDP program and its server.
package proxy

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/netip"
	"os"
	"sync"
	"time"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netsim/realtime"
)

const (
	maxDatagram = 1 << 16
	// socketBuffer rides out a burst while the proxy is not running. The system may grant less.
	socketBuffer = 4 << 20
)

// Proxy forwards packets between a server and its clients, each known by its address.
type Proxy struct {
	Server netip.AddrPort
	// Links go to the clients in turn, each with its own luck from Seed.
	Links []scenario.Link
	Seed  uint64
	// A client that sends nothing for Idle is forgotten, and makes room for another.
	MaxClients int
	Idle       time.Duration
	// Tell is given a line of news at a time, from one goroutine at a time.
	Tell func(news string)
}

// Totals are what a proxy did for all its clients, forgotten ones too.
type Totals struct {
	Clients int
	// Refused counts the packets of those for whom there was no room.
	Refused  int64
	Up, Down realtime.Counts
}

// session is a proxy at work. Only Serve's goroutine touches clients.
type session struct {
	*Proxy
	socket  *net.UDPConn
	seeds   *rand.PCG
	clients map[netip.AddrPort]*client
	// turnedAway keeps a full proxy from saying so for every packet.
	turnedAway bool
	running    sync.WaitGroup

	mutex  sync.Mutex
	totals Totals
}

// Serve forwards what comes to the socket until the context ends, and then closes it.
func (p *Proxy) Serve(ctx context.Context, socket *net.UDPConn) (Totals, error) {
	defer socket.Close()
	_ = socket.SetReadBuffer(socketBuffer) // The default size works too.
	s := &session{Proxy: p, socket: socket, seeds: rand.NewPCG(p.Seed, p.Seed), clients: map[netip.AddrPort]*client{}}
	defer context.AfterFunc(ctx, func() { _ = socket.SetReadDeadline(time.Now()) })()
	err := s.forward(ctx)
	for _, c := range s.clients {
		s.forget(c)
	}
	s.running.Wait()
	return s.totals, err
}

func (s *session) forward(ctx context.Context) error {
	buffer := make([]byte, maxDatagram)
	for {
		// The deadline wakes the loop to look for idle clients. It is set before the
		// context is asked, so that it cannot undo the one that the context's end sets.
		if err := s.socket.SetReadDeadline(time.Now().Add(s.Idle / 4)); err != nil || ctx.Err() != nil {
			return err
		}
		for {
			n, from, err := s.socket.ReadFromUDPAddrPort(buffer)
			if errors.Is(err, os.ErrDeadlineExceeded) {
				break
			} else if err != nil {
				return err
			}
			if c := s.clientAt(from); c != nil {
				c.sendUp(buffer[:n])
			}
		}
		for _, c := range s.clients {
			if time.Since(c.heardAt) >= s.Idle {
				s.tell("client %d (%v) is forgotten after %v of silence", c.number, c.address, s.Idle)
				s.forget(c)
			}
		}
	}
}

// clientAt returns nil for a newcomer who cannot be taken in.
func (s *session) clientAt(address netip.AddrPort) *client {
	if c := s.clients[address]; c != nil {
		return c
	}
	c, err := s.admit(address)
	if err == nil {
		s.clients[address], s.turnedAway = c, false
		s.tell("client %d is %v", c.number, address)
		return c
	}
	if s.totals.Refused++; !s.turnedAway {
		s.turnedAway = true
		s.tell("%v is refused, as others may be: %v", address, err)
	}
	return nil
}

func (s *session) admit(address netip.AddrPort) (*client, error) {
	if len(s.clients) >= s.MaxClients {
		return nil, fmt.Errorf("the limit of %d clients is reached; raise --max-clients", s.MaxClients)
	}
	socket, err := net.DialUDP("udp", nil, net.UDPAddrFromAddrPort(s.Server))
	if err != nil {
		return nil, err
	}
	_ = socket.SetReadBuffer(socketBuffer)
	seed := s.seeds.Uint64()
	link := s.Links[s.totals.Clients%len(s.Links)].Cued(seed)
	s.totals.Clients++
	c := &client{number: s.totals.Clients, address: address}
	c.link = realtime.Wrap(connected{socket}, link.Conditions(scenario.Up), link.Conditions(scenario.Down), seed)
	s.running.Go(func() {
		c.sendDown(s.socket, func(err error) { s.tell("client %d cannot reach the server: %v", c.number, err) })
	})
	return c, nil
}

// forget closes the link in the background, since that waits for packets on their way.
func (s *session) forget(c *client) {
	delete(s.clients, c.address)
	s.running.Go(func() {
		c.link.Close()
		up, down := c.link.Counts()
		s.mutex.Lock()
		defer s.mutex.Unlock()
		add(&s.totals.Up, up)
		add(&s.totals.Down, down)
	})
}

func (s *session) tell(format string, args ...any) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.Tell(fmt.Sprintf(format, args...))
}

func add(sum *realtime.Counts, c realtime.Counts) {
	*sum = realtime.Counts{
		Sent: sum.Sent + c.Sent, Duplicated: sum.Duplicated + c.Duplicated, Delivered: sum.Delivered + c.Delivered,
		Lost: sum.Lost + c.Lost, Dropped: sum.Dropped + c.Dropped, Bytes: sum.Bytes + c.Bytes, Delay: sum.Delay + c.Delay,
	}
}
