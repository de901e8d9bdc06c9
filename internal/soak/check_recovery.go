package soak

import (
	"fmt"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/quicsim"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netcode/clock"
	"github.com/synclab-dev/synclab/netsim"
)

const (
	// settling is how long after the last fault, besides eight pings, a match must be as good as new.
	settling     = 8 * time.Second
	sampleLength = 3 * time.Second
	longQueue    = 250 * time.Millisecond
	// fewestPresses is the least for a median to mean something.
	fewestPresses = 5
)

// passes reports whether a fault leaves the network as it found it.
func passes(fault scenario.Fault) bool { return fault.For > 0 }

func withoutFaults(s *scenario.Scenario) *scenario.Scenario {
	twin := *s
	twin.Faults = slices.DeleteFunc(slices.Clone(s.Faults), passes)
	return &twin
}

// settledAt is when the sample of a match's recovery begins.
func settledAt(s *scenario.Scenario) time.Duration {
	last := faultsOver(s)
	var unnoticed, misled time.Duration
	for _, player := range s.Players {
		if last = max(last, player.Joins, player.Leaves); player.Leaves > 0 {
			// A fault may swallow its goodbye, and is then not over until the timeout.
			unnoticed = s.Netcode.Get(netcode.Timeout).Time
		}
		if player.Joins > 0 && slices.ContainsFunc(s.Faults, func(f scenario.Fault) bool { return f.Hold != 0 && f.At <= player.Joins && player.Joins < f.At+f.For }) {
			// A newcomer may set its clock by held probes. It steers out of that a tenth at a time, and then its lead does.
			misled = 10 * clock.Jump
		}
	}
	return last + unnoticed + misled + settling + 8*slowestPing(s)
}

// checkRecovery compares a late sample of the match with the same of a twin that had no faults.
func (c *Checker) checkRecovery() {
	s, got := c.scenario, c.sample
	if got.presses == 0 || s.Duration < got.from+sampleLength || !slices.ContainsFunc(s.Faults, passes) {
		return
	}
	// A match that is overloaded with no fault at all has nothing to recover to. That may show
	// in the twin, or in a queue that first forms when the faults have long left none.
	twin := c.sampleOf(withoutFaults(s))
	overloaded := twin.fillsALink(s) || twin.needsAWideWindow(s) || twin.queued(early) || twin.queued(late) || !got.queued(early) && got.queued(late)
	if worse := got.worseThan(twin, s, c.replicationSetting("budget").Count > 0); worse != "" && !overloaded && c.hasHeadroom() {
		c.broke(Recovers, worse)
	}
}

func (c *Checker) sampleOf(twin *scenario.Scenario) *sample {
	m := newSample(twin, c.sample.from)
	twin.Duration = min(twin.Duration, m.from+sampleLength+2*time.Second+2*slowestPing(twin))
	match.Run(twin, c.untapped, c.setup.Seed, m)
	return m
}

// hasHeadroom reports whether the game would keep full speed with no faults, no limit on rates, and pings half
// as long again and at least a tick longer each way. If not, as with a fixed input delay that barely covers the path, it has no spare time in which
// to make up a backlog, and its response depends on how its stalls happen to fall. No model can mend that.
func (c *Checker) hasHeadroom() bool {
	slow, tick := copyOf(withoutFaults(c.scenario)), c.scenario.TickRate.Span(1)
	for i := range slow.Players {
		link := &slow.Players[i].Link
		up, down := slower(link.Way(scenario.Up), tick), slower(link.Way(scenario.Down), tick)
		*link = scenario.Link{Ping: up.Delay + down.Delay, Split: true, Up: up, Down: down}
	}
	for i := range slow.Paths {
		slow.Paths[i].Link.Ping += max(slow.Paths[i].Link.Ping/2, 2*tick)
	}
	for i, fault := range slow.Faults {
		if fault.Link != nil && fault.Link.Ping != nil {
			change := *fault.Link
			change.Ping = new(*change.Ping * 3 / 2)
			slow.Faults[i].Link = &change
		}
	}
	return !slices.ContainsFunc(c.sampleOf(slow).seats, func(s sampledSeat) bool { return s.drew && s.ended.Sub(s.began) < sampleLength*9/10 })
}

// slower keeps the time that a rate adds to a packet of the usual size, but not the queue.
func slower(way scenario.Way, tick time.Duration) scenario.Way {
	const usualBits = 800
	if way.Rate > 0 {
		way.Delay += (usualBits * time.Second / time.Duration(way.Rate)).Truncate(time.Millisecond)
	}
	way.Delay, way.Rate = way.Delay+max(way.Delay, tick)/2, 0 // Two links make a path.
	return way
}

// stretch is the first half of the settling, or the rest of it and the sample.
type stretch int

const (
	early stretch = iota
	late
)

// queued reports whether some link had a long queue.
func (m *sample) queued(in stretch) bool {
	return slices.ContainsFunc(m.delays, func(d delays) bool { return d.slowest[in]-d.quickest > longQueue })
}

