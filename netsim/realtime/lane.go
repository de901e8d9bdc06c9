package realtime

import (
	"bytes"
	"net"
	"sync"
	"time"

	"github.com/synclab-dev/synclab/netsim"
)

const (
	laneBytes = 4 << 20
	// bookkeeping is charged to each packet, so that empty ones cannot pile up without end.
	bookkeeping = 128
)

// Counts are the packets of one direction. Those that are Sent or Duplicated end up
// Delivered, Lost or Dropped, unless they are still on their way.
type Counts struct {
	Sent, Duplicated, Delivered int64
	// Lost are those that the link lost, by chance or at its queue. Dropped are those
	// that there was no room to hold, or that the socket refused.
	Lost, Dropped int64
	// Bytes and Delay are sums over the delivered packets. Delay is by the wall clock.
	Bytes int64
	Delay time.Duration
}

type packet struct {
	payload []byte
	peer    net.Addr
	entered time.Duration
}

func (p packet) weight() int { return len(p.payload) + bookkeeping }

// lane is one direction: a link, and the packets that are crossing it.
type lane struct {
	origin time.Time

	mutex    sync.Mutex
	link     *netsim.Link
	path     Path
	crossing netsim.Queue[packet]
	weight   int
	counts   Counts
	// sooner is closed when a packet goes to the head of the queue. It is nil if nobody waits.
	sooner chan struct{}
}

func newLane(link *netsim.Link, origin time.Time) *lane {
	return &lane{link: link, path: link, origin: origin}
}

func (l *lane) set(conditions netsim.Conditions) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.link.Set(conditions)
	l.path = l.link
}

func (l *lane) divert(path Path) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.path = path
}

func (l *lane) counted() Counts {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.counts
}

func (l *lane) enter(payload []byte, peer net.Addr) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	now := time.Since(l.origin)
	delivery := l.path.Send(netsim.Packet{Sent: now, Size: len(payload)})
	l.counts.Sent++
	if delivery.Lost {
		l.counts.Lost++
		return
	}
	p := packet{bytes.Clone(payload), cloneAddr(peer), now}
	l.hold(p, delivery.Arrival)
	if delivery.Duplicated {
		l.counts.Duplicated++
		p.peer = cloneAddr(peer) // Each reader owns the address that it is given.
		l.hold(p, delivery.CopyArrival)
	}
}

// cloneAddr copies the addresses of package net's packet sockets, which their owner may reuse.
func cloneAddr(address net.Addr) net.Addr {
	switch a := address.(type) {
	case *net.UDPAddr:
		if a != nil {
			return &net.UDPAddr{IP: bytes.Clone(a.IP), Port: a.Port, Zone: a.Zone}
		}
	case *net.IPAddr:
		if a != nil {
			return &net.IPAddr{IP: bytes.Clone(a.IP), Zone: a.Zone}
		}
	case *net.UnixAddr:
		if a != nil {
			return new(*a)
		}
	}
	return address
}

func (l *lane) hold(p packet, arrival time.Duration) {
	if l.weight+p.weight() > laneBytes {
		l.counts.Dropped++
		return
	}
	if head, ok := l.crossing.Next(); l.sooner != nil && (!ok || arrival < head) {
		close(l.sooner)
		l.sooner = nil
	}
	l.weight += p.weight()
	l.crossing.Push(arrival, p)
}

// prospect is what to wait for while no packet has arrived.
type prospect struct {
	// due fires at the next arrival, and is nil if the lane is empty.
	due    <-chan time.Time
	at     time.Time
	sooner <-chan struct{}
}

// leave takes a packet that has arrived, which the caller must then settle.
func (l *lane) leave() (p packet, arrived bool, next prospect) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if head, ok := l.crossing.Next(); ok {
		next.at = l.origin.Add(head)
		wait := time.Until(next.at)
		if wait <= 0 {
			_, p, _ = l.crossing.Pop()
			l.weight -= p.weight()
			return p, true, prospect{}
		}
		next.due = time.After(wait)
	}
	if l.sooner == nil {
		l.sooner = make(chan struct{})
	}
	next.sooner = l.sooner
	return packet{}, false, next
}

func (l *lane) settle(p packet, err error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if err != nil {
		l.counts.Dropped++
		return
	}
	l.counts.Delivered++
	l.counts.Bytes += int64(len(p.payload))
	l.counts.Delay += time.Since(l.origin) - p.entered
}
