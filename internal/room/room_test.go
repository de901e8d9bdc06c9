package room

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/authority"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/game/fighter"
	"github.com/synclab-dev/synclab/game/shooter"
	"github.com/synclab-dev/synclab/game/spear"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/lockstep"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netsim"
	"github.com/synclab-dev/synclab/rollback"
	"github.com/synclab-dev/synclab/rollback/p2p"
)

const ms = time.Millisecond

func catalog() scenario.Catalog {
	c := scenario.Catalog{
		Models: []netcode.Model{lockstep.Model(), authority.Model(), rollback.Model(), p2p.Model()},
		Games:  []*game.Game{spear.Game(), fighter.Game(), shooter.Game()}, RunFigures: measure.RunFigures(),
	}
	for _, metric := range measure.Metrics() {
		c.Metrics = append(c.Metrics, metric.Name)
	}
	return c
}

type rig struct {
	*Room
	t testing.TB
}

func open(t testing.TB, name, model string, overrides ...scenario.Override) rig {
	t.Helper()
	s, err := scenario.Load(name, catalog(), overrides...)
	if err != nil {
		t.Fatal(err)
	}
	r, err := New(catalog(), s, model, 1)
	if err != nil {
		t.Fatal(err)
	}
	return rig{r, t}
}

func eachModel(t *testing.T, test func(t *testing.T, model string)) {
	for _, model := range netcode.Names(catalog().Models) {
		t.Run(model, func(t *testing.T) { test(t, model) })
	}
}

