package scene

import (
	"fmt"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/game"
)

// steerInterval is the least time between the moves that a held button gives.
const steerInterval = 100 * time.Millisecond

func gameKeys() []keyHelp {
	return []keyHelp{{"Left click", "walk there; hold to steer"}, {"Right click, Space", "throw at the pointer"}, {"S", "stop"}}
}

// PixelOf returns where the user's own pane shows a place.
func (p *Player) PixelOf(place game.Point) display.Vec {
	return p.picture.viewportFor(p.roster, p.framing(), p.picture.layout.own.field).show(place)
}

// aim reads the pointer against the picture that the user was looking at.
func (p *Player) aim(in Input) {
	field := p.picture.layout.own.field
	over := field.Has(in.Cursor)
	target := p.picture.viewportFor(p.roster, p.framing(), field).pointAt(field.Nearest(in.Cursor))
	press := func(action game.Action) {
		p.last, p.pressed = game.Command{Action: action, Target: target}, p.now
		p.played.Press(p.last)
	}
	for i, spec := range p.roster.Game.Actions {
		switch action := game.Action(i); {
		case !spec.Aimed:
			if spec.Key == 'S' && slices.Contains(in.Keys, KeyS) {
				p.played.Press(game.Command{Action: action})
			}
		case spec.Attack:
			if over && (in.RightClicked || slices.Contains(in.Keys, KeySpace)) {
				press(action)
			}
		case over && in.Clicked || p.steering && in.Holding && target != p.last.Target && p.now.Sub(p.pressed) >= steerInterval:
			press(action)
		}
	}
	p.steering = in.Holding && (p.steering || over && in.Clicked)
}

// framing is the whole arena, or in a large one with no painter the part around the user.
func (p *Player) framing() box {
	if p.roster.painted() {
		return arenaBox(p.roster.Arena)
	}
	const widest = 1600
	arena := arenaBox(p.roster.Arena).Grow(p.roster.radius.Units())
	size, centre := xy(min(arena.Size().X, widest), min(arena.Size().Y, widest)), units(p.roster.Players[p.feed.Seat].Start)
	if own := &p.latest.Screens[p.feed.Seat]; own.Ready {
		centre = units(own.Bodies[p.feed.Seat].Pos)
	}
	return display.Around(display.Around(arena.Centre(), arena.Size().Minus(size)).Nearest(centre), size)
}

// score counts the user's confirmed throws and hits.
func (p *Player) score() string {
	var throws, hits, taken int
	for _, event := range p.latest.Events {
		switch {
		case event.Kind == game.Acted && p.roster.Game.IsAttack(event.Action) && event.Seat == p.feed.Seat:
			throws++
		case event.Kind == game.Hit && event.Seat == p.feed.Seat:
			hits++
		case event.Kind == game.Hit && event.Other == p.feed.Seat:
			taken++
		}
	}
	return fmt.Sprintf("%d thrown, %d hit, %d taken", throws, hits, taken)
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
