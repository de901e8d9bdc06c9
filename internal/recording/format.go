package recording

import (
	"math"
	"time"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/sim"
)

// These functions and the rows of a track are format 1. Files in it must open for
// good, so a change here needs a new format, and this one kept for reading.

func (c *coder) header(t *Tape) {
	for _, text := range []*string{&t.Scenario, &t.Lesson, &t.Model, &t.Command, &t.Trouble} {
		c.text(text)
	}
	const fastest = 10_000
	c.time(&t.FullLength)
	number(c, &t.FrameRate, 1, fastest)
	number(c, &t.Roster.Rate, 1, fastest)
	number(c, &t.Roster.Rules.Radius, 0, sim.MaxLength)
	c.arena(&t.Roster.Arena)
	list(c, &t.Roster.Players, 2, sim.MaxPlayers, func(player *sim.Entrant) {
		c.text(&player.Name)
		c.point(&player.Start)
	})
	list(c, &t.Presences, len(t.Roster.Players), len(t.Roster.Players), func(presence *Presence) {
		c.time(&presence.Joins)
		c.time(&presence.Leaves)
	})
	list(c, &t.Roster.Monsters, 0, sim.MaxMonsters, func(monster *sim.Monster) { c.text(&monster.Name) })
}

func (c *coder) arena(arena **sim.Arena) {
	var rows []string
	if !c.reading {
		rows = mapRows(*arena)
	}
	list(c, &rows, 0, sim.MaxTiles, c.text)
	switch {
	case !c.reading:
	case len(rows) == 0:
		*arena = sim.OpenField()
	default:
		var err error
		if *arena, err = sim.ParseArena(rows); err != nil {
			c.fail()
		}
	}
}

func mapRows(arena *sim.Arena) (rows []string) {
	for row := range arena.Rows {
		var tiles []byte
		for column := range arena.Columns {
			tiles = append(tiles, ".#"[bit(arena.Wall(column, row))])
		}
		rows = append(rows, string(tiles))
	}
	return rows
}

// section is a chunk with the marks, events and throws that start in it.
type section struct {
	Chunk
	marks  []Mark
	events []measure.ConfirmedEvent
	throws []measure.Throw
}

func (c *coder) section(s *section, roster *sim.Setup) {
	for _, extent := range []*Extent{&s.Bodies, &s.Spears} {
		c.flag(&extent.Used)
		c.point(&extent.Low)
		c.point(&extent.High)
	}
	list(c, &s.tracks, 1+len(roster.Players), 1+len(roster.Players), c.bytes)
	c.bytes(&s.packets)
	list(c, &s.marks, 0, math.MaxInt32, func(mark *Mark) { c.mark(mark, roster) })
	list(c, &s.events, 0, math.MaxInt32, func(ruling *measure.ConfirmedEvent) { c.ruling(ruling, roster) })
	list(c, &s.throws, 0, math.MaxInt32, func(throw *measure.Throw) { c.throw(throw, roster) })
}

func (c *coder) packets(packets *[]Packet, players int) {
	var last time.Duration
	list(c, packets, 0, math.MaxInt32, func(p *Packet) {
		// Packets outnumber all else, so their small fields share a number.
		label := int64(p.Seat)<<4 | bit(p.Up)<<3 | bit(p.Lost)<<2 | int64(p.Load)
		if number(c, &label, 0, int64(players)<<4-1); c.reading {
			*p = Packet{Seat: sim.Seat(label >> 4), Up: label&8 != 0, Lost: label&4 != 0, Load: min(Load(label&3), Commands)}
		}
		c.timeAfter(last, &p.Sent)
		c.timeAfter(p.Sent, &p.Arrival)
		last = p.Sent
	})
}

func (c *coder) mark(m *Mark, roster *sim.Setup) {
	c.time(&m.At)
	number(c, &m.Kind, Hurt, lastMarkKind)
	number(c, &m.Screen, sim.Nobody, sim.Seat(len(roster.Players)-1))
	number(c, &m.Seat, 0, sim.Seat(roster.Bodies()-1))
	c.point(&m.Place)
	c.time(&m.Span)
	number(c, &m.Damage, math.MinInt32, math.MaxInt32)
	number(c, &m.Reason, sim.Accepted, sim.Absent)
}

func (c *coder) ruling(r *measure.ConfirmedEvent, roster *sim.Setup) {
	c.time(&r.At)
	count(c, &r.Tick)
	number(c, &r.Kind, sim.Moved, sim.Respawned)
	number(c, &r.Seat, 0, sim.Seat(roster.Bodies()-1))
	count(c, &r.Seq)
	least := sim.Nobody
	if r.Kind == sim.Hit || r.Kind == sim.Poisoned {
		least = 0
	}
	number(c, &r.Other, least, sim.Seat(roster.Bodies()-1))
	number(c, &r.Reason, sim.Accepted, sim.Absent)
	count(c, &r.Damage)
	c.point(&r.Place)
	c.time(&r.Rewind)
}

func (c *coder) throw(t *measure.Throw, roster *sim.Setup) {
	number(c, &t.Thrower, 0, sim.Seat(len(roster.Players)-1))
	count(c, &t.Seq)
	c.time(&t.Pressed)
	c.ruling(&t.Answer, roster)
	c.ruling(&t.Hit, roster)
	for _, flag := range []*bool{&t.Finished, &t.Denied, &t.Surprise, &t.Cover} {
		c.flag(flag)
	}
	list(c, &t.Screens, len(roster.Players), len(roster.Players), func(s *measure.Sighting) {
		c.flag(&s.Seen)
		c.time(&s.At)
		number(c, &s.Struck, sim.Nobody, sim.Seat(roster.Bodies()-1))
		c.time(&s.StruckAt)
		c.flag(&s.TouchedMe)
	})
	if t.Hit.Tick != 0 && t.Hit.Kind != sim.Hit {
		c.fail()
	}
}
