package session

import (
	"fmt"
	"slices"
	"strconv"
	"sync"

	"github.com/synclab-dev/synclab/clients/internal/lesson"
	"github.com/synclab-dev/synclab/clients/internal/remote"
	"github.com/synclab-dev/synclab/clients/internal/scene"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/recording"
)

func (s *Session) lessons(remote.None) (lesson.Course, error) { return s.start.Lessons, nil }

type lessonRequest struct {
	Name   string
	Chosen lesson.Chosen
}

// taught is a lesson's run. Its frames are asked for as those of any match.
type taught struct {
	Match   lesson.Change    `json:"match"`
	Length  remote.Millis    `json:"length"`
	Aspect  float64          `json:"aspect"`
	Sides   [2]game.Seat     `json:"sides"`
	Players []player         `json:"players"`
	Parts   []lesson.Part    `json:"parts"`
	Told    []lesson.Outcome `json:"told"`
	// Figures are those that the lesson's words name and the run gave.
	Figures map[string]string `json:"figures"`
	Command string            `json:"command"`
	// File is the name under which the command needs the scenario saved, or is empty.
	File string `json:"file"`
}

func (s *Session) teach(r lessonRequest) (out taught, err error) {
	index := slices.IndexFunc(s.start.Lessons, func(l lesson.Lesson) bool { return l.Name == r.Name })
	if index < 0 {
		return out, fmt.Errorf("there is no lesson %q", r.Name)
	}
	l := &s.start.Lessons[index]
	if out.Match, err = l.Match(r.Chosen); err != nil {
		return out, err
	}
	match := request{Scenario: out.Match.Scenario, Sets: out.Match.Sets, Seed: strconv.FormatUint(l.Seed, 10), Models: append([]string{out.Match.Model}, l.Compare...)}
	if text, inFile := l.Files[match.Scenario]; inFile {
		match.Text = &text
	}
	// A lesson means the built-in, even if the command line gave the lab a scenario under its name.
	plain := Session{catalog: s.catalog, start: &Start{}}
	p, err := plain.plan(match)
	if err != nil {
		return out, err
	}
	runs, err := s.playLesson(l, p)
	if err != nil {
		return out, err
	}
	s.large, s.witnessed = nil, witnessedAttack{}
	s.tapes, s.presses = []*recording.Tape{runs[0].Tape}, runs[0].Deliveries()
	s.replay = scene.NewPageReplay(s.tapes, &s.parts)
	out.Length, out.Aspect = remote.MillisOf(s.replay.Length()), s.replay.Aspect()

	figures := l.Measure(runs)
	out.Told, out.Figures = l.Told(r.Chosen, figures), map[string]string{}
	for _, name := range l.Figures {
		if figure, measured := figures[name]; measured {
			out.Figures[name] = figure.Text
		}
	}
	if out.Command = s.start.Program + " run " + plain.arguments(p); match.Text != nil {
		out.File = p.fileName()
	}
	return out, s.layOutLesson(l, runs[0], &out)
}

func (s *Session) playLesson(l *lesson.Lesson, p plan) (runs []lesson.Run, err error) {
	seated, dog := *p.scenario.Seated(p.seed), watchdog{ctx: s.ctx, longest: longestWork}
	seated.Peek = nil
	var excerpt recording.Excerpt
	for _, name := range l.Screens {
		if part, err := lesson.Screen(&seated, name); err == nil {
			excerpt.Screens = append(excerpt.Screens, part.Viewer)
		}
	}
	for _, model := range p.models {
		tape, result := excerpt.Record(&seated, dog.guard(model), p.seed)
		if err := dog.err(); err != nil {
			return nil, err
		}
		charted := sync.OnceValue(func() map[string]float64 { return scene.NewPageReplay([]*recording.Tape{tape}, &s.parts).Figures(0) })
		runs = append(runs, lesson.Run{Scenario: &seated, Model: model, Tape: tape, Result: &result, Charted: charted})
	}
	return runs, nil
}

// layOutLesson finds the parts. The diagram and the tracks follow the first two players whose screens are shown.
func (s *Session) layOutLesson(l *lesson.Lesson, run lesson.Run, out *taught) error {
	var sides []game.Seat
	for _, name := range l.Screens {
		part, err := lesson.Screen(run.Scenario, name)
		if err != nil {
			return err
		}
		if out.Parts = append(out.Parts, part); part.Viewer != game.Nobody {
			sides = append(sides, part.Viewer)
		}
	}
	for _, name := range l.Panels {
		part, err := lesson.Panel(run.Scenario, name)
		if err != nil {
			return err
		}
		out.Parts = append(out.Parts, part)
	}
	for seat := range game.Seat(len(run.Scenario.Players)) {
		if out.Players = append(out.Players, newPlayer(int(seat), run.Scenario.Players[seat].Name)); !slices.Contains(sides, seat) {
			sides = append(sides, seat)
		}
	}
	out.Sides = [2]game.Seat(sides)
	return nil
}
