package recording

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/internal/netcode"
	"github.com/synclab-dev/synclab/internal/sim"
)

// A track is one screen's frames within a clip. A frame is the microseconds since the
// last, then rows of numbers: its head, one for each body and one for each spear. A
// row is a mask of the columns that differ from the last frame's, then those
// differences. Files hold tracks as they are, so columns never move.
type row [11]int64

// Columns of the head that say how many rows follow.
const bodiesColumn, spearsColumn = 9, 10

// mostSpears leaves room for predicted spears beyond those that a world can hold.
const mostSpears = 4 * sim.MaxPlayers * sim.MaxSpearsEach

// rows are the last frame of a track. They keep the spears' rows that it did not use.
type rows struct {
	at             time.Duration
	head           row
	bodies, spears []row
}

func (r *rows) grow() {
	r.bodies = append(r.bodies, make([]row, max(int(r.head[bodiesColumn])-len(r.bodies), 0))...)
	r.spears = append(r.spears, make([]row, max(int(r.head[spearsColumn])-len(r.spears), 0))...)
}

type trackWriter struct {
	rows
	data []byte
}

func (w *trackWriter) add(at time.Duration, s *Still) {
	w.data, w.at = binary.AppendVarint(w.data, (at-w.at).Microseconds()), at
	w.put(&w.head, &row{
		int64(s.Time), s.MovedAt.Microseconds(), int64(s.Gauges.HubClock), int64(s.Gauges.Ping), int64(s.Gauges.Delay),
		int64(s.Gauges.RollbackDepth), int64(s.WaitingFor), s.Ping.Microseconds(), bit(s.Ready), int64(len(s.Bodies)), int64(len(s.Spears)),
	})
	w.grow()
	for i := range s.Bodies {
		b := &s.Bodies[i]
		w.put(&w.bodies[i], &row{
			int64(b.Pos.X), int64(b.Pos.Y), int64(b.Velocity.X), int64(b.Velocity.Y), int64(b.Goal.X), int64(b.Goal.Y),
			int64(b.Shown), int64(b.HP), int64(b.Life), int64(b.Cuts), bit(b.Present),
		})
	}
	for i := range s.Spears {
		p := &s.Spears[i]
		w.put(&w.spears[i], &row{
			int64(p.Pos.X), int64(p.Pos.Y), bit(p.Landed), int64(p.Victim), int64(p.Thrower), int64(p.Seq),
			int64(p.From.X), int64(p.From.Y), int64(p.To.X), int64(p.To.Y),
		})
	}
}

func (w *trackWriter) put(was, is *row) {
	if *was == *is {
		w.data = append(w.data, 0)
		return
	}
	var mask uint64
	for column := range is {
		mask |= uint64(bit(is[column] != was[column])) << column
	}
	data := binary.AppendUvarint(w.data, mask)
	for ; mask != 0; mask &= mask - 1 {
		column := bits.TrailingZeros64(mask)
		data, was[column] = binary.AppendVarint(data, is[column]-was[column]), is[column]
	}
	w.data = data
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

// replay reads a track's frames up to a time, and at least its first. It returns
// false if they are not frames of that many bodies.
func (r *rows) replay(track []byte, until time.Duration, bodies int) (sound bool) {
	c := coder{data: track, reading: true}
	for first := true; len(c.data) > 0; first = false {
		if r.at += microseconds(c.varint()); r.at > until && !first {
			break
		}
		c.row(&r.head)
		if count := r.head[bodiesColumn]; count != 0 && count != int64(bodies) || uint64(r.head[spearsColumn]) > mostSpears {
			return false
		}
		r.grow()
		for i := range r.head[bodiesColumn] {
			c.row(&r.bodies[i])
		}
		for i := range r.head[spearsColumn] {
			c.row(&r.spears[i])
		}
	}
	return !c.damaged
}

func (c *coder) row(r *row) {
	mask := c.uvarint()
	if mask >= 1<<len(r) {
		c.fail()
		return
	}
	for ; mask != 0; mask &= mask - 1 {
		r[bits.TrailingZeros64(mask)] += c.varint()
	}
}

// stillAt unpacks the frame on show at a time. Whatever numbers a file held, its
// seats are the cast's and its places are within reach of the game's geometry.
func stillAt(track []byte, at time.Duration, cast *sim.Setup) Still {
	var r rows
	r.replay(track, at, cast.Bodies()) // Sound: a taper wrote it, or Read has checked it.
	h := &r.head
	s := Still{MovedAt: microseconds(h[1]), Ping: microseconds(h[7]), View: netcode.View{
		Ready: h[8] != 0 && h[bodiesColumn] != 0, Time: sim.Time(h[0]), WaitingFor: netcode.SeatSet(h[6]),
		Gauges: netcode.Gauges{HubClock: netcode.Local(h[2]), Ping: time.Duration(h[3]), Delay: time.Duration(h[4]), RollbackDepth: sim.Tick(h[5])},
	}}
	seat := func(n int64, least sim.Seat) sim.Seat { return min(max(sim.Seat(n), least), sim.Seat(cast.Bodies()-1)) }
	for _, b := range r.bodies[:h[bodiesColumn]] {
		s.Bodies = append(s.Bodies, netcode.DrawnBody{
			Pos: point(b[0], b[1]), Velocity: point(b[2], b[3]), Goal: point(b[4], b[5]),
			Shown: sim.Seq(b[6]), HP: int(b[7]), Life: int(b[8]), Cuts: int(b[9]), Present: b[10] != 0,
		})
	}
	for _, p := range r.spears[:h[spearsColumn]] {
		s.Spears = append(s.Spears, netcode.DrawnSpear{
			Pos: point(p[0], p[1]), Landed: p[2] != 0, Victim: seat(p[3], sim.Nobody),
			SpearID: sim.SpearID{Thrower: seat(p[4], 0), Seq: sim.Seq(p[5])}, From: point(p[6], p[7]), To: point(p[8], p[9]),
		})
	}
	return s
}

// farthest is beyond any place that a match can reach: a spear's range from the edge.
const farthest = 2 * sim.MaxLength

func point(x, y int64) sim.Point {
	return sim.Point{X: sim.Length(x), Y: sim.Length(y)}.Clamp(sim.Point{X: -farthest, Y: -farthest}, sim.Point{X: farthest, Y: farthest})
}

func microseconds(n int64) time.Duration { return time.Duration(n) * time.Microsecond }
