package scene

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
)

// steerInterval is the least time between the moves that a held button gives.
const steerInterval = 100 * time.Millisecond

// mostAims a second leave room for other commands in a server's flood limit.
const mostAims = 128

// PixelOf returns where the user's own pane shows a place.
func (p *Player) PixelOf(place game.Point) display.Vec {
	return p.picture.viewportFor(p.roster, p.framing(), p.picture.layout.own.field).show(place)
}

// control turns input into commands. It reads the pointer against the picture that the user was looking at.
func (p *Player) control(in Input) {
	field, b := p.picture.layout.own.field, &p.bindings
	over := field.Has(in.Cursor)
	target := p.picture.viewportFor(p.roster, p.framing(), field).pointAt(field.Nearest(in.Cursor))
	aim := func(action game.Action) {
		p.last, p.pressed = game.Command{Action: action, Target: target}, p.now
		p.played.Press(p.last)
	}
	// The stick goes first, so that a button pressed with it finds it in place. A tap counts for one update.
	if b.stick != nil {
		choice := b.stick.choice(slices.Concat(in.Held, in.Keys), b.buttons)
		if command, needed := b.stick.move(choice, &p.latest.Screens[p.feed.Seat].View, p.feed.Seat); needed {
			p.played.Press(command)
		}
	}
	if b.steer != nil && (over && in.Clicked || p.steering && in.Holding && target != p.last.Target && p.now.Sub(p.pressed) >= steerInterval) {
		aim(b.steer.Action)
	}
	p.steering = in.Holding && (p.steering || over && in.Clicked)
	repeats := b.repeats() && (p.steering || over && slices.Contains(in.Held, KeySpace)) && p.reloaded()
	if b.shoot != nil && over && (in.RightClicked || in.Clicked && b.steer == nil || slices.Contains(in.Keys, KeySpace)) || repeats {
		aim(b.shoot.Action)
	} else if b.aim != nil && (over || p.steering) {
		p.track(target)
	}
	for _, button := range b.buttons {
		switch {
		case !button.among(in.Keys), b.stick != nil && button.Action == b.stick.Action:
		case !button.aimed:
			p.played.Press(button.Command)
		case over:
			aim(button.Action)
		}
	}
}

// reloaded reports whether the user is alive, and the last press is a cooldown ago. That
// is rounded up to ticks, since a game may count it from the start of one.
func (p *Player) reloaded() bool {
	own, rate := &p.latest.Screens[p.feed.Seat], p.roster.Rate
	return own.Ready && own.Bodies[p.feed.Seat].Alive() && p.now.Sub(p.pressed) >= rate.Span(max(rate.Ticks(p.roster.Physics().Cooldown), 1))
}

// track aims at the pointer if either it or the user has moved, at most once a tick.
func (p *Player) track(target game.Point) {
	own := &p.latest.Screens[p.feed.Seat]
	if !own.Ready || !own.Bodies[p.feed.Seat].Alive() || p.now.Sub(p.aimedAt) < min(p.roster.Rate, mostAims).Span(1) {
		return
	}
	if facing := target.Sub(own.Bodies[p.feed.Seat].Pos); facing != p.facing {
		p.facing, p.aimedAt = facing, p.now
		p.played.Press(game.Command{Action: p.bindings.aim.Action, Target: target})
	}
}

func (p *Player) framing() box {
	return p.roster.around(p.feed.Seat, &p.latest.Screens[p.feed.Seat].View)
}

// framingOf is that of a pane beside the user's. In a large match another player is elsewhere, and is followed there.
func (p *Player) framingOf(s *paneState) box {
	if !p.roster.large || p.roster.painted() {
		return p.framing()
	}
	if s.followed = []game.Seat{p.feed.Seat}; s.viewer == game.Nobody {
		return p.framing()
	}
	if p.roster.Arena.Columns > 0 {
		p.roster.follow(s, arenaBox(p.roster.Arena))
	}
	return p.roster.around(s.viewer, &s.View)
}

// around frames the whole arena, or in a large one with no painter the part around a player on its own screen.
func (c *roster) around(seat game.Seat, own *game.View) box {
	if c.painted() {
		return arenaBox(c.Arena)
	}
	arena := arenaBox(c.Arena).Grow(c.radius.Units())
	if seat == game.Nobody {
		return arena
	}
	size, centre := xy(min(arena.Size().X, widest), min(arena.Size().Y, widest)), units(c.Players[seat].Start)
	if own.Ready {
		centre = units(own.Bodies[seat].Pos)
	}
	return display.Around(display.Around(arena.Centre(), arena.Size().Minus(size)).Nearest(centre), size)
}

// score counts the user's confirmed attacks and hits, and gives its points. A game may have neither.
func (p *Player) score() string {
	var attacks, hits, taken int
	for _, event := range p.latest.Events {
		switch {
		case event.Kind == game.Acted && p.roster.Game.IsAttack(event.Action) && event.Seat == p.feed.Seat:
			attacks++
		case event.Kind == game.Hit && event.Seat == p.feed.Seat:
			hits++
		case event.Kind == game.Hit && event.Other == p.feed.Seat:
			taken++
		}
	}
	var parts []string
	if p.roster.attacks() != nil {
		parts = append(parts, fmt.Sprintf("%s, %d hit, %d taken", counted(attacks, measure.AttackNoun(&p.roster.Setup)), hits, taken))
	}
	if world := &p.latest.Confirmed; p.roster.uses.score && world.Ready {
		parts = append(parts, fmt.Sprint("score ", world.Bodies[p.feed.Seat].Score))
	}
	return strings.Join(parts, ", ")
}

// drawPress rings the place of the latest click, for a moment.
func (p *playPicture) drawPress(user *Player) {
	const fade = 400 * time.Millisecond
	if age := user.now.Sub(user.pressed); !user.pressed.IsZero() && age < fade {
		field := p.layout.own.field
		c, at := p.within(field.Grow(-1)), user.PixelOf(user.last.Target)
		with := pen{ink: pale(mainInk, float64(age)/float64(fade)), width: 1.5}
		if c.ring(at, 6*p.zoom, with); user.roster.Game.IsAttack(user.last.Action) {
			c.cross(at, 10*p.zoom, with)
		}
	}
}
