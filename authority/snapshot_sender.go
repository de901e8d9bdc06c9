package authority

import (
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netcode/backoff"
	"github.com/synclab-dev/synclab/netcode/clock"
	"github.com/synclab-dev/synclab/netcode/fragment"
	"github.com/synclab-dev/synclab/netcode/wire"
)

// snapshotSender is the stream of snapshots to one client. Each is a delta against the newest
// that the client has acknowledged, so a lost one is never sent again.
type snapshotSender struct {
	// path is measured from acknowledgements.
	path     clock.Path
	downlink backoff.Limiter
	hasAck   bool
	acked    game.Tick
	sent     [512]sentSnapshot

	allowance allowance
	replica   replica

	large fragment.Sender
	// repeating is set while large is sent until it is acknowledged.
	repeating bool
	// lost is set while the client's baseline is too old to use, and resyncs counts those spells.
	lost    bool
	resyncs int
}

type sentSnapshot struct {
	tick game.Tick
	at   netcode.Local
}

func (f *snapshotSender) sentSnapshot(tick game.Tick) *sentSnapshot {
	return &f.sent[uint64(tick)%uint64(len(f.sent))]
}

func (f *snapshotSender) acknowledge(now netcode.Local, in *commandPacket) {
	f.large.Acknowledge(in.receipt)
	if !in.hasAck || f.hasAck && in.acked <= f.acked {
		return
	}
	f.hasAck, f.acked = true, in.acked
	f.replica.acknowledge(in.acked)
	f.repeating = f.repeating && in.acked < f.large.Tick
	if left := f.sentSnapshot(in.acked); left.tick == in.acked {
		f.path.Add(now, max(now.Sub(left.at)-in.held, 0))
	}
}

var emptyWorld game.World

func (f *snapshotSender) send(now netcode.Local, to game.Seat, head snapshotHeader, s *Server, out netcode.Output) {
	const oneBurst = fragment.Burst * fragment.Size
	w, room := &s.writer, f.allowance.room(now, oneBurst)
	if room < 0 {
		return
	}
	send := func(tick game.Tick) {
		f.allowance.spend(w.Bytes)
		f.downlink.Send(now, to, w.Bytes, netcode.PacketInfo{State: true, Tick: tick}, out)
	}
	if !f.repeating || f.large.Delivered() {
		whole := false
		if s.replication.Replicator != nil {
			f.writeBodies(head, s, to, room)
		} else {
			whole = f.writeDelta(head, s)
		}
		*f.sentSnapshot(head.tick) = sentSnapshot{head.tick, now}
		if f.repeating = false; len(w.Bytes) <= netcode.MaxPacket {
			send(head.tick)
			return
		}
		// A delta that goes in one burst is better replaced by the next than sent again.
		f.repeating = whole || len(w.Bytes) > oneBurst
		f.large.Load(head.tick, w.Bytes)
	}
	w.Start(wire.Fragment)
	f.large.Send(w, func() { send(f.large.Tick) })
}

// writeDelta writes the newest world, and reports whether the client has no baseline for it.
func (f *snapshotSender) writeDelta(head snapshotHeader, s *Server) (whole bool) {
	baseline := s.history.Get(f.acked)
	if f.hasAck && baseline == nil && !f.lost {
		f.resyncs++
	}
	f.lost = f.hasAck && baseline == nil
	if whole = !f.hasAck || f.lost; whole {
		baseline = &emptyWorld
	} else {
		head.age = head.tick - f.acked
	}
	head.write(&s.writer)
	delta := s.deltas.get(head.tick, head.age, func(bytes []byte) []byte { return s.simulator.AppendDelta(bytes, baseline, s.history.Latest) })
	s.writer.Bytes = append(s.writer.Bytes, delta...)
	return whole
}
