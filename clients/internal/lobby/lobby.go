// Package lobby puts a room in front of browsers: who may come in, and what a host's page and a guest's may call.
package lobby

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/remote"
	"github.com/synclab-dev/synclab/internal/room"
)

const (
	// LargestRequest is in bytes. The largest, for the host's screens, is under 2 kB.
	LargestRequest = 8 << 10
	// mostGuests pages leave the host some of the server's.
	mostGuests = 28
	// lapseAfter is the silence after which a page's player leaves. A hidden page or a locked phone draws no frames.
	lapseAfter = 5 * time.Second
	// longestStep is the most that the match makes up at once, so that it slows down on a machine that cannot keep up.
	longestStep = 250 * time.Millisecond
	// idleStep is how often the match moves on when no page asks.
	idleStep = 20 * time.Millisecond
)

// Lobby is one room on the wall clock. It is safe for any number of goroutines.
type Lobby struct {
	// HostSecret and GuestSecret are the ends of the two links.
	HostSecret, GuestSecret string
	// Invites are for the host's page to show. Set them before any page connects.
	Invites []Invite

	lock    sync.Mutex
	room    *room.Room
	stepped time.Time
	guests  []*guest
}

// Invite is a link for guests.
type Invite struct {
	Link string `json:"link"`
	// Code is the link as a QR code, in PNG.
	Code []byte `json:"code"`
	// Local is set if only this machine can open it.
	Local bool `json:"local"`
}

// New takes a room over.
func New(r *room.Room) *Lobby {
	// Eighty bits, as people may have to type it.
	const guestLetters = 16
	return &Lobby{HostSecret: strings.ToLower(rand.Text()), GuestSecret: strings.ToLower(rand.Text()[:guestLetters]), room: r, stepped: time.Now()}
}

// Run keeps the match going until the context is done.
func (l *Lobby) Run(ctx context.Context) {
	for ticks := time.Tick(idleStep); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
			l.do(l.dropSilent)
		}
	}
}

// do brings the room up to the present, and acts on it.
func (l *Lobby) do(action func()) {
	l.lock.Lock()
	defer l.lock.Unlock()
	elapsed := time.Since(l.stepped).Truncate(time.Microsecond)
	l.stepped = l.stepped.Add(elapsed)
	l.room.Advance(min(elapsed, longestStep))
	action()
}

func (l *Lobby) dropSilent() {
	for _, g := range l.guests {
		if g.pass != nil && time.Since(g.heardAt) > lapseAfter && l.room.Holds(*g.pass) {
			l.room.Leave(*g.pass)
			g.lapsed = true
		}
	}
}

// Connect returns what a page with that secret may call, and what to do once it has gone.
func (l *Lobby) Connect(secret string) (methods remote.Methods, end func(), err error) {
	is := func(known string) bool { return subtle.ConstantTimeCompare([]byte(secret), []byte(known)) == 1 }
	hosting := (&host{Lobby: l}).methods()
	switch {
	case is(l.HostSecret):
		return hosting, func() {}, nil
	case !is(l.GuestSecret):
		return nil, nil, errors.New("this is not the room's link; ask the host for the whole of it")
	}
	g := &guest{Lobby: l}
	l.do(func() {
		if len(l.guests) < mostGuests {
			l.guests = append(l.guests, g)
		} else {
			err = fmt.Errorf("%d guests have the room open, which is the limit", mostGuests)
		}
	})
	if err != nil {
		return nil, nil, err
	}
	methods = g.methods()
	for name := range hosting {
		if methods[name] == nil {
			methods[name] = func([]byte) ([]byte, error) { return nil, errors.New("only the host may do that") }
		}
	}
	return methods, g.end, nil
}

// greeting has what never changes. A guest's has no Hosting.
type greeting struct {
	Scenario string   `json:"scenario"`
	Hosting  *hosting `json:"hosting,omitempty"`
}
