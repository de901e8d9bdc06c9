package proxy

import (
	"net"
	"net/netip"
	"time"
)

const (
	maxDatagram = 1 << 16
	// mostBacklog rides out a burst while the proxy is not running. The system may grant less.
	leastBacklog, mostBacklog = 64 << 10, 4 << 20
	// regrowAfter is the time without a late packet after which a backlog may double.
	regrowAfter = time.Second
)

// inlet is a socket that the proxy reads, from one goroutine.
type inlet struct {
	*net.UDPConn
	// backlog is the size of the kernel's buffer, as of resizedAt.
	backlog   int
	resizedAt time.Time
}

// newInlet asks for what the proxy can also do without.
func newInlet(socket *net.UDPConn) *inlet {
	stampArrivals(socket)
	in := &inlet{UDPConn: socket}
	in.resize(mostBacklog)
	return in
}

func (in *inlet) resize(backlog int) {
	in.backlog, in.resizedAt = min(max(backlog, leastBacklog), mostBacklog), time.Now()
	_ = in.SetReadBuffer(in.backlog)
}

// adapt shrinks the backlog while packets are too late by the time that they are read. Under a
// flood every one would be, and none would get through; this way the kernel drops the excess.
func (in *inlet) adapt(came time.Time, late bool) {
	switch since := came.Sub(in.resizedAt); {
	case late && since > 0:
		in.resize(in.backlog / 4)
	case !late && since > regrowAfter && in.backlog < mostBacklog:
		in.resize(in.backlog << min(since/regrowAfter, 6))
	}
}

// buffer has room for any packet, and for the kernel's note of when it came.
type buffer struct {
	payload [maxDatagram]byte
	control [64]byte
}

// read also returns when the packet reached the kernel, or the present if the system does not tell.
func (in *inlet) read(b *buffer) (payload []byte, from netip.AddrPort, came time.Time, err error) {
	n, controlBytes, _, from, err := in.ReadMsgUDPAddrPort(b.payload[:], b.control[:])
	if err != nil {
		return nil, from, came, err
	}
	return b.payload[:n], from, time.Now().Add(-sinceArrival(b.control[:controlBytes])), nil
}
