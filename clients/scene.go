package clients

import (
	"fmt"
	"sort"
	"strings"
	"time"

	"github.com/synclab-dev/synclab/internal/netcode"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/sim"
)

// markTime is how long a change of health stays marked, in true time.
const markTime = 500 * time.Millisecond

// scene is what one pane shows at one time.
type scene struct {
	// viewer is whose screen it is, or sim.Nobody for the confirmed world.
	viewer sim.Seat
	netcode.View
	// ghosts are the confirmed world's bodies, on a player's screen.
	ghosts []netcode.DrawnBody
	// wounds holds the health that each body has just lost here. It is negative
	// where a rollback has just given some back.
	wounds []int
	// gone is set once the viewer has left the match.
	gone bool
}

func sceneAt(r *recording.Recording, viewer sim.Seat, at time.Duration) scene {
	s, frames := scene{viewer: viewer}, r.Confirmed
	if viewer != sim.Nobody {
		frames = r.Screens[viewer]
		leaves := r.Scenario.Players[viewer].Leaves
		s.gone = leaves > 0 && at >= leaves
		// A newcomer's first frame must not be shown before it joins.
		if s.gone || at < r.Scenario.Players[viewer].Joins {
			return s
		}
		if confirmed := recording.FrameAt(r.Confirmed, at); confirmed != nil {
			s.ghosts = confirmed.Bodies
		}
	}
	if frame := recording.FrameAt(frames, at); frame != nil {
		s.View = frame.View
		s.wounds = woundsAt(frames, at, len(s.Bodies))
	}
	return s
}

// woundsAt reads hits from the pane's own frames, because each screen shows a hit at its own time.
func woundsAt(frames []recording.Frame, at time.Duration, bodies int) []int {
	wounds := make([]int, bodies)
	first := sort.Search(len(frames), func(i int) bool { return frames[i].At > at-markTime })
	for i := max(first, 1); i < len(frames) && frames[i].At <= at; i++ {
		before, after := frames[i-1].Bodies, frames[i].Bodies
		for seat := range min(len(before), len(after), bodies) {
			was, now := &before[seat], &after[seat]
			switch lost := was.HP - now.HP; {
			case !was.Present || !now.Present || lost < 0 && now.Life > was.Life:
				wounds[seat] = 0
			case lost*wounds[seat] < 0:
				wounds[seat] = lost
			default:
				wounds[seat] += lost
			}
		}
	}
	return wounds
}

// waiting says whom a stalled screen blames, or nothing.
func (s *scene) waiting(cast *sim.Setup) string {
	if names := nameList(cast, s.WaitingFor.Has); names != "" {
		return "waiting for " + names
	}
	return ""
}

// absent names the players who have not joined or have left, or nothing.
func (s *scene) absent(cast *sim.Setup) string {
	if names := nameList(cast, func(seat sim.Seat) bool { return !s.Bodies[seat].Present }); names != "" {
		return "absent: " + names
	}
	return ""
}

func nameList(cast *sim.Setup, listed func(sim.Seat) bool) string {
	const most = 3
	var names []string
	for seat := range sim.Seat(len(cast.Players)) {
		if listed(seat) {
			names = append(names, cast.Name(seat))
		}
	}
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most-1], ", "), len(names)-most+1)
	}
	return strings.Join(names, ", ")
}

// pingAt returns a player's ping. Where a fault changes the link, it is measured
// from the latest packets, since the scenario's figure no longer holds.
func pingAt(r *recording.Recording, seat sim.Seat, at time.Duration) time.Duration {
	stated, changed := r.Scenario.Players[seat].Link.Ping, false
	for _, fault := range r.Scenario.Faults {
		changed = changed || fault.Link != nil && fault.At <= at && (fault.Node == seat || fault.Node == netcode.Hub)
	}
	if !changed {
		return stated
	}
	const sample = 8
	var up, down []time.Duration
	sent := sort.Search(len(r.Packets), func(i int) bool { return r.Packets[i].Sent > at })
	for i := sent - 1; i >= 0 && min(len(up), len(down)) < sample; i-- {
		switch packet := r.Packets[i]; seat {
		case packet.From:
			up = append(up, packet.Arrival-packet.Sent)
		case packet.To:
			down = append(down, packet.Arrival-packet.Sent)
		}
	}
	count := min(len(up), len(down))
	if count == 0 {
		return stated
	}
	var sum time.Duration
	for i := range count {
		sum += up[i] + down[i]
	}
	return sum / time.Duration(count)
}
