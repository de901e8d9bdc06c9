package lockstep

import (
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
)

const (
	// pathFall is the time constant with which the allowance for the worst path falls.
	pathFall = 2 * time.Second
	// Up to plausiblePath it rises at once, and from there at half the speed of the clock.
	plausiblePath = time.Second
	maxNeed       = 10 * time.Second
)

// roster is the hub's record of who plays and what they pressed. It is the one
// truth: a command counts once it is here, and only here are joins and leaves fixed.
type roster struct {
	rate          game.Rate
	tick, timeout time.Duration
	members       []member
	// wait is the longest that the hub holds a command, which is 0 unless it bundles.
	wait time.Duration
	// echoed is set if the path must cover each peer's own round trip.
	echoed bool
	// direct is set if some peers have paths between them.
	direct bool
	// Commands up to floor may have been forgotten.
	floor game.Tick
	// frontier is how far the queues of empty seats are filled: as far as any player has sealed. It
	// does not run ahead to a join, or each of a crowd would have to wait for the one before.
	frontier game.Tick
	// taken counts the seats that have a player, and filled is the frontier when the others were last filled.
	taken  int
	filled game.Tick

	path, slip             time.Duration
	worst                  game.Seat
	reviewedAt, nextReview netcode.Local
}

type member struct {
	inputQueue
	membership membership
	// connected is set from an upload until it leaves or times out. Once gone, it stays gone.
	connected, gone      bool
	heardAt, forwardedAt netcode.Local
	// From its uploads.
	request     request
	held        game.Tick
	journalRead offset
	checksum    checksum
	need        time.Duration
	direct      directReport
}

func newRoster(config netcode.Config) roster {
	r := roster{rate: config.Setup.Rate, tick: config.Setup.Rate.Span(1), timeout: config.Settings.Get(netcode.Timeout).Time, worst: game.Nobody, direct: usesPaths(config)}
	r.reviewedAt = netcode.Local(r.rate.TimeOf(config.First))
	for _, player := range config.Setup.Players {
		r.members = append(r.members, member{membership: membership{seated: !player.Late}, forwardedAt: r.reviewedAt})
		if !player.Late {
			r.taken++
		}
	}
	return r
}

func (r *roster) admit(now netcode.Local, seat game.Seat, u *upload) {
	m := &r.members[seat]
	if m.gone || u.own.through > r.rate.TickAt(game.Time(now).Add(4*maxNeed)) {
		return
	}
	m.connected, m.heardAt = true, max(now, 0)
	m.request, m.direct, m.need = u.request, u.direct, min(u.need, maxNeed)
	m.held, m.journalRead = max(m.held, u.held), max(m.journalRead, u.journalRead)
	if u.membership == m.membership && m.membership.seated {
		m.extend(&u.own)
		r.frontier, r.slip = max(r.frontier, m.through), max(r.slip, u.slip)
	}
	if r.fillEmptySeats(now); u.checksum.tick > m.checksum.tick && u.checksum.tick <= max(r.frontier, m.through) {
		m.checksum = u.checksum
	}
	switch {
	case u.request == toLeave:
		r.drop(seat)
		m.gone = true
	case u.request == toJoin && u.membership == m.membership && !m.membership.seated:
		// Far enough ahead that its first commands reach the others in time. A longer
		// need is more likely a hitch than a link, and being wrong costs one stall.
		r.startMembership(m, true, max(r.frontier, m.through)+1+r.rate.Ticks(min(2*m.need+r.wait, time.Second)))
	}
}

func (r *roster) startMembership(m *member, seated bool, tick game.Tick) {
	action := game.Leave
	if seated {
		action = game.Join
		r.taken++
	} else {
		r.taken--
	}
	m.log = append(m.log, entry{tick, game.Command{Action: action}})
	m.through, m.membership = tick, membership{seated, tick}
	// If all who have seats are still to join, the game must get to the first of them unaided.
	first := never
	for i := range r.members {
		if other := &r.members[i]; other.membership.seated {
			first = min(first, other.through)
		}
	}
	if first != never {
		r.frontier = max(r.frontier, first)
	}
}

