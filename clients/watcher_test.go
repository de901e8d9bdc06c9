package clients

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/sim"
)

func key(k ebiten.Key) input { return input{keys: []ebiten.Key{k}} }

func click(at vec) input { return input{cursor: at, clicked: true} }

func drag(at vec) input { return input{cursor: at, clicked: true, holding: true} }

func across(track box, share float64) vec {
	return vec{track.low.lerp(track.high, share).x, track.centre().y}
}

func newWatcher(s *show) *watcher {
	w := &watcher{show: s}
	w.resize(small)
	w.redraw()
	return w
}

// do gives inputs with no time between them, and returns what the window then says.
func (w *watcher) do(inputs ...input) string {
	for _, in := range inputs {
		w.obey(in)
		w.redraw()
	}
	return w.picture.read(w.picture.bounds())
}

func TestAClickEnlargesAPaneAndAnotherGoesBack(t *testing.T) {
	w := newWatcher(showOf(recorded(t, "spear")...))
	before := w.picture.layout.blocks[rollbackRow].panes[rightPane].field
	if words := w.do(click(before.centre())); !strings.Contains(words, "P2's screen  · 800 ms ping · rollback") || strings.Contains(words, "P1's screen") {
		t.Errorf("enlarged, it reads %q", words)
	}
	if after := w.picture.pane(0); after.size().y < 2*before.size().y {
		t.Errorf("the pane went from %v to %v", before.size(), after.size())
	}
	if words := w.do(key(ebiten.KeyTab)); !strings.Contains(words, "P1's screen  · 400 ms ping · rollback") {
		t.Errorf("after Tab, it reads %q", words)
	}
	if w.do(click(before.centre())); w.enlarged {
		t.Error("a second click did not go back")
	}
}

func TestEscapeGoesBackBeforeItQuits(t *testing.T) {
	w := newWatcher(showOf(skirmish()))
	if words := w.do(click(w.picture.pane(0).centre()), input{asked: true}); !strings.Contains(words, "Space pause or play") {
		t.Errorf("? shows %q", words)
	}
	checkText(t, &w.picture.sheet, 0)
	for press, quits := range []bool{false, false, true} {
		if w.obey(key(ebiten.KeyEscape)) != quits {
			t.Errorf("press %d: quit should be %v", press+1, quits)
		}
	}
}

func TestKeysJumpToThrowsAndToWhatWentWrong(t *testing.T) {
	w := newWatcher(showOf(recorded(t, "spear")[rollbackRow]))
	if w.do(key(ebiten.KeyN)); w.at != 50*ms || !w.paused {
		t.Errorf("N went to %v", w.at)
	}
	if words := w.do(key(ebiten.KeyM)); !strings.Contains(words, "surprise hit −1") {
		t.Errorf("M went to %v, which reads %q", w.at, words)
	}
	if words := w.do(key(ebiten.KeyArrowLeft)); strings.Contains(words, "surprise hit −1") {
		t.Errorf("the frame before %v already has the hit", w.at)
	}
	if w.do(input{keys: []ebiten.Key{ebiten.KeyN}, shift: true}); w.at != 50*ms {
		t.Errorf("Shift+N went to %v", w.at)
	}
}

func TestScrubbingHoldsThePlayheadUnderTheMouse(t *testing.T) {
	w, start := newWatcher(showOf(skirmish())), time.Now()
	track := w.picture.layout.track()
	w.update(start, drag(across(track, 0.5)))
	w.update(start.Add(time.Second), input{cursor: vec{across(track, 0.25).x, 0}, holding: true})
	w.update(start.Add(2*time.Second), input{cursor: across(track, 0.25)})
	if w.update(start.Add(2100*ms), input{}); w.at != 850*ms {
		t.Errorf("100 ms after letting go at 750 ms, it is at %v", w.at)
	}
}

func TestASliderRerunsOneAtATimeAndKeepsThePlayhead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := showOf(skirmish())
		s.at, s.paused, s.sliders = 1050*ms, true, slidersOf(s)
		w, terminal := newWatcher(s), new(bytes.Buffer)
		var ran []float64
		w.terminal, w.rerun = terminal, func(sliders []Slider) ([]*recording.Tape, error) {
			ping := sliders[3].Value
			if time.Sleep(time.Second); ping == 0 {
				return nil, errors.New("no such link")
			}
			tape := staged(field(sim.At(0, 0), sim.At(0, 140)), nil)
			ran, tape.Command = append(ran, ping), fmt.Sprint("watch --ping ", ping)
			return []*recording.Tape{tape}, nil
		}
		settle := func() (words string) {
			for range 3 {
				time.Sleep(2 * time.Second)
				words = w.do(input{})
			}
			return words
		}
		track := placeSliders(s.sliders, 0, 1, w.picture.layout.sliders, 1)[3].track
		w.do(drag(across(track, 0.9)), input{cursor: across(track, 0.7), holding: true}, input{cursor: vec{across(track, 0.5).x, 0}})
		if words := settle(); fmt.Sprint(ran) != "[810 250]" || !strings.Contains(words, "watch --ping 250 --at 1050ms") || !strings.Contains(words, "P1 ♥10") {
			t.Errorf("it ran %v, and reads %q", ran, words)
		}
		w.do(input{cursor: across(track, 0.9), wheel: -1})
		settle()
		w.do(click(across(track, 0)))
		if words := settle(); !strings.Contains(words, "no such link") {
			t.Errorf("after a rerun that failed, it reads %q", words)
		}
		if w.do(key(ebiten.KeyC)); terminal.String() != "watch --ping 240 --at 1050ms\n" {
			t.Errorf("C printed %q", terminal)
		}
	})
}

func TestACutOffRecordingSaysSo(t *testing.T) {
	tape := skirmish()
	tape.Length = 2*time.Second - time.Microsecond
	s := showOf(tape)
	for _, s.venue = range []venue{inWindow, inExport} {
		if p := drawn(s, small); !strings.Contains(p.read(p.layout.command), "cut off: it stops at 2000 ms of 3000 ms") {
			t.Errorf("it reads %q", p.read(p.layout.command))
		}
	}
}
