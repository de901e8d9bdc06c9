package session

import (
	"errors"
	"iter"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/remote"
	"github.com/synclab-dev/synclab/clients/internal/scene"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/scenario"
)

// longestStep is the most that one frame moves a match on, so that it waits while its page is hidden.
const longestStep = 250 * time.Millisecond

// playedName stands in an address for the recording of the user's last match.
const playedName = "your match"

var errNoRound = errors.New("no match is being played")

// round is a match with the user in a seat. It runs only within its page's calls, as a Worker has one thread.
type round struct {
	scenario *scenario.Scenario
	feed     *recording.Feed
	seat     *scene.Seat
	// controls are good until stop is called, which also sets result.
	controls *match.Controls
	stop     func()
	result   measure.Result

	at      time.Duration
	stepped time.Time
	over    bool
}

// Feed implements [scene.Game].
func (r *round) Feed() *recording.Feed { return r.feed }

// Press implements [scene.Game].
func (r *round) Press(command game.Command) {
	if !r.over {
		r.controls.Press(r.feed.Seat, command)
	}
}

type seatRequest struct {
	request
	Seat game.Seat
}

// seated takes a seat's bot and script away.
func (s *Session) seated(r seatRequest) (plan, error) {
	p, err := s.plan(r.request)
	if err != nil {
		return p, err
	}
	if !within(r.Seat, len(p.scenario.Players)) {
		return p, errNotOnShow
	}
	changed := *p.scenario.Seated(p.seed)
	changed.Players, changed.Peek = slices.Clone(changed.Players), nil
	changed.Players[r.Seat].Bot, changed.Players[r.Seat].Script = nil, nil
	p.scenario = &changed
	return p, nil
}

type seatTaken struct {
	Controls scene.Controls `json:"controls"`
	Aspect   float64        `json:"aspect"`
	Length   remote.Millis  `json:"length"`
}

// play sets a match up, at its first frame.
func (s *Session) play(request seatRequest) (seatTaken, error) {
	p, err := s.seated(request)
	if err != nil {
		return seatTaken{}, err
	}
	s.endRound()
	r := &round{scenario: p.scenario, feed: recording.NewFeed(p.scenario, p.models[0].Name, request.Seat)}
	var next func() (*match.Controls, bool)
	next, r.stop = iter.Pull(func(yield func(*match.Controls) bool) {
		r.result = measure.RunDetailed(p.scenario, match.Steered(p.models[0], func(c *match.Controls) { yield(c) }), p.seed, r.feed)
	})
	if r.controls, _ = next(); r.controls == nil {
		return seatTaken{}, errors.New(r.result.Failure)
	}
	s.round, r.at = r, r.feed.FrameRate.Span(1)
	r.over = !r.controls.RunUntil(r.at)
	r.seat = scene.NewSeat(r, &s.parts)
	return seatTaken{r.seat.Controls(), r.seat.Aspect(), remote.MillisOf(p.scenario.Duration)}, nil
}

type playRequest struct {
	// Running is false before the countdown ends, and in a pause.
	Running bool
	Input   remote.Input
	Parts   []part
}

type playedFrame struct {
	Pictures []remote.Picture `json:"pictures"`
	At       remote.Millis    `json:"at"`
	Score    string           `json:"score"`
	Over     bool             `json:"over"`
}

func (s *Session) playFrame(request playRequest) (out playedFrame, err error) {
	r, now := s.round, time.Now()
	if r == nil {
		return out, errNoRound
	}
	if !request.Running {
		r.stepped, request.Input = time.Time{}, remote.Input{X: -1, Y: -1}
	} else {
		if !r.stepped.IsZero() && !r.over {
			r.at += min(now.Sub(r.stepped), longestStep)
			r.over = !r.controls.RunUntil(r.at)
		}
		r.stepped = now
	}
	out.Pictures, err = drawParts(request.Parts, func(p part, c scene.Canvas) (scene.Drawing, error) {
		switch {
		case p.Kind == "own":
			return r.seat.Play(now, request.Input.ForScene(), c), nil
		case p.Kind == "graph":
			return r.seat.Graph(c), nil
		case p.Kind == "screen" && (p.Viewer == game.Nobody || within(p.Viewer, len(r.scenario.Players))):
			return r.seat.Overlook(p.Viewer, c), nil
		}
		return scene.Drawing{}, errNotOnShow
	})
	out.At, out.Score, out.Over = remote.MillisOf(r.at), r.seat.Score(), r.over
	return out, err
}

// relink gives the match under way the links of a request that differs in nothing else.
func (s *Session) relink(request seatRequest) (remote.None, error) {
	p, err := s.seated(request)
	switch r := s.round; {
	case err != nil:
	case r == nil || len(p.scenario.Players) != len(r.scenario.Players) || len(p.scenario.Paths) != len(r.scenario.Paths):
		err = errNoRound
	default:
		for seat := range game.Seat(len(p.scenario.Players)) {
			r.controls.Relink(p.scenario, seat)
			r.feed.Relinked(p.scenario, seat)
		}
	}
	return remote.None{}, err
}

type summary struct {
	Result    result `json:"result"`
	Recording string `json:"recording"`
}

// finish ends the match, and keeps it as a recording.
func (s *Session) finish(remote.None) (summary, error) {
	r := s.round
	if r == nil {
		return summary{}, errNoRound
	}
	s.endRound()
	s.played = namedTapes{playedName, []*recording.Tape{r.feed.Finish(&r.result)}}
	return summary{newResult(r.scenario, &r.result, []game.Seat{r.feed.Seat}), playedName}, nil
}

func (s *Session) endRound() {
	if s.round != nil {
		s.round.stop()
		s.round = nil
	}
}
