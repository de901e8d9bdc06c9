package session

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/synclab-dev/synclab/clients/internal/remote"
	"github.com/synclab-dev/synclab/clients/internal/scene"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/workers"
	"github.com/synclab-dev/synclab/netcode"
)

// watched is what a page needs to play the tapes back.
type watched struct {
	Models []string      `json:"models"`
	Length remote.Millis `json:"length"`
	// FullLength exceeds Length if only the start of a large match was played.
	FullLength remote.Millis `json:"fullLength"`
	FrameRate  game.Rate     `json:"frameRate"`
	// Poster is the moment to show before anything is played.
	Poster remote.Millis `json:"poster"`
	Aspect float64       `json:"aspect"`
	// Sides are the two seats that differ most.
	Sides [2]game.Seat `json:"sides"`
	// Presses has the times of each tape's attacks.
	Presses [][]remote.Millis `json:"presses"`
	Signs   []string          `json:"signs"`
	// Results is empty for a recording.
	Results []result `json:"results"`
	// Arguments follow `watch` in the command that shows the same, or are empty if there is none.
	Arguments string `json:"arguments"`
	NeedsFile bool   `json:"needsFile"`
}

func (s *Session) watch(r request) (watched, error) {
	out := watched{Results: []result{}}
	load := s.film
	if r.Recording != "" {
		load = s.pickTapes
	}
	tapes, err := load(r, &out)
	if err != nil {
		return out, err
	}
	s.tapes, s.replay = tapes, scene.NewPageReplay(tapes, &s.parts)
	out.Length, out.FrameRate, out.Aspect, out.Signs = remote.MillisOf(s.replay.Length()), tapes[0].FrameRate, s.replay.Aspect(), s.replay.Signs()
	out.FullLength, s.witnessed = out.Length, witnessedAttack{}
	out.Poster = remote.MillisOf(s.replay.Poster())
	out.Sides[0], out.Sides[1] = s.replay.Sides()
	for _, tape := range tapes {
		if tape.Partial {
			out.FullLength = remote.MillisOf(tape.FullLength)
		}
		presses := []remote.Millis{}
		for _, attack := range tape.Attacks {
			presses = append(presses, remote.MillisOf(attack.Pressed))
		}
		out.Models, out.Presses = append(out.Models, tape.Model), append(out.Presses, presses)
	}
	return out, nil
}

type filmed struct {
	tape   *recording.Tape
	result measure.Result
}

func (s *Session) film(r request, out *watched) (tapes []*recording.Tape, err error) {
	p, err := s.plan(r)
	if err != nil {
		return nil, err
	}
	out.Arguments, out.NeedsFile = s.arguments(p), s.needsFile(p)
	if recording.Large(new(p.scenario.Setup(p.seed))) {
		return s.filmLarge(p, out)
	}
	s.large = nil
	seated, dog := *p.scenario.Seated(p.seed), watchdog{ctx: s.ctx, longest: longestWork}
	seated.Peek = nil // Its figure takes dozens of further matches, and no screen shows it.
	for _, f := range workers.InOrder(slices.Values(p.models), workers.For(0), func(m netcode.Model) (f filmed) {
		f.tape, f.result = recording.RecordTape(&seated, dog.guard(m), p.seed)
		return f
	}) {
		tapes, out.Results = append(tapes, f.tape), append(out.Results, newResult(&seated, &f.result, nil))
	}
	return tapes, dog.err()
}

func (s *Session) recorded(name string) ([]*recording.Tape, error) {
	for _, held := range []namedTapes{s.opened, s.played, {s.start.Name, s.start.Tapes}} {
		if held.name == name && held.tapes != nil {
			return held.tapes, nil
		}
	}
	return nil, fmt.Errorf("this link is to the recording %q, which a link cannot hold; open its file again", name)
}

func (s *Session) pickTapes(r request, out *watched) ([]*recording.Tape, error) {
	tapes, err := s.recorded(r.Recording)
	if err != nil {
		return nil, err
	}
	tapes = slices.DeleteFunc(slices.Clone(tapes), func(t *recording.Tape) bool { return !slices.Contains(r.Models, t.Model) })
	if len(tapes) == 0 {
		return nil, errors.New("the recording has no match under that model")
	}
	if s.large = nil; r.Recording != s.played.name {
		out.Arguments = shellescape.QuoteCommand([]string{r.Recording, "--model", strings.Join(r.Models, ",")}) + screensFlag(&tapes[0].Roster, r.Sides)
	}
	return tapes, nil
}
