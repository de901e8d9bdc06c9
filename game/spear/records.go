package spear

import (
	"time"

	"github.com/synclab-dev/synclab/game"
)

// record is one record of the world as numbers. Delta encoding and desync
// tracing both read records this way, so neither can miss a field.
// The first number identifies the record within its list.
type record [18]int64

// Field names, in the order of the numbers.
var (
	headerFields = []string{"", "random", "last_timer"}
	bodyFields   = []string{
		"", "x", "y", "acted", "from_x", "from_y", "goal_x", "goal_y", "since", "hp", "life", "present",
		"legfrom_x", "legfrom_y", "legto_x", "legto_y", "legsince", "waypoint",
	}
	spearFields = []string{
		"id", "stop", "landed", "victim", "from_x", "from_y", "to_x", "to_y", "launch", "born", "lag",
	}
	timerFields = []string{"id", "due", "kind", "seat", "every", "source"}
)

// recordList names one of the world's lists of records.
type recordList int

// The lists, in the order that they are sent.
const (
	headerList recordList = iota
	bodyList
	spearList
	timerList
	lists
)

var fieldNames = [...][]string{headerFields, bodyFields, spearFields, timerFields}

func (l recordList) names() []string { return fieldNames[l] }

// Width returns how many numbers a record of the list has.
func (l recordList) Width() int { return len(fieldNames[l]) }

// Len returns the number of records in a list.
func (w *state) Len(list recordList) int {
	switch list {
	case bodyList:
		return len(w.Bodies)
	case spearList:
		return len(w.Spears)
	case timerList:
		return len(w.Timers)
	default:
		return 1
	}
}

// Unchanged counts the records from i on that equal those of an earlier world from j
// on, but for where a body has got to on its walk.
func (w *state) Unchanged(list recordList, i int, earlier *state, j int) (n int) {
	switch list {
	case bodyList:
		for now, then := w.Bodies[i:], earlier.Bodies[j:]; n < len(now) && n < len(then) && i == j; n++ {
			if !now[n].sameButForPos(&then[n]) {
				break
			}
		}
	case spearList:
		for now, then := w.Spears[i:], earlier.Spears[j:]; n < len(now) && n < len(then); n++ {
			is, was := &now[n], &then[n]
			if gap(is.From, was.From)|gap(is.To, was.To)|int64((is.Attacker^was.Attacker)|(is.Victim^was.Victim))|int64(is.Seq^was.Seq)|
				int64((is.Launch^was.Launch)|(is.Stop^was.Stop))|int64((is.Born^was.Born)|(is.Landed^was.Landed))|int64(is.Lag^was.Lag) != 0 {
				break
			}
		}
	case timerList:
		for now, then := w.Timers[i:], earlier.Timers[j:]; n < len(now) && n < len(then); n++ {
			is, was := &now[n], &then[n]
			if int64(is.ID^was.ID)|int64(is.Kind^was.Kind)|int64((is.Seat^was.Seat)|(is.Source^was.Source))|int64(is.Due^was.Due)|int64(is.Every^was.Every) != 0 {
				break
			}
		}
	default:
		if i == 0 && j == 0 && w.Random == earlier.Random && w.LastTimer == earlier.LastTimer {
			return 1
		}
	}
	return n
}

func (b *body) sameButForPos(other *body) bool {
	v, w := &b.Walk, &other.Walk
	return int64(b.Acted^other.Acted)|int64((v.Since^w.Since)|(v.Leg.Since^w.Leg.Since))|int64((b.HP^other.HP)|(b.Life^other.Life)|(b.Waypoint^other.Waypoint))|
		gap(v.From, w.From)|gap(v.Goal, w.Goal)|gap(v.Leg.From, w.Leg.From)|gap(v.Leg.To, w.Leg.To) == 0 && b.Present == other.Present
}

// gap is 0 for equal points. Or-ing such numbers compares many fields with one branch.
func gap(p, q game.Point) int64 { return int64((p.X ^ q.X) | (p.Y ^ q.Y)) }

// AppendFrom adds n records of another world, from i on.
func (w *state) AppendFrom(list recordList, other *state, i, n int) {
	switch {
	case n == 0:
	case list == bodyList:
		w.Bodies = append(w.Bodies, other.Bodies[i:i+n]...)
	case list == spearList:
		w.Spears = append(w.Spears, other.Spears[i:i+n]...)
	case list == timerList:
		w.Timers = append(w.Timers, other.Timers[i:i+n]...)
	default:
		w.Random, w.LastTimer = other.Random, other.LastTimer
	}
}

// Key returns the first number of record i, without reading the rest.
func (w *state) Key(list recordList, i int) int64 {
	switch list {
	case spearList:
		return int64(w.Spears[i].Seq)*w.keySeats() + int64(w.Spears[i].Attacker)
	case timerList:
		return int64(w.Timers[i].ID)
	default:
		return int64(i)
	}
}