// fillsALink reports whether some link carries over three quarters of its rate. Packets grow with the round
// trip, so any jostle then starts a queue. Thin links are drawn with more room, but their own delay can use it up.
func (m *sample) fillsALink(s *scenario.Scenario) bool {
	for seat, player := range s.Players {
		for i, direction := range []scenario.Direction{scenario.Up, scenario.Down} {
			carried := netsim.BitRate(m.seats[seat].bytes[i]) * 8 / netsim.BitRate(sampleLength/time.Second)
			if rate := player.Link.Way(direction).Rate; rate > 0 && carried > rate*3/4 {
				return true
			}
		}
	}
	return false
}

// needsAWideWindow reports whether some link needs a congestion window that cannot open again before the
// sample. Once a fault has cut it, it gains one packet in each round trip, whatever the model does.
func (m *sample) needsAWideWindow(s *scenario.Scenario) bool {
	if !s.Netcode.Get(netcode.Congestion).On {
		return false
	}
	calm := m.from - faultsOver(s)
	for seat, player := range s.Players {
		ping := player.Link.Ping
		packets := time.Duration(slices.Max(m.seats[seat].bytes[:])) * ping / sampleLength / quicsim.PacketSize
		if packets*ping > calm {
			return true
		}
	}
	return false
}

// worseThan says how a sample falls short of its twin's, or returns "". Under a budget it leaves out the news of
// others, as that waits by where they stand, which a fault changes for good.
func (m *sample) worseThan(twin *sample, s *scenario.Scenario, budgeted bool) string {
	// Where in a tick and a frame a press falls is not the same in the two.
	grain := 2*s.TickRate.Span(1) + 2*s.FrameRate.Span(1) + 50*time.Millisecond
	holds := slices.ContainsFunc(s.Players, func(p scenario.Player) bool { return p.Cheat.HoldCommands > 0 && p.Leaves == 0 })
	for seat, player := range s.Players {
		// A cheat who holds commands makes both ends of its link back off at random, in the twin too.
		// Its presses reach the others over that link, and peers that it stalls go at its pace.
		if player.Leaves > 0 || player.Cheat.HoldCommands > 0 || holds && (m.seats[seat].waited || twin.seats[seat].waited) {
			continue
		}
		for presser, other := range s.Players {
			if budgeted && presser != seat || other.Cheat.HoldCommands > 0 || m.seats[seat].untold.Has(game.Seat(presser)) || twin.seats[seat].untold.Has(game.Seat(presser)) {
				continue
			}
			is, should := m.waits(twin, seat, presser, s.Duration)
			if len(is) < fewestPresses || median(is) <= median(should)*5/4+grain {
				continue
			}
			what := "response"
			if presser != seat {
				what = "notice of " + other.Name
			}
			return fmt.Sprintf("from %v, %s's median %s is %v, and %v without the faults", m.from, player.Name, what, median(is), median(should))
		}
		for i, way := range []string{"up", "down"} {
			if is, should := m.seats[seat].bytes[i], twin.seats[seat].bytes[i]; is > should*3/2 && (way == "up" || m.alike(twin)) {
				return fmt.Sprintf("in the %v from %v, %s's link carries %d bytes %s, and %d without the faults", sampleLength, m.from, player.Name, is, way, should)
			}
		}
	}
	return ""
}

// alike reports whether the same players were alive for about as many presses in both, and in range. Snapshots
// follow what goes on in the game, and a fault changes who dies when.
func (m *sample) alike(twin *sample) bool {
	return slices.EqualFunc(m.seats, twin.seats, func(a, b sampledSeat) bool {
		return 10*min(a.told, b.told) >= 9*max(a.told, b.told) && a.untold == b.untold && 2*min(len(a.pressed), len(b.pressed)) >= max(len(a.pressed), len(b.pressed))
	})
}

// waits returns how long a screen took to show a player's presses, in this match and in its twin. Who is dead
// when differs between the two, so it takes only the presses of both. One that never showed waits to the end.
func (m *sample) waits(twin *sample, screen, presser int, end time.Duration) (is, should []time.Duration) {
	shown, twinShown := m.seats[screen].shownAt[presser], twin.seats[screen].shownAt[presser]
	for i, press := range m.seats[presser].pressed {
		j := slices.IndexFunc(twin.seats[presser].pressed, func(p match.Press) bool { return p.At == press.At })
		if j < 0 || j >= len(twinShown) {
			continue
		}
		at := end
		if i < len(shown) {
			at = shown[i]
		}
		// A model need not predict a press that the newest snapshot shows to be too late.
		if screen == presser && (m.seats[screen].diesBetween(press.At, at) || twin.seats[screen].diesBetween(press.At, twinShown[j])) {
			continue
		}
		is, should = append(is, at-press.At), append(should, twinShown[j]-press.At)
	}
	return is, should
}

func median(of []time.Duration) time.Duration { return slices.Sorted(slices.Values(of))[len(of)/2] }