// drop picks a tick that no peer can have confirmed. That includes the one who is dropped, which needs only the others' queues.
func (r *roster) drop(seat game.Seat) {
	m := &r.members[seat]
	if m.connected = false; m.membership.seated {
		r.startMembership(m, false, max(r.frontier, m.through, r.shortestBut(seat).through)+1)
	}
}

// shortest is where the shortest of some queues end, and whose they are.
type shortest struct {
	through game.Tick
	seats   game.SeatSet
}

// shortestBut leaves out one seat, unless there is no other.
func (r *roster) shortestBut(except game.Seat) shortest {
	s := shortest{through: never}
	for seat := range game.Seat(len(r.members)) {
		if through := r.members[seat].through; seat != except && through <= s.through {
			if through < s.through {
				s = shortest{through: through}
			}
			s.seats = s.seats.With(seat)
		}
	}
	if s.through == never {
		s.through = r.members[except].through
	}
	return s
}

// fillEmptySeats speaks for those who aren't there, so that nobody waits for them.
func (r *roster) fillEmptySeats(now netcode.Local) {
	if r.taken == 0 {
		r.frontier = max(r.frontier, r.rate.TickAt(game.Time(now).Add(-r.slip)))
	}
	if r.taken == len(r.members) || r.filled == r.frontier {
		return
	}
	r.filled = r.frontier
	for i := range r.members {
		if m := &r.members[i]; !m.membership.seated {
			m.through = max(m.through, r.frontier)
		}
	}
}

// canFollow reports whether a peer has a world from which the commands that are kept lead on.
func (r *roster) canFollow(m *member) bool { return m.request != toGetWorld && m.held >= r.floor }

// stateSource returns the player heard from last, or game.Nobody if no seat is taken.
func (r *roster) stateSource() game.Seat {
	best := game.Nobody
	for i := range r.members {
		if m := &r.members[i]; m.membership.seated && (best == game.Nobody || m.heardAt > r.members[best].heardAt) {
			best = game.Seat(i)
		}
	}
	return best
}

// lonePlayer returns the player in the only seat that is taken, or game.Nobody.
func (r *roster) lonePlayer() game.Seat {
	if r.taken != 1 {
		return game.Nobody
	}
	return r.stateSource()
}

// echoTime is how long a peer waits to hear that the hub has a command, which comes with the next upload passed on, or the next bundle.
func echoTime(need, tick time.Duration) time.Duration { return 2*need + tick }

// review drops the silent, and reckons the worst path: quick to rise, because too little
// stalls everyone, and slow to fall. It returns the tick after which some peer needs commands.
func (r *roster) review(now netcode.Local) (needed game.Tick) {
	var slowest, second time.Duration
	needed = never
	for seat := range game.Seat(len(r.members)) {
		m := &r.members[seat]
		if now.Sub(m.heardAt) >= r.timeout {
			r.drop(seat)
		}
		if !m.connected && !m.membership.seated {
			continue
		}
		needed = min(needed, m.held, m.checksum.tick)
		if second = max(second, min(m.need, slowest)); m.need > slowest {
			slowest, r.worst = m.need, seat
		}
	}
	if lone := r.lonePlayer(); lone != game.Nobody {
		// It learns that the other seats stay empty from the answers to its own uploads.
		second = max(second, r.members[lone].need)
	}
	path := slowest + second + r.wait
	if r.echoed {
		path = echoTime(slowest, r.tick)
	}
	if r.direct {
		if path = r.worstPair(path); now < 0 {
			r.path = path // Or the relay's, from before the paths came up, would outlast the warm-up.
		}
	}
	elapsed := min(now.Sub(r.reviewedAt), pathFall)
	if now >= 0 {
		// Inputs that are sealed far ahead cannot be taken back, and a path of seconds is most often a backlog that is draining.
		path = min(path, max(r.path, plausiblePath)+elapsed/2)
	}
	excess := max(r.path-path, 0)
	r.path = path + excess - excess*(elapsed/time.Millisecond)/(pathFall/time.Millisecond)
	r.reviewedAt = now
	return needed
}
