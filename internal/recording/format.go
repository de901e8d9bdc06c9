package recording

import (
	"maps"
	"math"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/measure"
)

// These functions and the rows of a track are format 3. Files in it must open for
// good, so a change here needs a new format, and this one kept for reading, as formats 1 and 2 are.

func (c *coder) header(t *Tape) {
	for _, text := range []*string{&t.Scenario, &t.Lesson, &t.Model, &t.Command, &t.Trouble} {
		c.text(text)
	}
	const fastest = 10_000
	c.time(&t.FullLength)
	number(c, &t.FrameRate, 1, fastest)
	number(c, &t.Roster.Rate, 1, fastest)
	number(c, &t.Physics.Radius, 0, game.MaxLength)
	if c.format1 {
		t.Roster.Game, t.Physics.Reach = format1Game(), t.Physics.Radius
	} else {
		c.game(&t.Header)
	}
	if physics := t.Physics; c.reading {
		t.Roster.Game.Physics = func(game.Values) game.Physics { return physics }
	}
	c.arena(&t.Roster)
	list(c, &t.Roster.Players, 2, game.MaxPlayers, func(player *game.Entrant) {
		c.text(&player.Name)
		c.point(&player.Start)
	})
	list(c, &t.Presences, len(t.Roster.Players), len(t.Roster.Players), func(presence *Presence) {
		c.time(&presence.Joins)
		c.time(&presence.Leaves)
		if c.format1 {
			presence.FrameRate = t.FrameRate
		} else {
			number(c, &presence.FrameRate, 1, fastest)
		}
	})
	list(c, &t.Roster.Monsters, 0, game.MaxMonsters, func(monster *game.Monster) { c.text(&monster.Name) })
	if !c.chartless {
		c.text(&t.Chart)
	}
	if !c.chartless && Large(&t.Roster) {
		for i := range t.Presences {
			c.time(&t.Presences[i].Ping)
			c.flag(&t.Presences[i].skipped)
		}
		if len(t.Recorded()) < 2 {
			c.fail()
		}
	}
}

// game codes what a window needs of a game that it may not have.
func (c *coder) game(h *Header) {
	if c.reading {
		h.Roster.Game, h.Roster.Rules = new(game.Game), game.Values{}
	}
	g := h.Roster.Game
	c.text(&g.Name)
	number(c, &g.Size.X, 0, game.MaxLength)
	number(c, &g.Size.Y, 0, game.MaxLength)
	number(c, &h.Physics.Reach, 0, game.MaxLength)
	number(c, &h.Physics.Speed, 0, game.Speed(game.MaxLength))
	c.time(&h.Physics.Cooldown)
	list(c, &g.Props, 0, game.MaxMonsters, c.text)
	list(c, &g.Actions, 1, int(game.Join), func(a *game.ActionSpec) {
		for _, text := range []*string{&a.Name, &a.Words.Does, &a.Words.Did, &a.Words.Object} {
			c.text(text)
		}
		c.flag(&a.Aimed)
		c.flag(&a.Attack)
	})
	names := slices.Sorted(maps.Keys(h.Roster.Rules))
	list(c, &names, 0, math.MaxInt16, func(name *string) {
		c.text(name)
		value := h.Roster.Rules[*name]
		if c.value(&value); c.reading {
			h.Roster.Rules[*name] = value
		}
	})
}

func (c *coder) value(v *game.Value) {
	c.flag(&v.Auto)
	c.flag(&v.On)
	c.text(&v.Choice)
	number(c, &v.Count, math.MinInt32, math.MaxInt32)
	for _, n := range []*int64{(*int64)(&v.Time), (*int64)(&v.Ticks), (*int64)(&v.Length), (*int64)(&v.Speed), (*int64)(&v.Angle)} {
		number(c, n, math.MinInt64, math.MaxInt64)
	}
}

// action codes one that a player can press, or with hub, a join or a leave too.
func (c *coder) action(action *game.Action, g *game.Game, hub bool) {
	if number(c, action, 0, game.Leave); int(*action) >= len(g.Actions) && (!hub || *action < game.Join) {
		c.fail()
	}
}

func (c *coder) arena(roster *game.Setup) {
	arena := &roster.Arena
	var rows []string
	if !c.reading {
		rows = mapRows(*arena)
	}
	list(c, &rows, 0, game.MaxTiles, c.text)
	switch {
	case !c.reading:
	case len(rows) == 0:
		*arena = roster.Game.Field()
	default:
		var err error
		if *arena, err = game.ParseArena(rows); err != nil {
			c.fail()
		}
	}
}

func mapRows(arena *game.Arena) (rows []string) {
	for row := range arena.Rows {
		var tiles []byte
		for column := range arena.Columns {
			tiles = append(tiles, ".#"[bit(arena.Wall(column, row))])
		}
		rows = append(rows, string(tiles))
	}
	return rows
}

// section is a chunk with all else that starts in it.
type section struct {
	Chunk
	marks   []Mark
	events  []measure.ConfirmedEvent
	attacks []measure.Attack
	work    []match.Work
	probes  []Probe
	timers  []TimerRun
}