// keySeats is the room for an attacker in a spear's key, which is kept short in a small match.
func (w *state) keySeats() int64 {
	const few = 16
	if len(w.Bodies) <= few {
		return few
	}
	return game.MaxPlayers
}

// Record reads record i of a list, as far as the list's width. Values that usually equal
// a neighbour are given as the difference, which makes them free to send.
func (w *state) Record(list recordList, i int, f *record) {
	f[0] = w.Key(list, i)
	switch list {
	case headerList:
		f[1], f[2] = int64(w.Random), int64(w.LastTimer)
	case bodyList:
		b := &w.Bodies[i]
		walk := &b.Walk
		f.setPoint(1, b.Pos)
		f.setPoint(4, walk.From)
		f.setPoint(6, walk.Goal)
		f.setPoint(12, walk.Leg.From.Sub(walk.From))
		f.setPoint(14, walk.Leg.To.Sub(walk.Goal))
		f[3], f[8], f[9], f[10], f[11] = int64(b.Acted), int64(walk.Since), int64(b.HP), int64(b.Life), bit(b.Present)
		f[16], f[17] = int64(walk.Leg.Since-walk.Since), int64(b.Waypoint)
	case spearList:
		s := &w.Spears[i]
		f[1], f[2], f[3] = int64(s.Stop-s.Launch), int64(s.Landed), int64(s.Victim-game.Nobody)
		f.setPoint(4, s.From)
		f.setPoint(6, s.To)
		f[8], f[9], f[10] = int64(s.Launch), int64(s.Born), s.Lag.Microseconds()
	default:
		t := &w.Timers[i]
		f[1], f[2], f[3], f[4], f[5] = int64(t.Due), int64(t.Kind), int64(t.Seat), t.Every.Microseconds(), int64(t.Source)
	}
}

func (f *record) setPoint(i int, p game.Point) { f[i], f[i+1] = int64(p.X), int64(p.Y) }
func (f *record) point(i int) game.Point {
	return game.Point{X: game.Length(f[i]), Y: game.Length(f[i+1])}
}

func bit(set bool) int64 {
	if set {
		return 1
	}
	return 0
}

// AppendBlank adds a record whose numbers are all 0.
func (w *state) AppendBlank(list recordList) {
	switch list {
	case bodyList:
		w.Bodies = append(w.Bodies, body{})
	case spearList:
		w.Spears = append(w.Spears, flight{Victim: game.Nobody})
	case timerList:
		w.Timers = append(w.Timers, timer{})
	default:
		w.Random, w.LastTimer = 0, 0
	}
}

// Add changes record i, so that each number that [state.Record] reads is greater by the one given.
func (w *state) Add(list recordList, i int, d *record) {
	switch list {
	case headerList:
		w.Random += game.Random(d[1])
		w.LastTimer += timerID(d[2])
	case bodyList:
		b := &w.Bodies[i]
		walk := &b.Walk
		b.Pos = b.Pos.Add(d.point(1))
		b.Acted += game.Seq(d[3])
		walk.From = walk.From.Add(d.point(4))
		walk.Goal = walk.Goal.Add(d.point(6))
		walk.Since += game.Time(d[8])
		b.HP += int(d[9])
		b.Life += int(d[10])
		b.Present = bit(b.Present)+d[11] != 0
		walk.Leg.From = walk.Leg.From.Add(d.point(4)).Add(d.point(12))
		walk.Leg.To = walk.Leg.To.Add(d.point(6)).Add(d.point(14))
		walk.Leg.Since += game.Time(d[8] + d[16])
		b.Waypoint += int(d[17])
	case spearList:
		s := &w.Spears[i]
		if d[0] != 0 {
			key := w.Key(list, i) + d[0]
			s.Attacker, s.Seq = game.Seat(key%w.keySeats()), game.Seq(key/w.keySeats())
		}
		s.Stop += game.Time(d[8] + d[1])
		s.Landed += game.Tick(d[2])
		s.Victim += game.Seat(d[3])
		s.From = s.From.Add(d.point(4))
		s.To = s.To.Add(d.point(6))
		s.Launch += game.Time(d[8])
		s.Born += game.Tick(d[9])
		s.Lag += time.Duration(d[10]) * time.Microsecond
	default:
		t := &w.Timers[i]
		t.ID += timerID(d[0])
		t.Due += game.Time(d[1])
		t.Kind += timerKind(d[2])
		t.Seat += game.Seat(d[3])
		t.Every += time.Duration(d[4]) * time.Microsecond
		t.Source += game.Seat(d[5])
	}
}
