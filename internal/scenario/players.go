package scenario

import (
	"cmp"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/internal/sim"
	"github.com/synclab-dev/synclab/netsim"
)

const maxPresses = 10_000

// DefaultBot returns the traits of `bot: {}`.
func DefaultBot() Bot {
	return Bot{
		Reaction: 230 * time.Millisecond, ReactionSD: 50 * time.Millisecond, ReactionOffsetSD: 40 * time.Millisecond,
		AimError: 3 * Degree, Near: 400 * sim.Unit, Far: 700 * sim.Unit,
		StrafeMin: 200 * time.Millisecond, StrafeMean: 800 * time.Millisecond, Stride: 400 * sim.Unit,
		Hesitation: 200 * time.Millisecond, Strafe: true, Dodge: true, Cover: true,
	}
}

func (t *table) players() codec {
	return listOf(&t.Players, sim.MaxPlayers, t.player).then(func(at cursor) error {
		if len(t.Players) < 2 {
			return at.errorf("a scenario needs 2 to %d players and this has %d; %s", sim.MaxPlayers, len(t.Players), startHint)
		}
		return nil
	})
}

func (t *table) player(p *Player, seat int) codec {
	c := t.playerFields(p, seat).then(func(at cursor) error {
		switch {
		case p.Bot != nil && p.Bot.Strafe && len(p.Script) > 0:
			return at.at("bot").errorf("a player walks by a script or a bot, not both; remove one, or give the bot strafe: false")
		case p.Leaves != 0 && p.Leaves <= p.Joins:
			return at.at("leaves").errorf("is not after the player joins; use a time after %s", timeText(p.Joins))
		case len(p.Script) > 0 && p.Script[0].At < p.Joins:
			return at.at("script").errorf("presses at %s, before the player joins; start it at %s or later", timeText(p.Script[0].At), timeText(p.Joins))
		}
		return nil
	})
	read := c.read
	c.read = func(at cursor) error {
		p.Name, p.Start = t.names[seat], defaultStart(t.Arena, seat, len(t.Players))
		return read(cursor{at.node, p.Name})
	}
	return c
}

func (t *table) playerFields(p *Player, seat int) codec {
	script := listOf(&p.Script, maxPresses, t.press).then(func(cursor) error {
		slices.SortStableFunc(p.Script, func(a, b Press) int { return cmp.Compare(a.At, b.At) })
		return nil
	})
	return record(
		field{"name", line(&p.Name, maxName)},
		field{"start", t.spot(&p.Start)},
		field{"link", t.link(&p.Link)},
		field{"clock", clock(&p.Clock).writtenIf(p.Clock != Clock{})},
		field{"script", keptList(t, script, &p.Script, func() []Press { return t.former.Players[seat].Script })},
		field{"bot", optional(&p.Bot, DefaultBot(), bot)},
		field{"joins", moment(&p.Joins)},
		field{"leaves", moment(&p.Leaves)},
		field{"cheat", record(
			field{"hold_commands", number(&p.Cheat.HoldCommands, times, 0, 10*time.Second)},
			field{"forge_time", number(&p.Cheat.ForgeTime, times, -time.Hour, time.Hour)},
		).writtenIf(p.Cheat != Cheat{})},
	)
}

func timeText(d time.Duration) string { return times.format(int64(d)) }

func clock(c *Clock) codec {
	return record(
		field{"offset", number(&c.Offset, times, -24*time.Hour, 24*time.Hour)},
		field{"drift", number(&c.Drift, shares, -50*netsim.Percent, 100*netsim.Percent)},
	)
}

