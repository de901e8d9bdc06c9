package scene

import (
	"fmt"
	"slices"
	"sort"
	"strings"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/recording"
)

const (
	// markTime is how long a mark stays, in true time.
	markTime = 500 * time.Millisecond
	// verdictTime is the same for a mark that explains a hit. It stays as long as the attack.
	verdictTime = game.Linger
)

// paneState is what one pane shows at one time.
type paneState struct {
	// viewer is whose screen it is, or game.Nobody for the confirmed world.
	viewer game.Seat
	recording.Frame
	// confirmed is what a player's screen outlines as ghosts, or nil.
	confirmed *game.View
	// wounds holds the health that each body has just lost here. It is negative
	// where a rollback has just given some back.
	wounds []int
	// causes has, for each body, what its wound came from.
	causes [][]string
	// marks are the others that are fresh, and of each kind a body's latest.
	marks []recording.Mark
	// hitboxes is nil unless the pane explains a shot.
	hitboxes *hitboxes
	// stall is the length of one that goes on or has just ended.
	stall time.Duration
	// gone is set once the viewer has left the match.
	gone bool
	// ended is set while the playhead goes on for a longer match.
	ended bool
	// thumbnail is set for one of many small screens, which in a crowd names only its own player.
	thumbnail bool
	// skipped is set if the screen was not recorded.
	skipped bool
	// untold has the players who are in the match, and of whom this screen has not been told.
	untold game.SeatSet
	// followed are the players whose screens are on show. overview is the whole match's framing, if the pane has only a part of it.
	followed []game.Seat
	overview box
}

func newPaneState(header *recording.Header, moment *recording.Moment, viewer game.Seat) paneState {
	s := paneState{viewer: viewer, skipped: header.Skips(viewer)}
	if viewer == game.Nobody {
		s.Frame = moment.Confirmed
	} else {
		presence := header.Presences[viewer]
		s.gone = presence.Leaves > 0 && moment.At >= presence.Leaves
		// A newcomer's first frame must not be shown before it joins.
		if s.gone || moment.At < presence.Joins {
			return s
		}
		if s.Frame = moment.Screens[viewer]; moment.Confirmed.Ready {
			s.confirmed = &moment.Confirmed.View
		}
	}
	if !s.Ready {
		return s
	}
	for seat := range game.Seat(min(len(s.Bodies), len(header.Presences))) {
		if s.Bodies[seat].Life == game.Unseen {
			s.untold = s.untold.With(seat)
		}
	}
	s.wounds, s.causes = make([]int, len(s.Bodies)), make([][]string, len(s.Bodies))
	for _, mark := range marksAfter(moment.Marks, moment.At-verdictTime) {
		here := mark.Screen == viewer || mark.Kind == recording.Refused && mark.Seat == viewer
		if here && (moment.At-mark.At < markTime || explainsHit(mark)) {
			s.note(mark)
		}
	}
	if stall := header.Stall(max(viewer, 0), moment.At-s.MovedAt); stall > 0 && viewer != game.Nobody {
		s.stall = stall
	}
	return s
}

func (s *paneState) ghosts() []game.DrawnBody {
	if s.confirmed == nil {
		return nil
	}
	return s.confirmed.Bodies
}

func marksAfter(marks []recording.Mark, at time.Duration) []recording.Mark {
	return marks[sort.Search(len(marks), func(i int) bool { return marks[i].At > at }):]
}

func surprises(mark recording.Mark) bool {
	return mark.Kind == recording.Surprised || mark.Kind == recording.SurprisedInCover
}

func explainsHit(mark recording.Mark) bool {
	return mark.Kind == recording.Rewound || mark.Kind == recording.Denied || surprises(mark)
}

// rewinds reports whether a mark has a rewound body to show.
func rewinds(mark recording.Mark) bool { return explainsHit(mark) && mark.Span > 0 }

func (s *paneState) note(mark recording.Mark) {
	// A surprise outlasts its damage, and must not lend its name to the next hit's.
	if mark.Kind == recording.Hurt && mark.Damage > 0 {
		s.marks = slices.DeleteFunc(s.marks, func(m recording.Mark) bool {
			return m.Seat == mark.Seat && surprises(m) && !rewinds(m) && mark.At-m.At >= markTime
		})
	}
	switch wound := &s.wounds[mark.Seat]; {
	case mark.Kind == recording.Stalled:
		s.stall = mark.Span
	case mark.Kind == recording.Renewed:
		*wound, s.causes[mark.Seat] = 0, nil
		s.marks = slices.DeleteFunc(s.marks, func(m recording.Mark) bool { return m.Seat == mark.Seat })
	case mark.Kind != recording.Hurt:
		s.marks = append(slices.DeleteFunc(s.marks, func(m recording.Mark) bool { return m.Seat == mark.Seat && m.Kind == mark.Kind }), mark)
	case mark.Damage**wound < 0:
		*wound, s.causes[mark.Seat] = mark.Damage, []string{mark.Cause}
	default:
		if *wound += mark.Damage; !slices.Contains(s.causes[mark.Seat], mark.Cause) {
			s.causes[mark.Seat] = append(s.causes[mark.Seat], mark.Cause)
		}
	}
}

// stalling says whom a stalled screen blames, or else how long it has stalled, or nothing.
func (s *paneState) stalling(roster *roster) string {
	if s.viewer != game.Nobody && s.WaitingFor.Has(s.viewer) {
		return "waiting on its own link"
	}
	if names := nameList(roster, s.WaitingFor.Has); names != "" {
		return "waiting for " + names
	}
	if s.stall > 0 {
		return "stalled " + milliseconds(s.stall)
	}
	return ""
}

// absent names the players who have not joined or have left, or nothing.
func (s *paneState) absent(roster *roster) string {
	if names := nameList(roster, func(seat game.Seat) bool { return !s.Bodies[seat].Present && !s.untold.Has(seat) }); names != "" && !roster.open && (!roster.crowd || s.viewer == game.Nobody) {
		return "absent: " + names
	}
	return ""
}

// untoldOf names or counts the players whom the server keeps from this screen, or says nothing.
func (s *paneState) untoldOf(roster *roster) string {
	switch {
	case s.untold.Len() == 0 || roster.open:
		return ""
	case roster.crowd:
		return "not told of " + counted(s.untold.Len(), "player")
	}
	return "not told of " + nameList(roster, s.untold.Has)
}

// emptySeats counts those of an open match that nobody has on this screen.
func (s *paneState) emptySeats(roster *roster) (empty int) {
	for seat := 0; roster.open && seat < len(roster.Players); seat++ {
		if !s.Bodies[seat].Present {
			empty++
		}
	}
	return empty
}

func nameList(roster *roster, listed func(game.Seat) bool) string {
	const most = 3
	var names []string
	for seat := range game.Seat(len(roster.Players)) {
		if listed(seat) {
			names = append(names, roster.Name(seat))
		}
	}
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most-1], ", "), len(names)-most+1)
	}
	return strings.Join(names, ", ")
}
