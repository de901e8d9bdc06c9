package shooter

import (
	"fmt"

	"github.com/synclab-dev/synclab/game"
)

// A record is a body or a shot as a row of numbers, which is what is hashed, compared and sent.
type (
	bodyRecord [len(bodyFields)]int64
	shotRecord [len(shotFields)]int64
)

// Fields that change often come first, so that a delta's mask is short.
var (
	bodyFields = [...]string{
		"x", "y", "vx", "vy", "aim", "acted", "ready_at", "hp", "stick",
		"turn.x", "turn.y", "turn.vx", "turn.vy", "turn.at", "turn.tick", "life", "respawn_at", "present",
	}
	shotFields = [...]string{"attacker", "seq", "from.x", "from.y", "to.x", "to.y", "at", "victim"}
)

// record leaves out the time, which is the world's, and the turn's stick, which is the body's.
func (b *body) record() bodyRecord {
	var present int64
	if b.Present {
		present = 1
	}
	return bodyRecord{
		int64(b.Pos.X), int64(b.Pos.Y), int64(b.Velocity.X), int64(b.Velocity.Y), int64(b.Aim), int64(b.Acted), int64(b.ReadyAt), int64(b.HP), int64(b.Stick),
		int64(b.Turn.Pos.X), int64(b.Turn.Pos.Y), int64(b.Turn.Velocity.X), int64(b.Turn.Velocity.Y), int64(b.Turn.At), int64(b.TurnedIn),
		int64(b.Life), int64(b.RespawnAt), present,
	}
}

func (b *body) load(r *bodyRecord, now game.Time) {
	b.motion = motion{Pos: point(r[0], r[1]), Velocity: point(r[2], r[3]), Stick: stick(r[8]), At: now}
	b.Aim, b.Acted, b.ReadyAt, b.HP = int32(r[4]), game.Seq(r[5]), game.Time(r[6]), int(r[7])
	b.Turn, b.TurnedIn = motion{Pos: point(r[9], r[10]), Velocity: point(r[11], r[12]), Stick: b.Stick, At: game.Time(r[13])}, game.Tick(r[14])
	b.Life, b.RespawnAt, b.Present = int(r[15]), game.Time(r[16]), r[17] != 0
}

func (s *shot) record() shotRecord {
	return shotRecord{int64(s.Attacker), int64(s.Seq), int64(s.From.X), int64(s.From.Y), int64(s.To.X), int64(s.To.Y), int64(s.At), int64(s.Victim)}
}

func (r *shotRecord) shot() shot {
	return shot{
		AttackID: game.AttackID{Attacker: game.Seat(r[0]), Seq: game.Seq(r[1])},
		From:     point(r[2], r[3]), To: point(r[4], r[5]), At: game.Time(r[6]), Victim: game.Seat(r[7]),
	}
}

func point(x, y int64) game.Point { return game.Point{X: game.Length(x), Y: game.Length(y)} }

// Hash returns a hash of every field.
func (w *state) Hash() game.Hash {
	h := game.Hash(w.Random).Fold(uint64(w.Bodies[0].At)).Fold(uint64(len(w.Shots)))
	for i := range w.Bodies {
		r := w.Bodies[i].record()
		h = fold(h, r[:])
	}
	for i := range w.Shots {
		r := w.Shots[i].record()
		h = fold(h, r[:])
	}
	return game.Hash(game.Scramble(uint64(h)))
}

// fold takes two numbers at a time. The factor is odd, so a change in either shows.
func fold(h game.Hash, pairs []int64) game.Hash {
	for ; len(pairs) > 1; pairs = pairs[2:] {
		h = h.Fold(uint64(pairs[0]) + uint64(pairs[1])*0xbf58476d1ce4e5b9)
	}
	return h
}

// Difference names a field as in "P2.hp".
func (g *simulation) Difference(one, other *game.World) game.Difference {
	a, b := stateOf(one), stateOf(other)
	for seat := range a.Bodies {
		if left, right := a.Bodies[seat].record(), b.Bodies[seat].record(); left != right {
			return firstDifference(g.Name(game.Seat(seat)), bodyFields[:], left[:], right[:])
		}
	}
	for i := range min(len(a.Shots), len(b.Shots)) {
		if left, right := a.Shots[i].record(), b.Shots[i].record(); left != right {
			return firstDifference(fmt.Sprintf("shots[%d]", i), shotFields[:], left[:], right[:])
		}
	}
	return firstDifference("world", []string{"shots", "random"}, []int64{int64(len(a.Shots)), int64(a.Random)}, []int64{int64(len(b.Shots)), int64(b.Random)})
}

func firstDifference(label string, names []string, a, b []int64) game.Difference {
	for i, name := range names {
		if a[i] != b[i] {
			return game.Difference{Field: label + "." + name, A: fmt.Sprint(a[i]), B: fmt.Sprint(b[i])}
		}
	}
	return game.Difference{}
}

// Corrupt nudges one field as a determinism bug would.
func (*simulation) Corrupt(s game.State, seat game.Seat, field string) {
	switch w := s.(*state); field {
	case "hp":
		w.Bodies[seat].HP++
	case "x":
		w.Bodies[seat].Pos.X += unit
	case "y":
		w.Bodies[seat].Pos.Y += unit
	case "random":
		w.Random++
	}
}
