package sweep

import (
	"cmp"
	"math"
	"strings"
	"time"
	"unicode"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/reports/internal/format"
	"github.com/synclab-dev/synclab/reports/internal/stats"
)

// Metric is one number for each match that the figures and findings follow.
type Metric struct {
	Name, title, Meaning, Unit string
	// scale turns the metric into that unit.
	scale float64
	Scope scope
	// perSecond divides by the match's duration.
	perSecond bool
	// isGameFigure is set for one whose Meaning is only its name.
	isGameFigure bool
}

// scope is whose metric a metric reads.
type scope int

// A metric is that of the focus player (or the mean of the focus band), the mean of all, or their sum.
const (
	FocusPlayer scope = iota
	MeanPlayer
	AllPlayers
)

// The metrics that figures and findings follow.
var (
	DamageShare = Metric{Name: "damage_share", title: "Damage share", Meaning: "share of all damage dealt", Unit: "%", scale: 100}
	WinRate     = Metric{Name: "win_rate", title: "Win rate", Meaning: "matches won", Unit: "%", scale: 100}
	HitRate     = Metric{Name: "hit_rate", title: "Hit rate", Meaning: "attacks that hit", Unit: "%", scale: 100}
	Response    = Metric{Name: "response_ms.mean", title: "Response time", Meaning: "from press to own screen", Unit: "ms", scale: 1}

	DeniedHits   = Metric{Name: "denied_hits", title: "Denied hits", Meaning: "seen to strike, never confirmed", Unit: "a match", scale: 1, Scope: AllPlayers}
	SurpriseHits = Metric{Name: "surprise_hits", title: "Surprise hits", Meaning: "confirmed, never seen to touch", Unit: "a match", scale: 1, Scope: AllPlayers}
	coverHits    = Metric{Name: "cover_hits", title: "Hits behind cover", Meaning: "surprises behind a wall", Unit: "a match", scale: 1, Scope: AllPlayers}

	Stalls        = Metric{Name: "stall_ms", title: "Stalls", Meaning: "stood still, against game time", Unit: "%", scale: 0.1, Scope: MeanPlayer, perSecond: true}
	corrections   = Metric{Name: "corrections", title: "Corrections", Meaning: "jumps and blends on a screen", Unit: "a minute", scale: 60, Scope: MeanPlayer, perSecond: true}
	notice        = Metric{Name: "notice_ms.mean", title: "Notice time", Meaning: "from press to others' screens", Unit: "ms", scale: 1, Scope: MeanPlayer}
	meanViewError = Metric{Name: "view_error.mean", title: "View error", Meaning: "opponent drawn out of place by", Unit: "units", scale: 1, Scope: MeanPlayer}

	Upload   = Metric{Name: "bytes_up", title: "Upload", Meaning: "a player, with headers", Unit: "kB/s", scale: 0.001, Scope: MeanPlayer, perSecond: true}
	download = Metric{Name: "bytes_down", title: "Download", Meaning: "a player, with headers", Unit: "kB/s", scale: 0.001, Scope: MeanPlayer, perSecond: true}
	// Without direct paths, the hub is at the other end of all that the players send and receive.
	hubUpload   = Metric{Name: "bytes_down", title: "Hub's upload", Meaning: "to all players", Unit: "kB/s", scale: 0.001, Scope: AllPlayers, perSecond: true}
	hubDownload = Metric{Name: "bytes_up", title: "Hub's download", Meaning: "from all players", Unit: "kB/s", scale: 0.001, Scope: AllPlayers, perSecond: true}

	peekersAdvantage = Metric{Name: "peekers_advantage_ms", title: "Peeker's advantage", Meaning: "how much quicker the holder must be", Unit: "ms", scale: 1, Scope: MeanPlayer}
	recovery         = Metric{Name: "recovery_ms", title: "Recovery", Meaning: "from a fault's end to a usual screen", Unit: "ms", scale: 1}

	unseenHits = Metric{Name: "unseen_hits", title: "Hits from the unseen", Meaning: "by one not on the screen", Unit: "a minute", scale: 60, Scope: MeanPlayer, perSecond: true}
	popIns     = Metric{Name: "pop_ins", title: "Pop-ins", Meaning: "appearing in plain view", Unit: "a minute", scale: 60, Scope: MeanPlayer, perSecond: true}
	staleness  = Metric{Name: "staleness_ms", title: "Staleness", Meaning: "news held back by the budget", Unit: "ms", scale: 1, Scope: MeanPlayer}

	meanResponse = Response.ofAll()
	inputDelay   = Metric{Name: "input_delay_ms", title: "Input delay", Meaning: "in force, on average", Unit: "ms", scale: 1, Scope: MeanPlayer}
	rollbacks    = Metric{Name: "rollbacks", title: "Rollbacks", Meaning: "by a peer", Unit: "a minute", scale: 60, Scope: MeanPlayer, perSecond: true}
	meanDepth    = Metric{Name: "rollback_depth", title: "Mean depth", Meaning: "replayed in a rollback", Unit: "ticks", scale: 1, Scope: MeanPlayer}
	maxDepth     = Metric{Name: "rollback_depth_max", title: "Greatest depth", Meaning: "a peer's deepest in a match", Unit: "ticks", scale: 1, Scope: MeanPlayer}
)

