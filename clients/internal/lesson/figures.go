package lesson

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/remote"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// Figure is a number of a run, or for a few of them only a word.
type Figure struct {
	Value float64
	Text  string
}

// Figures are by name. One that the run did not give is missing.
type Figures map[string]Figure

// Run is one match. Its Tape and Result are nil if it has not been played.
type Run struct {
	Scenario *scenario.Scenario
	Model    netcode.Model
	Tape     *recording.Tape
	Result   *measure.Result
}

// followedPresses is how many of a script's presses have figures.
const followedPresses = 9

// Measure returns the figures of the first run, and those of every run as MODEL:NAME.
func Measure(runs []Run) Figures {
	figures := Figures{}
	eachFigure(runs, func(name string, read reader) {
		if figure, measured := read(); measured {
			figures[name] = figure
		}
	})
	return figures
}

// Names lists all that [Measure] may return. The runs need not have been played.
func Names(runs []Run) (names []string) {
	eachFigure(runs, func(name string, _ reader) { names = append(names, name) })
	return names
}

type reader func() (Figure, bool)

func eachFigure(runs []Run, visit func(string, reader)) {
	runs[0].each(visit)
	for _, run := range runs {
		run.each(func(name string, read reader) { visit(run.Model.Name+":"+name, read) })
	}
}

func (r Run) each(visit func(string, reader)) {
	s := r.Scenario
	number := func(name string, read func() (float64, bool)) {
		visit(name, func() (Figure, bool) {
			value, measured := read()
			return Figure{value, write(name, value)}, measured
		})
	}
	given := func(name string, value float64) { number(name, func() (float64, bool) { return value, true }) }
	given("tick_rate", float64(s.TickRate))
	given("budget_ms", 1000/float64(s.TickRate))
	given("duration_ms", millis(s.Duration))
	for _, name := range slices.Concat(measure.RunFigures(), r.Model.Counters) {
		number(name, func() (float64, bool) { return r.Result.Figure(netcode.Hub, name) })
	}
	visit("final_hash", func() (Figure, bool) { return Figure{Text: r.Result.FinalHash}, true })
	visit("desync.field", func() (Figure, bool) {
		if r.Result.Desync == nil {
			return Figure{}, false
		}
		return Figure{Text: r.Result.Desync.Field}, true
	})

	ofPlayer := slices.Concat(r.Model.Counters, s.Game.Figures)
	for _, metric := range measure.Metrics() {
		ofPlayer = append(ofPlayer, metric.Name)
	}
	for seat := range game.Seat(len(s.Players)) {
		player := &s.Players[seat]
		given(player.Name+".ping_ms", millis(player.Link.Ping))
		for _, name := range ofPlayer {
			number(player.Name+"."+name, func() (float64, bool) { return r.Result.Figure(seat, name) })
		}
		if player.Bot != nil {
			continue
		}
		deliveries := sync.OnceValue(func() []recording.Delivery { return r.deliveries(seat) })
		for i, press := range player.Script[:min(len(player.Script), followedPresses)] {
			name := fmt.Sprintf("%s.press%d.", player.Name, i+1)
			given(name+"at_ms", millis(press.At))
			followed := func(name string, read func(recording.Delivery) (float64, bool)) {
				number(name, func() (float64, bool) {
					if all := deliveries(); i < len(all) {
						return read(all[i])
					}
					return 0, false
				})
			}
			followed(name+"arrived_ms", func(d recording.Delivery) (float64, bool) { return millis(d.Arrived), d.Arrives })
			followed(name+"tick", func(d recording.Delivery) (float64, bool) { return float64(d.Answer.Tick), d.Answer.Tick != 0 })
		}
	}
}

// deliveries follows a script only if it is all of a player's presses, since only then does a line's number name its command.
func (r Run) deliveries(seat game.Seat) []recording.Delivery {
	player := &r.Scenario.Players[seat]
	if player.Bot != nil || r.Result.Players[seat].SkippedPresses > 0 {
		return nil
	}
	return r.Tape.Deliveries(seat, player.Script[:min(len(player.Script), followedPresses)])
}

// Deliveries follows the presses that have figures.
func (r Run) Deliveries() (all []recording.Delivery) {
	for seat := range game.Seat(len(r.Scenario.Players)) {
		all = append(all, r.deliveries(seat)...)
	}
	return all
}

func millis(d time.Duration) float64 { return float64(remote.MillisOf(d)) }

// write gives a figure the unit that its name implies. Tenths are kept only where they are much of it.
func write(name string, value float64) string {
	unit := ""
	switch {
	case name == "tick_rate":
		unit = "\u00a0Hz"
	case strings.HasSuffix(name, "_rate"), strings.HasSuffix(name, "_share"):
		unit, value = "%", 100*value
	case strings.HasSuffix(name, "_ms"), strings.Contains(name, "_ms."):
		if unit = "\u00a0ms"; value >= 10_000 {
			unit, value = "\u00a0s", value/1000
		}
	}
	rounded := math.Round(value)
	if math.Abs(value) < 20 {
		rounded = math.Round(10*value) / 10
	}
	return strconv.FormatFloat(rounded+0, 'f', -1, 64) + unit // Adding zero drops the sign of -0.
}
