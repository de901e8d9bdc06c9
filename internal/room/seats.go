package room

import (
	"cmp"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/live"
)

// mostPresses in a second leave room for an aim in every tick. A peer has no limit of its own.
const mostPresses = 200

var errNoSuchSeat = errors.New("there is no such seat")

// seat is kept for its last player, with its score, until a newcomer needs it.
type seat struct {
	// name is empty if the seat is nobody's.
	name, key string
	bot, held bool
	// entered is set once its screen has shown it in this match, and playing while it does.
	entered, playing bool
	// move is the number of the last by which it was taken or left.
	move int
	// presses counts those in one second of the match.
	presses int
	second  time.Duration
	tally
}

func taken(s *seat) bool   { return s.held }
func entered(s *seat) bool { return s.held && s.entered }

// Pass is one stay of a person in a seat.
type Pass struct {
	Seat game.Seat
	Name string
	// Key is a secret that wins the seat back, even from a stay that has not ended.
	Key  string
	move int
}

// Join seats a person. A key from an earlier [Pass], or the name of someone who is away, gives that seat and score.
func (r *Room) Join(name, key string) (Pass, error) {
	name = norm.NFC.String(strings.Join(strings.Fields(name), " "))
	if err := live.CheckName(name); err != nil {
		return Pass{}, err
	}
	if !strings.ContainsFunc(name, visible) {
		return Pass{}, errors.New("a name needs a letter, a digit or a sign")
	}
	at := r.find(func(s *seat) bool { return key != "" && subtle.ConstantTimeCompare([]byte(s.key), []byte(key)) == 1 })
	namesake := r.named(name)
	if namesake != game.Nobody && namesake != at && (r.seats[namesake].held || at != game.Nobody) {
		return Pass{}, fmt.Errorf("someone here is called %s; choose another name", name)
	}
	if at == game.Nobody {
		if at = namesake; at == game.Nobody {
			at = r.clearSeat(true)
		}
		if at == game.Nobody {
			return Pass{}, r.full()
		}
		r.seats[at].key = rand.Text()
	}
	r.vacate(at)
	r.sit(at, name)
	return Pass{at, name, r.seats[at].key, r.seats[at].move}, nil
}

func visible(letter rune) bool {
	return unicode.In(letter, unicode.L, unicode.N, unicode.P, unicode.S) && !unicode.Is(unicode.Other_Default_Ignorable_Code_Point, letter)
}

// Holds reports whether a stay goes on.
func (r *Room) Holds(p Pass) bool { return r.seats[p.Seat].held && r.seats[p.Seat].move == p.move }

// Leave ends a stay, unless it has ended.
func (r *Room) Leave(p Pass) {
	if r.Holds(p) {
		r.vacate(p.Seat)
	}
}

// Resume begins another stay, unless the seat has been taken or its player removed.
func (r *Room) Resume(p Pass) (_ Pass, resumed bool) {
	s := &r.seats[p.Seat]
	if s.held || s.key != p.Key {
		return p, false
	}
	r.sit(p.Seat, s.name)
	return Pass{p.Seat, s.name, s.key, s.move}, true
}

// Press gives a command. It is dropped unless the player's own screen has it in the game.
func (r *Room) Press(p Pass, command game.Command) error {
	s := &r.seats[p.Seat]
	if !r.Holds(p) || !s.playing {
		return nil
	}
	if second := r.match.Now() / time.Second; second != s.second {
		s.second, s.presses = second, 0
	}
	if s.presses++; s.presses > mostPresses {
		return fmt.Errorf("a player may give %d commands a second", mostPresses)
	}
	r.match.Press(p.Seat, command)
	return nil
}

// AddBot seats a bot, which gives way to a person once the room is full.
func (r *Room) AddBot() error {
	if len(r.scenario.Game.Bots) == 0 {
		return fmt.Errorf("the game %s has no bots", r.scenario.Game.Name)
	}
	at := r.clearSeat(false)
	if at == game.Nobody {
		return r.full()
	}
	number := 1
	for r.named(fmt.Sprint("Bot ", number)) != game.Nobody {
		number++
	}
	r.seats[at].bot = true
	r.sit(at, fmt.Sprint("Bot ", number))
	return nil
}

// Remove turns a person or a bot out, and forgets its score.
func (r *Room) Remove(at game.Seat) error {
	if !r.has(at) {
		return errNoSuchSeat
	}
	r.vacate(at)
	r.seats[at] = seat{}
	r.rename()
	return nil
}

func (r *Room) full() error {
	return fmt.Errorf("the room is full: all %d seats are taken", len(r.seats))
}

func (r *Room) has(at game.Seat) bool { return at >= 0 && int(at) < len(r.seats) }

// find returns the seat, of those that are wanted, that has been as it is for longest.
func (r *Room) find(wanted func(*seat) bool) game.Seat {
	found := game.Nobody
	for at := range game.Seat(len(r.seats)) {
		if wanted(&r.seats[at]) && (found == game.Nobody || r.seats[at].move < r.seats[found].move) {
			found = at
		}
	}
	return found
}

func (r *Room) named(name string) game.Seat {
	return r.find(func(s *seat) bool { return strings.EqualFold(s.name, name) })
}

func (r *Room) count(wanted func(*seat) bool) (n int) {
	for i := range r.seats {
		if wanted(&r.seats[i]) {
			n++
		}
	}
	return n
}

// clearSeat empties the seat that is least missed: nobody's, or else that of whoever has been away longest, or else a bot's.
func (r *Room) clearSeat(ofBots bool) game.Seat {
	at := r.find(func(s *seat) bool { return !s.held })
	if at == game.Nobody && ofBots {
		at = r.find(func(s *seat) bool { return s.bot })
	}
	if at != game.Nobody {
		r.vacate(at)
		r.seats[at] = seat{}
	}
	return at
}

func (r *Room) sit(at game.Seat, name string) {
	if r.count(taken) == 0 {
		r.restartForPeers() // Or the first peer would have to run every tick since the last one left.
	}
	r.moves++
	r.seats[at].name, r.seats[at].held, r.seats[at].move = name, true, r.moves
	r.rename()
	r.startClient(at)
}

func (r *Room) startClient(at game.Seat) {
	s, seated := &r.seats[at], *r.scenario
	seated.Players = slices.Clone(seated.Players)
	if bot := &seated.Players[at].Bot; !s.bot {
		*bot = nil
	} else {
		*bot = cmp.Or(*bot, seated.NewBot(&seated.Game.Bots[0]))
	}
	s.entered, s.playing, r.confirmedAt = false, false, r.match.Now()
	r.match.Seat(&seated, at)
}

func (r *Room) vacate(at game.Seat) {
	s := &r.seats[at]
	if !s.held {
		return
	}
	r.moves++
	s.held, s.playing, s.move = false, false, r.moves
	r.match.Vacate(at)
	r.feed.Drew(r.match.Now(), at, new(game.View))
	if r.count(taken) > 0 && r.count(entered) == 0 && s.entered {
		r.restartForPeers() // Those who are joining have nobody to get the world from.
	}
}

func (r *Room) rename() {
	var names []string
	for at, s := range r.seats {
		names = append(names, cmp.Or(s.name, r.scenario.Players[at].Name))
	}
	r.feed.Rename(names)
}