// gameFigure is the focus player's. All that is known of its unit is in its name.
func (d *Design) gameFigure(name string) Metric {
	words, inMillis := strings.CutSuffix(name, "_ms")
	title := []rune(strings.ReplaceAll(cmp.Or(words, name), "_", " "))
	title[0] = unicode.ToUpper(title[0])
	g := Metric{Name: d.columnOf(name), title: string(title), Meaning: name, scale: 1, isGameFigure: true}
	if inMillis {
		g.Unit = "ms"
	} else if stats.IsRate(name) {
		g.Unit, g.scale = "%", 100
	}
	return g
}

func (g Metric) ofAll() Metric {
	g.Scope = MeanPlayer
	return g
}

func (g Metric) isShare() bool { return g.Unit == "%" && stats.IsRate(g.Name) }

// MetricGroup is a figure with a panel for each metric. Its question may name the focus player as PLAYER.
type MetricGroup struct {
	Name, topic string
	Metrics     []Metric
}

// The groups, in the report's order.
var (
	Fairness = MetricGroup{"fairness", "how PLAYER fares", []Metric{DamageShare, WinRate, HitRate, Response}}

	usualGroups = []MetricGroup{
		Fairness,
		{"peek", "who sees whom first", []Metric{peekersAdvantage}},
		{"disputes", "hits that a screen disputes", []Metric{DeniedHits, SurpriseHits, coverHits}},
		{"smoothness", "how smooth and fresh the screens are", []Metric{Stalls, corrections, notice, meanViewError}},
		{"recovery", "how soon a fault is over", []Metric{recovery, recovery.ofAll()}},
		{BandwidthName, "what it costs to send", []Metric{Upload, download}},
	}

	interestGroup  = MetricGroup{"interest", "what interest and a budget cost", []Metric{popIns, unseenHits, staleness}}
	rollbacksGroup = MetricGroup{"rollbacks", "input delay and rollbacks", []Metric{inputDelay, rollbacks, meanDepth, maxDepth}}
)

const gameGroupName = "game"

// BandwidthName is that of the group with the bytes.
const BandwidthName = "bandwidth"

// read returns NaN if the match did not measure the metric.
func (g Metric) read(m *Summary, match PlayedMatch, column int) float64 {
	return g.readAmong(m.Design, match, column, g.seats(m, match.Point))
}

// seats are those of the players whose metric it is.
func (g Metric) seats(m *Summary, point int) []int {
	if g.Scope == FocusPlayer {
		return m.focusSeats[m.Roster(point)]
	}
	return everySeat[:len(m.Roster(point).Players)]
}

var everySeat = func() (seats [game.MaxPlayers]int) {
	for seat := range seats {
		seats[seat] = seat
	}
	return seats
}()

func (g Metric) readAmong(d *Design, match PlayedMatch, column int, seats []int) float64 {
	if match.Failure != "" || column < 0 {
		return math.NaN()
	}
	var sum, players float64
	for _, seat := range seats {
		if value := match.figures[seat][column]; isFinite(value) {
			sum, players = sum+value, players+1
		}
	}
	if g.Scope != AllPlayers || players == 0 {
		sum /= players
	}
	if g.perSecond {
		sum /= d.duration(match.Point).Seconds()
	}
	return sum
}

// support is that of what read returns at a point.
func (g Metric) support(m *Summary, point int) stats.Support {
	return g.supportAmong(m.Design, point, len(g.seats(m, point)))
}

func (g Metric) supportAmong(d *Design, point, players int) stats.Support {
	support := stats.SupportOf(g.Name)
	if g.Scope != AllPlayers && players > 1 {
		support.Step /= float64(players)
		// The players share one whole, so their mean can be no more than this.
		if followsDamage(g.Name) {
			support.High /= float64(players)
		}
	}
	if g.perSecond {
		support.Step /= d.duration(point).Seconds()
	}
	return support
}

// InUnit converts a player's figure in a match of that duration.
func (g Metric) InUnit(value float64, duration time.Duration) float64 {
	if g.perSecond {
		value /= duration.Seconds()
	}
	return value * g.scale
}

// Title names no player.
func (g Metric) Title() string { return g.title }

// Format writes a scaled value with its unit.
func (g Metric) Format(v float64) string { return format.WithUnit(format.Approx(v), g.Unit) }

// WithUnit adds the unit, if there is one, to a label.
func (g Metric) WithUnit(label string) string {
	if g.Unit == "" {
		return label
	}
	return strings.TrimSpace(label + " (" + g.Unit + ")")
}

// Column heads it in a table or on an axis. A game's figure keeps the name that a limit takes.
func (g Metric) Column() string {
	if g.isGameFigure {
		return g.WithUnit(g.Meaning)
	}
	return g.WithUnit(strings.ToLower(g.title))
}
