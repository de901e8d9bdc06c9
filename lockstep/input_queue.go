package lockstep

import (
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

// laterThan returns the entries after a tick. It looks from the end, as those that matter are the latest.
func laterThan(entries []entry, tick game.Tick) []entry {
	start := len(entries)
	for start > 0 && entries[start-1].tick > tick {
		start--
	}
	return entries[start:]
}

// between returns the entries after one tick, up to and including another.
func (s *inputQueue) between(after, through game.Tick) []entry {
	end := len(s.log)
	for end > 0 && s.log[end-1].tick > through {
		end--
	}
	return laterThan(s.log[:end], after)
}

// forget drops the entries up to and including a tick.
func (s *inputQueue) forget(through game.Tick) {
	if len(s.log) > 0 && s.log[0].tick <= through {
		s.log = append(s.log[:0], laterThan(s.log, through)...)
	}
}

// fill sets a range to as much of the queue after a tick as fits a packet.
func (s *inputQueue) fill(part *inputRange, seat game.Seat, after game.Tick) {
	part.seat, part.after, part.through, part.entries = seat, after, s.through, laterThan(s.log, after)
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

// gains reports whether a range reaches further than the queue, and leaves no gap.
func (s *inputQueue) gains(part *inputRange) bool {
	return part.after <= s.through && part.through > s.through
}

// extend adds a range if the queue gains by it, and returns the entries that were new.
func (s *inputQueue) extend(part *inputRange) []entry {
	if !s.gains(part) {
		return nil
	}
	added := laterThan(part.entries, s.through)
	if s.through = part.through; len(added) > 0 {
		s.log = append(s.log, added...)
	}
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
	w.Bytes = wire.Append(wire.Append(w.Bytes, p.through-p.after), len(p.entries))
	tick, seq := p.after, game.Seq(0)
	for i := range p.entries {
		e := &p.entries[i]
		w.Bytes = wire.Append(wire.Append(w.Bytes, e.tick-tick), e.Seq-seq)
		w.Command(g, e.Command)
		tick, seq = e.tick, e.Seq
	}
}

func (p *inputRange) read(r *wire.Reader, g *game.Game, seat game.Seat, after game.Tick, fromHub bool) {
	p.seat, p.after, p.through, p.entries = seat, after, after+r.Tick(), p.entries[:0]
	tick, seq := after, game.Seq(0)
	for i := range wire.Get(r, 0, entriesPerRange) {
		tick += wire.Get(r, 0, p.through-tick)
		seq += wire.Get(r, -seq, wire.MaxCount-seq)
		if tick == after || i >= commandsPerTick && p.entries[i-commandsPerTick].tick == tick {
			r.Fail()
		}
		r.CommandInto(p.add(tick, seq), g, fromHub)
	}
}

// add appends an entry, and returns its command to be filled in.
func (p *inputRange) add(tick game.Tick, seq game.Seq) *game.Command {
	p.entries = append(p.entries, entry{})
	e := &p.entries[len(p.entries)-1]
	e.tick, e.Seq = tick, seq
	return &e.Command
}

// label names the range's commands, if it has any, in a label that names none yet.
func (p *inputRange) label(info *netcode.PacketInfo) {
	for i := range p.entries {
		seq := p.entries[i].Seq
		if seq > 0 && info.Last == 0 {
			info.Seat, info.First = p.seat, seq
		}
		info.Last = max(info.Last, seq)
	}
}
