package live

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/netcode"
)

// inboxSize is how many packets wait for a busy node. More wait in QUIC, which drops the excess.
const inboxSize = 1024

// hub is a server's tick loop. One goroutine owns it, and never waits for a connection or a log.
type hub struct {
	model  netcode.Model
	config netcode.Config
	// workload is nil unless the scenario adds to the cost of a tick.
	workload *match.Workload
	inbox    chan inbound
	tasks    chan func()
	stopped  chan struct{}

	node netcode.Reseatable
	// origin is when tick 0 was due.
	origin time.Time
	seating
	// simulates is set once the node has confirmed a tick. A relay never does.
	simulates bool
	tick      game.Tick
	acted     []game.Seq
	// While batching, packets wait in unsent for the end of the pass.
	batching bool
	unsent   []outbound

	// work is the time spent since the tick that was last profiled.
	work          time.Duration
	profiled      game.Tick
	recent, whole match.Profiler
}

type inbound struct {
	from   *remoteClient
	packet []byte
}

type outbound struct {
	to     game.Seat
	packet []byte
}

func newHub(model netcode.Model, config netcode.Config, workload *match.Workload) (*hub, error) {
	if _, can := model.NewHub(config).(netcode.Reseatable); !can {
		return nil, fmt.Errorf("%s cannot be served: its hub is not a netcode.Reseatable", model.Name)
	}
	profiler := match.Profiler{Budget: config.Setup.Rate.Span(1)}
	return &hub{
		model: model, config: config, workload: workload, recent: profiler, whole: profiler,
		inbox: make(chan inbound, inboxSize), tasks: make(chan func()), stopped: make(chan struct{}),
		seating: newSeating(config.Setup.Players, config.Settings.Get(netcode.Timeout).Time),
		acted:   make([]game.Seq, len(config.Setup.Players)),
	}, nil
}

func (h *hub) startMatch() {
	h.node, h.origin, h.tick, h.profiled = h.model.NewHub(h.config).(netcode.Reseatable), time.Now(), 0, 0
}

func (h *hub) now() netcode.Local { return netcode.Local(0).Add(time.Since(h.origin)) }

func (h *hub) run(ctx context.Context) {
	defer close(h.stopped)
	defer match.OnPanic(h.config.Setup.Seed, func() (string, game.Tick) { return game.Hub, h.tick }, func(failure string) { panic(failure) })
	h.startMatch()
	alarm := time.NewTimer(0)
	for {
		var began time.Time
		select {
		case <-ctx.Done():
			return
		case <-alarm.C:
			began = time.Now()
		case in := <-h.inbox:
			began = time.Now()
			h.receive(in)
		case task := <-h.tasks:
			began = time.Now()
			task()
		}
		for range len(h.inbox) {
			h.receive(<-h.inbox)
		}
		alarm.Reset(h.advance(began).Sub(h.now()))
	}
}

// advance runs a tick if one is due or, in a batch, all that are.
func (h *hub) advance(began time.Time) (next netcode.Local) {
	now := h.now()
	for next = h.node.Advance(now, h); h.batching && next <= now; next = h.node.Advance(now, h) {
		h.profile(time.Since(began))
		began = time.Now()
	}
	h.batching = false
	for _, out := range h.unsent {
		h.Send(out.to, out.packet, netcode.PacketInfo{})
	}
	h.unsent = h.unsent[:0]
	h.profile(time.Since(began))
	return next
}

// do runs a task on the hub's goroutine, unless that has stopped.
func (h *hub) do(task func()) (done bool) {
	finished := make(chan struct{})
	select {
	case h.tasks <- func() { task(); close(finished) }:
		<-finished
		return true
	case <-h.stopped:
		return false
	}
}

func (h *hub) receive(in inbound) {
	if h.holds(in.from) {
		in.from.heardAt = time.Now()
		h.node.Receive(h.now(), in.from.seat, in.packet, h)
	}
}

// profile charges a tick with all the work since the one before: input, update and
// output. A relay has no ticks, and is charged for each tick's length of time.
func (h *hub) profile(work time.Duration) {
	h.work += work
	if !h.simulates {
		h.tick = h.config.Setup.Rate.TickAt(game.Time(h.now())+1) - 1
	}
	for ; h.profiled < h.tick; h.profiled++ {
		h.recent.Add(h.work)
		h.whole.Add(h.work)
		h.work = 0
	}
}

// admit gives a client a seat, and returns whom that turned out of it, if anyone.
func (h *hub) admit(g *remoteClient, at game.Seat, name string) (replaced *remoteClient) {
	if replaced = h.seats[at].holder; replaced != nil {
		h.remove(replaced)
	}
	if !h.simulates && h.players() == 0 {
		h.startMatch() // The world was only ever with the peers, and they have gone.
	}
	h.sit(g, at, name)
	return replaced
}

func (h *hub) remove(g *remoteClient) {
	if h.holds(g) {
		h.seats[g.seat].holder, h.seats[g.seat].leftAt = nil, time.Now()
		h.node.Vacate(h.now(), g.seat)
	}
}

// Send implements netcode.Output.
func (h *hub) Send(to game.Seat, packet []byte, _ netcode.PacketInfo) {
	if h.batching {
		h.unsent = append(h.unsent, outbound{to, slices.Clone(packet)})
	} else if g := h.seats[to].holder; g != nil {
		g.pipe.send(packet)
	}
}

// Confirm implements netcode.Output.
func (h *hub) Confirm(final netcode.ConfirmedTick) {
	h.simulates, h.tick = true, final.World.Tick
	for seat := range h.acted {
		h.acted[seat] = final.World.Players[seat].Acted
	}
	if h.workload != nil {
		time.Sleep(h.workload.Cost(final.World).Total())
		h.batching = h.workload.Batch
	}
}

// Desync implements netcode.Output. Only peers find one.
func (*hub) Desync(netcode.Desync) {}
