package scene

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/recording"
)

// pitch is a game that says nothing of its physics. P2 scores in tick 20, and the ball rolls right.
type pitch struct{ Ticks int }

func (p *pitch) CopyFrom(other game.State)         { *p = *other.(*pitch) }
func (*pitch) NewState() game.State                { return new(pitch) }
func (*pitch) Step(state game.State, _ *game.Step) { state.(*pitch).Ticks++ }

func (*pitch) Draw(state game.State, view *game.View) {
	ticks := state.(*pitch).Ticks
	view.Bodies[1].Score, view.Bodies[2].Pos = int32(ticks/20), game.At(5+ticks, 10)
}

func pitchTape(specs actions, meddlings ...meddling) *recording.Tape {
	s := field(game.At(3, 15), game.At(37, 5))
	s.Game = &game.Game{Name: "pitch", Actions: specs, Size: game.At(40, 20), Props: []string{"ball\x1b"}, New: func(*game.Setup) game.Simulation { return new(pitch) }}
	s.Arena = s.Game.Field()
	return staged(s, nil, meddlings...)
}

func TestAGameIsDrawnWithOnlyWhatItUses(t *testing.T) {
	s := replayOf(pitchTape(actions{{Name: "kick"}}))
	for at, want := range map[time.Duration]string{time.Second: "P1 0 pts P2 0 pts ball#3", 2500 * ms: "P1 0 pts P2 1 pt ball#3"} {
		s.seek(at)
		if p := drawn(s, small); p.read(p.pane(confirmedPane)) != want {
			t.Errorf("at %v the pane reads %q, want %q", at, p.read(p.pane(confirmedPane)), want)
		}
	}
	s.helping = true
	helped := drawn(s, small)
	s.helping = false
	p := drawn(s, small)
	words := p.read(p.bounds()) + helped.read(p.bounds())
	for _, word := range []string{"spear", "throw", "attack", "hit", "goal", "dead", "monster", "♥"} {
		if strings.Contains(words, word) {
			t.Errorf("%q is in %q", word, words)
		}
	}
	if framing := s.camera.framing(0); !framing.Holds(arenaBox(s.roster.Arena)) || framing.Size().X > 42 {
		t.Errorf("a field 40 wide is framed as %v", framing)
	}
	if p.count(edgeInk, p.pane(confirmedPane).Grow(-2)) < 10 || p.count(quietInk, p.pane(confirmedPane)) > 0 {
		t.Error("the ball is not drawn as a prop")
	}
}

func TestABlowIsDrawnAndToldAsOne(t *testing.T) {
	tape := pitchTape(actions{{Name: "punch", Attack: true}, {Name: "k\x1bick", Attack: true}}, func(_ time.Duration, _ game.Seat, view *game.View) {
		view.Attacks = []game.DrawnAttack{{From: game.At(3, 15), Pos: game.At(9, 15), To: game.At(9, 15), Victim: game.Nobody}}
	})
	p := drawnAt(tape, time.Second)
	s := replayOf(tape)
	end := display.Around(p.viewportFor(s.roster, s.camera.framing(0), p.pane(leftPane)).show(game.At(9, 15)), xy(6, 6))
	if legend := p.read(p.layout.signs); !strings.HasSuffix(legend, "attack over struck") || p.count(seatInk(0), end) < 20 {
		t.Errorf("the blow is missing, or the legend is wrong: %q", legend)
	}
	hit := measure.ConfirmedEvent{Event: game.Event{Tick: 5, Kind: game.Hit, Other: 1}}
	for want, attack := range map[string]measure.Attack{
		"latest k ick: P1 does no damage. P1 saw its own k ick at once. In the confirmed world, the k ick hurt nobody.":                        {Action: 1},
		"latest punch: P1 hits P2. P1 saw its own punch at once. P2's own screen showed the punch coming.":                                     {Hit: hit},
		"latest punch: P1 hits P2. P2 never saw the punch coming. Its screen learned of it 90 ms after the press, when it had landed already.": {Hit: hit, Surprise: true},
	} {
		attack.Answer.Tick, attack.Finished, attack.Screens = 1, true, []measure.Sighting{{Seen: true}, {Seen: true, At: 90 * ms}}
		tape.Attacks = []measure.Attack{attack}
		c := replayOf(tape).caption(tape, tape.MomentAt(0))
		if got := c.which + ": " + c.verdict + ". " + c.reason; got != want || strings.Contains(c.story, "\x1b") {
			t.Errorf("the caption is %q and %q, want %q", got, c.story, want)
		}
	}
	// A file may say that a join was acted on.
	if got := describe(game.Event{Action: game.Join}, &tape.Roster); got != "P1 presses join" {
		t.Errorf("it says %q", got)
	}
}

func TestASticksMovesDoNotBuryTheEvents(t *testing.T) {
	tape := pitchTape(actions{{Name: "stick"}, {Name: "punch", Attack: true}})
	tape.Events = []measure.ConfirmedEvent{{Event: game.Event{Tick: 1, Action: 1}}, {Event: game.Event{Tick: 2, Kind: game.Noted, Name: "blocked", Seat: 1}}}
	tape.Events = append(tape.Events, slices.Repeat([]measure.ConfirmedEvent{{Event: game.Event{Choice: "left"}}}, 100)...)
	if got := strings.Join(replayOf(tape).caption(tape, tape.MomentAt(0)).events, ", "); got != "Tick 1: P1 presses punch, Tick 2: P2: blocked" {
		t.Errorf("the events are %q", got)
	}
}
