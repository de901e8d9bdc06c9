package session

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"al.essio.dev/pkg/shellescape"

	"github.com/synclab-dev/synclab/clients/internal/scene"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/workers"
	"github.com/synclab-dev/synclab/netcode"
)

// largeMatch is kept so that a choice among the screens that it has needs no new run.
type largeMatch struct {
	// key is all that decides its tapes.
	key    string
	plan   plan
	seated *scenario.Scenario
	films  []filmed
}

func (s *Session) filmLarge(p plan, out *watched) (tapes []*recording.Tape, err error) {
	seated := p.scenario.Seated(p.seed)
	if len(p.Sides) > 2 || slices.ContainsFunc(p.Sides, func(seat game.Seat) bool { return !within(seat, len(seated.Players)) }) {
		return nil, errNotOnShow
	}
	excerpt := recording.Excerpt{Screens: p.Sides, Until: max(p.UpTo.Duration(), recording.Preview)}
	if err := excerpt.CheckWithin(seated, len(p.models), 2*largestRecording); err != nil {
		return nil, err
	}
	header, decides := excerpt.Header(seated, ""), p.request
	decides.Sides = header.Recorded()
	if key, _ := json.Marshal(decides); s.large == nil || s.large.key != string(key) {
		played := &largeMatch{key: string(key), plan: p, seated: seated}
		for _, f := range workers.InOrder(slices.Values(p.models), workers.For(0), func(m netcode.Model) filmed { return s.record(played, m, excerpt) }) {
			if f.tape.Partial && f.tape.Length < time.Second {
				return nil, errTooSlow
			}
			played.films = append(played.films, f)
		}
		s.large = played
	}
	for _, f := range s.large.films {
		figures := newResult(seated, &f.result, p.Sides)
		if f.tape.Partial {
			figures.Hash, figures.Note = f.result.Failure, fmt.Sprintf("Of about the first %.0f s. %s", f.tape.Length.Seconds(), figures.Note)
		}
		tapes, out.Results = append(tapes, f.tape), append(out.Results, figures)
	}
	out.Arguments += screensFlag(&header.Roster, p.Sides)
	return tapes, nil
}

var errTooSlow = errors.New("this match takes too long to compute in the page; " + useACommand)

func (s *Session) record(large *largeMatch, model netcode.Model, excerpt recording.Excerpt) (f filmed) {
	deadline := time.Now().Add(longestLargeWork)
	excerpt.Stop = func() bool { return s.ctx.Err() != nil || time.Now().After(deadline) }
	f.tape, f.result = excerpt.Record(large.seated, model, large.plan.seed)
	f.result.Attacks = nil // The tape has those that are needed, and the rest are most of the memory.
	return f
}

func screensFlag(roster *game.Setup, sides []game.Seat) string {
	if len(sides) != 2 || !within(sides[0], len(roster.Players)) || !within(sides[1], len(roster.Players)) {
		return ""
	}
	return " --screens " + shellescape.Quote(roster.Name(sides[0])+","+roster.Name(sides[1]))
}

// witnessedAttack is an attack on a tape that has the screens of both its attacker and its target.
type witnessedAttack struct {
	// tape and attack are its indexes among those on show, and index is that in the replay.
	tape, attack, index int
	replay              *scene.PageReplay
}

// witnessOf returns the replay that best shows an attack, and its indexes there.
func (s *Session) witnessOf(tape, attack int) (_ *scene.PageReplay, _, _ int) {
	if w := s.witnessed; w.replay != nil && w.tape == tape && w.attack == attack {
		return w.replay, 0, w.index
	}
	return s.replay, tape, attack
}

// recordWitnesses plays a large match again up to an attack, if a screen that saw it is missing.
func (s *Session) recordWitnesses(tape, attack int) {
	const longestStory = 3 * time.Second
	shown := s.tapes[tape]
	excerpt := recording.Excerpt{Until: shown.Attacks[attack].Pressed + longestStory}
	for _, w := range s.replay.Testimony(tape, attack).Witnesses {
		excerpt.Screens = append(excerpt.Screens, w.Viewer)
	}
	if s.large == nil || !slices.ContainsFunc(excerpt.Screens, shown.Skips) {
		return
	}
	again := s.record(s.large, s.large.plan.models[tape], excerpt).tape
	if index := slices.IndexFunc(again.Attacks, func(a measure.Attack) bool { return a.AttackID == shown.Attacks[attack].AttackID }); index >= 0 {
		s.witnessed = witnessedAttack{tape, attack, index, scene.NewPageReplay([]*recording.Tape{again}, &s.parts)}
	}
}
