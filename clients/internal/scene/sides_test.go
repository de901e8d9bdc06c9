package scene

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/fixture"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/recording"
)

// crowdRecorder plays 20 players who stand still, far apart, with pings from 20 to 210 ms.
func crowdRecorder(t *testing.T) func([]Slider, recording.Excerpt) ([]*recording.Tape, error) {
	s := fixture.Builtin(t, models, "royale", "players", "20", "duration", "7s", "tick_rate", "10", "frame_rate", "10", "netcode.interest", "0")
	for i := range s.Players {
		s.Players[i].Bot, s.Players[i].Link.Ping = nil, time.Duration(20+10*i)*ms
	}
	return func(_ []Slider, e recording.Excerpt) ([]*recording.Tape, error) {
		tape, _ := e.Record(s, models[authorityRow], 1)
		return []*recording.Tape{tape}, nil
	}
}

func TestAWindowPlaysACrowdOnAndAgainForAnyScreen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		options := WatchOptions{Record: crowdRecorder(t), Sliders: []Slider{{Seat: 19, Name: "ping", Max: 1, Step: 1}}}
		tapes, _ := options.Record(nil, recording.Excerpt{Until: time.Second})
		w := NewWatcher(replayOf(tapes...), options)
		w.Resize(small)
		settled := func() string {
			for w.do(Input{}); w.running != nil; w.do(Input{}) {
				synctest.Wait()
			}
			return w.do()
		}
		wantWords(t, w.do(Input{}), "P1's screen", "P20's screen", "20 players by ping: 20 ms to 210 ms, median 115 ms", "The first 1 s of 7 s.")
		if words := settled(); strings.Contains(words, "The first") || w.length < 7*time.Second {
			t.Errorf("it ends at %v, and says %q", w.length, words)
		}
		if wantWords(t, w.do(key(KeyTab)), "P3's screen"); w.running != nil {
			t.Error("Tab played the match again")
		}
		wantWords(t, w.do(key(KeyK)), "P4's screen", "Playing the match again")
		w.do(Input{Cursor: across(w.picture.layout.pings, 0.48), Clicked: true, Shift: true})
		wantWords(t, settled(), "P10's screen  · 110 ms ping", "P4's screen  · 50 ms ping")
		wantWords(t, w.commandLine(), "--screens P10,P4")
		checkText(t, &w.picture.surface, w.at)
	})
}

func TestARecordingOffersOnlyItsOwnScreensAndEachFollowsItsPlayer(t *testing.T) {
	tapes, _ := crowdRecorder(t)(nil, recording.Excerpt{Until: time.Second})
	if _, err := NewReplay(tapes, WatchOptions{Screens: []game.Seat{1}}); err == nil || !strings.Contains(err.Error(), "it has those of P1, P3, P6") {
		t.Errorf("a screen that it lacks gives %v", err)
	}
	w := newWatcher(replayOf(tapes...))
	wantWords(t, w.do(key(KeyJ)), "P17's screen")
	for side, name := range map[int]string{leftPane: "P1 ", rightPane: "P17 "} {
		if words := w.picture.read(w.picture.pane(side)); !strings.HasPrefix(words, name) || strings.Count(words, "P") > 10 {
			t.Errorf("%s's screen names %q", name, words)
		}
	}
	state, whole := paneStateAt(tapes[0], 16, 0), w.camera.framing(0)
	if own := w.roster.follow(&state, whole); own.Size().X != widest || !own.Has(units(state.Bodies[16].Pos)) || state.overview != whole {
		t.Errorf("it frames %v of %v", own, whole)
	}
}

func TestAPlayerThatAScreenIsNotToldOfIsNotCalledAbsent(t *testing.T) {
	tape := skirmish(func(_ time.Duration, seat game.Seat, view *game.View) {
		if seat != 1 {
			view.Bodies[1] = game.DrawnBody{Life: game.Unseen}
		}
	})
	p := drawnAt(tape, 100*ms)
	if words := p.read(p.pane(leftPane)); !strings.Contains(words, "not told of P2") || strings.Contains(words, "absent") {
		t.Errorf("it says %q", words)
	}
	if slices.ContainsFunc(tape.Marks, func(m recording.Mark) bool { return m.Kind == recording.Corrected }) {
		t.Error("a body that is not drawn was corrected")
	}
}
