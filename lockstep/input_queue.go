package lockstep

import (
	"slices"
	"sort"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netcode/wire"
)

const (
	// commandsPerTick bounds one player's work in a tick. More wait for the next.
	commandsPerTick = 8
	// entriesPerRange fills most of a packet with the longest commands.
	entriesPerRange = 40
)

// entry is a command and the tick that runs it.
type entry struct {
	tick game.Tick
	game.Command
}

// inputQueue is one seat's commands in order. It is complete through a tick, which is
// how "nothing was pressed" is told from "nothing has arrived".
type inputQueue struct {
	log     []entry
	through game.Tick
}

// between returns the entries after one tick, up to and including another.
func (s *inputQueue) between(after, through game.Tick) []entry {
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
func (s *inputQueue) forget(through game.Tick) {
	if len(s.log) > 0 && s.log[0].tick <= through {
		s.log = slices.Delete(s.log, 0, len(s.between(s.log[0].tick-1, through)))
	}
}

// fill sets a range to as much of the queue after a tick as fits a packet.
func (s *inputQueue) fill(part *inputRange, seat game.Seat, after game.Tick) {
	part.seat, part.after, part.through, part.entries = seat, after, s.through, s.between(after, s.through)
	if len(part.entries) > entriesPerRange {
		part.through = part.entries[entriesPerRange].tick - 1
		part.entries = s.between(after, part.through)
	}
}

// resumeAfter returns where the sender's next range should start, or 0 for what is acknowledged.
// A backlog goes round in turns. Were only its first range repeated, a round trip could carry no more
// than that, and a fast player on a long link would never catch up.
func (s *inputQueue) resumeAfter(part *inputRange) game.Tick {
	if part.through < s.through {
		return part.through
	}
	return 0
}

// extend adds a range unless that would leave a gap, and returns the entries that were new.
func (s *inputQueue) extend(part *inputRange) []entry {
	if part.after > s.through || part.through <= s.through {
		return nil
	}
	added := (&inputQueue{log: part.entries}).between(s.through, part.through)
	s.log, s.through = append(s.log, added...), part.through
	return added
}

// inputRange is a stretch of a queue as it travels.
type inputRange struct {
	seat           game.Seat
	after, through game.Tick
	entries        []entry
}

// write leaves out the seat and the start, which the packet gives.
func (p *inputRange) write(w *wire.Writer, g *game.Game) {
	wire.Put(w, p.through-p.after)
	wire.Put(w, len(p.entries))
	last := entry{tick: p.after}
	for _, e := range p.entries {
		wire.Put(w, e.tick-last.tick)
		wire.Put(w, e.Seq-last.Seq)
		w.Command(g, e.Command)
		last = e
	}
}

func (p *inputRange) read(r *wire.Reader, g *game.Game, seat game.Seat, after game.Tick, fromHub bool) {
	p.seat, p.after, p.through, p.entries = seat, after, after+r.Tick(), p.entries[:0]
	last := entry{tick: after}
	for i := range wire.Get(r, 0, entriesPerRange) {
		tick, seq := last.tick+wire.Get(r, 0, p.through-last.tick), last.Seq+wire.Get(r, -last.Seq, wire.MaxCount-last.Seq)
		last = entry{tick, r.Command(g, fromHub)}
		last.Seq = seq
		if tick == after || i >= commandsPerTick && p.entries[i-commandsPerTick].tick == tick {
			r.Fail()
		}
		p.entries = append(p.entries, last)
	}
}

func (p *inputRange) info() (info netcode.PacketInfo) {
	for _, e := range p.entries {
		if e.Seq > 0 && info.Last == 0 {
			info = netcode.PacketInfo{Seat: p.seat, First: e.Seq}
		}
		info.Last = max(info.Last, e.Seq)
	}
	return info
}
