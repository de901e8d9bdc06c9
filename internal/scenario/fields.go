package scenario

import (
	"slices"
	"strings"
	"time"

	"github.com/synclab-dev/synclab/internal/sim"
	"github.com/synclab-dev/synclab/internal/trace"
)

// Format is the version of the scenario file that this program reads and writes.
const Format = 1

const (
	maxDuration = time.Hour
	maxTitle    = 80
	maxHP       = 10_000
	maxRadius   = 10_000 * sim.Unit
)

// table binds the keys of a file to one Scenario. Files, overrides, sweep axes and
// Text all go through it, so a key added here works in all four.
type table struct {
	*Scenario
	catalog Catalog
	// names lists the players and then the monsters. A script may name a later
	// one, so they are known before the rest is read.
	names []string
	// keeps writes stand-ins for long values, and former is where a reader finds them.
	keeps  bool
	former *Scenario
	// formerNames still find a player whom an override has renamed.
	formerNames []string
	// folder is where the paths of traces start, and loaded keeps each from being read twice.
	folder string
	loaded map[traceSource]*trace.Recording
	// packed holds the probes that were set aside from the text.
	packed []string
}

func (t *table) root() codec { return record(t.rootFields()...) }

func (t *table) rootFields() []field {
	format := Format
	return []field{
		{"format", number(&format, counts, 1, Format)},
		{"name", line(&t.Name, maxTitle)},
		{"lesson", line(&t.Lesson, 300)},
		{"models", t.models()},
		{"duration", number(&t.Duration, times, 200*time.Millisecond, maxDuration)},
		{"tick_rate", number(&t.TickRate, rates, 10, 128)},
		{"frame_rate", number(&t.FrameRate, rates, 10, 1000)},
		{"rules", rules(&t.Rules)},
		{"netcode", t.netcode()},
		{"server", record(field{"tick_cost", number(&t.TickCost, times, 0, time.Second)}).writtenIf(t.TickCost != 0)},
		{"map", t.keptArena()},
		{"players", t.players()},
		{"monsters", listOf(&t.Monsters, sim.MaxMonsters, t.monster)},
		{"swap_seats", toggle(&t.SwapSeats).writtenIf(!t.SwapSeats)},
		{"peek", optional(&t.Peek, Peek{}, t.peek)},
		{"faults", keptList(t, t.faults(), &t.Faults, func() []Fault { return t.former.Faults })},
		{"expect", t.expect()},
	}
}

func (t *table) models() codec {
	c := listOf(&t.Models, 100, func(name *string, _ int) codec { return choice(name, "model", t.catalog.modelNames()) })
	readList := c.read
	c.read = func(at cursor) error {
		if at.shape == scalar {
			if at.text == everyone {
				return nil
			}
			names := &node{shape: list, place: at.place}
			for name := range strings.SplitSeq(at.text, ",") {
				names.children = append(names.children, &node{shape: scalar, text: strings.TrimSpace(name), place: at.place})
			}
			at.node = names
		}
		return readList(at)
	}
	return c
}

func rules(r *sim.Rules) codec {
	const slowest, fastest = sim.Speed(sim.Unit), sim.Speed(sim.MaxLength)
	return record(
		field{"hp", number(&r.HP, counts, 1, maxHP)},
		field{"speed", number(&r.Speed, speeds, slowest, fastest)},
		field{"radius", number(&r.Radius, lengths, sim.Unit, maxRadius)},
		field{"damage", number(&r.Damage, counts, 0, maxHP)},
		field{"respawn", number(&r.Respawn, times, 0, maxDuration)},
		field{"spear_speed", number(&r.SpearSpeed, speeds, slowest, fastest)},
		field{"spear_radius", number(&r.SpearRadius, lengths, 0, maxRadius)},
		field{"spear_range", number(&r.SpearRange, lengths, sim.Unit, sim.MaxLength)},
		field{"cooldown", number(&r.Cooldown, times, 0, maxDuration)},
		field{"poison", poison(&r.Poison)},
	)
}

func poison(p *sim.Poison) codec {
	c := record(
		field{"damage", number(&p.Damage, counts, 0, maxHP)},
		field{"every", number(&p.Every, times, 10*time.Millisecond, maxDuration)},
		field{"for", number(&p.For, times, 10*time.Millisecond, maxDuration)},
	)
	readRecord := c.read
	c.read = func(at cursor) error {
		if at.isNone() {
			return nil
		}
		*p = sim.Poison{Damage: 1, Every: time.Second, For: 10 * time.Second}
		return readRecord(at)
	}
	return c.writtenIf(*p != sim.Poison{})
}

func (t *table) arena() codec {
	return codec{
		read: func(at cursor) (err error) {
			if at.isNone() {
				return nil
			}
			var rows []string
			for row := range strings.Lines(at.text) {
				rows = append(rows, strings.TrimSpace(row))
			}
			if len(rows) == 1 && strings.Contains(rows[0], " ") {
				return at.unlike(`a list of rows in quotes, as in ["#..", "..."]`)
			}
			for _, row := range at.children {
				if row.shape != scalar || at.shape != list {
					return cursor{row, at.path}.unlike(`each row in quotes, as in "#..#"; a bare # starts a comment`)
				}
				rows = append(rows, row.text)
			}
			if t.Arena, err = sim.ParseArena(rows); err != nil {
				return at.errorf("%w", err)
			}
			return nil
		},
		write: func() *node {
			n := newList()
			for row := range t.Arena.Rows {
				tiles := slices.Repeat([]byte{'.'}, t.Arena.Columns)
				for column := range tiles {
					if t.Arena.Wall(column, row) {
						tiles[column] = '#'
					}
				}
				n.children = append(n.children, newScalar(string(tiles)))
			}
			return n
		},
	}.writtenIf(t.Arena.Rows > 0)
}

// spot is a point at which a body can stand.
func (t *table) spot(p *sim.Point) codec {
	return point(p).then(func(at cursor) error {
		switch low, high := t.Arena.Low, t.Arena.High; {
		case *p != p.Clamp(low, high):
			return at.errorf("%s is outside the field; use a point from %s to %s", pointText(*p), pointText(low), pointText(high))
		case !t.Arena.Standable(*p):
			return at.errorf("%s is in a wall; the nearest floor tile is centred on %s", pointText(*p), pointText(nearestFloor(t.Arena, *p)))
		}
		return nil
	})
}

func pointText(p sim.Point) string { return flow(point(&p).write()) }

func (t *table) monster(m *sim.Monster, index int) codec {
	const longestRoute = 100
	route := listOf(&m.Route, longestRoute, func(p *sim.Point, _ int) codec { return t.spot(p) })
	return record(
		field{"name", line(&m.Name, maxName)},
		field{"route", keptList(t, route, &m.Route, func() []sim.Point { return t.former.Monsters[index].Route })},
	).then(func(at cursor) error {
		m.Name = t.names[len(t.Players)+index]
		if len(m.Route) == 0 {
			return at.errorf("a monster needs a route; add route: [[x, y], ...] with at least one point")
		}
		return nil
	})
}
