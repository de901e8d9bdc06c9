package shooter

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/synclab-dev/synclab/game"
)

// baselineOf returns a world's state, or for no world one whose numbers are all 0.
func (g *simulation) baselineOf(w *game.World) *state {
	if w.State == nil {
		return &state{Bodies: make([]body, len(g.Players))}
	}
	return stateOf(w)
}

// AppendDelta writes the change in the generator, and for each body a mask of the fields that
// changed and by how much. Shots never change, so it then names the run of the baseline's
// that is kept, and adds the new ones.
func (g *simulation) AppendDelta(packet []byte, from, to *game.World) []byte {
	baseline, w := g.baselineOf(from), stateOf(to)
	packet = binary.AppendUvarint(packet, uint64(w.Random-baseline.Random))
	for seat := range w.Bodies {
		packet = appendChanges(packet, &baseline.Bodies[seat], &w.Bodies[seat])
	}
	dropped, kept := 0, 0
	if len(w.Shots) > 0 {
		dropped = max(slices.Index(baseline.Shots, w.Shots[0]), 0)
	}
	for kept < min(len(w.Shots), len(baseline.Shots)-dropped) && w.Shots[kept] == baseline.Shots[dropped+kept] {
		kept++
	}
	for _, count := range [...]int{dropped, kept, len(w.Shots) - kept} {
		packet = binary.AppendUvarint(packet, uint64(count))
	}
	for i := kept; i < len(w.Shots); i++ {
		packet = w.Shots[i].appendTo(packet)
	}
	return packet
}

func appendChanges(packet []byte, from, to *body) []byte {
	was, is := from.record(), to.record()
	var mask uint64
	for field := range is {
		if is[field] != was[field] {
			mask |= 1 << field
		}
	}
	for packet = binary.AppendUvarint(packet, mask); mask != 0; mask &= mask - 1 {
		field := bits.TrailingZeros64(mask)
		packet = binary.AppendVarint(packet, is[field]-was[field])
	}
	return packet
}

func (s *shot) appendTo(packet []byte) []byte {
	for _, n := range s.record() {
		packet = binary.AppendVarint(packet, n)
	}
	return packet
}

func (g *simulation) readChanges(r *reader, was *body, seat game.Seat, into *game.World) bool {
	b, fields := &stateOf(into).Bodies[seat], was.record()
	for mask := r.below(1 << len(fields)); mask != 0; mask &= mask - 1 {
		fields[bits.TrailingZeros(uint(mask))] += r.varint()
	}
	b.load(&fields, g.Rate.TimeOf(max(into.Tick, 0)))
	into.Players[seat].Present, into.Players[seat].Acted = b.Present, b.Acted
	return g.plausibleBody(b)
}

func (r *reader) shot() shot {
	var fields shotRecord
	for i := range fields {
		fields[i] = r.varint()
	}
	return fields.shot()
}

func plausibleTick(tick game.Tick) bool { return within(tick, game.MaxTime/game.Tick(second)) }

func (g *simulation) ReadDelta(delta []byte, from, into *game.World) bool {
	if !plausibleTick(into.Tick) {
		return false
	}
	r, baseline, w := reader{rest: delta}, g.baselineOf(from), stateOf(into)
	w.Random = baseline.Random + game.Random(r.uvarint())
	for seat := range w.Bodies {
		if !g.readChanges(&r, &baseline.Bodies[seat], game.Seat(seat), into) {
			return false
		}
	}
	dropped := r.below(len(baseline.Shots) + 1)
	kept := r.below(len(baseline.Shots) - dropped + 1)
	w.Shots = append(w.Shots[:0], baseline.Shots[dropped:dropped+kept]...)
	for range r.below(len(g.Players)*maxShotsEach - kept + 1) {
		s := r.shot()
		if w.Shots = append(w.Shots, s); r.bad || !g.plausibleShot(&s) {
			return false
		}
	}
	return !r.bad
}

// maxShotsEach is more than the shortest cooldown fits into [game.Linger] and a tick.
const maxShotsEach = 128

// plausibleBody reports whether a body can be drawn and stepped without an index or a product going out of range.
func (g *simulation) plausibleBody(b *body) bool {
	return g.plausibleMotion(&b.motion) && g.plausibleMotion(&b.Turn) && b.Turn.At <= b.At && b.Aim >= 0 && b.Aim < 360 &&
		countable(b.HP) && countable(b.Life) && countable(b.Acted) && within(b.ReadyAt, game.MaxTime) && within(b.RespawnAt, game.MaxTime)
}

func (g *simulation) plausibleMotion(m *motion) bool {
	// A staged desync may nudge a body over the edge.
	slack := game.Point{X: game.TileSize / 2, Y: game.TileSize / 2}
	return m.Pos == m.Pos.Clamp(g.Arena.Low.Sub(slack), g.Arena.High.Add(slack)) && within(m.Velocity.X, maxSpeed) && within(m.Velocity.Y, maxSpeed) &&
		m.Stick >= 0 && int(m.Stick) < len(pushes) && m.At >= 0
}

func (g *simulation) plausibleShot(s *shot) bool {
	players := game.Seat(len(g.Players))
	return s.Attacker >= 0 && s.Attacker < players && s.Victim >= game.Nobody && s.Victim < players && within(s.At, game.MaxTime) &&
		within(s.From.X, game.MaxCoordinate) && within(s.From.Y, game.MaxCoordinate) && within(s.To.X, game.MaxCoordinate) && within(s.To.Y, game.MaxCoordinate)
}

func within[N ~int64](value, limit N) bool { return value >= -limit && value <= limit }

func countable[N int | game.Seq](count N) bool { return uint64(count) <= 1<<40 }

// reader is bad once it has met anything cut short or out of range.
type reader struct {
	rest []byte
	bad  bool
}

func (r *reader) uvarint() uint64 {
	n, size := binary.Uvarint(r.rest)
	r.rest, r.bad = r.rest[max(size, 0):], r.bad || size <= 0
	return n
}

func (r *reader) varint() int64 {
	zigzag := r.uvarint()
	return int64(zigzag>>1) ^ -int64(zigzag&1)
}

func (r *reader) below(limit int) int {
	if n := r.uvarint(); n < uint64(limit) {
		return int(n)
	}
	r.bad = true
	return 0
}
