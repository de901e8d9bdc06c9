package sim

import "time"

// Fields is one record of the world as numbers. Delta encoding and desync
// tracing both read records this way, so neither can miss a field.
// The first number identifies the record within its list.
type Fields [18]int64

// Field names, in the order of the numbers.
var (
	headerFields = []string{"", "random", "last_timer"}
	bodyFields   = []string{
		"", "x", "y", "acted", "from_x", "from_y", "goal_x", "goal_y", "since", "hp", "life", "present",
		"leg_from_x", "leg_from_y", "leg_to_x", "leg_to_y", "leg_since", "waypoint",
	}
	spearFields = []string{
		"id", "stop", "landed", "victim", "from_x", "from_y", "to_x", "to_y", "launch", "born", "lag",
	}
	timerFields = []string{"id", "due", "kind", "seat", "every", "source"}
)

// List names one of the world's lists of records.
type List int

// The lists, in the order that they are sent.
const (
	HeaderList List = iota
	BodyList
	SpearList
	TimerList
	Lists
)

var fieldNames = [...][]string{headerFields, bodyFields, spearFields, timerFields}

func (l List) names() []string { return fieldNames[l] }

// Width returns how many numbers a record of the list has.
func (l List) Width() int { return len(fieldNames[l]) }

// Len returns the number of records in a list.
func (w *World) Len(list List) int {
	switch list {
	case BodyList:
		return len(w.Bodies)
	case SpearList:
		return len(w.Spears)
	case TimerList:
		return len(w.Timers)
	default:
		return 1
	}
}

// Unchanged counts the records from i on that equal those of an earlier world from j
// on, but for where a body has got to on its walk.
func (w *World) Unchanged(list List, i int, earlier *World, j int) int {
	switch list {
	case BodyList:
		n := 0
		for ; i+n < len(w.Bodies) && j+n < len(earlier.Bodies) && i == j; n++ {
			is, was := &w.Bodies[i+n], &earlier.Bodies[j+n]
			if is.Walk != was.Walk || is.Acted != was.Acted || is.HP != was.HP || is.Life != was.Life || is.Present != was.Present || is.Waypoint != was.Waypoint {
				break
			}
		}
		return n
	case SpearList:
		return commonPrefix(w.Spears[i:], earlier.Spears[j:])
	case TimerList:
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
func (w *World) AppendFrom(list List, other *World, i, n int) {
	switch {
	case n == 0:
	case list == BodyList:
		w.Bodies = append(w.Bodies, other.Bodies[i:i+n]...)
	case list == SpearList:
		w.Spears = append(w.Spears, other.Spears[i:i+n]...)
	case list == TimerList:
		w.Timers = append(w.Timers, other.Timers[i:i+n]...)
	default:
		w.Random, w.LastTimer = other.Random, other.LastTimer
	}
}

// Key returns the first number of record i, without reading the rest.
func (w *World) Key(list List, i int) int64 {
	switch list {
	case SpearList:
		return int64(w.Spears[i].Seq)*MaxPlayers + int64(w.Spears[i].Thrower)
	case TimerList:
		return int64(w.Timers[i].ID)
	default:
		return int64(i)
	}
}

// Record reads record i of a list. Values that usually equal a neighbour are
// given as the difference, which makes them free to send.
func (w *World) Record(list List, i int, into *Fields) {
	key := w.Key(list, i)
	switch list {
	case HeaderList:
		*into = Fields{key, int64(w.Random), int64(w.LastTimer)}
	case BodyList:
		b := &w.Bodies[i]
		walk, present := &b.Walk, int64(0)
		if b.Present {
			present = 1
		}
		legFrom, legTo := walk.Leg.From.Sub(walk.From), walk.Leg.To.Sub(walk.Goal)
		*into = Fields{
			key, int64(b.Pos.X), int64(b.Pos.Y), int64(b.Acted),
			int64(walk.From.X), int64(walk.From.Y), int64(walk.Goal.X), int64(walk.Goal.Y), int64(walk.Since),
			int64(b.HP), int64(b.Life), present,
			int64(legFrom.X), int64(legFrom.Y), int64(legTo.X), int64(legTo.Y), int64(walk.Leg.Since - walk.Since),
			int64(b.Waypoint),
		}
	case SpearList:
		s := &w.Spears[i]
		*into = Fields{
			key, int64(s.Stop - s.Launch), int64(s.Landed), int64(s.Victim - Nobody),
			int64(s.From.X), int64(s.From.Y), int64(s.To.X), int64(s.To.Y),
			int64(s.Launch), int64(s.Born), s.Lag.Microseconds(),
		}
	default:
		t := &w.Timers[i]
		*into = Fields{key, int64(t.Due), int64(t.Kind), int64(t.Seat), t.Every.Microseconds(), int64(t.Source)}
	}
}

// Clear empties the world, keeping its memory for [World.Append].
func (w *World) Clear() {
	*w = World{Bodies: w.Bodies[:0], Spears: w.Spears[:0], Timers: w.Timers[:0]}
}

// Append adds a record that [World.Record] read.
func (w *World) Append(list List, f *Fields) {
	point := func(i int) Point { return Point{Length(f[i]), Length(f[i+1])} }
	switch list {
	case HeaderList:
		w.Random, w.LastTimer = uint64(f[1]), TimerID(f[2])
	case BodyList:
		from, goal := point(4), point(6)
		leg := Leg{From: from.Add(point(12)), To: goal.Add(point(14)), Since: Time(f[8] + f[16])}
		w.Bodies = append(w.Bodies, Body{
			Pos: point(1), Acted: Seq(f[3]), Walk: Walk{From: from, Goal: goal, Since: Time(f[8]), Leg: leg},
			HP: int(f[9]), Life: int(f[10]), Present: f[11] != 0, Waypoint: int(f[17]),
		})
	case SpearList:
		w.Spears = append(w.Spears, Spear{
			SpearID: SpearID{Seat(f[0] % MaxPlayers), Seq(f[0] / MaxPlayers)},
			Stop:    Time(f[8] + f[1]), Landed: Tick(f[2]), Victim: Seat(f[3]) + Nobody, From: point(4), To: point(6),
			Launch: Time(f[8]), Born: Tick(f[9]), Lag: time.Duration(f[10]) * time.Microsecond,
		})
	default:
		w.Timers = append(w.Timers, Timer{
			ID: TimerID(f[0]), Due: Time(f[1]), Kind: TimerKind(f[2]), Seat: Seat(f[3]),
			Every: time.Duration(f[4]) * time.Microsecond, Source: Seat(f[5]),
		})
	}
}
