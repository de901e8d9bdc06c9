package peer

import (
	"slices"
	"sort"

	"github.com/synclab-dev/synclab/internal/netcode"
	"github.com/synclab-dev/synclab/internal/netcode/wire"
	"github.com/synclab-dev/synclab/internal/sim"
)

const (
	// commandsPerTick bounds one player's work in a tick. More wait for the next.
	commandsPerTick = 8
	// entriesPerSpan fills most of a packet with the longest commands.
	entriesPerSpan = 40
)

// entry is a command and the tick that runs it.
type entry struct {
	tick sim.Tick
	sim.Command
}

// stream is one seat's commands in order. It is complete through a tick, which is
// how "nothing was pressed" is told from "nothing has arrived".
type stream struct {
	log     []entry
	through sim.Tick
}

// between returns the entries after one tick, up to and including another.
func (s *stream) between(after, through sim.Tick) []entry {
	end := len(s.log)
	for end > 0 && s.log[end-1].tick > through {
		end--
	}
	if end == 0 || s.log[end-1].tick <= after {
		return nil
	}
	return s.log[sort.Search(end, func(i int) bool { return s.log[i].tick > after }):end]
}

// forget drops the entries up to and including a tick.
func (s *stream) forget(through sim.Tick) {
	if len(s.log) > 0 && s.log[0].tick <= through {
		s.log = slices.Delete(s.log, 0, len(s.between(s.log[0].tick-1, through)))
	}
}

// span returns as much of the stream after a tick as fits a packet.
func (s *stream) span(seat sim.Seat, after sim.Tick) span {
	part := span{seat, after, s.through, s.between(after, s.through)}
	if len(part.entries) > entriesPerSpan {
		part.through = part.entries[entriesPerSpan].tick - 1
		part.entries = s.between(after, part.through)
	}
	return part
}

// extend adds a span unless that would leave a gap, and returns the entries that were new.
func (s *stream) extend(part *span) []entry {
	if part.after > s.through || part.through <= s.through {
		return nil
	}
	news := (&stream{log: part.entries}).between(s.through, part.through)
	s.log, s.through = append(s.log, news...), part.through
	return news
}

// span is a stretch of a stream as it travels.
type span struct {
	seat           sim.Seat
	after, through sim.Tick
	entries        []entry
}

// write leaves out the seat and the start, which the packet gives.
func (p *span) write(w *wire.Writer) {
	wire.Put(w, p.through-p.after)
	wire.Put(w, len(p.entries))
	last := entry{tick: p.after}
	for _, e := range p.entries {
		wire.Put(w, e.tick-last.tick)
		wire.Put(w, e.Seq-last.Seq)
		w.Command(e.Command)
		last = e
	}
}

func (p *span) read(r *wire.Reader, seat sim.Seat, after sim.Tick, allowed sim.Action) {
	*p = span{seat, after, after + r.Tick(), p.entries[:0]}
	last := entry{tick: after}
	for i := range wire.Get(r, 0, entriesPerSpan) {
		tick, seq := last.tick+wire.Get(r, 0, p.through-last.tick), last.Seq+wire.Get(r, -last.Seq, wire.MaxCount-last.Seq)
		last = entry{tick, r.Command(allowed)}
		last.Seq = seq
		if tick == after || i >= commandsPerTick && p.entries[i-commandsPerTick].tick == tick {
			r.Fail()
		}
		p.entries = append(p.entries, last)
	}
}

func (p *span) cargo() (cargo netcode.Cargo) {
	for _, e := range p.entries {
		if e.Seq > 0 && cargo.Last == 0 {
			cargo = netcode.Cargo{Seat: p.seat, First: e.Seq}
		}
		cargo.Last = max(cargo.Last, e.Seq)
	}
	return cargo
}
