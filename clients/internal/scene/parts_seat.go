package scene

import (
	"time"

	"github.com/synclab-dev/synclab/game"
)

// Seat is a [Player] for a page, whose own screen fills a canvas.
type Seat struct {
	player *Player
	parts  *Parts
}

// NewSeat returns the seat of a game's feed.
func NewSeat(played Game, parts *Parts) *Seat { return &Seat{NewPlayer(played, PlayOptions{}), parts} }

// Controls says how a game is played, for a page that offers buttons in place of keys.
type Controls struct {
	Help []Control `json:"help"`
	// Ways are those of the stick.
	Ways    []Control `json:"ways"`
	Buttons []Control `json:"buttons"`
	// Steer and Shoot name the actions of the left and the right button, or are empty.
	Steer string `json:"steer"`
	Shoot string `json:"shoot"`
	// Pointed is set if any action needs the pointer.
	Pointed bool `json:"pointed"`
}

// Control is a key, or in help a list of them, and what it does.
type Control struct {
	Key  string `json:"key"`
	Does string `json:"does"`
}

// Controls are those of the seat's game.
func (s *Seat) Controls() Controls {
	b := &s.player.bindings
	c := Controls{Help: []Control{}, Ways: []Control{}, Buttons: []Control{}, Pointed: b.aim != nil || b.steer != nil || b.shoot != nil}
	for _, line := range b.help(true) {
		c.Help = append(c.Help, Control{line.key, line.does})
	}
	for _, w := range b.stick.ways() {
		c.Ways = append(c.Ways, Control{string(w.letter), w.sign})
	}
	for _, button := range b.buttons {
		if c.Pointed = c.Pointed || button.aimed; button.key != "" {
			c.Buttons = append(c.Buttons, Control{string(button.key), button.name})
		}
	}
	if b.steer != nil {
		c.Steer = b.steer.name
	}
	if b.shoot != nil {
		c.Shoot = b.shoot.name
	}
	return c
}

// Aspect is the width over the height that suits the game, or 0 for any.
func (s *Seat) Aspect() float64 { return s.player.roster.aspect() }

// Score counts the seat's confirmed attacks and hits.
func (s *Seat) Score() string { return s.player.score() }

// Play gives the commands that the input asks for, and draws the seat's own screen.
func (s *Seat) Play(now time.Time, in Input, c Canvas) Drawing {
	p := s.player
	p.now, p.picture = now, &playPicture{surface: *s.parts.begin(c), layout: playLayout{own: paneLayout{field: c.unframed()}}}
	p.follow()
	p.control(in)
	p.refresh()
	state := s.paneState(p.feed.Seat)
	framing := p.framingOf(&state)
	p.picture.drawField(state, p.roster, framing, c.unframed())
	p.picture.drawPress(p)
	s.parts.surface = p.picture.surface
	return s.parts.endScreen(p.roster, &state, p.feed.Model)
}

// Overlook draws another screen of the same instant, or with game.Nobody the confirmed world.
func (s *Seat) Overlook(viewer game.Seat, c Canvas) Drawing {
	p, state := s.player, s.paneState(viewer)
	framing := p.framingOf(&state)
	s.parts.begin(c).drawField(state, p.roster, framing, c.unframed())
	return s.parts.endScreen(p.roster, &state, p.feed.Model)
}

// Graph draws how the seat's link and screen have done lately.
func (s *Seat) Graph(c Canvas) Drawing {
	p, surface := s.player, s.parts.begin(c)
	surface.drawGraph(p.latest, p.feed, p.roster.uses.direct[p.feed.Model].Has(p.feed.Seat), surface.bounds())
	return s.parts.end()
}

func (s *Seat) paneState(viewer game.Seat) paneState {
	p := s.player
	state := newPaneState(&p.feed.Header, &p.latest.Moment, viewer)
	if viewer == p.feed.Seat {
		state.confirmed = nil // No real screen shows where the others truly are.
	}
	return state
}
