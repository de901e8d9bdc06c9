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
func (w *state) Unchanged(list recordList, i int, earlier *state, j int) int {
	switch list {
	case bodyList:
		n := 0
		for ; i+n < len(w.Bodies) && j+n < len(earlier.Bodies) && i == j; n++ {
			is, was := &w.Bodies[i+n], &earlier.Bodies[j+n]
			if is.Walk != was.Walk || is.Acted != was.Acted || is.HP != was.HP || is.Life != was.Life || is.Present != was.Present || is.Waypoint != was.Waypoint {
				break
			}
		}
		return n
	case spearList:
		return commonPrefix(w.Spears[i:], earlier.Spears[j:])
	case timerList:
		return commonPrefix(w.Timers[i:], earlier.Timers[j:])
	}
	if i == 0 && j == 0 && w.Random == earlier.Random && w.LastTimer == earlier.LastTimer {
		return 1
	}
	return 0
}

func commonPrefix[T comparable](a, b []T) (n int) {
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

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

// Record reads record i of a list. Values that usually equal a neighbour are
// given as the difference, which makes them free to send.
func (w *state) Record(list recordList, i int, into *record) {
	key := w.Key(list, i)
	switch list {
	case headerList:
		*into = record{key, int64(w.Random), int64(w.LastTimer)}
	case bodyList:
		b := &w.Bodies[i]
		walk, present := &b.Walk, int64(0)
		if b.Present {
			present = 1
		}
		legFrom, legTo := walk.Leg.From.Sub(walk.From), walk.Leg.To.Sub(walk.Goal)
		*into = record{
			key, int64(b.Pos.X), int64(b.Pos.Y), int64(b.Acted),
			int64(walk.From.X), int64(walk.From.Y), int64(walk.Goal.X), int64(walk.Goal.Y), int64(walk.Since),
			int64(b.HP), int64(b.Life), present,
			int64(legFrom.X), int64(legFrom.Y), int64(legTo.X), int64(legTo.Y), int64(walk.Leg.Since - walk.Since),
			int64(b.Waypoint),
		}
	case spearList:
		s := &w.Spears[i]
		*into = record{
			key, int64(s.Stop - s.Launch), int64(s.Landed), int64(s.Victim - game.Nobody),
			int64(s.From.X), int64(s.From.Y), int64(s.To.X), int64(s.To.Y),
			int64(s.Launch), int64(s.Born), s.Lag.Microseconds(),
		}
	default:
		t := &w.Timers[i]
		*into = record{key, int64(t.Due), int64(t.Kind), int64(t.Seat), t.Every.Microseconds(), int64(t.Source)}
	}
}

// Clear empties the world, keeping its memory for [state.Append].
func (w *state) Clear() {
	*w = state{Bodies: w.Bodies[:0], Spears: w.Spears[:0], Timers: w.Timers[:0]}
}

// Append adds a record that [state.Record] read.
func (w *state) Append(list recordList, f *record) {
	point := func(i int) game.Point { return game.Point{X: game.Length(f[i]), Y: game.Length(f[i+1])} }
	switch list {
	case headerList:
		w.Random, w.LastTimer = game.Random(f[1]), timerID(f[2])
	case bodyList:
		from, goal := point(4), point(6)
		leg := leg{From: from.Add(point(12)), To: goal.Add(point(14)), Since: game.Time(f[8] + f[16])}
		w.Bodies = append(w.Bodies, body{
			Pos: point(1), Acted: game.Seq(f[3]), Walk: walk{From: from, Goal: goal, Since: game.Time(f[8]), Leg: leg},
			HP: int(f[9]), Life: int(f[10]), Present: f[11] != 0, Waypoint: int(f[17]),
		})
	case spearList:
		w.Spears = append(w.Spears, flight{
			AttackID: game.AttackID{Attacker: game.Seat(f[0] % w.keySeats()), Seq: game.Seq(f[0] / w.keySeats())},
			Stop:     game.Time(f[8] + f[1]), Landed: game.Tick(f[2]), Victim: game.Seat(f[3]) + game.Nobody, From: point(4), To: point(6),
			Launch: game.Time(f[8]), Born: game.Tick(f[9]), Lag: time.Duration(f[10]) * time.Microsecond,
		})
	default:
		w.Timers = append(w.Timers, timer{
			ID: timerID(f[0]), Due: game.Time(f[1]), Kind: timerKind(f[2]), Seat: game.Seat(f[3]),
			Every: time.Duration(f[4]) * time.Microsecond, Source: game.Seat(f[5]),
		})
	}
}
