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
	// Charted returns the figures that only the charts have. It is called only if one is asked for.
	Charted func() map[string]float64
}

// followedPresses is how many of a script's presses have figures.
const followedPresses = 9

// Measure returns the figures that the lesson names. A name is of the first run, or as MODEL:NAME of any.
func (l *Lesson) Measure(runs []Run) Figures {
	figures, wanted := Figures{}, slices.Clone(l.Figures)
	for _, outcome := range l.Outcomes {
		for _, c := range outcome.When {
			wanted = append(wanted, c.Left, c.Right)
		}
	}
	eachFigure(runs, func(name string, read reader) {
		if !slices.Contains(wanted, name) {
			return
		}
		if figure, measured := read(); measured {
			figures[name] = figure
		}
	})
	return figures
}

// Names lists all that [Lesson.Measure] may return. The runs need not have been played.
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
	charted := func(name, key string) {
		number(name, func() (float64, bool) {
			value, measured := r.Charted()[key]
			return value, measured
		})
	}
	charted("load_share", "load")
	charted("behind_ms", "behind_ms")
	charted("silence_ms", "silence_ms")
	for _, monster := range s.Monsters {
		charted(monster.Name+".speed", monster.Name+".speed")
	}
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
		for _, name := range []string{player.Name + ".clock_worst_ms", player.Name + ".clock_jump_ms"} {
			charted(name, name)
		}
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

// write gives a figure the unit that its name implies, and rounds it as the pictures do.
func write(name string, value float64) string {
	unit, inTenths := "", math.Abs(value) < 20
	switch isTime := strings.HasSuffix(name, "_ms") || strings.Contains(name, "_ms."); {
	case name == "tick_rate":
		unit = "\u00a0Hz"
	case strings.HasSuffix(name, "_rate"), strings.HasSuffix(name, "_share"):
		unit, value, inTenths = "%", 100*value, false
	case isTime && value >= 10_000:
		unit, value, inTenths = "\u00a0s", value/1000, true
	case isTime:
		unit, inTenths = "\u00a0ms", name == "budget_ms" || strings.HasPrefix(name, "tick_ms.")
	}
	rounded := math.Round(value)
	if inTenths {
		rounded = math.Round(10*value) / 10
	}
	return strconv.FormatFloat(rounded+0, 'f', -1, 64) + unit // Adding zero drops the sign of -0.
}
