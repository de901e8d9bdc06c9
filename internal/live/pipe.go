package live

import (
	"encoding/binary"
	"slices"
	"sync"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/qlog"
	"github.com/quic-go/quic-go/qlogwriter"

	"github.com/synclab-dev/synclab/internal/histogram"
	"github.com/synclab-dev/synclab/netcode"
)

const (
	// staleAfter is the longest that a packet waits for QUIC. Every model soon sends a newer one.
	staleAfter = 50 * time.Millisecond
	maxWaiting = 256
	// A batch is what fits one QUIC packet beside its headers, and no more than SendDatagram takes without blocking.
	batchBytes, batchDatagrams = packetSize - 80, 32
)

// serial numbers the datagrams of one direction, and wraps. It heads each of them.
type serial uint16

const serialBytes = 2

// pipe carries a node's packets over one connection, as datagrams.
//
// When congestion control holds datagrams back, quic-go queues them, cannot be made
// to drop them, and does not say when they leave. So packets wait here, where they
// can go stale, and QUIC gets a batch only once its trace shows that the last has gone.
type pipe struct {
	*dropCounter
	wake chan struct{}

	mutex sync.Mutex
	next  serial
	// handed are with QUIC, and waiting are behind them.
	handed, waiting []outgoing
	// queued holds the time from send until QUIC sealed the packet.
	queued histogram.Of[time.Duration]
}

type outgoing struct {
	datagram []byte
	since    time.Time
}

func newPipe(drops *dropCounter) *pipe {
	return &pipe{dropCounter: drops, wake: make(chan struct{}, 1)}
}

// send never waits for the network.
func (p *pipe) send(packet []byte) serial {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	number := p.next
	p.next++
	datagram := binary.BigEndian.AppendUint16(make([]byte, 0, serialBytes+len(packet)), uint16(number))
	p.waiting = append(p.waiting, outgoing{append(datagram, packet...), time.Now()})
	p.dropStale()
	p.signal()
	return number
}

func (p *pipe) dropStale() {
	stale := 0
	for stale < len(p.waiting) && (len(p.waiting)-stale > maxWaiting || time.Since(p.waiting[stale].since) > staleAfter) {
		p.add(Stale)
		stale++
	}
	p.waiting = slices.Delete(p.waiting, 0, stale)
}

func (p *pipe) signal() {
	if len(p.handed) == 0 && len(p.waiting) > 0 {
		select {
		case p.wake <- struct{}{}:
		default:
		}
	}
}

// transmit feeds the connection until it closes.
func (p *pipe) transmit(conn *quic.Conn) {
	var batch []outgoing
	for {
		select {
		case <-conn.Context().Done():
			return
		case <-p.wake:
		}
		batch = p.takeBatch(batch[:0])
		for _, o := range batch {
			if err := conn.SendDatagram(o.datagram); err != nil {
				(&Disconnect{Nonsense, "the connection cannot carry the game's datagrams: " + err.Error()}).close(conn)
				return
			}
		}
	}
}

func (p *pipe) takeBatch(batch []outgoing) []outgoing {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if len(p.handed) > 0 {
		return batch
	}
	p.dropStale()
	size := 0
	for _, o := range p.waiting {
		if size += len(o.datagram); len(batch) == batchDatagrams || size > batchBytes && len(batch) > 0 {
			break
		}
		batch = append(batch, o)
	}
	p.handed, p.waiting = append(p.handed, batch...), slices.Delete(p.waiting, 0, len(batch))
	return batch
}

// receive hands over each datagram that could be a node's, until the connection closes.
func (p *pipe) receive(conn *quic.Conn, deliver func(number serial, packet []byte)) {
	for {
		datagram, err := conn.ReceiveDatagram(conn.Context())
		switch {
		case err != nil:
			return
		case len(datagram) > serialBytes+netcode.MaxPacket:
			p.add(Oversized)
		case len(datagram) < serialBytes:
			p.add(Garbage)
		default:
			deliver(serial(binary.BigEndian.Uint16(datagram)), datagram[serialBytes:])
		}
	}
}

func (p *pipe) AddProducer() qlogwriter.Recorder { return p }

func (p *pipe) RecordEvent(event qlogwriter.Event) {
	p.dropCounter.RecordEvent(event)
	switch e := event.(type) {
	case qlog.PacketSent:
		for _, frame := range e.Frames {
			if _, isDatagram := frame.Frame.(*qlog.DatagramFrame); isDatagram {
				p.departed()
			}
		}
	case qlog.DatagramDropped:
		if e.Direction == qlog.DirectionSending {
			p.departed()
		}
	}
}

// departed relies on QUIC sending datagrams in the order that it got them.
func (p *pipe) departed() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if len(p.handed) > 0 {
		p.queued.Add(time.Since(p.handed[0].since))
		p.handed = slices.Delete(p.handed, 0, 1)
		p.signal()
	}
}
