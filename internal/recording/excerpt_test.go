package recording

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/authority"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/game/shooter"
	"github.com/synclab-dev/synclab/game/spear"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

func parsed(t *testing.T, text string) *scenario.Scenario {
	t.Helper()
	s, err := scenario.Parse("large", []byte(text), measure.Catalog([]netcode.Model{authority.Model()}, []*game.Game{spear.Game(), shooter.Game()}))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// The pings fall, so that their order is not that of the seats.
const crowd = "{game: shooter, duration: 3s, tick_rate: 20, frame_rate: 20, map: {repeat: ['.'], tiles_each: 9}, players: [{count: 22, link: {ping: 230..20}, bot: {}}]}"

func TestAnExcerptIsTheStartOfTheSameMatch(t *testing.T) {
	s := parsed(t, crowd)
	whole, result := RecordTape(s, authority.Model(), 1)
	part, _ := Excerpt{Screens: []game.Seat{1}, Until: 1500 * ms}.Record(s, authority.Model(), 1)
	if got, want := whole.Recorded(), []game.Seat{21, 18, 15, 12, 9, 6, 3, 0}; !slices.Equal(got, want) || whole.Partial {
		t.Errorf("the sample is %v, want %v", got, want)
	}
	if !part.Partial || part.Length != 1500*ms || part.FullLength != 3*time.Second || whole.FrameAt(1, time.Second).Ready || !part.FrameAt(1, time.Second).Ready {
		t.Errorf("the excerpt has %v of %v, and the screens %v", part.Length, part.FullLength, part.Recorded())
	}
	for _, viewer := range []game.Seat{game.Nobody, 0, 21} {
		if !reflect.DeepEqual(part.FrameAt(viewer, 1400*ms), whole.FrameAt(viewer, 1400*ms)) {
			t.Errorf("screen %d differs between the two", viewer)
		}
	}
	of := func(attacks []measure.Attack) []measure.Attack {
		return slices.DeleteFunc(slices.Clone(attacks), func(a measure.Attack) bool { return whole.Skips(a.Attacker) || a.Pressed > part.Length })
	}
	if got, want := of(part.Attacks), of(result.Attacks); len(want) == 0 || !reflect.DeepEqual(got, want) || len(whole.Attacks) >= len(result.Attacks) {
		t.Errorf("the excerpt tells %d attacks, which are not the match's %d", len(got), len(want))
	}
	if stopped, _ := (Excerpt{Stop: func() bool { return true }}).Record(s, authority.Model(), 1); !stopped.Partial || stopped.Length != 0 {
		t.Errorf("a match that was stopped at once has %v", stopped.Length)
	}
}

const largest = "{duration: 1h, map: {repeat: ['.'], tiles_each: 36}, players: [{count: 128, link: {ping: 1..128}}], monsters: [{count: 2000}]}"

func TestAFileHoldsTheLargestMatch(t *testing.T) {
	s := parsed(t, largest)
	recorder, simulator := NewRecorder(s, "staged"), game.NewSimulator(s.Setup(1))
	world, view := simulator.NewWorld(0), game.View{}
	recorder.Confirmed(0, netcode.ConfirmedTick{World: world})
	simulator.DrawWorld(world, &view)
	view.WaitingFor = game.SeatSet{}.With(126)
	recorder.Drew(0, 127, &view)
	want := recorder.Finish(&measure.Result{})
	got, _, err := Read(bytes.NewReader(fileOf(t, []*Tape{want})))
	if err != nil {
		t.Fatal(err)
	}
	frame := got[0].FrameAt(127, 0)
	if !slices.Equal(got[0].Presences, want.Presences) || len(want.Recorded()) != 4 || !slices.Equal(frame.Bodies, view.Bodies) || len(frame.Bodies) != 2128 || !frame.WaitingFor.Has(126) {
		t.Errorf("it has the screens %v, with %d bodies", got[0].Recorded(), len(frame.Bodies))
	}
}

func TestTapesThatCannotFitAreRefusedBeforeTheMatch(t *testing.T) {
	s := parsed(t, largest)
	if err := (Excerpt{}).Check(s, 1); err == nil || !strings.Contains(err.Error(), "the limit is 2048") {
		t.Errorf("an hour gives %v", err)
	}
	if err := (Excerpt{Until: time.Minute}).Check(s, 4); err != nil {
		t.Error(err)
	}
}
