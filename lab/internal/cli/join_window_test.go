package cli

import (
	"slices"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/live"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/scenario"
)

func TestTheJoinWindowIsToldOfNamesLossAndSilence(t *testing.T) {
	const ping = 80 * time.Millisecond
	s, err := scenario.Load("duel", catalog())
	if err != nil {
		t.Fatal(err)
	}
	played := newRemoteGame(&live.Session{Scenario: s, Model: catalog().Models[0], Seat: 1})
	frame := live.Frame{Names: []string{"Ada", "Bob"}}
	if played.show(&frame); played.Feed().Latest().Notice != "Joining…" {
		t.Errorf("before any world: %+v", played.Feed().Latest())
	}
	frame.View = game.View{Ready: true, Bodies: []game.DrawnBody{{}, {Present: true}}, Gauges: game.Gauges{Ping: ping}}
	for _, missing := range []int{2, 1, 3} {
		frame.At, frame.Sent, frame.Missing = frame.At+time.Millisecond, frame.Sent+10, missing
		played.show(&frame)
	}
	frame.At, frame.Silence = recording.ReadingLength, 2500*time.Millisecond
	played.show(&frame)
	g := played.Feed().Latest()
	if !slices.Equal(g.Names, frame.Names) || g.Screens[1].Ping != ping || g.Notice != "Nothing from the server for 2s" ||
		!slices.Equal(g.Readings, []recording.Reading{{Ping: ping, Sent: 30, Lost: 3}}) {
		t.Errorf("got %+v", g)
	}
}
