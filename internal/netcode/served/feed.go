package served

import (
	"github.com/synclab-dev/synclab/internal/netcode"
	"github.com/synclab-dev/synclab/internal/netcode/backoff"
	"github.com/synclab-dev/synclab/internal/netcode/clock"
	"github.com/synclab-dev/synclab/internal/netcode/parcel"
	"github.com/synclab-dev/synclab/internal/netcode/snapshot"
	"github.com/synclab-dev/synclab/internal/netcode/wire"
	"github.com/synclab-dev/synclab/internal/sim"
)

// feed is the stream of snapshots to one client. Each is a delta against the newest
// that the client has acknowledged, so a lost one is never sent again.
type feed struct {
	// path is measured from acknowledgements.
	path     clock.Path
	downlink backoff.Limiter
	hasAck   bool
	acked    sim.Tick
	sent     [512]departure

	large parcel.Sender
	// insisting is set while large is sent until it is acknowledged.
	insisting bool
	// lost is set while the client's baseline is too old to use, and resyncs counts those spells.
	lost    bool
	resyncs int
}

type departure struct {
	tick sim.Tick
	at   netcode.Local
}

func (f *feed) departure(tick sim.Tick) *departure { return &f.sent[uint64(tick)%uint64(len(f.sent))] }

func (f *feed) acknowledge(now netcode.Local, in *input) {
	f.large.Acknowledge(in.receipt)
	if !in.hasAck || f.hasAck && in.acked <= f.acked {
		return
	}
	f.hasAck, f.acked = true, in.acked
	f.insisting = f.insisting && in.acked < f.large.Tick
	if left := f.departure(in.acked); left.tick == in.acked {
		f.path.Add(now, max(now.Sub(left.at)-in.held, 0))
	}
}

var emptyWorld sim.World

func (f *feed) send(now netcode.Local, to sim.Seat, head heading, history *snapshot.History, w *wire.Writer, out netcode.Output) {
	if !f.insisting || f.large.Delivered() {
		baseline := history.Get(f.acked)
		if f.hasAck && baseline == nil && !f.lost {
			f.resyncs++
		}
		f.lost = f.hasAck && baseline == nil
		if !f.hasAck || f.lost {
			baseline = &emptyWorld
		} else {
			head.age = head.tick - f.acked
		}
		head.write(w)
		snapshot.Encode(w, baseline, history.Latest)
		*f.departure(head.tick) = departure{head.tick, now}
		if f.insisting = false; len(w.Bytes) <= netcode.MaxPacket {
			f.downlink.Send(now, to, w.Bytes, netcode.Cargo{State: true, Tick: head.tick}, out)
			return
		}
		// A delta that goes in one burst is better replaced by the next than sent again.
		f.insisting = head.age == 0 || len(w.Bytes) > parcel.Burst*parcel.ChunkSize
		f.large.Load(head.tick, w.Bytes)
	}
	w.Start(wire.Chunk)
	f.large.Send(w, func() { f.downlink.Send(now, to, w.Bytes, netcode.Cargo{State: true, Tick: f.large.Tick}, out) })
}
