package terminal

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/jedib0t/go-pretty/v6/text"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports/internal/format"
	"github.com/synclab-dev/synclab/reports/internal/reporttest"
)

// printRun checks the width, and returns the report with single spaces.
func printRun(t *testing.T, s *scenario.Scenario, results ...measure.Result) string {
	t.Helper()
	var out strings.Builder
	if err := WriteRun(&out, s, 3, results); err != nil {
		t.Fatal(err)
	}
	if width := text.LongestLineLen(out.String()); width > format.TerminalWidth {
		t.Errorf("%d columns wide:\n%s", width, &out)
	}
	return strings.Join(strings.Fields(out.String()), " ")
}

func TestRunSetsModelsSideBySide(t *testing.T) {
	s := reporttest.Parse(t, reporttest.OneThrow+"lesson: "+strings.Repeat("Slow players pay. ", 8))
	results := []measure.Result{measure.RunDetailed(s, reporttest.Catalog.Models[0], 3), measure.RunDetailed(s, reporttest.Catalog.Models[1], 3)}
	report := printRun(t, s, results...)
	reporttest.WantAll(t, report, "one-throw: 3 s at 10 Hz, seed 3 Slow players pay.", "P1: ping 400 ms P2: ping 800 ms",
		"lockstep authority", "Hits / throws P2 1/1 0/1", "Hits taken P1 1 0")
	reporttest.WantNone(t, report, "Deaths", "Warps", "Damage share", "0/0", "Match")
	setup := s.Setup(3)
	for _, result := range results {
		reporttest.WantAll(t, report, result.Model+" - "+strings.Join(result.Attacks[0].Tell(&setup), " "))
	}
}

func TestRunShowsCountersAndFailures(t *testing.T) {
	report := printRun(t, reporttest.Parse(t, reporttest.OneThrow),
		measure.Result{Model: "a", Counters: map[string]float64{"dropped": 4, "idle": 0},
			Players: []measure.Player{{}, {Counters: map[string]float64{"depth": 2.5}}}},
		measure.Result{Model: "b", Desync: &measure.Desync{Tick: 9, Players: []string{"P1", "P2"}, Field: "P2.hp"}},
		measure.Result{Model: "c", Failure: "nobody connected"})
	reporttest.WantAll(t, report, "Match ok DESYNC FAILED", "depth P2 2.5 - -", "dropped hub 4 - -",
		"b desynced in tick 9: P1 and P2 differ in P2.hp", "c failed: nobody connected")
	reporttest.WantNone(t, report, "idle")
}

func TestRunListsTheFaults(t *testing.T) {
	reporttest.WantAll(t, printRun(t, reporttest.Parse(t, reporttest.OneThrow+`faults:
  - {at: 100ms, for: 1s, node: P1, outage: up}
  - {at: 1s, over: 500ms, node: P2, link: {ping: 300, loss: 0}}
  - {at: 2s, for: 250ms, node: server, freeze: true}
  - {at: 2.5s, node: P2, corrupt: hp}`)),
		"at 0.1 s, P1: outage up for 1 s", "at 1 s, P2: ping 300 ms, loss 0%, reached over 0.5 s",
		"at 2 s, hub: frozen for 0.25 s", "at 2.5 s, P2: corrupt hp")
}

func TestRunCondensesACrowd(t *testing.T) {
	s := &scenario.Scenario{Game: reporttest.Catalog.Games[0], Name: "crowd", Duration: 1e9}
	var result measure.Result
	for seat := range 16 {
		name := fmt.Sprintf("a very long name, no. %d", seat+1)
		s.Players = append(s.Players, scenario.Player{Name: name})
		result.Players = append(result.Players, measure.Player{
			Name: name, StallMS: float64(100 * seat), Warps: 2, ResponseMS: measure.Spread{Mean: float64(20 + seat), N: 1},
		})
	}
	var results []measure.Result
	for _, model := range []string{"first", "second", "third", "fourth"} {
		result.Model = model
		results = append(results, result)
	}
	reporttest.WantAll(t, printRun(t, s, results...), "first second", "third fourth", "a very lon…o. 12 31 31",
		"Stalled, ms median 700 700 highest (a very lon…o. 16) 1500", "Warps median 2 2 highest 2 2")
}

