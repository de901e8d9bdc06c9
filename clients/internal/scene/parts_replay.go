package scene

import (
	"cmp"
	"image/color"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/recording"
)

// PageReplay is a [Replay] for a page, which keeps the playhead and asks for one part at a time.
// Its methods take the index of a tape.
type PageReplay struct {
	replay *Replay
	parts  *Parts
	// moments holds each tape at the playhead, once a part has needed it.
	moments []*recording.Moment
	tracks  map[trackedBody]*track
}

// NewPageReplay takes at least one tape, all of one scenario.
func NewPageReplay(tapes []*recording.Tape, parts *Parts) *PageReplay {
	s := newReplay(tapes)
	s.mode = perModel
	return &PageReplay{s, parts, make([]*recording.Moment, len(tapes)), map[trackedBody]*track{}}
}

// Length is that of the longest tape.
func (r *PageReplay) Length() time.Duration { return r.replay.length }

// Aspect is the width over the height that suits the game, or 0 for any.
func (r *PageReplay) Aspect() float64 { return r.replay.roster.aspect() }

// Sides returns the two players who are followed.
func (r *PageReplay) Sides() (left, right game.Seat) { return r.replay.left, r.replay.right }

// Poster is the moment to show before anything is played: the busiest of a short match, or else its start.
func (r *PageReplay) Poster() time.Duration {
	if r.replay.length >= shortMatch {
		return 0
	}
	// It is found again at each move of a slider, and a mark stays for longer than these are apart.
	return r.replay.busiestAmong(30)
}

// Look moves the playhead, and says whose attacks are followed and whether verdicts wait until they happen.
func (r *PageReplay) Look(at time.Duration, left, right game.Seat, presenting bool) {
	s := r.replay
	s.seek(at)
	s.Present(presenting)
	s.left, s.right = left, right
	clear(r.moments)
}

func (r *PageReplay) moment(tape int, viewer game.Seat) *recording.Moment {
	if r.replay.roster.large {
		return r.replay.tapes[tape].MomentOf(r.replay.at, viewer)
	}
	if r.moments[tape] == nil {
		r.moments[tape] = r.replay.tapes[tape].MomentAt(r.replay.at)
	}
	return r.moments[tape]
}

// Screen draws a player's screen, or with game.Nobody the confirmed world. Ghosts need that world beside them.
func (r *PageReplay) Screen(tape int, viewer game.Seat, ghosts bool, c Canvas) Drawing {
	s, t := r.replay, r.replay.tapes[tape]
	state := s.paneState(t, r.moment(tape, viewer), viewer)
	if viewer == game.Nobody && state.Ready {
		state.showHitboxes(s.toldHitboxes(t))
	}
	if !ghosts {
		state.confirmed = nil
	}
	surface, framing := r.parts.begin(c), s.roster.follow(&state, s.camera.framing(s.at))
	surface.drawField(state, s.roster, framing, c.unframed())
	d, viewport := r.parts.endScreen(s.roster, &state, t.Model), surface.viewportFor(s.roster, framing, c.unframed())
	for _, drawn := range state.Attacks {
		if i := slices.IndexFunc(t.Attacks, func(a measure.Attack) bool { return a.AttackID == drawn.AttackID }); i >= 0 && !s.withheld(t, &t.Attacks[i]) {
			d.Spots = append(d.Spots, Spot{viewport.show(drawn.Pos), i})
		}
	}
	return d
}

// Caption is the words that go with a tape at the playhead.
type Caption struct {
	// Lead and Rest make the one sentence.
	Lead string `json:"lead"`
	Rest string `json:"rest"`
	// Attack is the index of the one that is told, or -1, and Noun is what it is called.
	Attack int    `json:"attack"`
	Noun   string `json:"noun"`
}

// Caption tells the attack that is followed, or else what has happened last.
func (r *PageReplay) Caption(tape int) Caption {
	s, t := r.replay, r.replay.tapes[tape]
	lead, rest := s.sentence(t)
	c := Caption{Lead: lead, Rest: cmp.Or(plain(t.Trouble), rest), Attack: -1}
	if told := s.toldAttack(t); told != nil && !s.withheld(t, told) {
		c.Attack = slices.IndexFunc(t.Attacks, func(a measure.Attack) bool { return a.AttackID == told.AttackID })
		c.Noun = measure.ActionNoun(&s.roster.Setup, told.Action)
	}
	return c
}

// Pings draws a crowd's, with a bar for each player across the whole canvas.
func (r *PageReplay) Pings(c Canvas) Drawing {
	surface := r.parts.begin(c)
	words := surface.drawPings(r.replay, surface.bounds())
	d := r.parts.end()
	d.Alt = words
	return d
}

// Lanes draws the events of the whole match, a row for each tape, to go along a page's scrubber.
func (r *PageReplay) Lanes(c Canvas) Drawing {
	const knob = 8
	s, surface := r.replay, r.parts.begin(c)
	area := surface.bounds()
	area.CutLeft(knob * c.Zoom)
	area.CutRight(knob * c.Zoom)
	for i, tape := range s.tapes {
		surface.drawLane(s, s.entries(tape), area.Cell(i, 1, len(s.tapes), vec{}))
	}
	return r.parts.end()
}

func (r *PageReplay) signs() []legendEntry {
	roster := r.replay.roster
	return append(signs(roster, true, true), roster.iconSigns()...)
}

// Signs names the signs that the screens and lanes may show.
func (r *PageReplay) Signs() (names []string) {
	for _, sign := range r.signs() {
		names = append(names, sign.text)
	}
	return names
}

// Sign draws one of the signs.
func (r *PageReplay) Sign(index int, c Canvas) Drawing {
	surface := r.parts.begin(c)
	r.signs()[index].draw(figure{surface.canvas, surface.bounds().Centre(), 7 * c.Zoom, quietInk})
	return r.parts.end()
}

// SeatColour is that in which a player is drawn.
func SeatColour(seat game.Seat) color.RGBA { return seatInk(seat) }
