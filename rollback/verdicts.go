package rollback

import (
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netcode/wire"
)

// Where a client judges a hit, the game defers it. A client looks at its own screen and
// repeats its verdict until the server echoes it, and the server has the game deal those upheld.

const (
	// vetoTime is how long a victim has to object. Silence upholds the hit.
	vetoTime = 750 * time.Millisecond
	// mostVerdicts fit a packet, and mostClaimable are a player's attacks that may still be claimed.
	mostVerdicts, mostClaimable = 32, 64
)

type verdict struct {
	game.AttackID
	victim game.Seat
	upheld bool
	place  game.Point
}

func (v *verdict) write(w *wire.Writer) {
	wire.Put(w, v.Attacker)
	wire.Put(w, v.Seq)
	wire.Put(w, v.victim)
	w.Flag(v.upheld)
	wire.Put(w, v.place.X)
	wire.Put(w, v.place.Y)
}

func readVerdict(r *wire.Reader, setup *game.Setup) (v verdict) {
	v.Attacker, v.Seq = wire.Get(r, 0, game.Seat(len(setup.Players)-1)), wire.Get[game.Seq](r, 1, wire.MaxCount)
	v.victim, v.upheld = wire.Get(r, 0, game.Seat(setup.Bodies()-1)), r.Flag()
	v.place = game.Point{X: wire.Get(r, -game.MaxLength, game.MaxLength), Y: wire.Get(r, -game.MaxLength, game.MaxLength)}
	return v
}

// arbiter is the server of such a match.
type arbiter struct {
	*server
	setup    game.Setup
	byClient bool
	// disputed are the deferred hits that wait for their victims.
	disputed []game.Event
	// By seat, claimable are the attacks that have acted and not been claimed, and answered is the last command run.
	claimable [][]game.Seq
	answered  []game.Seq

	tap    confirmTap
	writer wire.Writer
}

type confirmTap struct {
	netcode.Output
	arbiter *arbiter
}

func (t *confirmTap) Confirm(tick netcode.ConfirmedTick) {
	t.Output.Confirm(tick)
	t.arbiter.follow(tick)
}

func newArbiter(s *server, config netcode.Config) *arbiter {
	players := len(config.Setup.Players)
	s.DeferHits()
	return &arbiter{server: s, setup: config.Setup, byClient: judgeOf(config) == byClient, claimable: make([][]game.Seq, players), answered: make([]game.Seq, players)}
}

func (a *arbiter) Advance(now netcode.Local, out netcode.Output) netcode.Local {
	a.tap = confirmTap{out, a}
	return a.server.Advance(now, &a.tap)
}

func (a *arbiter) follow(tick netcode.ConfirmedTick) {
	for seat, player := range tick.World.Players {
		a.answered[seat] = player.Acted
	}
	for _, event := range tick.Events {
		if a.byClient && event.Kind == game.Acted && a.game.IsAttack(event.Action) {
			open := a.claimable[event.Seat]
			a.claimable[event.Seat] = append(slices.Delete(open, 0, len(open)/mostClaimable), event.Seq)
		} else if !a.byClient && event.Kind == game.Deferred {
			a.disputed = append(a.disputed, event)
		}
	}
	a.disputed = slices.DeleteFunc(a.disputed, func(hit game.Event) bool {
		unopposed := int(hit.Other) >= len(a.answered) || a.setup.Rate.Span(tick.World.Tick-hit.Tick) >= vetoTime
		if unopposed {
			a.Strike(hit)
		}
		return unopposed
	})
}

func (a *arbiter) Receive(now netcode.Local, from game.Seat, packet []byte, out netcode.Output) {
	kind, r := wire.Open(packet)
	if kind != wire.Verdict {
		a.server.Receive(now, from, packet, out)
		return
	}
	a.writer.Start(wire.Verdict)
	for i := 0; i < mostVerdicts && len(r.Rest) > 0; i++ {
		// A claim may overtake its attack, and is then sent again.
		if v := readVerdict(&r, &a.setup); !r.Bad && v.Seq <= a.answered[v.Attacker] {
			a.take(from, v)
			v.write(&a.writer)
		}
	}
	out.Send(from, a.writer.Bytes, netcode.PacketInfo{})
	a.Charge(from, a.writer.Bytes)
}

