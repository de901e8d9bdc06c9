package recording

import (
	"math"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/authority"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/game/spear"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/lockstep"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/rollback"
	"github.com/synclab-dev/synclab/rollback/p2p"
)

const (
	ms       = time.Millisecond
	eventful = "testdata/eventful.yaml"
)

var models = []netcode.Model{lockstep.Model(), authority.Model(), rollback.Model(), p2p.Model()}

// load takes pairs of a path and its value after the name.
func load(t testing.TB, name string, sets ...string) *scenario.Scenario {
	t.Helper()
	catalog := scenario.Catalog{Models: models, Games: []*game.Game{spear.Game()}, RunFigures: measure.RunFigures()}
	for _, metric := range measure.Metrics() {
		catalog.Metrics = append(catalog.Metrics, metric.Name)
	}
	var overrides []scenario.Override
	for set := range slices.Chunk(sets, 2) {
		overrides = append(overrides, scenario.Override{Path: set[0], Value: set[1]})
	}
	s, err := scenario.Load(name, catalog, overrides...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func filmAll(s *scenario.Scenario) (tapes []*Tape) {
	for _, model := range models {
		tape, _ := RecordTape(s, model, 1)
		tapes = append(tapes, tape)
	}
	return tapes
}

func sameView(a, b *game.View) bool {
	return a.Ready == b.Ready && a.Time == b.Time && a.WaitingFor == b.WaitingFor && a.Gauges == b.Gauges &&
		slices.Equal(a.Bodies, b.Bodies) && slices.Equal(a.Attacks, b.Attacks)
}

func TestATapeHoldsEveryFrameAndPacketOfTheMatch(t *testing.T) {
	s := load(t, eventful, "faults.2", "{at: 1500ms, for: 1200ms, node: P2, freeze: true}")
	for i, tape := range filmAll(s) {
		r, lost := keepEverything(s, models[i]), 0
		if tape.Length != r.length || !reflect.DeepEqual(tape.Attacks, r.result.Attacks) || !slices.Equal(tape.Events, r.events) {
			t.Errorf("%s: the length, attacks or events differ", tape.Model)
		}
		for at := 400 * ms; at <= r.length; at += 5 * ms {
			moment := tape.MomentAt(at)
			if !sameView(&moment.Confirmed.View, viewAt(r.confirmed, at)) {
				t.Fatalf("%s: at %v the confirmed world differs", tape.Model, at)
			}
			for seat, frames := range r.screens {
				if got, want := &moment.Screens[seat].View, viewAt(frames, at); !sameView(got, want) {
					t.Fatalf("%s: at %v seat %d shows\n%+v, want\n%+v", tape.Model, at, seat, got, want)
				}
			}
			var flying []Packet
			for _, p := range r.packets {
				if p.Sent <= at && (at < p.Arrival || p.Lost && at < p.Arrival+LossLinger) {
					flying, lost = append(flying, newPacket(p)), lost+int(bit(p.Lost))
				}
			}
			if !slices.Equal(moment.Packets, flying) {
				t.Fatalf("%s: at %v the packets are %v, want %v", tape.Model, at, moment.Packets, flying)
			}
		}
		if lost == 0 || len(tape.Attacks) == 0 {
			t.Errorf("%s: nothing was lost, or nothing thrown", tape.Model)
		}
	}
}

func TestMarksAddUpToTheMetrics(t *testing.T) {
	seen := map[MarkKind]bool{}
	// A cap below the ping denies a hit that the thrower saw.
	denied := load(t, "cover", "netcode.max_rewind", "0")
	for _, s := range []*scenario.Scenario{load(t, eventful), load(t, "cover"), denied, load(t, "brawl", "duration", "8s")} {
		for _, model := range models {
			tape, result := RecordTape(s, model, 1)
			got := make([]measure.Player, len(s.Players))
			for _, mark := range tape.Marks {
				seen[mark.Kind] = true
				tally(got, mark)
			}
			for seat, p := range result.Players {
				got[seat].StallMS = math.Round(got[seat].StallMS)
				want := measure.Player{
					Corrections: p.Corrections, Warps: p.Warps, StallMS: math.Round(p.StallMS), Refused: p.Refused,
					DeniedHits: p.DeniedHits, SurpriseHits: p.SurpriseHits, CoverHits: p.CoverHits,
				}
				if !reflect.DeepEqual(got[seat], want) {
					t.Errorf("%s, %s, %s: the marks give\n%+v, the metrics\n%+v", s.Name, model.Name, p.Name, got[seat], want)
				}
			}
		}
	}
	if len(seen) != int(lastMarkKind)+1 {
		t.Errorf("only these kinds were marked: %v", seen)
	}
}

func tally(players []measure.Player, mark Mark) {
	switch mark.Kind {
	case Warped:
		players[mark.Screen].Warps++
		fallthrough
	case Corrected:
		players[mark.Screen].Corrections++
	case Stalled:
		players[mark.Screen].StallMS += mark.Span.Seconds() * 1000
	case Refused:
		players[mark.Seat].Refused++
	case Denied:
		players[mark.Screen].DeniedHits++
	case SurprisedInCover:
		players[mark.Screen].CoverHits++
		fallthrough
	case Surprised:
		players[mark.Screen].SurpriseHits++
	}
}

func TestTheSpearSurprisesP1AsItsHealthDrops(t *testing.T) {
	tape, _ := RecordTape(load(t, "spear"), rollback.Model(), 1)
	mark := tape.Marks[slices.IndexFunc(tape.Marks, func(m Mark) bool { return m.Kind == Surprised })]
	before, after := tape.MomentAt(mark.At - time.Microsecond).Screens[0].Bodies[0], tape.MomentAt(mark.At).Screens[0].Bodies[0]
	if before.HP != 10 || after.HP != 9 || mark.Place != game.At(0, 0) || mark.Span == 0 || after.Pos.X < 55*game.Unit {
		t.Errorf("at %+v, P1 went from %+v to %+v", mark, before, after)
	}
}

func TestPingFollowsALinkThatChanges(t *testing.T) {
	tape, _ := RecordTape(load(t, "spear", "faults", "[{at: 1s, node: P2, link: {ping: 650ms}}]"), authority.Model(), 1)
	before, after := tape.MomentAt(900*ms).Screens, tape.MomentAt(2900*ms).Screens
	if before[1].Ping != 800*ms || after[1].Ping != 650*ms || after[0].Ping != 400*ms {
		t.Errorf("P2's ping went from %v to %v, and P1's is %v", before[1].Ping, after[1].Ping, after[0].Ping)
	}
}

func TestAFeedCanBeWatchedWhileItIsFilled(t *testing.T) {
	s := load(t, eventful)
	feed, over := NewFeed(s, "rollback", 1), make(chan measure.Result)
	go func() { over <- measure.RunDetailed(s, rollback.Model(), 1, feed) }()
	var result measure.Result
	for last := time.Duration(0); result.Model == ""; {
		select {
		case result = <-over:
		default:
		}
		at := feed.Latest().At
		if at < last {
			t.Fatalf("the feed went back from %v to %v", last, at)
		}
		last = at
	}
	want, _ := RecordTape(s, rollback.Model(), 1)
	if !reflect.DeepEqual(feed.Finish(&result), want) {
		t.Error("the feed's tape is not the match's")
	}
	latest, sent, lost := feed.Latest(), 0, 0
	if !sameView(&latest.Screens[1].View, &want.MomentAt(want.Length).Screens[1].View) {
		t.Error("the feed does not show the last frame")
	}
	for _, reading := range latest.Readings {
		sent, lost = sent+reading.Sent, lost+reading.Lost
	}
	if ping := latest.Readings[4].Ping; (ping-240*ms).Abs() > 40*ms || lost < sent/25 || lost > sent/5 {
		t.Errorf("on a link of 240 ms and 10%%, it read %v and lost %d of %d", ping, lost, sent)
	}
}

func TestASpanOfATapeHasEachPacketOnce(t *testing.T) {
	s := load(t, "duel", "duration", "4s", "all.loss", "10")
	tape, _ := RecordTape(s, authority.Model(), 1)
	const from, to = 900 * ms, 3100 * ms
	want := 0
	for _, sent := range keepEverything(s, authority.Model()).packets {
		if p := newPacket(sent); p.Sent <= to && p.goneAt() > from {
			want++
		}
	}
	if got := len(tape.Packets(from, to)); got != want || want < 100 {
		t.Errorf("it has %d packets, and the match had %d", got, want)
	}
}
