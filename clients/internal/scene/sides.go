package scene

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/recording"
)

func (s *Replay) sides() [2]game.Seat { return [2]game.Seat{s.left, s.right} }

// showScreens takes the player for the right, or those for the left and the right.
func (s *Replay) showScreens(seats []game.Seat) error {
	tape := s.tapes[0]
	for _, seat := range seats {
		if !slices.Contains(tape.Recorded(), seat) {
			var names []string
			for _, recorded := range tape.Recorded() {
				names = append(names, s.roster.Name(recorded))
			}
			return fmt.Errorf("this recording lacks that screen; it has those of %s, and `run --record` takes --screens for others", strings.Join(names, ", "))
		}
	}
	switch len(seats) {
	case 0:
	case 1:
		s.choose(&s.right, seats[0])
	case 2:
		s.choose(&s.right, seats[1])
		s.choose(&s.left, seats[0])
	default:
		return errors.New("two screens are shown at a time; name one player or two")
	}
	return nil
}

// choose puts a player on one side. If it was on the other, the two change places.
func (s *Replay) choose(side *game.Seat, seat game.Seat) {
	if s.enlarged && s.focus.viewer == *side {
		s.focus.viewer = seat
	}
	if seat == s.left || seat == s.right {
		if seat != *side {
			s.left, s.right = s.right, s.left
		}
		return
	}
	*side = seat
}

// choices are the players whose screens can be had, by ping.
func (s *Replay) choices() []game.Seat {
	if s.replayable {
		return s.tapes[0].ByPing()
	}
	return s.tapes[0].Recorded()
}

// step moves one side up or down the order of ping, to the next of some players that the other side does not show.
func (s *Replay) step(side *game.Seat, among []game.Seat, by int) {
	order := s.tapes[0].ByPing()
	at := slices.Index(order, *side)
	for range order {
		if at = (at + by + len(order)) % len(order); order[at] != s.left && order[at] != s.right && slices.Contains(among, order[at]) {
			s.choose(side, order[at])
			return
		}
	}
}

// chooseAt picks the player whose bar is nearest to a share of the way across the pings.
func (s *Replay) chooseAt(side *game.Seat, share float64) {
	order := s.tapes[0].ByPing()
	away := func(seat game.Seat) int {
		gap := slices.Index(order, seat) - int(share*float64(len(order)))
		return max(gap, -gap)
	}
	s.choose(side, slices.MinFunc(s.choices(), func(a, b game.Seat) int { return away(a) - away(b) }))
}

// lacksScreen reports whether a side's screen is not on the tapes.
func (s *Replay) lacksScreen() bool { return s.tapes[0].Skips(s.left) || s.tapes[0].Skips(s.right) }

// progress says how much of a large match has been played, or nothing if all that is wanted has.
func (s *Replay) progress() string {
	partial := slices.IndexFunc(s.tapes, func(t *recording.Tape) bool { return t.Partial })
	switch {
	case s.problem != "":
		return ""
	case s.lacksScreen():
		return "Playing the match again for that screen…"
	case partial < 0:
		return ""
	}
	text := fmt.Sprintf("The first %.3g s of %g s.", s.tapes[partial].Length.Seconds(), s.tapes[partial].FullLength.Seconds())
	if s.replayable {
		text += " More is being played…"
	}
	return text
}

// drawPings has a bar for each player, in order of ping, so that its outline is their distribution. It returns that in words.
func (p *surface) drawPings(s *Replay, area box) (words string) {
	tape := s.tapes[0]
	order := tape.ByPing()
	ping := func(rank int) time.Duration { return tape.Presences[order[rank]].Ping }
	top := max(ping(len(order)-1), time.Millisecond)
	words = fmt.Sprintf("%d players by ping: %s to %s, median %s", len(order), milliseconds(ping(0)), milliseconds(ping(len(order)-1)), milliseconds((ping((len(order)-1)/2)+ping(len(order)/2))/2))
	head := area.CutTop(p.small.Height)
	for _, seat := range [...]game.Seat{s.right, s.left} {
		if name := s.roster.Name(seat); p.small.Width(words)+2*p.tag.Width(name+"mm") < area.Size().X {
			head = p.textAtRight(name, p.tag, seatInk(seat), head)
			head.CutRight(8 * p.zoom)
		}
	}
	p.text(words, p.small, quietInk, head)
	pitch := area.Size().X / float64(len(order))
	for rank, seat := range order {
		left := area.Low.X + float64(rank)*pitch
		column := box{Low: xy(left, area.Low.Y), High: xy(left+max(pitch-1, 1), area.High.Y)}
		ink := wallInk
		if seat == s.left || seat == s.right {
			ink = seatInk(seat)
			p.fill(column, pale(ink, 0.7))
		} else if tape.Skips(seat) {
			ink = edgeInk
		}
		p.fill(column.CutBottom(max(area.Size().Y*float64(ping(rank))/float64(top), 2*p.zoom)), ink)
	}
	return words
}
