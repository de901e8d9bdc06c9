package live

import (
	"math"
	"testing"
	"testing/synctest"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/quicsim"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netsim"
)

const overStreams = "netcode: {delivery: stream}\n"

// figure is a mean over players and seeds, which the model and quic-go must agree on to within a share.
type figure struct {
	name      string
	of        func(*measure.Player) float64
	tolerance float64
}

func stall(p *measure.Player) float64   { return p.StallMS }
func notice(p *measure.Player) float64  { return p.NoticeMS.P50 }
func traffic(p *measure.Player) float64 { return float64(p.BytesUp + p.BytesDown) }
func stale(p *measure.Player) float64   { return p.Counters["stale_packets"] }

func wantAgreement(t *testing.T, name string, sets []string, seeds uint64, figures ...figure) {
	t.Helper()
	s, model := load(t, name, sets...), models[0]
	means := make([][2]float64, len(figures))
	for seed := range seeds {
		results := [2]measure.Result{measure.Run(s, model, seed+1)}
		synctest.Test(t, func(*testing.T) { results[1] = measure.Run(s, overSockets(model, s, inMemory()), seed+1) })
		for side, result := range results {
			if result.Failure != "" {
				t.Fatal(result.Failure)
			}
			for seat := range result.Players {
				for i, f := range figures {
					means[i][side] += f.of(&result.Players[seat]) / float64(len(s.Players)) / float64(seeds)
				}
			}
		}
	}
	for i, f := range figures {
		simulated, live := means[i][0], means[i][1]
		if t.Logf("%s: %.0f / %.0f", f.name, simulated, live); live == 0 || math.Abs(simulated-live) > f.tolerance*live {
			t.Errorf("the %s differs by more than %.0f%%", f.name, 100*f.tolerance)
		}
	}
}

func TestAStreamStallsAsSimulated(t *testing.T) {
	t.Parallel()
	wantAgreement(t, "duel", []string{"all.ping=100", "all.loss=1", "netcode.delivery=stream"}, 5,
		figure{"stall", stall, 0.25}, figure{"notice", notice, 0.1}, figure{"traffic", traffic, 0.25})
}

func TestDatagramsDoNotStallWhereAStreamDoes(t *testing.T) {
	t.Parallel()
	s := load(t, "duel", "all.ping=100", "all.loss=1", "duration=20s")
	synctest.Test(t, func(t *testing.T) {
		if p := measure.Run(s, overSockets(models[0], s, inMemory()), 1).Players[0]; p.StallMS > 50 || p.NoticeMS.N < 20 {
			t.Errorf("stalled for %v ms, with %d notices", p.StallMS, p.NoticeMS.N)
		}
	})
}

func TestCongestionCostsAsSimulated(t *testing.T) {
	t.Parallel()
	wantAgreement(t, "brawl", []string{"all.ping=200", "all.loss=20", "duration=20s", "netcode.congestion=true"}, 2,
		figure{"notice", notice, 0.1}, figure{"stale", stale, 0.25}, figure{"traffic", traffic, 0.1})
}

func TestObserversLearnWhenAStreamDelivered(t *testing.T) {
	t.Parallel()
	// The outage outlasts the time after which a datagram is taken for lost.
	s := parse(t, "duration: 40s\ntick_rate: 10\nplayers: [{link: {ping: 40}}, {}]\nnetcode: {delivery: stream, timeout: 1min}\n"+
		"faults: [{at: 1s, for: 11s, node: P1, outage: down}]")
	synctest.Test(t, func(t *testing.T) {
		var packets packetLog
		var slowest time.Duration
		measure.RunDetailed(s, overSockets(models[1], s, inMemory()), 1, &packets)
		for _, p := range packets {
			if p.Layer == match.Message && p.Lost {
				t.Fatalf("lost %+v", p)
			}
			slowest = max(slowest, p.Arrival-p.Sent)
		}
		if slowest < 11*time.Second {
			t.Errorf("the slowest took %v", slowest)
		}
	})
}

func TestPlayersOfAServerMissNothingOverStreams(t *testing.T) {
	underEach(t, models, func(t *testing.T, model netcode.Model) {
		r := serve(t, inMemory(), model, threeSeats+overStreams)
		ada, bo := r.join("Ada"), r.join("Bo")
		lossy := netsim.Conditions{Delay: 20 * ms, Loss: 10 * netsim.Percent}
		ada.socket.Set(lossy, lossy)
		ada.walk(game.At(200, 0), bo)
		bo.walk(game.At(200, 300), ada)
		time.Sleep(2 * time.Second)
		if f := ada.frame(); f.Sent < 50 || f.Missing > 0 {
			t.Errorf("Ada missed %d of %d packets", f.Missing, f.Sent)
		}
		bo.leave()
		ada.await("Bo go", func(f *Frame) bool { return !f.View.Bodies[bo.Seat].Present })
		ada.socket.Set(netsim.Conditions{}, netsim.Conditions{}) // The word that a server has stopped is sent once.
		r.stop()
		wantDismissal(t, ada.ended(), ShutDown, "shut down")
	})
}

func TestAStreamsBacklogHasALimit(t *testing.T) {
	p, taken := newPipe(new(dropCounter)), 0
	p.useStream()
	for range 1000 {
		if _, ok := p.send(make([]byte, 1020)); ok {
			taken++
		}
	}
	if taken != quicsim.StreamBuffer/1024 || p.read()[Stale] != int64(1000-taken) {
		t.Errorf("it took %d, and dropped %v", taken, p.read())
	}
}

func TestAClientThatEndsItsStreamLosesItsSeat(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := serve(t, inMemory(), models[1], threeSeats+overStreams)
		v := r.seat("Ada")
		stream, err := v.conn.OpenUniStream()
		if err != nil {
			t.Fatal(err)
		}
		// One too short for its number, one too long for any node, and one cut short.
		if _, err := stream.Write(append(append([]byte{0, 1, 0, 8, 0}, make([]byte, 2048)...), 0, 9, 0)); err != nil {
			t.Fatal(err)
		}
		stream.Close()
		time.Sleep(time.Second)
		if drops := r.drops.read(); drops[Garbage] != 1 || drops[Oversized] != 1 || v.conn.Context().Err() == nil {
			t.Errorf("drops %v, and the connection's end is %v", drops, v.conn.Context().Err())
		}
	})
}
