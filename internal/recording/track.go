package recording

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/internal/sim"
)

// A track is one screen's frames within a chunk. A frame is the microseconds since the
// last, how many spears have gone from the front of the list, and then rows of
// numbers: its head, one for each body and one for each spear. A row is a mask of the
// columns that are not as expected, then by how much. Files hold tracks as they are,
// so columns never move.
type columns [11]int64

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
const bodiesColumn, spearsColumn = 9, 10

// Columns of a spear that name it.
const throwerColumn, seqColumn = 4, 5

// mostSpears leaves room for predicted spears beyond those that a world can hold.
const mostSpears = 4 * sim.MaxPlayers * sim.MaxSpearsEach

// rows are the last frame of a track.
type rows struct {
	at             time.Duration
	head           row
	bodies, spears []row
}

// fit drops the spears that have gone, and leaves as many rows as the head says.
func (r *rows) fit(gone int) {
	resize := func(rows []row, count int64) []row {
		return append(rows, make([]row, max(int(count)-len(rows), 0))...)[:count]
	}
	r.bodies = resize(r.bodies, r.head.columns[bodiesColumn])
	r.spears = resize(slices.Delete(r.spears, 0, gone), r.head.columns[spearsColumn])
}

type trackWriter struct {
	rows
	data []byte
}

func (w *trackWriter) add(at time.Duration, s *Frame) {
	w.data, w.at = binary.AppendVarint(w.data, (at-w.at).Microseconds()), at
	gone := 0
	if len(s.Spears) > 0 {
		first := s.Spears[0].SpearID
		gone = max(slices.IndexFunc(w.spears, func(r row) bool {
			return r.columns[throwerColumn] == int64(first.Thrower) && r.columns[seqColumn] == int64(first.Seq)
		}), 0)
	}
	w.data = binary.AppendUvarint(w.data, uint64(gone))
	w.put(&w.head, &columns{
		int64(s.Time), s.MovedAt.Microseconds(), int64(s.Gauges.HubClock), int64(s.Gauges.Ping), int64(s.Gauges.Delay),
		int64(s.Gauges.RollbackDepth), int64(s.WaitingFor), s.Ping.Microseconds(), bit(s.Ready), int64(len(s.Bodies)), int64(len(s.Spears)),
	})
	w.fit(gone)
	for i := range s.Bodies {
		b := &s.Bodies[i]
		w.put(&w.bodies[i], &columns{
			int64(b.Pos.X), int64(b.Pos.Y), int64(b.Velocity.X), int64(b.Velocity.Y), int64(b.Goal.X), int64(b.Goal.Y),
			int64(b.Shown), int64(b.HP), int64(b.Life), int64(b.Cuts), bit(b.Present),
		})
	}
	for i := range s.Spears {
		p := &s.Spears[i]
		w.put(&w.spears[i], &columns{
			int64(p.Pos.X), int64(p.Pos.Y), bit(p.Landed), int64(p.Victim), int64(p.Thrower), int64(p.Seq),
			int64(p.From.X), int64(p.From.Y), int64(p.To.X), int64(p.To.Y),
		})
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
	*w = trackWriter{rows: rows{bodies: w.bodies[:0], spears: w.spears[:0]}, data: w.data[:0]}
	return track
}

func bit(set bool) int64 {
	if set {
		return 1
	}
	return 0
}