// sample is a [match.Observer] of the presses made and the packets sent in one stretch of time.
type sample struct {
	from    time.Duration
	seats   []sampledSeat
	presses int
	// delays has an entry for each sender and receiver, the hub included.
	delays []delays
	// holders are the cheats who hold commands back.
	holders game.SeatSet
}

// delays are those of packets from one node to another, from the start of settling.
type delays struct {
	quickest time.Duration
	slowest  [late + 1]time.Duration
}

type sampledSeat struct {
	// pressed are its sampled presses, and shownAt is when its screen showed each player's.
	pressed []match.Press
	shownAt [][]time.Duration
	// dead is set while its own screen shows that, as a model need not predict a dead player's presses.
	dead bool
	// life is its own body's on its screen, and changed at those times.
	life    int
	changed []time.Duration
	// untold are the players who were out of its range at some time from the start of the sample.
	untold game.SeatSet
	// waited is set if it stalled for a player in the sample, as only peers do.
	waited bool
	// told sums the bodies in its range over the sample's frames.
	told int
	// bytes are those up and down.
	bytes [2]int
	// began and ended are the game's times in its first and last frames, if it drew any.
	began, ended game.Time
	drew         bool
}

func (s *sampledSeat) diesBetween(from, to time.Duration) bool {
	return slices.ContainsFunc(s.changed, func(at time.Duration) bool { return at > from && at <= to })
}

func newSample(s *scenario.Scenario, from time.Duration) *sample {
	nodes := len(s.Players) + 1
	m := &sample{from: from, seats: make([]sampledSeat, len(s.Players)), delays: slices.Repeat([]delays{{quickest: s.Duration}}, nodes*nodes)}
	for seat := range m.seats {
		m.seats[seat].shownAt = make([][]time.Duration, len(s.Players))
		if s.Players[seat].Cheat.HoldCommands > 0 {
			m.holders = m.holders.With(game.Seat(seat))
		}
	}
	return m
}

func (m *sample) covers(at time.Duration) bool { return at >= m.from && at < m.from+sampleLength }

func (m *sample) Pressed(press match.Press) {
	if seat := &m.seats[press.Seat]; m.covers(press.At) && !seat.dead {
		seat.pressed = append(seat.pressed, press)
		m.presses++
	}
}

func (m *sample) Sent(packet match.Packet) {
	// Whether an acknowledgement rides with data or alone depends on the phase of two clocks, which a
	// fault shifts for good. So only the nodes' own packets count, each as if it went alone.
	if packet.Layer == match.Carrier {
		return
	}
	packet.Layer = match.Bare
	seat, way := linkOf(packet)
	if m.covers(packet.Sent) {
		m.seats[seat].bytes[way] += packet.WireBytes()
	}
	// A cheat may hold a packet that has commands.
	if packet.PacketInfo.Last > 0 && m.holders.Has(packet.From) {
		return
	}
	if delay := packet.Arrival - packet.Sent; packet.Sent >= m.from-settling && packet.Sent < m.from+sampleLength {
		in := early
		if packet.Sent >= m.from-settling/2 {
			in = late
		}
		d := &m.delays[int(packet.From-netcode.Hub)*(len(m.seats)+1)+int(packet.To-netcode.Hub)]
		d.quickest, d.slowest[in] = min(d.quickest, delay), max(d.slowest[in], delay)
	}
}

func (m *sample) Drew(at time.Duration, me game.Seat, view *game.View) {
	if !view.Ready {
		return
	}
	screen := &m.seats[me]
	if m.covers(at) {
		for i := range view.Bodies {
			if view.Bodies[i].Life != game.Unseen {
				screen.told++
			}
		}
		screen.waited = screen.waited || view.WaitingFor.Len() > 0
		if screen.ended = view.Time; !screen.drew {
			screen.began, screen.drew = view.Time, true
		}
	}
	if screen.dead = !view.Bodies[me].Alive(); view.Bodies[me].Life != screen.life {
		screen.life, screen.changed = view.Bodies[me].Life, append(screen.changed, at)
	}
	for seat, shownAt := range screen.shownAt {
		if at >= m.from && view.Bodies[seat].Life == game.Unseen {
			screen.untold = screen.untold.With(game.Seat(seat))
		}
		// A press counts from when it stays. Without reconciliation, whether it flashes up before that is a matter of phase.
		for len(shownAt) > 0 && game.Seat(seat) == me && m.seats[seat].pressed[len(shownAt)-1].Seq > view.Bodies[seat].Shown {
			shownAt = shownAt[:len(shownAt)-1]
		}
		screen.shownAt[seat] = shownAt
		for _, press := range m.seats[seat].pressed[len(shownAt):] {
			if press.Seq > view.Bodies[seat].Shown {
				break
			}
			screen.shownAt[seat] = append(screen.shownAt[seat], at)
		}
	}
}

func (*sample) Confirmed(time.Duration, netcode.ConfirmedTick) {}
