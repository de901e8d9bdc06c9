package soak

import (
	"fmt"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

const (
	// settling is how long after the last fault, besides eight pings, a match must be as good as new.
	settling     = 8 * time.Second
	sampleLength = 3 * time.Second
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
func settledAt(s *scenario.Scenario) (last time.Duration) {
	for _, fault := range s.Faults {
		last = max(last, fault.At+fault.For+fault.Over)
	}
	for _, player := range s.Players {
		last = max(last, player.Joins, player.Leaves)
	}
	return last + settling + 8*slowestPing(s)
}

// checkRecovery compares a late sample of the match with the same of a twin that had no faults.
func (c *Checker) checkRecovery() {
	s, got := c.scenario, c.sample
	if got.presses == 0 || s.Duration < got.from+sampleLength || !slices.ContainsFunc(s.Faults, passes) {
		return
	}
	twin, want := withoutFaults(s), newSample(s, got.from)
	twin.Duration = min(s.Duration, got.from+sampleLength+2*time.Second+2*slowestPing(s))
	match.Run(twin, c.untapped, c.setup.Seed, want)

	// Where in a tick and a frame a press falls is not the same in the two.
	grain := 2*s.TickRate.Span(1) + 2*s.FrameRate.Span(1) + 50*time.Millisecond
	for seat, player := range s.Players {
		if player.Leaves > 0 {
			continue
		}
		is, should := &got.seats[seat], &want.seats[seat]
		compare := func(what string, is, should []time.Duration) {
			if len(is) >= fewestPresses && len(should) >= fewestPresses && median(is) > median(should)*5/4+grain {
				c.broke(Recovers, fmt.Sprintf("from %v, %s's median %s is %v, and %v without the faults", got.from, player.Name, what, median(is), median(should)))
			}
		}
		compare("response", is.response, should.response)
		compare("notice", is.notice, should.notice)
		for i, way := range []string{"up", "down"} {
			if is.bytes[i] > should.bytes[i]*3/2 {
				c.broke(Recovers, fmt.Sprintf("in the %v from %v, %s's link carries %d bytes %s, and %d without the faults",
					sampleLength, got.from, player.Name, is.bytes[i], way, should.bytes[i]))
			}
		}
	}
}

func median(of []time.Duration) time.Duration { return slices.Sorted(slices.Values(of))[len(of)/2] }

// sample is a [match.Observer] of the presses made and the packets sent in one stretch of time.
type sample struct {
	from    time.Duration
	seats   []sampledSeat
	presses int
}

type sampledSeat struct {
	// pressed are its sampled presses, and shown how many of each player's its screen has shown.
	pressed []match.Press
	shown   []int
	// dead is set while its own screen shows that, as a model need not predict a dead player's presses.
	dead             bool
	response, notice []time.Duration
	// bytes are those up and down.
	bytes [2]int
}

func newSample(s *scenario.Scenario, from time.Duration) *sample {
	m := &sample{from: from, seats: make([]sampledSeat, len(s.Players))}
	for seat := range m.seats {
		m.seats[seat].shown = make([]int, len(s.Players))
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
	if seat, way := linkOf(packet); m.covers(packet.Sent) {
		m.seats[seat].bytes[way] += packet.Size + headerBytes
	}
}

func (m *sample) Drew(at time.Duration, me game.Seat, view *game.View) {
	if !view.Ready {
		return
	}
	screen := &m.seats[me]
	screen.dead = !view.Bodies[me].Alive()
	for seat := range game.Seat(len(m.seats)) {
		for _, press := range m.seats[seat].pressed[screen.shown[seat]:] {
			if press.Seq > view.Bodies[seat].Shown {
				break
			}
			if screen.shown[seat]++; seat == me {
				screen.response = append(screen.response, at-press.At)
			} else {
				screen.notice = append(screen.notice, at-press.At)
			}
		}
	}
}

func (*sample) Confirmed(time.Duration, netcode.ConfirmedTick) {}
