package figures

import (
	"bytes"
	"slices"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/reports/internal/bands"
	"github.com/synclab-dev/synclab/reports/internal/chart"
	"github.com/synclab-dev/synclab/reports/internal/reporttest"
)

func TestTheFiguresOfALargeMatchNameBandsAndTheShownPlayer(t *testing.T) {
	recordings := recordAll(reporttest.Parse(t, "{duration: 1s, tick_rate: 10, frame_rate: 10, players: [{count: 17, link: {ping: 20ms..140ms}, script: [{at: 0.1s, move: [0, 0]}]}]}"))
	for _, f := range []chart.Figure{
		timelineFigure(recordings, "P12"), depthsFigure(recordings, "P12"), messagesFigure(recordings, "P12"), runPlayersFigure(recordings, []string{"P12"}),
	} {
		var svg bytes.Buffer
		if err := f.WriteSVG(&svg); err != nil {
			t.Fatal(err)
		}
		text := reporttest.SVGText(t, svg.Bytes())
		reporttest.WantAll(t, text, "P1 to P17: ping 20 to 140 ms", "P12")
		reporttest.WantNone(t, text, "P9", "NaN")
	}
}

func TestABandsLineIsTheMedianOfItsPlayers(t *testing.T) {
	player := func(values ...float64) (samples []recording.Sample) {
		for i, value := range values {
			samples = append(samples, recording.Sample{At: time.Duration(i) * time.Second, Value: value})
		}
		return samples
	}
	players := traceLines{player(1, 3, 10), player(50, 70, 0), player(4, 6, 7), player(9, 9, 9)}
	got := slots{2 * time.Second}.grouped(players, []bands.Group{{Seats: []int{0, 1, 2}}})[0]
	if want := []recording.Sample{{At: time.Second, Value: 5}, {At: 3 * time.Second, Value: 7}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestADiagramFollowsBundlesButNoPressThatIsOutOfRange(t *testing.T) {
	// P3 comes into range long after P1's press, and P2's commands label the bundles.
	recordings := recordAll(reporttest.Parse(t, `
duration: 3s
netcode: {relay: bundle, interest: 300}
players:
  - {start: [0, 0], link: {ping: 40}, script: [{at: 100, move: [0, 50]}]}
  - {start: [100, 0], link: {ping: 42}, script: [{at: 100, move: [100, 50]}]}
  - {start: [450, 0], link: {ping: 40}, script: [{at: 1500, move: [0, 0]}]}
`))
	for i, r := range recordings {
		e := newMessageDiagram(r, []game.Seat{0, 1, 2})
		reaches := slices.ContainsFunc(e.arrows, func(a arrow) bool { return a.owner == 0 && a.To == 2 })
		seen := slices.ContainsFunc(e.marks, func(m mark) bool { return m.owner == 0 && m.lane == 2 })
		if want := i == 0; reaches != want || seen != want {
			t.Errorf("under %s, P1's press reaches P3: %v, and is seen there: %v", r.Result.Model, reaches, seen)
		}
	}
}
