package sweep

import (
	"cmp"
	"math"
	"strings"
	"unicode"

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

// A metric is that of the focus player, the mean of all, or their sum.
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

	peekersAdvantage = Metric{Name: "peekers_advantage_ms", title: "Peeker's advantage", Meaning: "how much quicker the holder must be", Unit: "ms", scale: 1, Scope: MeanPlayer}
	recovery         = Metric{Name: "recovery_ms", title: "Recovery", Meaning: "from a fault's end to a usual screen", Unit: "ms", scale: 1}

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
		{"bandwidth", "what it costs to send", []Metric{Upload, download}},
	}

	rollbacksGroup = MetricGroup{"rollbacks", "input delay and rollbacks", []Metric{inputDelay, rollbacks, meanDepth, maxDepth}}
)

const gameGroupName = "game"

// read returns NaN if the match did not measure the metric.
func (g Metric) read(m *Summary, match PlayedMatch, column int) float64 {
	if match.Failure != "" || column < 0 {
		return math.NaN()
	}
	var sum, players float64
	for seat, figures := range match.figures {
		if isFinite(figures[column]) && (g.Scope != FocusPlayer || seat == m.focusSeat) {
			sum, players = sum+figures[column], players+1
		}
	}
	if g.Scope != AllPlayers || players == 0 {
		sum /= players
	}
	if g.perSecond {
		sum /= m.duration(match.Point).Seconds()
	}
	return sum
}

// support is that of what read returns at a point.
func (g Metric) support(d *Design, point int) stats.Support {
	support := stats.SupportOf(g.Name)
	if g.Scope == MeanPlayer {
		support.Step /= float64(len(d.Scenario.Players))
	}
	if g.perSecond {
		support.Step /= d.duration(point).Seconds()
	}
	return support
}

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
