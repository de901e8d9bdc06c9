package recording

import (
	"math/bits"
	"time"

	"github.com/synclab-dev/synclab/game"
)

// replay reads a track's frames up to a time, and at least its first. It returns
// false if they are not frames of that many bodies.
func (r *rows) replay(track []byte, until time.Duration, bodies int) (valid bool) {
	c := coder{data: track, reading: true}
	for first := true; len(c.data) > 0; first = false {
		if r.at += microseconds(c.varint()); r.at > until && !first {
			break
		}
		if !r.read(&c, bodies) {
			return false
		}
	}
	return !c.damaged
}

// read takes the rest of a frame whose time has been read.
func (r *rows) read(c *coder, bodies int) (valid bool) {
	gone := c.uvarint()
	c.row(&r.head)
	if count := r.head.columns[bodiesColumn]; count != 0 && count != int64(bodies) ||
		uint64(r.head.columns[attacksColumn]) > mostInView || uint64(r.head.columns[extrasColumn]) > mostInView || gone > uint64(len(r.attacks)) {
		return false
	}
	r.fit(int(gone))
	for _, rows := range [...][]row{r.bodies, r.attacks, r.extras} {
		for i := range rows {
			c.row(&rows[i])
		}
	}
	return true
}

func (c *coder) row(r *row) {
	mask := c.uvarint()
	if mask >= 1<<len(r.columns) {
		c.fail()
		return
	}
	was := r.extrapolate()
	for ; mask != 0; mask &= mask - 1 {
		r.columns[bits.TrailingZeros64(mask)] += c.varint()
	}
	r.learn(was)
}

// frameAt unpacks the frame on show at a time. Whatever numbers a file held, its
// seats are the roster's and its places are within reach of the game's geometry.
func frameAt(track []byte, at time.Duration, roster *game.Setup) Frame {
	var r rows
	r.replay(track, at, roster.Bodies()) // Valid: a recorder wrote it, or Read has checked it.
	return r.frame(roster)
}

func (r *rows) frame(roster *game.Setup) Frame {
	h := &r.head.columns
	s := Frame{MovedAt: microseconds(h[1]), Ping: microseconds(h[7]), View: game.View{
		Ready: h[8] != 0 && h[bodiesColumn] != 0, Time: game.Time(h[0]), WaitingFor: game.SeatSet{uint64(h[6]), uint64(h[13])},
		Gauges: game.Gauges{
			HubClock: game.Time(h[2]), Ping: time.Duration(h[3]), Delay: time.Duration(h[4]), RollbackDepth: game.Tick(h[5]), Starved: h[12] != 0,
		},
	}}
	seat := func(n int64, least game.Seat) game.Seat {
		return min(max(game.Seat(n), least), game.Seat(roster.Bodies()-1))
	}
	for i := range r.bodies {
		b := &r.bodies[i].columns
		s.Bodies = append(s.Bodies, game.DrawnBody{
			Pos: point(b[0], b[1]), Velocity: point(b[2], b[3]), Goal: point(b[4], b[5]),
			Shown: game.Seq(b[6]), HP: int(b[7]), Life: int(b[8]), Cuts: int(b[9]), Present: b[10] != 0,
			Pose: int32(b[11]), Frame: int32(b[12]), Score: int32(b[13]),
		})
	}
	for i := range r.attacks {
		p := &r.attacks[i].columns
		s.Attacks = append(s.Attacks, game.DrawnAttack{
			Pos: point(p[0], p[1]), Landed: p[2] != 0, Victim: seat(p[3], game.Nobody),
			AttackID: game.AttackID{Attacker: seat(p[4], 0), Seq: game.Seq(p[5])}, From: point(p[6], p[7]), To: point(p[8], p[9]),
		})
	}
	for i := range h[extrasColumn] {
		s.Extra = append(s.Extra, r.extras[i/width].columns[i%width])
	}
	return s
}

// farthest is beyond any place that a match can reach: a projectile's range from the edge.
const farthest = 2 * game.MaxLength

func point(x, y int64) game.Point {
	return game.Point{X: game.Length(x), Y: game.Length(y)}.Clamp(game.Point{X: -farthest, Y: -farthest}, game.Point{X: farthest, Y: farthest})
}

func microseconds(n int64) time.Duration { return time.Duration(n) * time.Microsecond }
