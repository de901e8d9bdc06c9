package lockstep

import (
	"slices"
	"sort"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netcode/wire"
)

// offset counts the bytes of a journal from the start of the match.
type offset int64

// journal is everyone's commands in the order that they reached the hub. They are encoded
// once, so a bundle is a copy of its end, and a peer skips what it has read without decoding it.
type journal struct {
	bytes wire.Writer
	// marks has one before each record, and one after the last.
	marks []mark
}

// mark is a place between two records, each of which is one seat's commands for one tick.
type mark struct {
	at offset
	// latest is the highest tick of any record before it, and info labels the one just before.
	latest game.Tick
	info   netcode.PacketInfo
}

func newJournal() *journal { return &journal{marks: make([]mark, 1)} }

// end returns the index of the last mark.
func (j *journal) end() int { return len(j.marks) - 1 }

func (j *journal) add(g *game.Game, seat game.Seat, entries []entry) {
	for len(entries) > 0 {
		tick := entries[0].tick
		later := laterThan(entries, tick)
		record := inputRange{seat: seat, through: tick, entries: entries[:len(entries)-len(later)]}
		record.writeRecord(&j.bytes, g)
		j.marks = append(j.marks, mark{at: j.marks[0].at + offset(len(j.bytes.Bytes)), latest: max(j.marks[j.end()].latest, tick)})
		record.label(&j.marks[j.end()].info)
		entries = later
	}
}

// find returns the last mark that is not past an offset, or else the first.
func (j *journal) find(at offset) int {
	return sort.Search(j.end(), func(i int) bool { return j.marks[i+1].at > at })
}

// findTick returns the last mark before which no record is later than a tick, or else the first.
func (j *journal) findTick(tick game.Tick) int {
	return sort.Search(j.end(), func(i int) bool { return j.marks[i+1].latest > tick })
}

// between returns the records from one mark to another.
func (j *journal) between(from, to int) []byte {
	base := j.marks[0].at
	return j.bytes.Bytes[j.marks[from].at-base : j.marks[to].at-base]
}

// info labels the records between two marks by the latest that holds another player's commands.
func (j *journal) info(from, to int, receiver game.Seat) netcode.PacketInfo {
	for ; to > from; to-- {
		if info := j.marks[to].info; info.Last > 0 && info.Seat != receiver {
			return info
		}
	}
	return netcode.PacketInfo{}
}

// forget drops old records up to a tick, but keeps so many. It returns the latest tick that it has ever dropped.
func (j *journal) forget(through game.Tick, kept int) game.Tick {
	if j.end() > 2*kept {
		first := min(j.findTick(through), j.end()-kept)
		j.bytes.Bytes = append(j.bytes.Bytes[:0], j.between(first, j.end())...)
		j.marks = slices.Delete(j.marks, 0, first)
	}
	return j.marks[0].latest
}

// writeRecord writes a range whose entries are all for its last tick.
func (p *inputRange) writeRecord(w *wire.Writer, g *game.Game) {
	w.Bits(uint64(p.seat))
	wire.Put(w, p.through)
	wire.Put(w, len(p.entries))
	var seq game.Seq
	for _, e := range p.entries {
		wire.Put(w, e.Seq-seq)
		w.Command(g, e.Command)
		seq = e.Seq
	}
}

// readRecord leaves the range's start at 0: whoever has read the journal this far has all that came before.
func (p *inputRange) readRecord(r *wire.Reader, g *game.Game, players int) {
	seat := r.Bits()
	if seat >= uint64(players) {
		r.Fail()
	}
	p.seat, p.after, p.through, p.entries = game.Seat(seat), 0, r.Tick(), p.entries[:0]
	var seq game.Seq
	for range wire.Get(r, 1, commandsPerTick) {
		seq += wire.Get(r, -seq, wire.MaxCount-seq)
		r.CommandInto(p.add(p.through, seq), g, true)
	}
}
