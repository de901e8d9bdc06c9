package live

import (
	"log/slog"
	"sync/atomic"

	"github.com/quic-go/quic-go/qlog"
	"github.com/quic-go/quic-go/qlogwriter"
)

// Drop is a reason for which a packet or a connection was thrown away.
type Drop int

// The kinds of drop.
const (
	// Garbage is a UDP packet that belongs to no connection or fails to decrypt, or a datagram too short to hold its number.
	Garbage Drop = iota
	// Oversized is a datagram longer than any node sends.
	Oversized
	// Replayed is a QUIC packet that has come before.
	Replayed
	// Flood is a packet beyond a player's rate limit, or one that found a queue full.
	Flood
	// Stale is a datagram that waited too long to be sent, or a packet that found a stream's backlog full.
	Stale
	// Unfinished is a connection that ended, or ran out of time, before it had asked to join.
	Unfinished
	// TurnedAway is an attempt to connect while too many others were.
	TurnedAway
	// Refused is a request to join with a wrong secret, version or name, or to a full server.
	Refused
	// Unsent is a UDP packet that the system refused to send.
	Unsent
	kindsOfDrop
)

func (d Drop) String() string {
	return [kindsOfDrop]string{"garbage", "oversized", "replayed", "flood", "stale", "unfinished", "turned_away", "refused", "unsent"}[d]
}

// Drops holds a count for each [Drop].
type Drops [kindsOfDrop]int64

// LogValue implements [slog.LogValuer].
func (d Drops) LogValue() slog.Value {
	var counts []slog.Attr
	for kind, count := range d {
		counts = append(counts, slog.Int64(Drop(kind).String(), count))
	}
	return slog.GroupValue(counts...)
}

// dropCounter counts drops from any goroutine. As a [qlogwriter.Recorder] it also counts
// those that quic-go makes, which it tells of in no other way.
type dropCounter [kindsOfDrop]atomic.Int64

func (t *dropCounter) add(kind Drop) { t[kind].Add(1) }

func (t *dropCounter) read() (drops Drops) {
	for kind := range t {
		drops[kind] = t[kind].Load()
	}
	return drops
}

func (t *dropCounter) RecordEvent(event qlogwriter.Event) {
	switch e := event.(type) {
	case qlog.UDPDatagramDropped:
		t.add(Garbage)
	case qlog.DatagramDropped:
		if e.Direction == qlog.DirectionReceiving {
			t.add(Flood)
		}
	case qlog.PacketDropped:
		switch e.Trigger {
		case qlog.PacketDropDuplicate:
			t.add(Replayed)
		case qlog.PacketDropDOSPrevention:
			t.add(Flood)
		case qlog.PacketDropKeysUnavailable: // A handshake's own stragglers.
		default:
			t.add(Garbage)
		}
	}
}

func (*dropCounter) Close() error { return nil }
