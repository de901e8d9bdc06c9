package recording

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"time"
)

// A track is one screen's frames within a chunk. A frame is the microseconds since the
// last, how many attacks have gone from the front of the list, and then rows of
// numbers: its head, one for each body, one for each attack, and as many as its extras fill. A row is a mask of the
// columns that are not as expected, then by how much. Files hold tracks as they are,
// so columns never move.
type columns [width]int64

// width was 11 in format 1, whose tracks read as ones that leave the last columns at 0.
const width = 14

// row expects its first two columns, which hold a place or a time, to change as they
// did last. It expects the others to stay.
type row struct {
	columns
	trend [2]int64
}

// extrapolate moves a row on to what is expected, and returns where it was.
func (r *row) extrapolate() (was [2]int64) {
	was = [2]int64(r.columns[:2])
	r.columns[0], r.columns[1] = was[0]+r.trend[0], was[1]+r.trend[1]
	return was
}

func (r *row) learn(was [2]int64) { r.trend = [2]int64{r.columns[0] - was[0], r.columns[1] - was[1]} }

// Columns of the head that say how many rows follow.
const bodiesColumn, attacksColumn, extrasColumn = 9, 10, 11

// Columns of an attack that name it.
const attackerColumn, seqColumn = 4, 5

// mostInView bounds the attacks and the extras that a file can make a reader allocate. A frame keeps no more.
const mostInView = 1 << 16

// rows are the last frame of a track.
type rows struct {
	at                      time.Duration
	head                    row
	bodies, attacks, extras []row
}

// fit drops the attacks that have gone, and leaves as many rows as the head says.
func (r *rows) fit(gone int) {
	resize := func(rows []row, count int64) []row {
		return append(rows, make([]row, max(int(count)-len(rows), 0))...)[:count]
	}
	r.bodies = resize(r.bodies, r.head.columns[bodiesColumn])
	r.attacks = resize(slices.Delete(r.attacks, 0, gone), r.head.columns[attacksColumn])
	r.extras = resize(r.extras, (r.head.columns[extrasColumn]+width-1)/width)
}

type trackWriter struct {
	rows
	data []byte
}

func (w *trackWriter) add(at time.Duration, s *Frame) {
	w.data, w.at = binary.AppendVarint(w.data, (at-w.at).Microseconds()), at
	s.Attacks, s.Extra = s.Attacks[:min(len(s.Attacks), mostInView)], s.Extra[:min(len(s.Extra), mostInView)]
	gone := 0
	if len(s.Attacks) > 0 {
		first := s.Attacks[0].AttackID
		gone = max(slices.IndexFunc(w.attacks, func(r row) bool {
			return r.columns[attackerColumn] == int64(first.Attacker) && r.columns[seqColumn] == int64(first.Seq)
		}), 0)
	}
	w.data = binary.AppendUvarint(w.data, uint64(gone))
	w.put(&w.head, &columns{
		int64(s.Time), s.MovedAt.Microseconds(), int64(s.Gauges.HubClock), int64(s.Gauges.Ping), int64(s.Gauges.Delay),
		int64(s.Gauges.RollbackDepth), int64(s.WaitingFor[0]), s.Ping.Microseconds(), bit(s.Ready), int64(len(s.Bodies)), int64(len(s.Attacks)),
		int64(len(s.Extra)), bit(s.Gauges.Starved), int64(s.WaitingFor[1]),
	})
	w.fit(gone)
	for i := range s.Bodies {
		b := &s.Bodies[i]
		w.put(&w.bodies[i], &columns{
			int64(b.Pos.X), int64(b.Pos.Y), int64(b.Velocity.X), int64(b.Velocity.Y), int64(b.Goal.X), int64(b.Goal.Y),
			int64(b.Shown), int64(b.HP), int64(b.Life), int64(b.Cuts), bit(b.Present), int64(b.Pose), int64(b.Frame), int64(b.Score),
		})
	}
	for i := range s.Attacks {
		p := &s.Attacks[i]
		w.put(&w.attacks[i], &columns{
			int64(p.Pos.X), int64(p.Pos.Y), bit(p.Landed), int64(p.Victim), int64(p.Attacker), int64(p.Seq),
			int64(p.From.X), int64(p.From.Y), int64(p.To.X), int64(p.To.Y),
		})
	}
	for i := range w.extras {
		var extras columns
		copy(extras[:], s.Extra[i*width:])
		w.put(&w.extras[i], &extras)
	}
}

func (w *trackWriter) put(r *row, is *columns) {
	was := r.extrapolate()
	var mask uint64
	if r.columns != *is {
		for column := range is {
			mask |= uint64(bit(is[column] != r.columns[column])) << column
		}
	}
	data := binary.AppendUvarint(w.data, mask)
	for ; mask != 0; mask &= mask - 1 {
		column := bits.TrailingZeros64(mask)
		data, r.columns[column] = binary.AppendVarint(data, is[column]-r.columns[column]), is[column]
	}
	w.data = data
	r.learn(was)
}

// take returns the track, and starts another.
func (w *trackWriter) take() []byte {
	track := slices.Clone(w.data)
	*w = trackWriter{rows: rows{bodies: w.bodies[:0], attacks: w.attacks[:0], extras: w.extras[:0]}, data: w.data[:0]}
	return track
}

func bit(set bool) int64 {
	if set {
		return 1
	}
	return 0
}
