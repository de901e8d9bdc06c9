package lobby

import (
	"errors"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/remote"
	"github.com/synclab-dev/synclab/clients/internal/scene"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/room"
	"github.com/synclab-dev/synclab/netsim"
)

// host is a page that sees every screen, and may change the room.
type host struct {
	*Lobby
	parts   scene.Parts
	gallery *scene.Gallery
}

func (h *host) methods() remote.Methods {
	return remote.Methods{
		"hello": remote.Typed(h.hello), "score": remote.Typed(h.score), "screens": remote.Typed(h.screens),
		"setModel": change(h, h.room.SetModel), "setLink": change(h, h.setLink), "remove": change(h, h.room.Remove),
		"addBot": change(h, func(remote.None) error { return h.room.AddBot() }),
	}
}

// change makes a method of something to do to the room.
func change[Params any](h *host, action func(Params) error) remote.Method {
	return remote.Typed(func(params Params) (_ remote.None, err error) {
		h.do(func() { err = action(params) })
		return remote.None{}, err
	})
}

type hosting struct {
	Invites []Invite `json:"invites"`
	Models  []model  `json:"models"`
	Seats   int      `json:"seats"`
	Bots    bool     `json:"bots"`
	Aspect  float64  `json:"aspect"`
}

type model struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
}

// present returns the room's match, with the gallery brought up to it.
func (h *host) present() (feed *recording.Feed) {
	h.do(func() { feed = h.room.Feed() })
	if h.gallery == nil {
		h.gallery = scene.NewGallery(feed, &h.parts)
	}
	h.gallery.Refresh(feed)
	return feed
}

func (h *host) hello(remote.None) (greeting, error) {
	feed := h.present()
	out := hosting{Invites: h.Invites, Seats: len(feed.Roster.Players), Bots: len(feed.Roster.Game.Bots) > 0, Aspect: h.gallery.Aspect()}
	for _, m := range h.room.Models() {
		out.Models = append(out.Models, model{m.Name, m.Summary})
	}
	return greeting{feed.Scenario, &out}, nil
}

type screen struct {
	Viewer game.Seat
	Canvas remote.Canvas
}

func (h *host) screens(wanted []screen) ([]remote.Picture, error) {
	seats := game.Seat(len(h.present().Roster.Players))
	if len(wanted) > int(seats)+1 || slices.ContainsFunc(wanted, func(s screen) bool { return s.Viewer < game.Nobody || s.Viewer >= seats }) {
		return nil, errors.New("the room has no such screens")
	}
	pictures := []remote.Picture{}
	for _, s := range wanted {
		canvas, err := s.Canvas.Checked()
		if err != nil {
			return nil, err
		}
		pictures = append(pictures, remote.PictureOf(h.gallery.Screen(s.Viewer, canvas)))
	}
	return pictures, nil
}

// linkRequest is for every seat if it names game.Nobody. Loss is in percent.
type linkRequest struct {
	Seat         game.Seat
	Ping, Jitter *float64
	Loss         *float64
}

func (h *host) setLink(r linkRequest) error {
	return h.room.SetLink(r.Seat, room.LinkChange{
		Ping: times(r.Ping, time.Millisecond), Jitter: times(r.Jitter, time.Millisecond), Loss: times(r.Loss, netsim.Percent),
	})
}

// times keeps a count that is out of range so, without an overflow.
func times[Unit ~int64](count *float64, unit Unit) *Unit {
	const far = 1e6
	if count == nil {
		return nil
	}
	return new(Unit(min(max(*count, -far), far) * float64(unit)))
}
