package lobby

import (
	"github.com/synclab-dev/synclab/clients/internal/remote"
	"github.com/synclab-dev/synclab/clients/internal/scene"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/room"
	"github.com/synclab-dev/synclab/netsim"
)

// score is all that a page shows besides screens.
type score struct {
	Board   board   `json:"board"`
	Earlier []board `json:"earlier"`
	// Trouble says why the match has stopped, or is empty.
	Trouble string `json:"trouble"`
}

type board struct {
	Model string `json:"model"`
	Rows  []row  `json:"rows"`
}

// row is a [room.Row]. Ping, Jitter and Loss are its link's, and Delay is its page's real round trip.
type row struct {
	Seat     game.Seat     `json:"seat"`
	Name     string        `json:"name"`
	Colour   string        `json:"colour"`
	Bot      bool          `json:"bot"`
	Presence room.Presence `json:"presence"`
	Ping     remote.Millis `json:"ping"`
	Jitter   remote.Millis `json:"jitter"`
	Loss     float64       `json:"loss"`
	Delay    remote.Millis `json:"delay"`
	MeanPing remote.Millis `json:"meanPing"`
	Played   remote.Millis `json:"played"`
	Attacks  int           `json:"attacks"`
	Hits     int           `json:"hits"`
	Dealt    int           `json:"dealt"`
	Taken    int           `json:"taken"`
}

func colourOf(seat game.Seat) string { return remote.Colour(scene.SeatColour(seat)) }

func newBoard(b room.Board) board {
	out := board{b.Model, []row{}}
	for _, r := range b.Rows {
		out.Rows = append(out.Rows, row{
			Seat: r.Seat, Name: r.Name, Colour: colourOf(r.Seat), Bot: r.Bot, Presence: r.Presence,
			Ping: remote.MillisOf(r.Link.Ping), Jitter: remote.MillisOf(r.Link.Jitter), Loss: float64(r.Link.Loss) / float64(netsim.Percent),
			MeanPing: remote.MillisOf(r.Ping), Played: remote.MillisOf(r.Played), Attacks: r.Attacks, Hits: r.Hits, Dealt: r.Dealt, Taken: r.Taken,
		})
	}
	return out
}

func (l *Lobby) score(remote.None) (out score, _ error) {
	l.do(func() {
		out = score{Board: newBoard(l.room.Board()), Earlier: []board{}}
		for _, b := range l.room.Earlier() {
			out.Earlier = append(out.Earlier, newBoard(b))
		}
		if trouble := l.room.Trouble(); trouble != nil {
			out.Trouble = trouble.Error()
		}
		for _, g := range l.guests {
			for i, r := range out.Board.Rows {
				if g.pass != nil && g.pass.Seat == r.Seat && l.room.Holds(*g.pass) {
					out.Board.Rows[i].Delay = remote.MillisOf(g.delay)
				}
			}
		}
	})
	return out, nil
}
