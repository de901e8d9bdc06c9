// Package p2p is peer rollback, as fighting games have it.
//
// Peers exchange only commands, as in lockstep, but don't wait for them. A peer
// guesses that a missing command is "nothing new" and runs on. When one arrives for
// a tick that it has already run, it goes back to the world before that tick and
// replays to the present. Every press counts from when it was made, and the price
// is that each player sees the recent past rewritten.
//
// The input queues, the relay, time sync and the desync detector are those of package lockstep.
package p2p

import (
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/lockstep"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netcode/smooth"
)

var maxPrediction = game.Setting{
	Name: "max_prediction", PerPlayer: true, Help: "how far a peer guesses ahead before it stalls",
	Default: game.Value{Time: 133 * time.Millisecond}, Max: game.Value{Time: 5 * time.Second},
	Search: []string{"50ms", "133ms", "250ms", "500ms"},
}

const (
	// rollbacks counts the times that a peer guessed wrongly and replayed.
	rollbacks = "rollbacks"
	// meanDepth is the mean number of ticks that a rollback replayed.
	meanDepth = "rollback_depth"
	// maxDepth is the most ticks that one replayed.
	maxDepth = "rollback_depth_max"
)

// Model returns the model.
func Model() netcode.Model {
	return netcode.Model{
		Name: "p2p-rollback", Summary: "peers guess, and replay when they were wrong",
		Settings:  lockstep.Settings(maxPrediction, smooth.Smoothing, smooth.WarpDistance),
		Counters:  lockstep.Counters(rollbacks, meanDepth, maxDepth),
		NewHub:    func(config netcode.Config) netcode.Node { return lockstep.NewRelay(config, windowOf(config)) },
		NewClient: newPeer, LeftOut: lockstep.LeftOut,
	}
}

func windowOf(config netcode.Config) game.Tick {
	return config.Setup.Rate.Ticks(config.Settings.Get(maxPrediction).Time)
}

type client struct {
	*lockstep.Peer
	seat game.Seat
}

// newPeer delays commands only by as much of the path as guessing can't cover.
func newPeer(config netcode.Config, seat game.Seat) netcode.Client {
	window := windowOf(config)
	return client{lockstep.NewPeer(config, seat, lockstep.Policy{
		Window:    window,
		AutoDelay: func(path game.Tick) game.Tick { return max(path-window, 0) },
		Blends:    smooth.NewScreen(config),
	}), seat}
}

func (c client) Counters(report func(game.Seat, string, float64)) {
	c.Peer.Counters(report)
	depths := c.RollbackDepths()
	count, ticks := depths.Totals()
	report(c.seat, rollbacks, float64(count))
	report(c.seat, meanDepth, float64(ticks)/float64(max(count, 1)))
	report(c.seat, maxDepth, float64(max(len(depths)-1, 0)))
}
