package reports

import (
	"fmt"
	"math"
	"strings"

	"github.com/synclab-dev/synclab/reports/internal/stats"
)

// gauge is one number for each match that the figures and findings follow.
type gauge struct {
	metric, title, meaning, unit string
	// scale turns the metric into that unit.
	scale float64
	of    audience
	// perSecond divides by the match's duration.
	perSecond bool
}

// audience is whose metric a gauge reads.
type audience int

const (
	focusPlayer audience = iota
	meanPlayer
	allPlayers
)

var (
	damageShare = gauge{metric: "damage_share", title: "Damage share", meaning: "share of all damage dealt", unit: "%", scale: 100}
	winRate     = gauge{metric: "win_rate", title: "Win rate", meaning: "matches won", unit: "%", scale: 100}
	hitRate     = gauge{metric: "hit_rate", title: "Hit rate", meaning: "throws that hit", unit: "%", scale: 100}
	response    = gauge{metric: "response_ms.mean", title: "Response time", meaning: "from press to own screen", unit: "ms", scale: 1}

	deniedHits   = gauge{metric: "denied_hits", title: "Denied hits", meaning: "seen to strike, never confirmed", unit: "a match", scale: 1, of: allPlayers}
	surpriseHits = gauge{metric: "surprise_hits", title: "Surprise hits", meaning: "confirmed, never seen to touch", unit: "a match", scale: 1, of: allPlayers}
	coverHits    = gauge{metric: "cover_hits", title: "Hits behind cover", meaning: "surprises behind a wall", unit: "a match", scale: 1, of: allPlayers}

	stalls        = gauge{metric: "stall_ms", title: "Stalls", meaning: "time a screen stood still", unit: "%", scale: 0.1, of: meanPlayer, perSecond: true}
	corrections   = gauge{metric: "corrections", title: "Corrections", meaning: "jumps and blends on a screen", unit: "a minute", scale: 60, of: meanPlayer, perSecond: true}
	notice        = gauge{metric: "notice_ms.mean", title: "Notice time", meaning: "from press to others' screens", unit: "ms", scale: 1, of: meanPlayer}
	meanViewError = gauge{metric: "view_error.mean", title: "View error", meaning: "opponent drawn out of place by", unit: "units", scale: 1, of: meanPlayer}

	upload   = gauge{metric: "bytes_up", title: "Upload", meaning: "a player, with headers", unit: "kB/s", scale: 0.001, of: meanPlayer, perSecond: true}
	download = gauge{metric: "bytes_down", title: "Download", meaning: "a player, with headers", unit: "kB/s", scale: 0.001, of: meanPlayer, perSecond: true}

	peekersAdvantage = gauge{metric: "peekers_advantage_ms", title: "Peeker's advantage", meaning: "how much quicker the holder must be", unit: "ms", scale: 1, of: meanPlayer}
)

// sheet is a figure with a panel for each gauge. Its question may name the focus player as PLAYER.
type sheet struct {
	name, question string
	gauges         []gauge
}

var (
	fairnessSheet = sheet{"fairness", "how PLAYER fares", []gauge{damageShare, winRate, hitRate, response}}

	sheets = []sheet{
		fairnessSheet,
		{"peek", "who sees whom first", []gauge{peekersAdvantage}},
		{"disputes", "hits that a screen disputes", []gauge{deniedHits, surpriseHits, coverHits}},
		{"smoothness", "how smooth and fresh the screens are", []gauge{stalls, corrections, notice, meanViewError}},
		{"bandwidth", "what it costs to send", []gauge{upload, download}},
	}
)

// read returns NaN if the match did not measure the gauge.
func (g gauge) read(m *summary, match playedMatch, column int) float64 {
	if match.failure != "" || column < 0 {
		return math.NaN()
	}
	var sum, players float64
	for seat, figures := range match.figures {
		if isFinite(figures[column]) && (g.of != focusPlayer || seat == m.focusSeat) {
			sum, players = sum+figures[column], players+1
		}
	}
	if g.of != allPlayers || players == 0 {
		sum /= players
	}
	if g.perSecond {
		sum /= m.duration(match.point).Seconds()
	}
	return sum
}

// support is that of what read returns at a point.
func (g gauge) support(d *design, point int) stats.Support {
	support := supportOf(g.metric)
	if g.of == meanPlayer {
		support.Step /= float64(len(d.scenario.Players))
	}
	if g.perSecond {
		support.Step /= d.duration(point).Seconds()
	}
	return support
}

// amount writes a scaled value with its unit.
func (g gauge) amount(v float64) string { return withUnit(brief(v), g.unit) }

func (g gauge) column() string { return fmt.Sprintf("%s (%s)", strings.ToLower(g.title), g.unit) }

func withUnit(number, unit string) string {
	if unit == "" || unit == "%" {
		return number + unit
	}
	return number + " " + unit
}
