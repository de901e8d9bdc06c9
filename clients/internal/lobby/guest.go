package lobby

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/remote"
	"github.com/synclab-dev/synclab/clients/internal/scene"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/room"
)

// A page may take a seat mostJoins times in a joinPeriod. Under a peer model, each costs the others a world to send.
const mostJoins, joinPeriod = 10, 10 * time.Second

// guest is a page that may play. It is sent its own player's screen and the scoreboard, and nothing else of the match.
type guest struct {
	*Lobby
	// The lobby's lock guards these. Until the page first joins, pass is nil.
	pass    *room.Pass
	heardAt time.Time
	lapsed  bool
	// delay is the page's real round trip, as it reports it.
	delay time.Duration

	joins      int
	joinsSince time.Time
	parts      scene.Parts
	seat       *scene.Seat
	// feed is the seat's side of shared, the room's.
	feed, shared *recording.Feed
	refusal      error
}

func (g *guest) methods() remote.Methods {
	return remote.Methods{
		"hello": remote.Typed(g.hello), "score": remote.Typed(g.score),
		"join": remote.Typed(g.join), "play": remote.Typed(g.play), "leave": remote.Typed(g.leave),
	}
}

func (g *guest) hello(remote.None) (out greeting, _ error) {
	g.do(func() { out.Scenario = g.room.Feed().Scenario })
	return out, nil
}

// claim is a name, and the key that wins its seat back.
type claim struct {
	Name string `json:"name"`
	Key  string `json:"key"`
}

type seated struct {
	Claim    claim          `json:"claim"`
	Seat     game.Seat      `json:"seat"`
	Colour   string         `json:"colour"`
	Controls scene.Controls `json:"controls"`
	Aspect   float64        `json:"aspect"`
}

func (g *guest) join(c claim) (out seated, err error) {
	if time.Since(g.joinsSince) > joinPeriod {
		g.joins, g.joinsSince = 0, time.Now()
	}
	if g.joins++; g.joins > mostJoins {
		return out, fmt.Errorf("a page may join %d times in %v; wait a moment", mostJoins, joinPeriod)
	}
	var pass room.Pass
	g.do(func() {
		if g.pass != nil {
			c.Key = g.pass.Key // A page has one seat.
		}
		if pass, err = g.room.Join(c.Name, c.Key); err == nil {
			g.sit(pass)
		}
	})
	if err != nil {
		return out, err
	}
	g.seat = scene.NewSeat(g, &g.parts)
	return seated{claim{pass.Name, pass.Key}, pass.Seat, colourOf(pass.Seat), g.seat.Controls(), g.seat.Aspect()}, nil
}

func (g *guest) sit(pass room.Pass) {
	g.pass, g.heardAt, g.lapsed, g.shared = &pass, time.Now(), false, nil
	g.follow()
}

// follow turns to the room's present match.
func (g *guest) follow() {
	if feed := g.room.Feed(); feed != g.shared {
		g.shared, g.feed = feed, feed.For(g.pass.Seat)
	}
}

// Feed implements [scene.Game].
func (g *guest) Feed() *recording.Feed { return g.feed }

// Press implements [scene.Game].
func (g *guest) Press(command game.Command) {
	g.do(func() { g.refusal = cmp.Or(g.room.Press(*g.pass, command), g.refusal) })
}

type playRequest struct {
	Input  remote.Input
	Canvas remote.Canvas
	Delay  remote.Millis
}

// played has no picture if the host has removed the player, or another page has its seat.
type played struct {
	Picture *remote.Picture `json:"picture"`
}

func (g *guest) play(request playRequest) (played, error) {
	canvas, err := request.Canvas.Checked()
	if err != nil {
		return played{}, err
	}
	if g.seat == nil {
		return played{}, errors.New("join the room first")
	}
	holds := false
	g.do(func() {
		if g.lapsed {
			if pass, resumed := g.room.Resume(*g.pass); resumed {
				g.sit(pass)
			}
		}
		g.heardAt, g.lapsed, g.delay = time.Now(), false, request.Delay.Duration()
		holds = g.room.Holds(*g.pass)
		g.follow()
	})
	if !holds {
		return played{}, nil
	}
	g.refusal = nil
	picture := remote.PictureOf(g.seat.Play(time.Now(), request.Input.ForScene(), canvas))
	return played{&picture}, g.refusal
}

func (g *guest) leave(remote.None) (remote.None, error) {
	g.do(func() {
		if g.lapsed = false; g.pass != nil {
			g.room.Leave(*g.pass)
		}
	})
	return remote.None{}, nil
}

func (g *guest) end() {
	_, _ = g.leave(remote.None{})
	g.do(func() { g.guests = slices.DeleteFunc(g.guests, func(other *guest) bool { return other == g }) })
}