func bot(b *Bot) codec {
	const furthest = 20_000 * sim.Unit
	return record(
		field{"reaction", number(&b.Reaction, times, 0, 2*time.Second)},
		field{"reaction_sd", number(&b.ReactionSD, times, 0, time.Second)},
		field{"reaction_offset_sd", number(&b.ReactionOffsetSD, times, 0, time.Second)},
		field{"aim_error", number(&b.AimError, angles, 0, 45*Degree)},
		field{"near", number(&b.Near, lengths, 0, furthest)},
		field{"far", number(&b.Far, lengths, sim.Unit, furthest)},
		field{"strafe_min", number(&b.StrafeMin, times, 0, time.Minute)},
		field{"strafe_mean", number(&b.StrafeMean, times, 0, time.Minute)},
		field{"stride", number(&b.Stride, lengths, sim.Unit, furthest)},
		field{"hesitation", number(&b.Hesitation, times, 0, time.Minute)},
		field{"strafe", toggle(&b.Strafe)},
		field{"dodge", toggle(&b.Dodge)},
		field{"cover", toggle(&b.Cover)},
		field{"lead_latency", toggle(&b.LeadLatency)},
	).then(func(at cursor) error {
		if b.Near > b.Far {
			return at.errorf("near (%s) is beyond far (%s); lower near or raise far", lengths.format(int64(b.Near)), lengths.format(int64(b.Far)))
		}
		return nil
	})
}

func (t *table) press(p *Press, _ int) codec {
	stop := true
	return record(
		field{"at", number(&p.At, times, 0, maxDuration)},
		field{"move", t.aimed(p, sim.Move)},
		field{"throw", t.aimed(p, sim.Throw)},
		field{"stop", toggle(&stop).then(func(at cursor) error {
			if p.Action, p.Aim = sim.Stop, sim.Nobody; !stop {
				return at.unlike("stop: true, or remove the press")
			}
			return nil
		}).writtenIf(p.Action == sim.Stop)},
	).then(func(at cursor) error {
		if at.get("at") == nil || len(at.keys) != 2 {
			return at.errorf("a press needs at and one of move, throw or stop, as in {at: 1s, move: [200, 0]}")
		}
		return nil
	})
}

// aimed is the target of a move or a throw: a point, or the name of a body.
func (t *table) aimed(p *Press, action sim.Action) codec {
	return codec{
		read: func(at cursor) (err error) {
			p.Action, p.Aim = action, sim.Nobody
			if at.shape != scalar {
				return point(&p.Target).read(at)
			}
			p.Aim, err = t.seatOf(at, t.names)
			return withHint(err, " (or give a point as [x, y])")
		},
		write: func() *node {
			if p.Aim == sim.Nobody {
				return point(&p.Target).write()
			}
			return newScalar(t.names[p.Aim])
		},
	}.writtenIf(p.Action == action)
}

// defaultStart spreads players evenly round the middle of the arena.
func defaultStart(arena *sim.Arena, seat, players int) sim.Point {
	// A quarter of a circle in sixteenths, in thousandths of the arena's size.
	quarter := [...]sim.Point{{X: -275}, {X: -254, Y: -105}, {X: -194, Y: -194}, {X: -105, Y: -254}}
	step := seat * sim.MaxPlayers / players
	offset := quarter[step%4]
	for range step / 4 {
		offset = sim.Point{X: -offset.Y, Y: offset.X}
	}
	size := arena.High.Sub(arena.Low)
	start := arena.Low.Add(sim.Point{X: size.X * (500 + offset.X) / 1000, Y: size.Y * (500 + offset.Y) / 1000})
	if arena.Rows == 0 {
		return start
	}
	return nearestFloor(arena, start)
}

// nearestFloor returns the centre of the map's floor tile that is nearest to p.
func nearestFloor(arena *sim.Arena, p sim.Point) (nearest sim.Point) {
	least := int64(-1)
	for row := range arena.Rows {
		for column := range arena.Columns {
			centre := sim.Point{X: sim.Length(column) * sim.TileSize, Y: sim.Length(row) * sim.TileSize}
			if gap := centre.Sub(p); !arena.Wall(column, row) && (least < 0 || gap.Dot(gap) < least) {
				nearest, least = centre, gap.Dot(gap)
			}
		}
	}
	return nearest
}