func (a *arbiter) take(from game.Seat, v verdict) {
	if i := slices.Index(a.claimable[from], v.Seq); i >= 0 && v.Attacker == from && v.victim != from {
		a.claimable[from] = slices.Delete(a.claimable[from], i, i+1)
		a.Strike(game.Event{Seat: from, Seq: v.Seq, Other: v.victim, Place: v.place})
	}
	if i := slices.IndexFunc(a.disputed, func(hit game.Event) bool { return hit.Other == from && hit.Seat == v.Attacker && hit.Seq == v.Seq }); i >= 0 {
		if v.upheld {
			a.Strike(a.disputed[i])
		}
		a.disputed = slices.Delete(a.disputed, i, i+1)
	}
}

// witness is a client of such a match.
type witness struct {
	*client
	byClient, cheats bool
	given            []givenVerdict
	sendAt           netcode.Local
	writer           wire.Writer
}

// givenVerdict is kept while its attack may still be on the screen, so that it is judged once.
type givenVerdict struct {
	verdict
	at     netcode.Local
	echoed bool
}

func newWitness(c *client, config netcode.Config) *witness {
	return &witness{client: c, byClient: judgeOf(config) == byClient, cheats: config.ClaimsHits, sendAt: -game.MaxTime}
}

func (w *witness) View(now netcode.Local, view *game.View) {
	w.client.View(now, view)
	w.given = slices.DeleteFunc(w.given, func(g givenVerdict) bool { return now.Sub(g.at) > netcode.MaxRewind && view.Attack(g.AttackID) == nil })
	for i := range view.Attacks {
		attack := &view.Attacks[i]
		if v, judges := w.judge(attack, view); judges && !slices.ContainsFunc(w.given, func(g givenVerdict) bool { return g.AttackID == attack.AttackID }) {
			w.given, w.sendAt = append(w.given, givenVerdict{verdict: v, at: now}), now
		}
	}
}

func (w *witness) judge(attack *game.DrawnAttack, view *game.View) (v verdict, judges bool) {
	v = verdict{AttackID: attack.AttackID, victim: attack.Victim, upheld: true}
	if !w.byClient {
		v.upheld = v.victim == w.Seat && w.Simulator.InLineOfFire(attack.From, view.Bodies[w.Seat].Pos)
		return v, v.victim == w.Seat
	}
	for seat := range game.Seat(len(w.Simulator.Players)) {
		if w.cheats && v.victim == game.Nobody && seat != w.Seat && view.Bodies[seat].Alive() {
			v.victim = seat
		}
	}
	if judges = attack.Attacker == w.Seat && v.victim != game.Nobody; judges {
		v.place = view.Bodies[v.victim].Pos
	}
	return v, judges
}

func (w *witness) Advance(now netcode.Local, out netcode.Output) netcode.Local {
	next := w.client.Advance(now, out)
	if now < w.sendAt {
		return next
	}
	w.writer.Start(wire.Verdict)
	count := 0
	for i := range w.given {
		if g := &w.given[i]; !g.echoed && count < mostVerdicts && now.Sub(g.at) < vetoTime {
			g.write(&w.writer)
			count++
		}
	}
	if count > 0 {
		const resendInterval = 50 * time.Millisecond
		out.Send(netcode.Hub, w.writer.Bytes, netcode.PacketInfo{})
		w.sendAt = now.Add(resendInterval)
	}
	return next
}

func (w *witness) Receive(now netcode.Local, from game.Seat, packet []byte, out netcode.Output) {
	kind, r := wire.Open(packet)
	if kind != wire.Verdict {
		w.client.Receive(now, from, packet, out)
		return
	}
	for len(r.Rest) > 0 {
		echo := readVerdict(&r, &w.Simulator.Setup)
		for i := range w.given {
			w.given[i].echoed = w.given[i].echoed || w.given[i].verdict == echo
		}
	}
}
