package live

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/synclab-dev/synclab/game"
)

// remoteClient is a connection that has shown the secret. The hub's goroutine owns its seat and heardAt.
type remoteClient struct {
	conn *quic.Conn
	pipe *pipe
	// rosters holds the newest that has not been sent.
	rosters chan roster

	seat    game.Seat
	heardAt time.Time
}

type seat struct {
	// title is the scenario's name for it, and name is its last player's.
	title, name string
	holder      *remoteClient
	// leftAt is zero if nobody has ever left it.
	leftAt time.Time
}

// seating decides who sits where.
type seating struct {
	seats []seat
	// timeout is the silence after which the model drops a player, whose seat may then go to another.
	timeout time.Duration
}

func newSeating(players []game.Entrant, timeout time.Duration) seating {
	s := seating{timeout: timeout}
	for _, player := range players {
		s.seats = append(s.seats, seat{title: player.Name, name: player.Name})
	}
	return s
}

// choose finds the seat that goes by a name, or else the one that has been free for
// longest. With neither a seat nor a refusal, ask again: a holder who has said nothing
// since the newcomer asked may be about to time out.
func (s *seating) choose(name string, askedAt time.Time) (game.Seat, *Disconnect) {
	var wanted []game.Seat
	refusal := &Disconnect{Full, fmt.Sprintf("the server is full: all %d seats are taken", len(s.seats))}
	for i, seat := range s.seats {
		if name == seat.name || name == seat.title {
			wanted = []game.Seat{game.Seat(i)}
			refusal = &Disconnect{BadName, fmt.Sprintf("the seat of %q is taken by a player who is still connected; choose another name", name)}
			break
		}
		wanted = append(wanted, game.Seat(i))
	}
	slices.SortStableFunc(wanted, func(a, b game.Seat) int { return s.seats[a].leftAt.Compare(s.seats[b].leftAt) })
	if free := slices.IndexFunc(wanted, func(i game.Seat) bool { return s.seats[i].holder == nil }); free >= 0 {
		return wanted[free], nil
	}
	for _, i := range wanted {
		if heardAt := s.seats[i].holder.heardAt; time.Since(heardAt) >= s.timeout {
			return i, nil
		} else if !heardAt.After(askedAt) {
			refusal = nil
		}
	}
	return game.Nobody, refusal
}

func (s *seating) sit(g *remoteClient, at game.Seat, name string) {
	g.seat, g.heardAt = at, time.Now()
	s.seats[at].holder, s.seats[at].name = g, cmp.Or(name, s.seats[at].title)
	for _, seat := range s.seats {
		if other := seat.holder; other != nil && other != g {
			select {
			case <-other.rosters:
			default:
			}
			other.rosters <- s.roster()
		}
	}
}

func (s *seating) holds(g *remoteClient) bool {
	return g.seat != game.Nobody && s.seats[g.seat].holder == g
}

func (s *seating) roster() (r roster) {
	for _, seat := range s.seats {
		r.Names = append(r.Names, seat.name)
	}
	return r
}

func (s *seating) players() (count int) {
	for _, seat := range s.seats {
		if seat.holder != nil {
			count++
		}
	}
	return count
}
