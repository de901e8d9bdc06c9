package quicsim

import "slices"

// sendStream has each written byte unsent, in a packet in flight, lost or acknowledged.
type sendStream struct {
	written, sent int64
	lost          []span
	acked         spans
}

func (s *sendStream) write(size int) bool {
	if s.written+int64(size)-s.acked.prefix() > StreamBuffer {
		return false
	}
	s.written += int64(size)
	return true
}

func (s *sendStream) pending() bool { return len(s.lost) > 0 || s.sent < s.written }

// pack fills a packet with what was lost, and then with what is new. Each frame has a
// type, the stream's number and an offset, and all but the last a length.
func (s *sendStream) pack(p *Packet) {
	for length := 0; s.pending() && PacketSize-p.Size-length >= minStreamFrame; {
		data := span{s.sent, s.written}
		if len(s.lost) > 0 {
			data = s.lost[0]
		}
		p.Size += length + 2 + varintSize(data.from)
		data.to = min(data.to, data.from+int64(PacketSize-p.Size))
		p.Size, p.stream, length = p.Size+int(data.to-data.from), append(p.stream, data), varintSize(data.to-data.from)
		switch {
		case len(s.lost) == 0:
			s.sent = data.to
		case data.to == s.lost[0].to:
			s.lost = s.lost[1:]
		default:
			s.lost[0].from = data.to
		}
	}
}

type receiveStream struct {
	received spans
	read     int64
}

func (s *receiveStream) fits(frames []span) bool {
	return !slices.ContainsFunc(frames, func(data span) bool { return data.to > s.read+StreamBuffer })
}

func (s *receiveStream) add(frames []span) {
	for _, data := range frames {
		s.received.add(data)
	}
}

func (s *receiveStream) take(size int) bool {
	if s.read+int64(size) > s.received.prefix() {
		return false
	}
	s.read += int64(size)
	return true
}
