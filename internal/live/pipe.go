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
	"github.com/synclab-dev/synclab/internal/quicsim"
	"github.com/synclab-dev/synclab/netcode"
)

// serial numbers the datagrams of one direction, and wraps. It heads each of them.
type serial uint16

// pipe carries a node's packets over one connection, as datagrams or in a [pipeStream].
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
	// stream is nil for datagrams.
	stream *pipeStream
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

// send never waits for the network. It refuses a packet only if a stream's backlog is full.
func (p *pipe) send(packet []byte) (number serial, taken bool) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	number = p.next
	p.next++
	datagram := binary.BigEndian.AppendUint16(make([]byte, 0, quicsim.SerialBytes+len(packet)), uint16(number))
	if datagram = append(datagram, packet...); p.stream == nil {
		p.waiting = append(p.waiting, outgoing{datagram, time.Now()})
		p.dropStale()
	} else if !p.stream.add(datagram) {
		p.add(Stale)
		return number, false
	}
	p.signal()
	return number, true
}

func (p *pipe) dropStale() {
	stale := 0
	for stale < len(p.waiting) && (len(p.waiting)-stale > quicsim.MaxWaiting || time.Since(p.waiting[stale].since) > quicsim.StaleAfter) {
		p.add(Stale)
		stale++
	}
	p.waiting = slices.Delete(p.waiting, 0, stale)
}

func (p *pipe) signal() {
	if p.stream != nil || len(p.handed) == 0 && len(p.waiting) > 0 {
		select {
		case p.wake <- struct{}{}:
		default:
		}
	}
}

// transmit feeds the connection until it closes.
func (p *pipe) transmit(conn *quic.Conn) {
	if p.stream != nil {
		p.transmitStream(conn)
		closeStreamless(conn)
		return
	}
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
		if size += len(o.datagram); len(batch) == quicsim.BatchDatagrams || size > quicsim.BatchBytes && len(batch) > 0 {
			break
		}
		batch = append(batch, o)
	}
	p.handed, p.waiting = append(p.handed, batch...), slices.Delete(p.waiting, 0, len(batch))
	return batch
}

// receive hands over each datagram that could be a node's, until the connection closes.
func (p *pipe) receive(conn *quic.Conn, deliver func(number serial, packet []byte)) {
	if p.stream != nil {
		p.receiveStream(conn, deliver)
		closeStreamless(conn)
		return
	}
	for {
		datagram, err := conn.ReceiveDatagram(conn.Context())
		if err != nil {
			return
		}
		p.unwrap(datagram, deliver)
	}
}

func (p *pipe) unwrap(datagram []byte, deliver func(serial, []byte)) {
	switch {
	case len(datagram) > quicsim.SerialBytes+netcode.MaxPacket:
		p.add(Oversized)
	case len(datagram) < quicsim.SerialBytes:
		p.add(Garbage)
	default:
		deliver(serial(binary.BigEndian.Uint16(datagram)), datagram[quicsim.SerialBytes:])
	}
}

func (p *pipe) AddProducer() qlogwriter.Recorder { return p }

func (p *pipe) RecordEvent(event qlogwriter.Event) {
	p.dropCounter.RecordEvent(event)
	switch e := event.(type) {
	case qlog.PacketSent:
		for _, frame := range e.Frames {
			switch frame := frame.Frame.(type) {
			case *qlog.DatagramFrame:
				p.departed()
			case *qlog.StreamFrame:
				p.streamed(frame)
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
