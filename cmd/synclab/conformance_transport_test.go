package main

import (
	"cmp"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/netcode"
)

const overStream, withCongestion = "netcode.delivery=stream", "netcode.congestion=true"

func (p *performance) between(from, to game.Seat, layer match.Layer) []match.Packet {
	return slices.DeleteFunc(slices.Clone(p.packets), func(p match.Packet) bool { return p.From != from || p.To != to || p.Layer != layer })
}

// wantStream checks that one direction lost packets but no messages, and kept their order.
func (p *performance) wantStream(t *testing.T, from, to game.Seat) (slowest time.Duration) {
	t.Helper()
	lost := func(p match.Packet) bool { return p.Lost }
	messages := p.between(from, to, match.Message)
	for _, m := range messages {
		slowest = max(slowest, m.Arrival-m.Sent)
	}
	if len(messages) < 50 || slices.ContainsFunc(messages, lost) || !slices.ContainsFunc(p.between(from, to, match.Carrier), lost) ||
		!slices.IsSortedFunc(messages, func(a, b match.Packet) int { return cmp.Compare(a.Sent, b.Sent) }) {
		t.Errorf("the %d messages from %d to %d are no stream over a lossy link", len(messages), from, to)
	}
	return slowest
}

func TestAStreamLosesNoCommandEvenIfNoneIsResent(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		s := staged(t, "duel", overStream, "netcode.resend=false", "duration=8s", "all.ping=100", "all.loss=10", "all.jitter=10", "all.duplicate=10")
		p := perform(t, s, model, 1)
		for _, ends := range [][2]game.Seat{{0, netcode.Hub}, {netcode.Hub, 0}} {
			if slowest := p.wantStream(t, ends[0], ends[1]); slowest < 150*ms {
				t.Errorf("no message took over %v, so none waited for a retransmission", slowest)
			}
		}
		var acted [2]game.Seq
		for _, tick := range p.ticks {
			for _, in := range tick.inputs {
				if in.Seq > 0 && in.Action != game.Strike {
					if acted[in.Seat]++; in.Seq != acted[in.Seat] {
						t.Fatalf("command %d ran in place of %d", in.Seq, acted[in.Seat])
					}
				}
			}
		}
		var carried int64
		for _, packet := range p.between(0, netcode.Hub, match.Carrier) {
			carried += int64(packet.Size + 28)
		}
		if acted[0] < 10 || p.Players[0].BytesUp != carried {
			t.Errorf("%d commands acted, and %d bytes count of the %d that crossed", acted[0], p.Players[0].BytesUp, carried)
		}
		if again := performUnchecked(s, model, 1); !reflect.DeepEqual(again.packets, p.packets) {
			t.Error("the same seed gave other packets")
		}
	})
}

func TestAStreamStallsLockstepWhereDatagramsDoNot(t *testing.T) {
	t.Parallel()
	stall := func(sets ...string) float64 {
		return measure.Run(staged(t, "duel", append(sets, "duration=20s", "all.ping=100")...), modelNamed("lockstep"), 1).Players[0].StallMS
	}
	if datagrams, clean, lossy := stall("all.loss=1"), stall(overStream), stall(overStream, "all.loss=1"); datagrams > 0 || clean > 0 || lossy < 500 {
		t.Errorf("stalls of %v ms with datagrams, %v with a stream and no loss, and %v with both", datagrams, clean, lossy)
	}
}

func TestADirectPathCarriesAStreamThroughAnOutage(t *testing.T) {
	const text = `
duration: 5s
players: [{link: {ping: 20}}, {link: {ping: 20}}]
paths: [{between: [P1, P2], link: {ping: 60}}]
faults: [{at: 1s, for: 500ms, node: P1, outage: up}]
`
	under(t, peerModels(), func(t *testing.T, model netcode.Model) {
		if slowest := perform(t, staged(t, text, overStream), model, 1).wantStream(t, 0, 1); slowest < 530*ms || slowest > 1200*ms {
			t.Errorf("the slowest message took %v", slowest)
		}
	})
}

func TestAFrozenNodeLosesNothingOfAStream(t *testing.T) {
	t.Parallel()
	const text = `
duration: 30s
tick_rate: 128
players: [{link: {ping: 20, loss: 1}}, {}]
netcode: {timeout: 1min, back_off: false, snapshot_rate: 128}
faults: [{at: 1s, for: 20s, node: P1, freeze: true}]
`
	// A socket holds 1,024 packets, and the rest wait in the stream.
	for _, pipeline := range []string{"", "pipeline: {}"} {
		p := performUnchecked(staged(t, text+pipeline, overStream), modelNamed("authority"), 1)
		waited := slices.DeleteFunc(p.between(netcode.Hub, 0, match.Message), func(m match.Packet) bool { return m.Arrival < time.Second || m.Arrival >= 21*time.Second })
		if slowest := p.wantStream(t, netcode.Hub, 0); len(waited) > 1024 || slowest < 10*time.Second || p.Failure != "" {
			t.Errorf("%q: the socket took %d messages, and the slowest %v; failure %q", pipeline, len(waited), slowest, p.Failure)
		}
	}
}

func TestCongestionCostsOnlyWhereLossMeetsHeavyTraffic(t *testing.T) {
	t.Parallel()
	play := func(name string, sets ...string) measure.Player {
		return measure.Run(staged(t, name, append(sets, "duration=8s", "all.ping=200")...), modelNamed("lockstep"), 1).Players[0]
	}
	if light := play("brawl", "all.loss=0", withCongestion); light.Counters["stale_packets"] > 0 || !near(light.NoticeMS.P50, play("brawl", "all.loss=0").NoticeMS.P50, 17) {
		t.Errorf("with no loss: notice %v, counters %v", light.NoticeMS.P50, light.Counters)
	}
	free, held := play("brawl", "all.loss=20"), play("brawl", "all.loss=20", withCongestion)
	if held.Counters["stale_packets"] < 100 || held.NoticeMS.P50 < free.NoticeMS.P50+50 {
		t.Errorf("notice %v against %v, counters %v", held.NoticeMS.P50, free.NoticeMS.P50, held.Counters)
	}
}
