package scene

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/fixture"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/recording"
)

func key(k Key) Input { return Input{Keys: []Key{k}} }

func click(at vec) Input { return Input{Cursor: at, Clicked: true} }

func drag(at vec) Input { return Input{Cursor: at, Clicked: true, Holding: true} }

func across(track box, share float64) vec {
	return xy(track.Low.Lerp(track.High, share).X, track.Centre().Y)
}

func newWatcher(s *Replay) *Watcher {
	w := &Watcher{Replay: s}
	w.Resize(small)
	w.Redraw()
	return w
}

// do gives inputs with no time between them, and returns what the window then says.
func (w *Watcher) do(inputs ...Input) string {
	for _, in := range inputs {
		w.obey(in)
		w.Redraw()
	}
	return w.picture.read(w.picture.bounds())
}

func TestAClickEnlargesAPaneAndAnotherGoesBack(t *testing.T) {
	w := newWatcher(replayOf(fixture.Recorded(t, models, "spear")...))
	before := w.picture.layout.blocks[rollbackRow].panes[rightPane].field
	if words := w.do(click(before.Centre())); !strings.Contains(words, "P2's screen  · 800 ms ping · rollback") || strings.Contains(words, "P1's screen") {
		t.Errorf("enlarged, it reads %q", words)
	}
	if after := w.picture.pane(0); after.Size().Y < 2*before.Size().Y {
		t.Errorf("the pane went from %v to %v", before.Size(), after.Size())
	}
	if words := w.do(key(KeyTab)); !strings.Contains(words, "P1's screen  · 400 ms ping · rollback") {
		t.Errorf("after Tab, it reads %q", words)
	}
	if w.do(click(before.Centre())); w.enlarged {
		t.Error("a second click did not go back")
	}
}

func TestEscapeGoesBackBeforeItQuits(t *testing.T) {
	w := newWatcher(replayOf(skirmish()))
	if words := w.do(click(w.picture.pane(0).Centre()), Input{Asked: true}); !strings.Contains(words, "Space pause or play") {
		t.Errorf("? shows %q", words)
	}
	checkText(t, &w.picture.surface, 0)
	for press, quits := range []bool{false, false, true} {
		if w.obey(key(KeyEscape)) != quits {
			t.Errorf("press %d: quit should be %v", press+1, quits)
		}
	}
}

func TestKeysJumpToThrowsAndToWhatWentWrong(t *testing.T) {
	w := newWatcher(replayOf(fixture.Recorded(t, models, "spear")[rollbackRow]))
	if w.do(key(KeyN)); w.at != 50*ms || !w.paused {
		t.Errorf("N went to %v", w.at)
	}
	if words := w.do(key(KeyM)); !strings.Contains(words, "surprise hit −1") {
		t.Errorf("M went to %v, which reads %q", w.at, words)
	}
	if words := w.do(key(KeyArrowLeft)); strings.Contains(words, "surprise hit −1") {
		t.Errorf("the frame before %v already has the hit", w.at)
	}
	if w.do(Input{Keys: []Key{KeyN}, Shift: true}); w.at != 50*ms {
		t.Errorf("Shift+N went to %v", w.at)
	}
}

func TestScrubbingHoldsThePlayheadUnderTheMouse(t *testing.T) {
	w, start := newWatcher(replayOf(skirmish())), time.Now()
	track := w.picture.layout.track()
	w.Update(start, drag(across(track, 0.5)))
	w.Update(start.Add(time.Second), Input{Cursor: xy(across(track, 0.25).X, 0), Holding: true})
	w.Update(start.Add(2*time.Second), Input{Cursor: across(track, 0.25)})
	if w.Update(start.Add(2100*ms), Input{}); w.at != 850*ms {
		t.Errorf("100 ms after letting go at 750 ms, it is at %v", w.at)
	}
}

func TestASliderRerunsOneAtATimeAndKeepsThePlayhead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := replayOf(skirmish())
		s.at, s.paused, s.sliders = 1050*ms, true, slidersOf(s)
		w, terminal := newWatcher(s), new(bytes.Buffer)
		var ran []float64
		w.terminal, w.record = terminal, func(sliders []Slider, _ recording.Excerpt) ([]*recording.Tape, error) {
			ping := sliders[3].Value
			if time.Sleep(time.Second); ping == 0 {
				return nil, errors.New("no such link")
			}
			tape := staged(field(game.At(0, 0), game.At(0, 140)), nil)
			ran, tape.Command = append(ran, ping), fmt.Sprint("watch --ping ", ping)
			return []*recording.Tape{tape}, nil
		}
		settle := func() (words string) {
			for range 3 {
				time.Sleep(2 * time.Second)
				words = w.do(Input{})
			}
			return words
		}
		track := placeSliders(s.sliders, 0, 1, w.picture.layout.sliders, 1)[3].track
		w.do(drag(across(track, 0.9)), Input{Cursor: across(track, 0.7), Holding: true}, Input{Cursor: xy(across(track, 0.5).X, 0)})
		if words := settle(); fmt.Sprint(ran) != "[810 250]" || !strings.Contains(words, "watch --ping 250 --at 1050ms") || !strings.Contains(words, "P1 ♥10") {
			t.Errorf("it ran %v, and reads %q", ran, words)
		}
		w.do(Input{Cursor: across(track, 0.9), Wheel: -1})
		settle()
		w.do(click(across(track, 0)))
		if words := settle(); !strings.Contains(words, "no such link") {
			t.Errorf("after a rerun that failed, it reads %q", words)
		}
		if w.do(key(KeyC)); terminal.String() != "watch --ping 240 --at 1050ms --grid\n" {
			t.Errorf("C printed %q", terminal)
		}
	})
}

func TestACutOffRecordingSaysSo(t *testing.T) {
	tape := skirmish()
	tape.Length = 2*time.Second - time.Microsecond
	s := replayOf(tape)
	for _, s.mode = range []mode{inWindow, inExport} {
		if p := drawn(s, small); !strings.Contains(p.read(p.layout.command), "cut off: it stops at 2000 ms of 3000 ms") {
			t.Errorf("it reads %q", p.read(p.layout.command))
		}
	}
}
