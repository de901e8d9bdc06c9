package scenario

import (
	"cmp"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netsim"
)

const maxPresses = 10_000

func (s *Scenario) mostPlayers() int { return cmp.Or(s.Game.MaxPlayers, game.MaxPlayers) }

func (t *table) players() codec {
	most := t.mostPlayers()
	return t.playerEntries().list(most).then(func(at cursor) error {
		if len(t.Players) < 2 {
			return at.errorf("a scenario needs 2 to %d players and this has %d; %s", most, len(t.Players), startHint)
		}
		return nil
	})
}

func (t *table) player(p *Player, seat int) codec {
	c := t.playerFields(p, seat).then(func(at cursor) error {
		if p.Bot != nil && p.Bot.Kind.Check != nil {
			if err := p.Bot.Kind.Check(p.Bot.Traits, len(p.Script) > 0); err != nil {
				return at.at("bot").errorf("%w", err)
			}
		}
		switch {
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
		return read(cursor{at.node, p.Name, at.rate})
	}
	return c
}

func (t *table) playerFields(p *Player, seat int) codec {
	script := listOf(&p.Script, maxPresses, t.press).then(func(cursor) error {
		slices.SortStableFunc(p.Script, func(a, b Press) int { return cmp.Compare(a.At, b.At) })
		return nil
	})
	return record(
		// It is unique, and not `all` or a top-level key. The default is P1, P2 and so on.
		field{"name", line(&p.Name, maxName)},
		// Makes the entry stand for so many players. Its `link.ping` may then be a range, such as `20ms..140ms`.
		field{countKey, readElsewhere},
		// By default the players are spread over the field.
		field{"start", t.spot(&p.Start)},
		// Its link to the hub: keys, a profile's name or a ping log's path. The default is a perfect link.
		field{"link", t.link(&p.Link)},
		// How its own clock differs from true time.
		field{"clock", clock(&p.Clock).writtenIf(p.Clock != Clock{})},
		// That of its own screen.
		field{"frame_rate", frameRate(&p.FrameRate)},
		// Delay outside the client: half from hand to client, and half from client to eye. `join` ignores it.
		field{"local_latency", number(&p.LocalLatency, times, 0, time.Second).writtenIf(p.LocalLatency != 0)},
		// Its own values of the settings that are per player.
		field{"netcode", t.netcode(&p.Netcode, true)},
		// Presses, each with `at` and one of the game's actions.
		field{"script", keptList(t, script, &p.Script, func() []Press { return t.former.Players[seat].Script })},
		// `{}` is the game's first bot. One with a script too must be told not to walk, as by `strafe: false`.
		field{"bot", t.bot(&p.Bot)},
		// When its client starts to connect.
		field{"joins", moment(&p.Joins)},
		// When it quits.
		field{"leaves", moment(&p.Leaves)},
		// Ways in which its client lies. For a speed hack, give its clock a `drift`.
		field{"cheat", record(
			// Packets that carry commands wait, and leave together at this interval.
			field{"hold_commands", number(&p.Cheat.HoldCommands, times, 0, 10*time.Second)},
			// Added to the times that its commands claim. A negative one claims the past.
			field{"forge_time", number(&p.Cheat.ForgeTime, times, -time.Hour, time.Hour)},
			// Under `hits: client`, it reports a hit for every attack.
			field{"claim_hits", toggle(&p.Cheat.ClaimHits).writtenIf(p.Cheat.ClaimHits)},
		).writtenIf(p.Cheat != Cheat{})},
	)
}

func timeText(d time.Duration) string { return times.format(int64(d)) }

func clock(c *Clock) codec {
	return record(
		// How far ahead of true time it is.
		field{"offset", number(&c.Offset, times, -24*time.Hour, 24*time.Hour)},
		// How much too fast it runs.
		field{"drift", number(&c.Drift, shares, -50*netsim.Percent, 100*netsim.Percent)},
	)
}

const botKind = "kind"

// bot reads the kind first, as the other keys are that kind's traits.
func (t *table) bot(b **Bot) codec {
	var kinds []string
	for _, kind := range t.Game.Bots {
		kinds = append(kinds, kind.Name)
	}
	fields := func(bot *Bot) codec {
		name := bot.Kind.Name
		// Which of the game's bots it is. The other keys are that bot's traits.
		kind := field{botKind, choice(&name, "bot", kinds).writtenIf(name != kinds[0])}
		return record(append([]field{kind}, t.valueFields(bot.Kind.Traits, &bot.Traits, "")...)...)
	}
	c := codec{
		read: func(at cursor) error {
			if at.isNone() {
				return nil
			}
			name := kinds[0]
			if at.get(botKind) != nil {
				if err := choice(&name, "bot", kinds).read(at.at(botKind)); err != nil {
					return err
				}
			}
			*b = t.NewBot(t.Game.Bot(name))
			return fields(*b).read(at)
		},
		write: func() *node { return fields(*b).write() },
	}
	for _, kind := range t.Game.Bots {
		for _, trait := range kind.Traits {
			c.keys = append(c.keys, trait.Name)
		}
	}
	return t.onlyIf(len(kinds) > 0, "bots", c.writtenIf(*b != nil))
}

// NewBot returns a bot of a kind, with its default traits.
func (s *Scenario) NewBot(kind *game.BotKind) *Bot {
	return &Bot{kind, Defaults(kind.Traits, s.TickRate)}
}

func (t *table) press(p *Press, _ int) codec {
	// When it is pressed. The other key is one of the game's actions.
	fields := []field{{"at", number(&p.At, times, 0, maxDuration)}}
	for action, spec := range t.Game.Actions {
		fields = append(fields, field{spec.Name, t.argument(p, spec).then(func(cursor) error {
			p.Action = game.Action(action)
			return nil
		}).writtenIf(p.Action == game.Action(action))})
	}
	c := record(fields...)
	return c.then(func(at cursor) error {
		if at.get("at") != nil && len(at.keys) == 2 {
			return nil
		}
		first, example := t.Game.Actions[0], "true"
		if len(first.Choices) > 0 {
			example = first.Choices[0]
		}
		if first.Aimed {
			example = "[200, 0]"
		}
		return at.errorf("a press needs at and one of %s, as in {at: 1s, %s: %s}", oneOf(c.keys[1:]), first.Name, example)
	})
}

// argument is what follows an action's name: a target, a choice, or true.
func (t *table) argument(p *Press, spec game.ActionSpec) codec {
	if spec.Aimed {
		return t.target(p)
	}
	if len(spec.Choices) > 0 {
		word := spec.Choices[min(p.Choice, len(spec.Choices)-1)]
		return choice(&word, "value", spec.Choices).then(func(cursor) error {
			p.Aim, p.Choice = game.Nobody, slices.Index(spec.Choices, word)
			return nil
		})
	}
	on := true
	return toggle(&on).then(func(at cursor) error {
		if p.Aim = game.Nobody; !on {
			return at.unlike(spec.Name + ": true, or remove the press")
		}
		return nil
	})
}

// target is a point, or the name of a body.
func (t *table) target(p *Press) codec {
	return codec{
		read: func(at cursor) (err error) {
			if p.Aim = game.Nobody; at.shape != scalar {
				return point(&p.Target).read(at)
			}
			p.Aim, err = t.seatOf(at, t.names)
			return withHint(err, " (or give a point as [x, y])")
		},
		write: func() *node {
			if p.Aim == game.Nobody {
				return point(&p.Target).write()
			}
			return newScalar(t.names[p.Aim])
		},
	}
}
