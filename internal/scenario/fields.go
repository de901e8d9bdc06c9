package scenario

import (
	"strings"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/trace"
)

// Format is the version of the scenario file that this program reads and writes.
const Format = 1

const (
	maxDuration = time.Hour
	maxTitle    = 80
)

// table binds the keys of a file to one Scenario. Files, overrides, sweep axes and
// Text all go through it, so a key added here works in all four.
type table struct {
	*Scenario
	catalog Catalog
	// names lists the players and then the monsters. A script may name a later
	// one, so they are known before the rest is read.
	names []string
	// playerCount is known as early, for a map that grows with it.
	playerCount int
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

// rootFields has a comment above each key, as every record does, because the manual's reference is made from them.
func (t *table) rootFields() []field {
	format := Format
	return []field{
		// The version of the file, which is 1 if it is left out.
		{"format", number(&format, counts, 1, Format)},
		// What reports call it. The default is the file's name.
		{"name", line(&t.Name, maxTitle)},
		// What it shows, in one line.
		{"lesson", line(&t.Lesson, 300)},
		// The chart that `watch` opens with.
		{"chart", t.chart()},
		// The game, which decides the keys of `rules`, scripts and bots. The default is spear.
		{"game", t.game()},
		// A shipped game's constants, which lie beneath the file's own keys.
		{presetKey, t.preset()},
		// The models to run when `--model` names none. The default is `all`.
		{"models", t.models()},
		// Game time. A match that stalls takes longer to play it.
		{"duration", number(&t.Duration, times, 200*time.Millisecond, maxDuration)},
		// Ticks a second.
		{"tick_rate", t.tickRate()},
		// How often screens are drawn and measured, and bots act.
		{"frame_rate", frameRate(&t.FrameRate)},
		// The stages of every client's frame. With them, a client reads its socket and its input only as a frame starts. `join` ignores
		// them.
		{"pipeline", t.pipeline()},
		// The game's rules.
		{"rules", t.values(t.Game.Rules, &t.Rules)},
		// The models' settings. Each model reads only its own.
		{"netcode", t.netcode(&t.Netcode, false)},
		// What a tick costs the server, and how its loop catches up. `serve` sleeps for as long.
		{"server", t.server()},
		// Quoted rows of `.` for floor and `#` for wall. The tile in column c and row r, from 0, is centred on [100c, 100r].
		{"map", t.onlyIf(t.Game.Maps, "maps", t.keptArena())},
		// Two or more players. No other key is required.
		{"players", t.players()},
		// Direct links between players, which only the peer models use. `serve` has none, and `--transport quic` simulates them.
		{"paths", t.paths()},
		// Bodies that walk a route in a loop and never attack.
		{"monsters", t.onlyIf(t.Game.Monsters, "monsters", t.monsterEntries().list(game.MaxMonsters))},
		// Whether bots move on by one seat with each seed, so that no start favours one. It is true by default.
		{"swap_seats", toggle(&t.SwapSeats).writtenIf(!t.SwapSeats)},
		// Two bots between whom to measure the peeker's advantage.
		{"peek", optional(&t.Peek, Peek{}, t.peek)},
		// What goes wrong. Each has `at`, `node` and one of `outage`, `hold`, `link`, `freeze` and `corrupt`.
		{"faults", keptList(t, t.faults(), &t.Faults, func() []Fault { return t.former.Faults })},
		// Figures that must hold, under a model's name or `all`.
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

// readGame comes before the rest, whose keys depend on the game, and whose times may be in ticks.
func (t *table) readGame(root cursor) (err error) {
	t.Game = t.catalog.Games[0]
	if at := root.at("game"); root.get("game") != nil {
		if t.Game, err = t.catalog.Game(at.text); err != nil {
			return at.errorf("%w", err)
		}
	}
	t.namesGame, t.Arena = t.Game != t.catalog.Games[0], t.Game.Field()
	if root.get("tick_rate") != nil {
		err = t.tickRate().read(root.at("tick_rate"))
	}
	t.Rules = Defaults(t.Game.Rules, t.TickRate)
	for name, value := range t.Game.Netcode {
		t.Netcode[name] = timed(value, t.TickRate)
	}
	return err
}

func (t *table) tickRate() codec { return number(&t.TickRate, rates, 5, 128) }

func frameRate(rate *game.Rate) codec { return number(rate, rates, 10, 1000).writtenIf(*rate != 0) }

func (t *table) game() codec {
	return codec{read: func(cursor) error { return nil }, write: func() *node { return newScalar(t.Game.Name) }}.writtenIf(t.namesGame)
}

// onlyIf refuses a key that the game has no use for.
func (t *table) onlyIf(has bool, things string, c codec) codec {
	if !has {
		c.read = func(at cursor) error { return at.errorf("the game %s has no %s; remove this", t.Game.Name, things) }
	}
	return c
}

// spot is a point at which a body can stand.
func (t *table) spot(p *game.Point) codec {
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

func pointText(p game.Point) string { return flow(point(&p).write()) }

func (t *table) monster(m *game.Monster, index int) codec {
	const longestRoute = 100
	route := listOf(&m.Route, longestRoute, func(p *game.Point, _ int) codec { return t.spot(p) })
	return record(
		// The default is M1, M2 and so on.
		field{"name", line(&m.Name, maxName)},
		// Makes the entry stand for so many monsters. Without a `route`, each gets a patrol of its own.
		field{countKey, readElsewhere},
		// Moves it in each tick as far as a tick at this rate would, so that its speed changes with the tick rate.
		field{"assumed_rate", number(&m.AssumedRate, rates, 0, 128).writtenIf(m.AssumedRate != 0)},
		// Up to 100 points. It starts and respawns at the first.
		field{"route", keptList(t, route, &m.Route, func() []game.Point { return t.former.Monsters[index].Route })},
	).then(func(at cursor) error {
		m.Name = t.names[len(t.Players)+index]
		if len(m.Route) == 0 && at.get(countKey) == nil {
			return at.errorf("a monster needs a route; add route: [[x, y], ...] with at least one point")
		}
		return nil
	})
}
