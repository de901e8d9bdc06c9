package scenario

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/synclab-dev/synclab/game"
)

// countKey makes one entry of players or monsters stand for so many alike.
const countKey = "count"

// readElsewhere admits a key that the record's reader does not handle.
var readElsewhere = codec{read: func(cursor) error { return nil }, write: func() *node { return nil }}

// counted holds a scenario's entries that have a count, in order.
type counted struct{ players, monsters []run }

// run is the bodies of one such entry.
type run struct {
	first, count int
	// stem is the name that they number, or empty for the default names.
	stem string
	// placed is set if they share a stated start or route.
	placed bool
	// Pings rise or fall evenly from the first player's to the last's, unless the two are the same.
	pings [2]time.Duration
}

func (r run) holds(index int) bool { return index >= r.first && index < r.first+r.count }

func countOf(entry cursor, most int) (count int, err error) {
	if entry.get(countKey) == nil {
		return 1, nil
	}
	err = number(&count, counts, 1, most).read(entry.at(countKey))
	return count, err
}

// entries is a list of bodies in which one entry may stand for many.
type entries[T any] struct {
	bodies *[]T
	runs   *[]run
	// initial starts the default names, and placeKey is the key that says where a body is.
	initial, placeKey string
	body              func(body *T, index int) codec
	// member makes a run's body from the run's first.
	member func(r run, first T, index int) T
}

func (t *table) playerEntries() entries[Player] {
	return entries[Player]{&t.Players, &t.counted.players, "P", "start", t.player, func(r run, p Player, seat int) Player {
		if p.Name = r.name("P", seat); !r.placed {
			p.Start = defaultStart(t.Arena, seat, len(t.Players))
		}
		if low, high := r.pings[0], r.pings[1]; low != high && r.count > 1 {
			p.Link.Ping = low + ((high - low) * time.Duration(seat-r.first) / time.Duration(r.count-1)).Round(time.Millisecond/10)
		}
		return p
	}}
}

func (t *table) monsterEntries() entries[game.Monster] {
	return entries[game.Monster]{&t.Monsters, &t.counted.monsters, "M", "route", t.monster, func(r run, m game.Monster, index int) game.Monster {
		if m.Name = r.name("M", index); !r.placed {
			m.Route = defaultRoute(t.Arena, index)
		}
		return m
	}}
}

func (r run) name(initial string, index int) string {
	if r.stem == "" {
		return initial + strconv.Itoa(index+1)
	}
	return r.stem + strconv.Itoa(index-r.first+1)
}

func (e entries[T]) list(most int) codec {
	return codec{write: e.write, read: func(at cursor) error {
		// The counts, and their sum, were checked with the names.
		var firsts []int
		total := 0
		if err := listOf(&firsts, most, func(first *int, _ int) codec {
			return codec{read: func(entry cursor) error {
				count, err := countOf(entry, most)
				*first, total = total, total+count
				return err
			}}
		}).read(at); err != nil {
			return err
		}
		*e.bodies = slices.Grow([]T(nil), total)[:total]
		for i, first := range firsts {
			if err := e.read(at.into(strconv.Itoa(i+1), at.children[i]), first, most); err != nil {
				return err
			}
		}
		return nil
	}}
}

func (e entries[T]) read(at cursor, first, most int) (err error) {
	bodies := *e.bodies
	if at.get(countKey) == nil {
		return e.body(&bodies[first], first).read(at)
	}
	r := run{first: first, stem: strings.TrimSpace(at.at("name").text), placed: at.get(e.placeKey) != nil}
	r.count, _ = countOf(at, most)
	if at.node, err = r.readPings(at); err != nil {
		return err
	}
	if err := e.body(&bodies[first], first).read(at); err != nil {
		return err
	}
	for index := first + r.count - 1; index >= first; index-- {
		bodies[index] = e.member(r, bodies[first], index)
	}
	*e.runs = append(*e.runs, r)
	return nil
}

// readPings takes a range such as 20ms..200ms, and returns the entry with the first ping in its place.
func (r *run) readPings(entry cursor) (*node, error) {
	link := entry.at("link")
	at := link.at("ping")
	first, last, ranged := strings.Cut(at.text, "..")
	if !ranged {
		return entry.node, nil
	}
	if strings.HasPrefix(last, ".") {
		return nil, at.unlike("a range with two dots, as in 20..140")
	}
	if link.get("up") != nil || link.get("down") != nil || link.get("trace") != nil {
		return nil, at.errorf("a range of pings cannot go with up, down or trace; give one ping, or an entry for each")
	}
	ends := [2]*node{{shape: scalar, text: strings.TrimSpace(first), place: at.place}, {shape: scalar, text: strings.TrimSpace(last), place: at.place}}
	for i, end := range ends {
		if err := ping(&r.pings[i]).read(at.on(end)); err != nil {
			return nil, err
		}
	}
	return entry.with("link", link.with("ping", ends[0])), nil
}

// whole returns the runs whose bodies are still as they made them.
func (e entries[T]) whole() []run {
	return slices.DeleteFunc(slices.Clone(*e.runs), func(r run) bool {
		bodies := *e.bodies
		for index := r.first; r.holds(index); index++ {
			if index >= len(bodies) || !reflect.DeepEqual(bodies[index], e.member(r, bodies[r.first], index)) {
				return true
			}
		}
		return false
	})
}

func (e entries[T]) write() *node {
	if len(*e.bodies) == 0 {
		return nil
	}
	list, runs := newList(), e.whole()
	follows := false
	for index := 0; index < len(*e.bodies); index++ {
		entry := e.body(&(*e.bodies)[index], index).write()
		if len(runs) > 0 && runs[0].first == index {
			entry = runs[0].write(entry, e.placeKey)
			index, runs, follows = index+runs[0].count-1, runs[1:], true
		} else if follows && entry.get("name").text == e.initial+strconv.Itoa(index+1) {
			entry.remove("name") // It moves with the count before it.
		}
		list.children = append(list.children, entry)
	}
	return list
}

// write turns the entry of a run's first body into that of them all.
func (r run) write(first *node, placeKey string) *node {
	entry := &node{shape: mapping}
	entry.put(newScalar(countKey), newScalar(strconv.Itoa(r.count)))
	if first.remove("name"); r.stem != "" {
		entry.put(newScalar("name"), newScalar(r.stem))
	}
	if !r.placed {
		first.remove(placeKey)
	}
	if r.pings[0] != r.pings[1] {
		first.get("link").put(newScalar("ping"), newScalar(timeText(r.pings[0])+".."+timeText(r.pings[1])))
	}
	entry.keys, entry.children = append(entry.keys, first.keys...), append(entry.children, first.children...)
	return entry
}
