package session

import (
	"errors"
	"fmt"
	"slices"

	"github.com/synclab-dev/synclab/clients/internal/remote"
	"github.com/synclab-dev/synclab/clients/internal/scene"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/scenario"
)

var errNotOnShow = errors.New("that is no part of the match on show")

// part is one canvas of a page.
type part struct {
	Kind   string
	Canvas remote.Canvas
	Tape   int
	// Viewer is whose screen it is, or game.Nobody for the confirmed world.
	Viewer game.Seat
	Ghosts bool
	// Index is that of a sign, or of a witness's attack. A witness has its own time, At.
	Index int
	At    remote.Millis
	// Name is that of a chart.
	Name string
}

type frameRequest struct {
	At         remote.Millis
	Sides      [2]game.Seat
	Presenting bool
	Parts      []part
}

type frame struct {
	Pictures []remote.Picture `json:"pictures"`
	// Captions has one for each tape.
	Captions []scene.Caption `json:"captions"`
}

func within[Index ~int](i Index, count int) bool { return i >= 0 && int(i) < count }

func (s *Session) frame(r frameRequest) (out frame, err error) {
	if s.replay == nil {
		return out, errNotOnShow
	}
	players := len(s.tapes[0].Roster.Players)
	if !within(r.Sides[0], players) || !within(r.Sides[1], players) {
		return out, errNotOnShow
	}
	s.replay.Look(r.At.Duration(), r.Sides[0], r.Sides[1], r.Presenting)
	for tape := range s.tapes {
		out.Captions = append(out.Captions, s.replay.Caption(tape))
	}
	out.Pictures, err = drawParts(r.Parts, func(p part, c scene.Canvas) (scene.Drawing, error) {
		switch {
		case !within(p.Tape, len(s.tapes)) || p.Viewer != game.Nobody && !within(p.Viewer, players):
		case p.Kind == "screen":
			return s.replay.Screen(p.Tape, p.Viewer, p.Ghosts, c), nil
		case p.Kind == "diagram":
			return s.replay.Diagram(p.Tape, c), nil
		case p.Kind == "track" && within(p.Index, len(s.tapes[p.Tape].Roster.Players)+len(s.tapes[p.Tape].Roster.Monsters)):
			return s.replay.Track(p.Tape, p.Index, c), nil
		case p.Kind == "chart" && slices.Contains(scenario.Charts(), p.Name):
			return s.replay.Chart(p.Tape, p.Name, c), nil
		case p.Kind == "presses":
			return s.replay.Presses(p.Tape, s.presses, c), nil
		case p.Kind == "pings":
			return s.replay.Pings(c), nil
		case p.Kind == "lanes":
			return s.replay.Lanes(c), nil
		case p.Kind == "sign" && within(p.Index, len(s.replay.Signs())):
			return s.replay.Sign(p.Index, c), nil
		case p.Kind == "witness" && within(p.Index, len(s.tapes[p.Tape].Attacks)):
			replay, tape, attack := s.witnessOf(p.Tape, p.Index)
			return replay.WitnessScreen(tape, attack, p.Viewer, p.At.Duration(), c), nil
		}
		return scene.Drawing{}, errNotOnShow
	})
	return out, err
}

func drawParts(parts []part, draw func(part, scene.Canvas) (scene.Drawing, error)) ([]remote.Picture, error) {
	pictures, pixels := []remote.Picture{}, 0
	for _, p := range parts {
		c, err := p.Canvas.Checked()
		if err != nil {
			return nil, err
		}
		if pixels += c.Size.X * c.Size.Y; len(parts) > mostParts || pixels > mostPixels {
			return nil, fmt.Errorf("a frame may have %d pictures, with %d pixels in all", mostParts, mostPixels)
		}
		drawing, err := draw(p, c)
		if err != nil {
			return nil, err
		}
		pictures = append(pictures, remote.PictureOf(drawing))
	}
	return pictures, nil
}

type testimony struct {
	Verdict   string        `json:"verdict"`
	Reason    string        `json:"reason"`
	Pressed   remote.Millis `json:"pressed"`
	Witnesses []witness     `json:"witnesses"`
}

type witness struct {
	Viewer game.Seat     `json:"viewer"`
	Role   string        `json:"role"`
	Saw    string        `json:"saw"`
	At     remote.Millis `json:"at"`
}

func (s *Session) testimony(r struct{ Tape, Attack int }) (testimony, error) {
	if !within(r.Tape, len(s.tapes)) || !within(r.Attack, len(s.tapes[r.Tape].Attacks)) {
		return testimony{}, errNotOnShow
	}
	s.recordWitnesses(r.Tape, r.Attack)
	replay, tape, attack := s.witnessOf(r.Tape, r.Attack)
	told := replay.Testimony(tape, attack)
	out := testimony{Verdict: told.Verdict, Reason: told.Reason, Pressed: remote.MillisOf(told.Pressed)}
	for _, w := range told.Witnesses {
		out.Witnesses = append(out.Witnesses, witness{w.Viewer, w.Role, w.Saw, remote.MillisOf(w.At)})
	}
	return out, nil
}
