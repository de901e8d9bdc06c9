package measure

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/game/spear"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/netcode"
)

func TestConfirmedEventsAreScoredAndDescribed(t *testing.T) {
	s := newStage(t, trio)
	thrown := func(seq game.Seq) game.AttackID { return game.AttackID{Attacker: p1, Seq: seq} }
	for seq := range game.Seq(4) {
		s.confirm(1, game.Event{Action: spear.Throw, Seat: p1, Seq: seq + 1, Other: game.Nobody})
	}
	rewound := hit(thrown(1), p2)
	rewound.Rewind = 250 * ms
	s.shown().Bodies[p2].Pos, s.shown().Bodies[p2].HP = game.Point{X: 1500, Y: 2250}, 0
	s.confirm(3, rewound, hit(thrown(2), monster), game.Event{Kind: game.Died, Seat: monster, Other: p1},
		game.Event{Kind: game.Hurt, Seat: p1, Other: p2, Damage: 2}, game.Event{Kind: game.Died, Seat: p2, Other: p1},
		game.Event{Kind: game.Refused, Seat: p2, Seq: 1, Other: game.Nobody, Reason: game.Dead})

	result := s.end()
	type score struct{ attacks, hits, taken, kills, deaths, refused, damage int }
	for seat, want := range []score{{attacks: 4, hits: 2, kills: 2, damage: 4}, {taken: 1, deaths: 1, refused: 1}, {}} {
		p := result.Players[seat]
		equal(t, p.Name, score{p.Throws, p.Hits, p.HitsTaken, p.Kills, p.Deaths, p.Refused, p.Damage}, want)
	}
	equal(t, "hit rate", result.Players[p1].HitRate, 0.5)
	equal(t, "P2's place", [2]float64{result.Players[p2].X, result.Players[p2].Y}, [2]float64{1.5, 2.25})
	equal(t, "P2's health", result.Players[p2].HP, 0)
	equal(t, "ticks", result.Ticks, 3)
	equal(t, "the hit", result.Events[4], Event{Tick: 3, MS: 300, Kind: "hit", Player: "P1", Command: 1, Target: "P2", RewindMS: 250})
	equal(t, "the death", result.Events[6], Event{Tick: 3, MS: 300, Kind: "death", Player: "M1", By: "P1"})
	equal(t, "the refusal", result.Events[9], Event{Tick: 3, MS: 300, Kind: "refused", Player: "P2", Command: 1, Reason: "dead"})
}

func TestDamageShareAndWinRate(t *testing.T) {
	const third = 1.0 / 3
	for _, c := range []struct {
		damage      [3]int
		shares, win [3]float64
	}{
		{[3]int{1, 3, 0}, [3]float64{0.25, 0.75, 0}, [3]float64{0, 1, 0}},
		{[3]int{2, 1, 2}, [3]float64{0.4, 0.2, 0.4}, [3]float64{0.5, 0, 0.5}},
		{[3]int{1, 1, 2}, [3]float64{0.25, 0.25, 0.5}, [3]float64{0, 0, 1}},
		{[3]int{}, [3]float64{third, third, third}, [3]float64{third, third, third}},
	} {
		s := newStage(t, trio)
		for seat, damage := range c.damage {
			s.confirm(1, game.Event{Kind: game.Hit, Seat: game.Seat(seat), Other: game.Seat(seat+1) % 3, Damage: damage})
		}
		var shares, win [3]float64
		for seat, p := range s.end().Players {
			shares[seat], win[seat] = p.DamageShare, p.WinRate
		}
		equal(t, "shares", shares, c.shares)
		equal(t, "win rates", win, c.win)
	}
}

func TestBytesIncludeHeadersAndLostPackets(t *testing.T) {
	s := newStage(t, pair)
	s.Sent(match.Packet{From: p1, To: netcode.Hub, Size: 10})
	s.Sent(match.Packet{From: p1, To: netcode.Hub, Size: 2, Lost: true})
	s.Sent(match.Packet{From: netcode.Hub, To: p2, Size: 100})
	players := s.end().Players
	equal(t, "P1", [2]int64{players[p1].BytesUp, players[p1].BytesDown}, [2]int64{68, 0})
	equal(t, "P2", [2]int64{players[p2].BytesUp, players[p2].BytesDown}, [2]int64{0, 128})
}

func TestTheOutcomeReachesTheResult(t *testing.T) {
	outcome := match.Outcome{
		Failure:  "stuck",
		Desync:   &netcode.Desync{Tick: 7, Seats: [2]game.Seat{p1, p2}, Field: "hp"},
		Counters: []match.Counter{{Seat: netcode.Hub, Name: "dropped_ticks", Value: 3}, {Seat: p2, Name: "resyncs", Value: 4}},
	}
	outcome.Profile.Budget = 100 * ms
	outcome.Profile.Add(120 * ms)
	result := newStage(t, pair).result("made-up", outcome)

	want := map[string]float64{"dropped_ticks": 3, "tick_ms.mean": 120, "tick_ms.p99": 120, "tick_ms.max": 120, "overruns": 1}
	if !maps.Equal(result.Counters, want) {
		t.Errorf("got counters %v, want %v", result.Counters, want)
	}
	equal(t, "P2's counter", result.Players[p2].Counters["resyncs"], 4)
	equal(t, "failure", result.Failure, "stuck")
	equal(t, "warnings", len(result.Warnings), 1)
	equal(t, "desynced peers", strings.Join(result.Desync.Players, " "), "P1 P2")
	tick, _ := result.Figure(netcode.Hub, "desync.tick")
	equal(t, "desync.tick", tick, 7)
}

func TestEachMetricReadsTheJSONFieldOfItsName(t *testing.T) {
	for _, metric := range Metrics() {
		text := `{"` + metric.Name + `": 7}`
		if name, part, isSpread := strings.Cut(metric.Name, "."); isSpread {
			text = `{"` + name + `": {"` + part + `": 7}}`
		}
		var p Player
		if err := json.Unmarshal([]byte(text), &p); err != nil {
			t.Fatal(err)
		}
		got, _ := metric.Read(&p)
		equal(t, metric.Name, got, 7)
	}
}

func TestCheckReportsEachBrokenExpectation(t *testing.T) {
	result := Result{Model: "made-up", Ticks: 30, Players: []Player{
		{Hits: 2, ResponseMS: once(40)},
		{Counters: map[string]float64{"resyncs": 1}},
	}}
	for expect, want := range map[string][]string{
		"all: {P1.hits: 2, ticks: 30, P1.response_ms.p99: 40..50, P2.resyncs: 0..1}": nil,
		"other: {P1.hits: 0}":           nil,
		`made-up: {P1.hits: "<2"}`:      {"P1.hits should be <2, but it is 2"},
		"all: {P1.hits: 3, ticks: 29}":  {"P1.hits should be 3, but it is 2", "ticks should be 29, but it is 30"},
		"all: {P2.hit_rate: 0}":         {"P2.hit_rate should be 0, but the run has no such figure"},
		"all: {P2.response_ms.mean: 0}": {"P2.response_ms.mean should be 0, but the run has no such figure"},
		"all: {P1.resyncs: 0}":          {"P1.resyncs should be 0, but the run has no such figure"},
		"all: {desync.tick: 0}":         {"desync.tick should be 0, but the run has no such figure"},
	} {
		got := Check(parse(t, pair+"expect: {"+expect+"}"), &result)
		if !slices.EqualFunc(got, want, func(got, want string) bool { return got == "test:4: under made-up, "+want }) {
			t.Errorf("%s: got %q, want %q", expect, got, want)
		}
	}
}
