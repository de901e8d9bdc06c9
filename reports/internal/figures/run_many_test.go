package figures

import (
	"bytes"
	"slices"
	"testing"
	"time"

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
