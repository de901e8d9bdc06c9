package live

import (
	"bufio"
	"encoding/binary"
	"io"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/qlog"

	"github.com/synclab-dev/synclab/internal/quicsim"
)

// pipeStream is the state of a pipe that sends over a unidirectional stream, on which each
// datagram follows its length. Nothing goes stale there, but the backlog has a limit.
type pipeStream struct {
	// written counts the bytes that the pipe has taken, and left those that QUIC has sent at least once.
	written, left int64
	// unwritten are for the next write to QUIC.
	unwritten []byte
	// unsent are in order.
	unsent []unsentMessage
}

type unsentMessage struct {
	end   int64
	since time.Time
}

// useStream comes before the first packet is sent or received.
func (p *pipe) useStream() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.stream = new(pipeStream)
}

func (s *pipeStream) add(datagram []byte) (taken bool) {
	end := s.written + int64(quicsim.LengthBytes+len(datagram))
	if end-s.left > quicsim.StreamBuffer {
		return false
	}
	s.unwritten = append(binary.BigEndian.AppendUint16(s.unwritten, uint16(len(datagram))), datagram...)
	s.written, s.unsent = end, append(s.unsent, unsentMessage{end, time.Now()})
	return true
}

// transmitStream returns when the stream or the connection ends.
func (p *pipe) transmitStream(conn *quic.Conn) {
	stream, err := conn.OpenUniStream()
	for batch := []byte(nil); err == nil; {
		select {
		case <-conn.Context().Done():
			return
		case <-p.wake:
		}
		p.mutex.Lock()
		batch, p.stream.unwritten = p.stream.unwritten, batch[:0]
		p.mutex.Unlock()
		_, err = stream.Write(batch)
	}
}

// receiveStream likewise returns when either ends.
func (p *pipe) receiveStream(conn *quic.Conn, deliver func(serial, []byte)) {
	stream, err := conn.AcceptUniStream(conn.Context())
	if err != nil {
		return
	}
	for reader := bufio.NewReader(stream); ; {
		var length [quicsim.LengthBytes]byte
		if _, err := io.ReadFull(reader, length[:]); err != nil {
			return
		}
		datagram := make([]byte, binary.BigEndian.Uint16(length[:]))
		if _, err := io.ReadFull(reader, datagram); err != nil {
			return
		}
		p.unwrap(datagram, deliver)
	}
}

// streamed takes a frame that QUIC has sent.
func (p *pipe) streamed(frame *qlog.StreamFrame) {
	const unidirectional = 2 // A bit of the stream's number.
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if s := p.stream; s != nil && frame.StreamID&unidirectional != 0 {
		for s.left = max(s.left, frame.Offset+frame.Length); len(s.unsent) > 0 && s.unsent[0].end <= s.left; s.unsent = s.unsent[1:] {
			p.queued.Add(time.Since(s.unsent[0].since))
		}
	}
}

// closeStreamless ends a connection whose stream has ended. It does nothing to one that is already closing.
func closeStreamless(conn *quic.Conn) {
	(&Disconnect{Nonsense, "the stream of the game's packets ended"}).close(conn)
}
