package scenario

import (
	"slices"

	"github.com/synclab-dev/synclab/game"
)

// Peek names the bot that steps round a corner and the bot that holds it.
type Peek struct{ Peeker, Holder game.Seat }

func (t *table) peek(p *Peek) codec {
	role := func(seat *game.Seat) codec {
		return codec{
			read: func(at cursor) (err error) {
				if *seat, err = t.seatOf(at, t.playerNames()); err == nil && !t.Players[*seat].Bot.reacts() {
					return at.errorf("%s has no reaction time; give it a bot, as `synclab scenarios peek` shows", t.names[*seat])
				}
				return err
			},
			write: func() *node { return newScalar(t.names[*seat]) },
		}
	}
	return record(
		// The bot that steps round the corner.
		field{"peeker", role(&p.Peeker)},
		// The bot that waits for it.
		field{"holder", role(&p.Holder)},
	).then(func(at cursor) error {
		if len(at.keys) != 2 || p.Peeker == p.Holder {
			return at.errorf("name two players, as in {peeker: P1, holder: P2}")
		}
		return nil
	})
}

func (b *Bot) reacts() bool {
	return b != nil && slices.ContainsFunc(b.Kind.Traits, func(trait game.Setting) bool { return trait.Name == "reaction" })
}

// Seats returns the seat that each player takes with a seed. The bots move on by
// one for each seed after 1, so that over a run of seeds no start and no place in
// the order favours any of them. A player with a script or a part in a peek stays.
func (s *Scenario) Seats(seed uint64) []game.Seat {
	var seats, movers []game.Seat
	for seat := range game.Seat(len(s.Players)) {
		seats = append(seats, seat)
		peeks := s.Peek != nil && (seat == s.Peek.Peeker || seat == s.Peek.Holder)
		if player := &s.Players[seat]; s.SwapSeats && player.Bot != nil && len(player.Script) == 0 && !peeks {
			movers = append(movers, seat)
		}
	}
	count := uint64(len(movers))
	for i, mover := range movers {
		seats[mover] = movers[(uint64(i)+seed%count+count-1)%count]
	}
	return seats
}

// Seated returns the scenario with its players in their [Scenario.Seats]. A start
// belongs to the seat, and all else goes with the player. Each trace is [Link.Cued].
func (s *Scenario) Seated(seed uint64) *Scenario {
	s = s.cued(seed)
	seats := s.Seats(seed)
	if slices.IsSorted(seats) {
		return s
	}
	follow := func(seat *game.Seat) {
		if *seat >= 0 && int(*seat) < len(seats) {
			*seat = seats[*seat]
		}
	}
	seated := *s
	seated.Players, seated.Faults, seated.Expect = slices.Clone(s.Players), slices.Clone(s.Faults), slices.Clone(s.Expect)
	for i, player := range s.Players {
		player.Start, player.Script = s.Players[seats[i]].Start, slices.Clone(player.Script)
		for press := range player.Script {
			follow(&player.Script[press].Aim)
		}
		seated.Players[seats[i]] = player
	}
	seated.Paths = slices.Clone(s.Paths)
	for i := range seated.Paths {
		follow(&seated.Paths[i].Between[0])
		follow(&seated.Paths[i].Between[1])
	}
	for i := range seated.Faults {
		follow(&seated.Faults[i].Node)
	}
	for i := range seated.Expect {
		follow(&seated.Expect[i].Seat)
	}
	return &seated
}

// cued gives each player a different part of a trace that they share.
func (s *Scenario) cued(seed uint64) *Scenario {
	if !slices.ContainsFunc(s.Links(), func(l Link) bool { return len(l.Recordings()) > 0 }) {
		return s
	}
	cued := *s
	cued.Players = slices.Clone(s.Players)
	for i, player := range s.Players {
		cued.Players[i].Link = player.Link.Cued(uint64(game.Hash(0).Fold(seed).Fold(uint64(i))))
	}
	cued.Paths = slices.Clone(s.Paths)
	for i, path := range s.Paths {
		cued.Paths[i].Link = path.Link.Cued(uint64(game.Hash(0).Fold(seed).Fold(uint64(len(s.Players) + i))))
	}
	return &cued
}
