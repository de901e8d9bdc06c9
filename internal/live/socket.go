package live

import (
	"errors"
	"net"
	"sync/atomic"
	"syscall"
)

// sendErrors turns a send that fails into a packet that is lost. quic-go ends a connection
// at the first such error, though most pass: a full buffer, or a route gone while Wi-Fi roams.
type sendErrors struct {
	drops *dropCounter
	// latest is nil if the last send worked.
	latest atomic.Pointer[error]
}

// absorb returns the socket to give to quic-go. A UDP socket keeps its other methods,
// without which a server that listens on every address may answer from the wrong one.
func (e *sendErrors) absorb(socket net.PacketConn) net.PacketConn {
	if udp, ok := socket.(*net.UDPConn); ok {
		return lossyUDP{udp, e}
	}
	return lossySocket{socket, e}
}

func (e *sendErrors) note(err error) error {
	switch {
	case err == nil:
		e.latest.Store(nil)
	case errors.Is(err, net.ErrClosed):
		return err
	default:
		e.drops.add(Unsent)
		e.latest.Store(new(err))
	}
	return nil
}

type lossyUDP struct {
	*net.UDPConn
	errors *sendErrors
}

func (s lossyUDP) WriteTo(packet []byte, to net.Addr) (int, error) {
	return lossySocket{s.UDPConn, s.errors}.WriteTo(packet, to)
}

func (s lossyUDP) WriteMsgUDP(packet, control []byte, to *net.UDPAddr) (int, int, error) {
	_, _, err := s.UDPConn.WriteMsgUDP(packet, control, to)
	if errors.Is(err, syscall.EIO) {
		return 0, 0, err // This tells quic-go to send again without segmentation offload.
	}
	return len(packet), len(control), s.errors.note(err)
}

type lossySocket struct {
	net.PacketConn
	errors *sendErrors
}

func (s lossySocket) WriteTo(packet []byte, to net.Addr) (int, error) {
	_, err := s.PacketConn.WriteTo(packet, to)
	return len(packet), s.errors.note(err)
}
