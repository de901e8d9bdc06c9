package authority

import (
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netcode/backoff"
	"github.com/synclab-dev/synclab/netcode/smooth"
)

var (
	snapshotRate = game.Setting{
		Name: "snapshot_rate", Help: "snapshots a second; auto is the tick rate", Kind: game.CountSetting, AllowAuto: true,
		Default: game.Value{Auto: true}, Min: game.Value{Count: 2}, Max: game.Value{Count: 128},
		Search: []string{"auto", "30", "20"},
	}
	interpolation = game.Setting{
		Name: "interpolation", Help: "how far behind the newest snapshot a client draws; auto follows the jitter", AllowAuto: true,
		Default: game.Value{Auto: true}, Max: game.Value{Time: time.Second},
		Search: []string{"auto", "25ms", "50ms", "100ms"},
	}
	interpolate = game.NewSwitch("interpolate", "entity interpolation: draw between snapshots; false shows each as it comes", true)
	cooldowns   = game.Setting{
		Name: "cooldowns", Help: "whose clock says that a cooldown is over",
		Kind: game.ChoiceSetting, Choices: []string{"server", "client"}, Default: game.Value{Choice: "server"},
	}
	interest    = game.NewLength("interest", "interest management: how far from its player a client is told of bodies; 0 is everywhere", 0, 0, game.MaxLength)
	budget      = game.NewCount("budget", "the most bytes a second that a client is sent, with headers; the nearest and stalest bodies go first; 0 is no limit", 0, 2000, 100_000_000)
	commandRate = game.Setting{
		Name: "command_rate", Help: "a client's packets a second, for which commands wait; auto is the tick rate, and each command at once",
		Kind: game.CountSetting, AllowAuto: true, Default: game.Value{Auto: true}, Min: game.Value{Count: 5}, Max: game.Value{Count: 128},
	}
)

// Settings returns the settings of every server model, followed by more.
func Settings(more ...game.Setting) []game.Setting {
	return append(netcode.CommonSettings(snapshotRate, commandRate, interpolation, interpolate, cooldowns, interest, budget, smooth.Smoothing, smooth.WarpDistance), more...)
}

// Counters returns the names of every server model's counters, followed by more.
func Counters(more ...string) []string {
	return append([]string{droppedTicks, resyncs, staleness}, more...)
}

const (
	// droppedTicks counts the ticks that a late loop gave up, so that the game fell behind the clock.
	droppedTicks = "dropped_ticks"
	// resyncs counts the times that a client was too far behind for a delta, and was sent the whole world.
	resyncs = "resyncs"
	// staleness is how long, on average, a budget had held back the news of a body in range. It is counted at each snapshot that is sent.
	staleness = "staleness_ms"
)

const (
	serverHistory = netcode.MaxRewind + 500*time.Millisecond
	// A client keeps more, so it has every baseline that the server may choose.
	clientHistory = 4 * time.Second
	// reordering is how much longer than it expects to need them a client keeps its worlds.
	reordering = 500 * time.Millisecond
)

// timing is what both ends derive from the settings.
type timing struct {
	rate, snapshots, commands game.Rate
	// batches is set if commands wait for the next packet.
	batches, interpolates bool
	interpolation         game.Value
	twoSnapshots          time.Duration
	// These are oldestBaseline and reordering.
	baselineTicks, reorderTicks game.Tick
}

func newTiming(config netcode.Config) timing {
	t := timing{rate: config.Setup.Rate, snapshots: config.Setup.Rate, interpolation: config.Settings.Get(interpolation)}
	if stated := config.Settings.Get(snapshotRate); !stated.Auto {
		t.snapshots = min(t.rate, game.Rate(stated.Count))
	}
	t.baselineTicks, t.reorderTicks = t.rate.Ticks(oldestBaseline), t.rate.Ticks(reordering)
	t.twoSnapshots = t.snapshots.Span(2)
	t.commands, t.interpolates = t.rate, config.Settings.Get(interpolate).On
	if stated := config.Settings.Get(commandRate); !stated.Auto {
		t.commands, t.batches = game.Rate(stated.Count), true
	}
	return t
}

// limiter is for an end that sends so many packets a second. It allows for the slower direction, which is usually that of the snapshots.
func (t *timing) limiter(settings game.Values, packets game.Rate) backoff.Limiter {
	slower := min(t.snapshots, t.commands)
	return backoff.New(settings, slower.Span(1), int(packets/slower))
}

func (t *timing) sendsAfter(tick game.Tick) bool {
	return t.snapshots == t.rate || t.snapshots.TickAt(t.rate.TimeOf(tick)+1) != t.snapshots.TickAt(t.rate.TimeOf(tick-1)+1)
}

// Batching is the longest that a command waits for its packet.
func (t *timing) Batching() time.Duration {
	if !t.batches {
		return 0
	}
	return t.commands.Span(1)
}

// delay is the interpolation delay on a link with that jitter.
func (t *timing) delay(jitter time.Duration) time.Duration {
	if !t.interpolates {
		return 0
	}
	if !t.interpolation.Auto {
		return t.rate.Span(t.rate.Ticks(t.interpolation.Time))
	}
	return min(t.twoSnapshots+2*jitter, interpolation.Max.Time)
}
