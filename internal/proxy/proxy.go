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
	"github.com/synclab-dev/synclab/netsim"
)

// linger is the longest that a client which is being forgotten waits for its packets to reach the server.
const linger = time.Second

// Proxy forwards packets between a server and its clients, each known by its address.
type Proxy struct {
	Server netip.AddrPort
	// Links go to the clients in turn, each with its own luck from Seed.
	Links []scenario.Link
	Seed  uint64
	// A client that sends nothing for Idle is forgotten, and makes room for another.
	MaxClients int
	Idle       time.Duration
	// MaxLate is how long after its time a packet may still be sent.
	MaxLate time.Duration
	// Tell is given a line of news at a time, from one goroutine at a time.
	Tell func(news string)
}

// Totals are what a proxy did for all its clients, forgotten ones too.
type Totals struct {
	Clients int
	// Refused counts the packets of those for whom there was no room.
	Refused  int64
	Up, Down Counts
}

// session is a proxy at work. Only Serve's goroutine touches clients and totals.
type session struct {
	*Proxy
	socket  *inlet
	seeds   *rand.PCG
	clients map[netip.AddrPort]*client
	// turnedAway keeps a full proxy from saying so for every packet.
	turnedAway bool
	totals     Totals
	up, down   *lane
	running    sync.WaitGroup
	telling    sync.Mutex
}

// Serve forwards what comes to the socket until the context ends, and then closes it.
func (p *Proxy) Serve(ctx context.Context, socket *net.UDPConn) (Totals, error) {
	defer socket.Close()
	s := &session{Proxy: p, socket: newInlet(socket), seeds: rand.NewPCG(p.Seed, p.Seed), clients: map[netip.AddrPort]*client{}}
	s.up, s.down = newLane(p.MaxLate), newLane(p.MaxLate)
	sending, stopSending := context.WithCancel(context.WithoutCancel(ctx))
	var senders sync.WaitGroup
	senders.Go(func() { s.up.run(sending) })
	senders.Go(func() { s.down.run(sending) })

	defer context.AfterFunc(ctx, func() { _ = socket.SetReadDeadline(time.Now()) })()
	err := s.forward(ctx)
	s.up.addKernelDrops(kernelDrops(socket))
	for _, c := range s.clients {
		s.forget(c)
	}
	s.running.Wait()
	stopSending()
	senders.Wait()
	s.totals.Up, s.totals.Down = s.up.counted(), s.down.counted()
	return s.totals, err
}

func (s *session) forward(ctx context.Context) error {
	b := new(buffer)
	for {
		// The deadline wakes the loop to look for idle clients. It is set before the
		// context is asked, so that it cannot undo the one that the context's end sets.
		if err := s.socket.SetReadDeadline(time.Now().Add(s.Idle / 4)); err != nil || ctx.Err() != nil {
			return err
		}
		for {
			payload, from, came, err := s.socket.read(b)
			if errors.Is(err, os.ErrDeadlineExceeded) {
				break
			} else if err != nil {
				return err
			}
			if c := s.clientAt(from, came); c != nil {
				c.heardAt = time.Now()
				s.socket.adapt(came, s.up.enter(c.up, payload, came))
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
func (s *session) clientAt(address netip.AddrPort, came time.Time) *client {
	if c := s.clients[address]; c != nil {
		return c
	}
	c, err := s.admit(address, came)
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

func (s *session) admit(address netip.AddrPort, came time.Time) (*client, error) {
	if len(s.clients) >= s.MaxClients {
		return nil, fmt.Errorf("the limit of %d clients is reached; raise --max-clients", s.MaxClients)
	}
	socket, err := net.DialUDP("udp", nil, net.UDPAddrFromAddrPort(s.Server))
	if err != nil {
		return nil, err
	}
	seed := s.seeds.Uint64()
	link := s.Links[s.totals.Clients%len(s.Links)].Cued(seed)
	s.totals.Clients++
	c := &client{number: s.totals.Clients, address: address, socket: newInlet(socket)}
	c.up = s.up.open(netsim.NewLink(link.Conditions(scenario.Up), seed), came, func(payload []byte) error {
		_, err := socket.Write(payload)
		return err
	})
	c.down = s.down.open(netsim.NewLink(link.Conditions(scenario.Down), ^seed), came, func(payload []byte) error {
		_, err := s.socket.WriteToUDPAddrPort(payload, address)
		return err
	})
	s.running.Go(func() {
		c.hearServer(s.down, func(err error) { s.tell("client %d cannot reach the server: %v", c.number, err) })
	})
	return c, nil
}

// forget closes the socket in the background, since it first waits for packets on their way to the server.
func (s *session) forget(c *client) {
	delete(s.clients, c.address)
	s.down.close(c.down)
	s.running.Go(func() {
		for began := time.Now(); s.up.holds(c.up) && time.Since(began) < linger; {
			time.Sleep(linger / 50)
		}
		s.up.close(c.up)
		s.down.addKernelDrops(kernelDrops(c.socket.UDPConn))
		c.socket.Close()
	})
}

func (s *session) tell(format string, args ...any) {
	s.telling.Lock()
	defer s.telling.Unlock()
	s.Tell(fmt.Sprintf(format, args...))
}