func (r rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// until returns how long a condition took to hold.
func (r rig) until(what string, holds func() bool) (took time.Duration) {
	r.t.Helper()
	for ; !holds(); took += 10 * ms {
		if r.Advance(10 * ms); took > 8*time.Second || r.Trouble() != nil {
			r.t.Fatalf("waited %v for %s; trouble: %v; %+v", took, what, r.Trouble(), r.seats)
		}
	}
	return took
}

func (r rig) enter(name, key string) Pass {
	r.t.Helper()
	p, err := r.Join(name, key)
	r.must(err)
	r.until(name+" to enter", func() bool { return r.row(name).Presence == Playing })
	return p
}

func (r rig) row(name string) Row {
	for _, row := range r.Board().Rows {
		if row.Name == name {
			return row
		}
	}
	return Row{}
}

func (r rig) sees(viewer, whom Pass) game.DrawnBody {
	if screen := r.Feed().Latest().Screens[viewer.Seat]; screen.Ready {
		return screen.Bodies[whom.Seat]
	}
	return game.DrawnBody{}
}

func (r rig) hit(attacker, victim Pass) {
	r.t.Helper()
	before := r.row(attacker.Name).Hits
	r.until("the victim to show", func() bool { return r.sees(attacker, victim).Present })
	r.must(r.Press(attacker, game.Command{Action: spear.Throw, Target: r.sees(attacker, victim).Pos}))
	r.until("a hit", func() bool { return r.row(attacker.Name).Hits > before })
}

func TestANewcomerFindsOthersMidWalk(t *testing.T) {
	eachModel(t, func(t *testing.T, model string) {
		r := open(t, "duel", model, scenario.Override{Path: "rules.speed", Value: "60"})
		r.Advance(30 * time.Second)
		ann, goal := r.enter("Ann", ""), game.At(225, 100)
		r.must(r.Press(ann, game.Command{Action: spear.Move, Target: goal}))
		r.Advance(time.Second)
		bo := r.enter("Bo", "")
		if seen := r.sees(bo, ann); seen.Goal != goal || seen.Pos.Y >= 440*game.Unit || seen.Pos.Y <= goal.Y {
			t.Errorf("Bo finds Ann at %v, heading for %v", seen.Pos, seen.Goal)
		}
		r.until("Ann to arrive", func() bool { return r.sees(bo, ann).Pos == goal })
	})
}

func TestWhoComesBackHasTheSameSeatAndScoreAndCanAct(t *testing.T) {
	for _, delivery := range []string{netcode.DatagramDelivery, netcode.StreamDelivery} {
		eachModel(t, func(t *testing.T, model string) {
			r := open(t, "duel", model, scenario.Override{Path: "netcode.delivery", Value: delivery}, scenario.Override{Path: "rules.hp", Value: "9"})
			ann, bo := r.enter("Ann", ""), r.enter("Bo", "")
			r.hit(bo, ann)
			r.Leave(bo)
			if took := r.until("Bo to vanish", func() bool { return !r.sees(ann, bo).Present }); took > time.Second || r.row("Bo").Presence != Away {
				t.Errorf("Bo lingered for %v, and is %s", took, r.row("Bo").Presence)
			}
			r.Advance(time.Second)
			byName := r.enter("Bo", "")
			r.hit(byName, ann)

			// A reload can come before the old page is known to have gone.
			byKey := r.enter("Bob", byName.Key)
			r.Leave(byName)
			r.Advance(time.Second)
			r.hit(byKey, ann)
			if got, want := r.row("Bob"), (Score{Attacks: 3, Hits: 3, Dealt: 3}); got.Seat != bo.Seat || got.Score != want || r.row("Ann").Score != (Score{Taken: 3}) {
				t.Errorf("the board is %+v", r.Board())
			}
			if r.Holds(bo) || r.Holds(byName) || !r.Holds(byKey) {
				t.Error("an old pass still holds")
			}
		})
	}
}

func TestANewcomerGetsInThoughTheOnlyPeerWithTheWorldIsCutOff(t *testing.T) {
	r := open(t, "duel", "lockstep")
	ann := r.enter("Ann", "")
	for range 1000 { // So many that the relay forgets the first, and nobody can replay the match.
		r.must(r.Press(ann, game.Command{Action: spear.Stop}))
		r.Advance(10 * ms)
	}
	r.scenario.Players[ann.Seat].Link.Loss = 100 * netsim.Percent
	r.match.Relink(r.scenario, ann.Seat)
	_, err := r.Join("Bo", "")
	r.must(err)
	if r.Advance(strandedAfter); r.row("Bo").Presence != Joining {
		t.Fatal("Bo was never stranded")
	}
	r.until("Bo to enter", func() bool { return r.row("Bo").Presence == Playing })
}

func TestASliderMovesALinkThatReplaysALog(t *testing.T) {
	r := open(t, "duel", "authority", scenario.Override{Path: "P1.link.trace", Value: "../../docs/sample-ping.log"})
	r.must(r.SetLink(0, LinkChange{Ping: new(500 * ms)}))
	r.enter("Ann", "")
	r.Advance(20 * time.Second)
	if row := r.row("Ann"); len(row.Link.Recordings()) != 1 || (row.Ping-500*ms).Abs() > 50*ms {
		t.Errorf("the mean ping is %v, with %d logs", row.Ping, len(row.Link.Recordings()))
	}
}

func TestALinkActsOnItsOwnPlayer(t *testing.T) {
	r := open(t, "duel", "authority", scenario.Override{Path: "all.ping", Value: "20"})
	ann, bo := r.enter("Ann", ""), r.enter("Bo", "")
	r.must(r.SetLink(bo.Seat, LinkChange{Ping: new(400 * ms)}))
	r.Advance(10 * time.Second)
	response := func(p Pass) time.Duration {
		from := r.sees(p, p).Pos
		r.must(r.Press(p, game.Command{Action: spear.Move, Target: game.At(500, 100)}))
		return r.until("a step", func() bool { return r.sees(p, p).Pos != from })
	}
	if fast, slow := response(ann), response(bo); fast > 150*ms || slow < 400*ms || slow > 550*ms {
		t.Errorf("Ann waits %v, and Bo %v", fast, slow)
	}
	r.must(r.SetLink(game.Nobody, LinkChange{Loss: new(netsim.Percent / 2)}))
	r.must(r.SetModel("rollback"))
	r.Advance(5 * time.Second)
	if row := r.row("Bo"); (row.Ping-400*ms).Abs() > 2*ms || row.Link.Loss != netsim.Percent/2 || (r.row("Ann").Ping-20*ms).Abs() > 2*ms {
		t.Errorf("under the next model the board is %+v", r.Board())
	}
	for want, err := range map[string]error{
		"ping goes from 0 to 1000 ms": r.SetLink(0, LinkChange{Ping: new(-ms)}),
		"loss goes from 0 to 50 %":    r.SetLink(0, LinkChange{Loss: new(MaxLoss + 1)}),
		"there is no such seat":       r.SetLink(16, LinkChange{}),
	} {
		if err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestANewModelKeepsThePeopleAndPutsTheScoreAside(t *testing.T) {
	r := open(t, "duel", "authority")
	ann, bo := r.enter("Ann", ""), r.enter("Bo", "")
	models := netcode.Names(catalog().Models)
	for _, model := range models {
		r.hit(ann, bo)
		r.must(r.SetModel(model))
		if row := r.row("Ann"); row.Score != (Score{}) || r.Feed().Model != model {
			t.Errorf("%s starts with %+v", r.Feed().Model, row)
		}
		r.until("Ann to enter", func() bool { return r.row("Ann").Presence == Playing })
	}
	var kept []string
	for _, board := range r.Earlier() {
		kept = append(kept, fmt.Sprint(board.Model, " ", board.Rows[0].Dealt))
	}
	if got := strings.Join(kept, ", "); got != "lockstep 1, authority 1, rollback 1" {
		t.Errorf("kept %s", got)
	}
	if err := r.SetModel("rolback"); err == nil || r.Board().Model != "p2p-rollback" {
		t.Errorf("a misspelt model gives %v", err)
	}
}

func TestAModelThatCannotSeatNewcomersChangesNothing(t *testing.T) {
	r, fixed := open(t, "duel", "authority"), authority.Model()
	fixed.Name, fixed.NewHub = "fixed", func(c netcode.Config) netcode.Node { return struct{ netcode.Node }{authority.Model().NewHub(c)} }
	r.catalog.Models = append(r.catalog.Models, fixed)
	ann, bo := r.enter("Ann", ""), r.enter("Bo", "")
	if err := r.SetModel("fixed"); err == nil || !strings.Contains(err.Error(), "Reseatable") {
		t.Errorf("got %v", err)
	}
	r.hit(ann, bo)
}

func TestAPanicStopsTheMatchUntilTheHostStartsAnother(t *testing.T) {
	r := open(t, "duel", "rollback")
	r.must(r.Press(r.enter("Ann", ""), game.Command{Action: 99}))
	if r.Advance(time.Second); r.Trouble() == nil || !strings.Contains(r.Trouble().Error(), "panic on") {
		t.Fatalf("the trouble is %v", r.Trouble())
	}
	_, err := r.Join("Bo", "")
	r.must(err)
	r.must(r.SetModel("rollback"))
	r.until("both to enter", func() bool { return r.count(entered) == 2 })
}

func TestAFullRoomTurnsOutTheAbsentAndThenBots(t *testing.T) {
	r := open(t, "fight", "p2p-rollback")
	r.must(r.AddBot())
	r.Leave(r.enter("Ann", ""))
	r.enter("Bo", "")
	if r.row("Ann").Name != "" || !r.row("Bot 1").Bot || r.AddBot() == nil {
		t.Errorf("the board is %+v", r.Board())
	}
	cy := r.enter("Cy", "")
	if _, err := r.Join("Di", ""); err == nil || err.Error() != "the room is full: all 2 seats are taken" {
		t.Errorf("a third person gets %v", err)
	}
	if r.must(r.Remove(cy.Seat)); r.Holds(cy) || r.enter("Di", cy.Key).Key == cy.Key {
		t.Error("a removed player's pass still counts")
	}
}

func TestAFloodOfCommandsIsCutOffForASecond(t *testing.T) {
	r := open(t, "duel", "lockstep")
	ann, bo, refused := r.enter("Ann", ""), r.enter("Bo", ""), 0
	for range 3 * mostPresses {
		if r.Press(ann, game.Command{Action: spear.Stop}) != nil {
			refused++
		}
	}
	if r.Advance(time.Second); refused != 2*mostPresses {
		t.Errorf("%d were refused", refused)
	}
	r.hit(ann, bo)
}

func TestNames(t *testing.T) {
	r := open(t, "duel", "authority")
	for _, c := range [][2]string{
		{"  Ann \t Lee ", "Ann Lee"}, {"\u1106\u1175\u11ab\u1109\u116e", "민수"}, {"<b>&", "<b>&"}, {"ann lee", "someone here is called"}, {"민수", "someone here is called"},
		{"", "1 to 24"}, {strings.Repeat("x", 25), "1 to 24"}, {"a\u202eb", "printable"}, {"\x1b[31m", "printable"}, {"\u3164\u200d", "needs a letter"},
	} {
		if p, err := r.Join(c[0], ""); p.Name != c[1] && (err == nil || !strings.Contains(err.Error(), c[1])) {
			t.Errorf("%q gives %q and %v", c[0], p.Name, err)
		}
	}
}

func TestEveryBuiltInOpens(t *testing.T) {
	for _, name := range catalog().Builtins() {
		r := open(t, name, "rollback")
		if err := r.SetLink(game.Seat(len(r.seats)-1), LinkChange{Jitter: new(5 * ms)}); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		if a, b := r.scenario.Players[len(r.seats)-1], r.scenario.Players[len(r.seats)-2]; a.Start == b.Start {
			t.Errorf("%s: two seats start at %v", name, a.Start)
		}
	}
}

// churn has bots come and go at any moment, with the links and the model changing under them.
func churn(t *testing.T, name, model string, seed uint64) {
	queues := [][]scenario.Override{
		nil, {{Path: "preset", Value: "valorant"}}, {{Path: "netcode.delivery", Value: "stream"}}, {{Path: "netcode.congestion", Value: "true"}},
	}
	relay := scenario.Override{Path: "netcode.relay", Value: []string{"forward", "bundle"}[seed/3%2]}
	r, dice := open(t, name, model, append(queues[seed%4], relay)...), rand.New(rand.NewPCG(seed, 0))
	for range 25 {
		switch at := game.Seat(dice.IntN(min(4, len(r.seats)))); {
		case dice.IntN(4) == 0:
			r.must(r.SetLink(at, LinkChange{Ping: new(time.Duration(dice.IntN(300)) * ms), Loss: new(netsim.Share(dice.IntN(10)) * netsim.Percent)}))
		case r.seats[at].held:
			r.must(r.Remove(at))
		default:
			r.must(r.AddBot())
		}
		r.Advance(time.Duration(dice.IntN(1+dice.IntN(1200))) * ms)
	}
	for r.count(taken) < 2 {
		r.must(r.AddBot())
	}
	r.until("all to play", func() bool { return r.count(func(s *seat) bool { return s.playing }) == r.count(taken) })
	at := r.Feed().Latest().Confirmed.Time
	if r.Advance(2 * time.Second); r.Trouble() != nil || r.Feed().Latest().Confirmed.Time.Sub(at) < time.Second {
		t.Errorf("seed %d: the world stands still; trouble: %v", seed, r.Trouble())
	}
}

func TestEveryoneGetsInAfterAnyComingAndGoing(t *testing.T) {
	eachModel(t, func(t *testing.T, model string) {
		for seed := range uint64(6) {
			churn(t, []string{"duel", "fight", "firefight"}[seed%3], model, seed)
		}
	})
}

// BenchmarkFullRoom plays a second of sixteen bots, and reports what each leaves on the heap.
func BenchmarkFullRoom(b *testing.B) {
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	for _, model := range netcode.Names(catalog().Models) {
		b.Run(model, func(b *testing.B) {
			r := open(b, "brawl", model)
			for range r.seats {
				r.must(r.AddBot())
			}
			r.Advance(time.Minute)
			before := heap()
			for b.Loop() {
				r.Advance(time.Second)
			}
			b.ReportMetric((heap()-before)/float64(b.N), "kept-B/op")
			r.must(r.Trouble())
		})
	}
}