func TestALongMatchTellsAFewThrows(t *testing.T) {
	threw := measure.ConfirmedEvent{Event: game.Event{Tick: 1, Kind: game.Acted}}
	throws := make([]measure.Attack, 20)
	for i := range throws {
		throws[i] = measure.Attack{AttackID: game.AttackID{Seq: game.Seq(i)}, Answer: threw, Finished: true}
	}
	throws[4].Hit.Tick, throws[5].Hit.Tick, throws[9].Hit.Tick = 2, 2, 2
	throws[9].Surprise, throws[12].Denied, throws[13].Answer.Kind = true, true, game.Refused
	throws[18].Answer.Tick, throws[19].Finished = 0, false

	told, rest := selectAttacks(throws)
	if len(told) != 3 || told[0].Seq != 4 || told[1].Seq != 9 || told[2].Seq != 12 {
		t.Errorf("told %+v, want the first plain hit, the surprise and the denial", told)
	}
	if got, want := countOutcomes(rest, game.Physics{Reach: game.Unit}), "1 hit, 13 missed, 1 refused, 1 lost, 1 still in the air"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRunDoesNotCommandTheTerminal(t *testing.T) {
	s := reporttest.Parse(t, reporttest.OneThrow)
	s.Name, s.Lesson, s.Players[1].Name = "a\x1b[2J", "b\a\u202e", "c\u009b"
	report := printRun(t, s, measure.RunDetailed(s, reporttest.Catalog.Models[1], 1))
	reporttest.WantNone(t, report, "\x1b", "\a", "\u202e", "\u009b")
	reporttest.WantAll(t, report, "a\ufffd[2J", "c\ufffd 0/1")
}

func TestRunJSON(t *testing.T) {
	s := reporttest.Parse(t, reporttest.OneThrow)
	var out strings.Builder
	quiet := measure.Result{Model: "quiet", Players: []measure.Player{{}}}
	if err := WriteRunJSON(&out, s, 3, []measure.Result{measure.RunDetailed(s, reporttest.Catalog.Models[1], 3), quiet}); err != nil {
		t.Fatal(err)
	}
	if !json.Valid([]byte(out.String())) {
		t.Fatal("not JSON")
	}
	compact := strings.Join(strings.Fields(out.String()), "")
	reporttest.WantAll(t, compact,
		`{"format":1,"scenario":"one-throw","seed":3,"runs":[{"model":"authority","ticks":30,"final_hash":"`,
		`"desync":null`, `"players":[{"name":"P1","x":200,"y":0,"hp":10,"throws":0,`, `"response_ms":{"mean":`,
		`"events":[{"tick":3,"ms":300,"kind":"move","player":"P1"`, `"events":[]`)
	reporttest.WantNone(t, compact, `"counters":null`)
}

func TestRunStatesTheGameItsFiguresAndAPlayersOwnSettings(t *testing.T) {
	s := reporttest.Parse(t, reporttest.Counting, scenario.Override{Path: "P2.netcode.input_delay", Value: "2f"},
		scenario.Override{Path: "P1.frame_rate", Value: "30"}, scenario.Override{Path: "paths.all.ping", Value: "50"})
	report := printRun(t, s, measure.RunDetailed(s, reporttest.Catalog.Models[0], 3))
	reporttest.WantAll(t, report, "of the game count", "P1–P2: ping 50 ms", "P1: frame_rate=30", "P2: input_delay=2f", "taps P2 3 seed P2 0 ")
	reporttest.WantNone(t, report, "never", "Hits", "Damage")
}