func (c *coder) section(s *section, roster *game.Setup) {
	for _, extent := range []*Extent{&s.Bodies, &s.Attacks} {
		c.flag(&extent.Used)
		c.point(&extent.Low)
		c.point(&extent.High)
	}
	list(c, &s.tracks, 1+len(roster.Players), 1+len(roster.Players), c.bytes)
	c.bytes(&s.packets)
	list(c, &s.marks, 0, math.MaxInt32, func(mark *Mark) { c.mark(mark, roster) })
	list(c, &s.events, 0, math.MaxInt32, func(event *measure.ConfirmedEvent) { c.event(event, roster) })
	list(c, &s.attacks, 0, math.MaxInt32, func(attack *measure.Attack) { c.attack(attack, roster) })
	if !c.chartless {
		list(c, &s.work, 0, math.MaxInt32, c.work)
		list(c, &s.probes, 0, math.MaxInt32, func(probe *Probe) { c.probe(probe, roster) })
		list(c, &s.timers, 0, math.MaxInt32, func(run *TimerRun) { c.timer(run, roster) })
	}
}

func (c *coder) work(w *match.Work) {
	count(c, &w.Tick)
	for _, d := range []*time.Duration{&w.At, &w.Late, &w.Input, &w.Update, &w.Spike, &w.Output} {
		c.time(d)
	}
}

func (c *coder) probe(p *Probe, roster *game.Setup) {
	number(c, &p.Seat, 0, game.Seat(len(roster.Players)-1))
	c.time(&p.Sent)
	c.timeAfter(p.Sent, &p.Arrived)
	c.timeAfter(p.Arrived, &p.Answered)
	c.timeAfter(p.Answered, &p.Returned)
}

func (c *coder) timer(r *TimerRun, roster *game.Setup) {
	c.text(&r.Name)
	number(c, &r.Seat, 0, game.Seat(roster.Bodies()-1))
	c.time(&r.From)
	c.timeAfter(r.From, &r.Until)
	number(c, &r.Set, -game.MaxTime, game.MaxTime)
	number(c, &r.Due, -game.MaxTime, game.MaxTime)
	number(c, &r.End, Running, Restarted)
}

func (c *coder) packets(packets *[]Packet, players int) {
	var last time.Duration
	list(c, packets, 0, math.MaxInt32, func(p *Packet) {
		// Packets outnumber all else, so their small fields share a number.
		// Seats beyond the players stand for direct paths, which format 1 did not have.
		route := int64(p.Seat)
		if p.Direct {
			route += int64(players) * int64(p.To+1)
		}
		label := route<<4 | bit(p.Up)<<3 | bit(p.Lost)<<2 | int64(p.Load)
		if number(c, &label, 0, int64(players*(players+1))<<4-1); c.reading {
			seat, to := game.Seat(int(label>>4)%players), game.Seat(int(label>>4)/players-1)
			*p = Packet{Seat: seat, Direct: to >= 0, To: max(to, 0), Up: label&8 != 0, Lost: label&4 != 0, Load: min(Load(label&3), Commands)}
		}
		c.timeAfter(last, &p.Sent)
		c.timeAfter(p.Sent, &p.Arrival)
		last = p.Sent
	})
}

func (c *coder) mark(m *Mark, roster *game.Setup) {
	c.time(&m.At)
	number(c, &m.Kind, Hurt, lastMarkKind)
	number(c, &m.Screen, game.Nobody, game.Seat(len(roster.Players)-1))
	number(c, &m.Seat, 0, game.Seat(roster.Bodies()-1))
	c.point(&m.Place)
	c.time(&m.Span)
	number(c, &m.Damage, math.MinInt32, math.MaxInt32)
	number(c, &m.Reason, game.Accepted, game.Busy)
	if !c.chartless {
		c.text(&m.Cause)
	}
}

func (c *coder) event(r *measure.ConfirmedEvent, roster *game.Setup) {
	c.time(&r.At)
	count(c, &r.Tick)
	if c.format1 {
		c.format1Kind(&r.Event)
	} else {
		number(c, &r.Kind, game.Acted, game.Deferred)
		c.action(&r.Action, roster.Game, true)
		c.text(&r.Name)
		c.text(&r.Choice)
	}
	number(c, &r.Seat, 0, game.Seat(roster.Bodies()-1))
	count(c, &r.Seq)
	least := game.Nobody
	if r.Kind == game.Hit || r.Kind == game.Hurt {
		least = 0
	}
	number(c, &r.Other, least, game.Seat(roster.Bodies()-1))
	number(c, &r.Reason, game.Accepted, game.Busy)
	count(c, &r.Damage)
	c.point(&r.Place)
	c.time(&r.Rewind)
}

func (c *coder) attack(t *measure.Attack, roster *game.Setup) {
	number(c, &t.Attacker, 0, game.Seat(len(roster.Players)-1))
	count(c, &t.Seq)
	if c.format1 {
		t.Action = format1Throw
	} else {
		c.action(&t.Action, roster.Game, false)
		c.text(&t.Note)
	}
	c.time(&t.Pressed)
	c.event(&t.Answer, roster)
	c.event(&t.Hit, roster)
	for _, flag := range []*bool{&t.Finished, &t.Denied, &t.Surprise, &t.Cover} {
		c.flag(flag)
	}
	list(c, &t.Screens, len(roster.Players), len(roster.Players), func(s *measure.Sighting) {
		c.flag(&s.Seen)
		c.time(&s.At)
		number(c, &s.Struck, game.Nobody, game.Seat(roster.Bodies()-1))
		c.time(&s.StruckAt)
		c.flag(&s.TouchedMe)
	})
	if t.Hit.Tick != 0 && t.Hit.Kind != game.Hit {
		c.fail()
	}
}
